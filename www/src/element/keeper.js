// Keeps a session across reloads and restarts, by one rule: progress is never replaced by less
// progress, and a save that fails says so.
import { readAll, replace, write } from './database.js';
import { separateSharedSlots } from './migration.js';
import { isSlotOf, lockSlot, readCopies, slotName, writeCopy } from './slots.js';
import { hasCrashed } from './wasm.js';

/** @import { Engine } from '#built/engine.js' */
/** A save's text, with what the engine says about it. */
/** @typedef {{ text: string, progress: number, seed: string }} Save */
/** The slot in use. `stored` is what the database was last known to hold for it. */
/** @typedef {{ name: string, release: () => void, stored: unknown, progress: number }} Slot */

const SAVE_INTERVAL_MS = 400;
/** How long play waits for storage. A save that is found later takes over from the new game. */
const START_PATIENCE_MS = 1500;
/** A read or a write that takes longer than this gets a warning. */
const WRITE_PATIENCE_MS = 10_000;
const RETRY_MS = 5000;

/** Settles once the closed keepers have let go of their slots, which a new keeper may want. */
let closing = Promise.resolve();

export class Keeper {
  family;
  /** @type {Promise<unknown>} Settles once play can start. */
  started;
  #engine;
  #warn;
  #isQuestion;
  /** @type {Slot | undefined} */
  #slot;
  /** @type {Save | undefined} The newest save, until the database has it. */
  #unwritten;
  /** The end of the queue of reads and writes, which run one at a time. */
  #work = closing;
  #timer = 0;
  #isClosed = false;

