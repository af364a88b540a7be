// Joins one engine instance to an element's attributes, storage and wake lock.
import { Saver } from '#built/engine.js';
import { isForViewer, settingsOf } from './attributes.js';
import { hasCrashed } from './engine.js';
import { Keeper } from './keeper.js';
import { loadNetwork } from './network.js';
import { placeOf } from './places.js';
import { WakeLock } from './wake-lock.js';

/** @import { State } from '../../tilesaver.d.ts' */
/** @import { View } from './view.js' */

const MOST_WARNINGS = 100;
/** A network that failed is tried again after this long, and then less and less often. */
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 600_000;

export class Run {
  #element;
  #view;
  #saver;
  #observer = new MutationObserver(() => this.#configure());
  #wakeLock;
  #retryTimer = 0;
  /** @type {Keeper | undefined} */
  #keeper;
  /** @type {string[]} */
  #warnings = [];
  /** @type {string[]} What is wrong with the settings as they are now. */
  #problems = [];
  #appliedSettings = '';
  /** @type {'preparing' | 'ready' | 'ended'} */
  #status = 'preparing';
  #isPlaying = false;

  /**
   * @param {HTMLElement} element
   * @param {View} view
   * @param {(type: string, detail: object) => void} emit
   */
  constructor(element, view, emit) {
    this.#element = element;
    this.#view = view;
    this.#wakeLock = new WakeLock(element.ownerDocument, (text) => this.#warn(text));
    this.#saver = new Saver(view.screen, (type, detail) => {
      this.#keeper?.saveSoon();
      emit(type, detail);
    });
    this.#observer.observe(element, { attributes: true });
  }

  /** @returns {Promise<void>} Settles once a saved game, if one is wanted, has been looked for. */
  async prepare() {
    this.#configure();
    // The settings may change meanwhile, and with them the keeper.
    for (let awaited; awaited !== this.#keeper; await awaited?.started) awaited = this.#keeper;
    if (this.#status === 'ended') return;
    this.#status = 'ready';
    this.setPlaying(this.#isPlaying);
  }

  /** @returns {State | null} */
  state() {
    if (this.#status !== 'ready' || hasCrashed()) return null;
    if (this.#observer.takeRecords().length > 0) this.#configure();
    return { ...this.#saver.state(), warnings: [...this.#warnings] };
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    if (this.#status !== 'ready' || hasCrashed()) return;
    this.#saver.setPlaying(isPlaying);
    this.#wakeLock.hold(isPlaying && this.#settings().wake === 'on');
  }

  end() {
    this.#status = 'ended';
    this.#observer.disconnect();
    this.#wakeLock.hold(false);
    clearTimeout(this.#retryTimer);
    this.#keeper?.saveNow();
    this.#keeper?.close();
    this.#keeper = undefined;
    if (!hasCrashed()) this.#saver.free();
  }

  /** @returns {State['settings']} */
  #settings() {
    return this.#saver.state().settings;
  }

  #configure() {
    const pairs = settingsOf(this.#element);
    if (JSON.stringify(pairs) === this.#appliedSettings || hasCrashed()) return;
    this.#appliedSettings = JSON.stringify(pairs);
    // The last moves belong to the settings that they were played under.
    this.#keeper?.saveNow();
    const names = pairs.map(([name]) => name);
    const values = pairs.map(([, value]) => value);
    const problems = this.#saver.configure(names, values);
    // Those that still stand from the last change have been told.
    for (const problem of problems.filter((each) => !this.#problems.includes(each)))
      this.#warn(problem);
    this.#problems = problems;
    this.#updateKeeper();
    this.setPlaying(this.#isPlaying);
    if (this.#saver.awaitsNetwork()) this.#supplyNetwork();
  }

  /**
   * @param {number} retryMs
   * @returns {Promise<void>}
   */
  async #supplyNetwork(retryMs = FIRST_RETRY_MS) {
    clearTimeout(this.#retryTimer);
    const { game } = this.#settings();
    const isStillWanted = () =>
      this.#status !== 'ended' &&
      !hasCrashed() &&
      this.#settings().player === 'learned' &&
      this.#settings().game === game;
    try {
      const network = isStillWanted() && (await loadNetwork(game));
      if (network && isStillWanted()) this.#saver.useNetwork(network);
    } catch (error) {
      if (!isStillWanted()) return;
      const cause = error instanceof Error ? error.message : error;
      if (this.#saver.awaitsNetwork())
        this.#warn(`player: the learned network did not load (${cause}); using heuristic`);
      this.#saver.playWithoutNetwork();
      const retry = () => this.#supplyNetwork(Math.min(3 * retryMs, LONGEST_RETRY_MS));
      clearTimeout(this.#retryTimer);
      this.#retryTimer = window.setTimeout(retry, retryMs);
    }
  }

  #updateKeeper() {
    const { resume, game, seed, board } = this.#settings();
    const identity = [location.pathname, placeOf(this.#element), game, seed, board];
    const family = resume === 'on' ? JSON.stringify(identity) : undefined;
    if (family === this.#keeper?.family) return;
    this.#keeper?.close();
    /** @param {string} warning A save is tried with every move, and may fail as often. */
    const warnOnce = (warning) => this.#warnings.includes(warning) || this.#warn(warning);
    this.#keeper = family ? new Keeper(family, this.#saver, warnOnce) : undefined;
  }

  /** @param {string} warning */
  #warn(warning) {
    if (this.#status === 'ended') return;
    const others = this.#warnings.filter((earlier) => earlier !== warning);
    this.#warnings = [...others, warning].slice(-MOST_WARNINGS);
    console.warn('tilesaver:', warning);
    if (isForViewer(this.#element, warning)) this.#view.notify(warning);
  }
}