  /**
   * @param {string} family See slots.js.
   * @param {Engine} engine
   * @param {(warning: string) => void} warn
   * @param {boolean} isQuestion Whether the show opens paused on a given board. It then stays on
   * that board, and the games that were played on from there before are left in their slots.
   */
  constructor(family, engine, warn, isQuestion) {
    this.family = family;
    this.#engine = engine;
    this.#warn = warn;
    this.#isQuestion = isQuestion;
    const patience = new Promise((resolve) => setTimeout(resolve, START_PATIENCE_MS));
    this.started = Promise.race([this.#queueWork(), patience]);
    window.addEventListener('pagehide', this.#saveBeforeLeaving);
  }

  saveSoon(delayMs = SAVE_INTERVAL_MS) {
    this.#timer ||= window.setTimeout(() => this.saveNow(), delayMs);
  }

  saveNow() {
    if (this.#takeSave()) this.#queueWork();
  }

  /** Stops keeping. The engine is not touched again, since it may be freed or given another session. */
  close() {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    window.removeEventListener('pagehide', this.#saveBeforeLeaving);
    closing = this.#work.then(() => this.#slot?.release());
  }

  /** @returns {boolean} Whether there is anything for the database to do. */
  #takeSave() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#isClosed || hasCrashed()) return false;
    const [slot, save] = [this.#slot, this.#opened(this.#engine.save())];
    if (!slot || !save) return true;
    if (save.progress < slot.progress || save.text === slot.stored) return false;
    [slot.progress, this.#unwritten] = [save.progress, save];
    writeCopy(slot.name, save.text);
    return true;
  }

  /** Saves as the page closes. There is no time for compare-and-swap, so it relies on the slot's lock. */
  #saveBeforeLeaving = () => {
    if (!this.#takeSave() || !this.#slot || !this.#unwritten || !navigator.locks) return;
    const [slot, { text }] = [this.#slot, this.#unwritten];
    write(slot.name, text).then(
      () => Object.assign(slot, { stored: text }),
      () => this.#warn('the game could not be saved'),
    );
  };

  /** @returns {Promise<void>} Never rejects: the show always plays. */
  #queueWork() {
    this.#work = this.#work.then(async () => {
      const slow = 'storage does not answer, so the game is not saved yet';
      const timer = setTimeout(() => this.#warn(slow), WRITE_PATIENCE_MS);
      try {
        if (!this.#slot) await this.#restore();
        await this.#writeNewest();
      } catch {
        const cause = this.#slot
          ? 'the game could not be saved'
          : 'storage is unavailable, so the game is not saved';
        this.#warn(cause);
        this.saveSoon(RETRY_MS);
      }
      clearTimeout(timer);
    });
    return this.#work;
  }

  /** Takes this tab's own slot if it has one, and else the free one with the most progress. */
  async #restore() {
    await separateSharedSlots(this.family, (save) => this.#opened(save)?.seed);
    const [copies, stored] = [readCopies(this.family), await readAll(this.family)];
    if (this.#isClosed || hasCrashed()) return;
    /** @param {Map<string, unknown>} saves */
    const openedAll = (saves) =>
      new Map([...saves].map(([name, save]) => [name, this.#opened(save)]));
    const [ours, theirs] = [openedAll(copies), openedAll(stored)];
    /** @param {Map<string, Save | undefined>} saves */
    const byProgress = (saves) =>
      [...saves.keys()]
        .filter((name) => isSlotOf(this.family, name))
        .sort((a, b) => (saves.get(b)?.progress ?? -1) - (saves.get(a)?.progress ?? -1));

    for (const name of new Set([...byProgress(ours), ...byProgress(theirs)])) {
      const [copied, kept] = [ours, theirs].map((saves) => saves.get(name)?.progress ?? 0);
      if (this.#isQuestion && copied + kept > 0) {
        // This tab gives the slot up, so that a reload opens the new game.
        if (kept >= copied) writeCopy(name, undefined);
        continue;
      }
      const release = await lockSlot(name, copies.has(name));
      if (!release) continue;
      try {
        // The slot is read again, since the window that had it may have saved before letting go.
        const latest = (await readAll(name)).get(name);
        if (this.#isClosed || hasCrashed()) return release();
        const saves = [latest, copies.get(name)].filter((save) => save !== undefined);
        const [best] = saves
          .flatMap((save) => this.#opened(save) ?? [])
          .sort((a, b) => b.progress - a.progress);
        if (!best && saves.length > 0) this.#opened(saves[0], this.#warn);
        if (latest !== undefined && !this.#opened(latest)) await write(`${name} set aside`, latest);
        this.#slot = { name, release, stored: latest, progress: 0 };
        return this.#adopt(best);
      } catch (error) {
        release();
        throw error;
      }
    }
    await this.#takeEmptySlot(stored);
    this.#adopt(undefined);
  }

  /** @param {Map<string, unknown>} stored */
  async #takeEmptySlot(stored) {
    for (let index = 0; ; index += 1) {
      const name = slotName(this.family, index);
      const release = !stored.has(name) && (await lockSlot(name, false));
      if (!release) continue;
      this.#slot = { name, release, stored: undefined, progress: 0 };
      return;
    }
  }

  /** @param {Save | undefined} save It is played unless the game in play has come further. */
  #adopt(save) {
    if (this.#isClosed || hasCrashed()) return;
    if (save && save.progress >= this.#engine.describeSave(this.#engine.save()).progress)
      this.#engine.restore(save.text);
    this.#takeSave();
  }

  async #writeNewest() {
    while (this.#slot && this.#unwritten) {
      const [slot, save] = [this.#slot, this.#unwritten];
      if (await replace(slot.name, slot.stored, save.text)) {
        slot.stored = save.text;
        if (this.#unwritten === save) this.#unwritten = undefined;
        return;
      }
      // Another window has written to this slot. That window keeps it, and this game moves to
      // an empty slot and gets new tiles of its own.
      await this.#takeEmptySlot(await readAll(this.family));
      slot.release();
      writeCopy(slot.name, undefined);
      if (!this.#isClosed && !hasCrashed()) this.#engine.send('branch-off');
      this.#takeSave();
    }
  }

  /**
   * @param {unknown} stored
   * @param {(warning: string) => void} [warn] Told why, if it cannot be used.
   * @returns {Save | undefined}
   */
  #opened(stored, warn) {
    if (this.#isClosed || hasCrashed()) return undefined;
    const text = String(stored);
    try {
      return { text, ...this.#engine.describeSave(text) };
    } catch (error) {
      warn?.(`${/** @type {Error} */ (error).message}; starting a fresh game`);
      return undefined;
    }
  }
}
