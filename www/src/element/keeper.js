// Keeps a session across reloads and restarts.
//
// sessionStorage holds this window's own game, so that two windows each reload into theirs.
// IndexedDB holds the latest game of any window, for a browser that was closed or killed:
// localStorage would not do, because Chromium writes it to disk only about once a minute.
import { readStored, writeStored } from './database.js';
import { hasCrashed } from './engine.js';

/** @import { Saver } from '#built/engine.js' */

const SAVE_INTERVAL_MS = 400;

export class Keeper {
  key;
  #saver;
  #warn;
  #timer = 0;
  /** Nothing is written until the old save has been read. */
  #maySave = false;
  #isClosed = false;

  /**
   * @param {string} key
   * @param {Saver} saver
   * @param {(warning: string) => void} warn
   */
  constructor(key, saver, warn) {
    this.key = key;
    this.#saver = saver;
    this.#warn = warn;
    window.addEventListener('pagehide', this.saveNow);
  }

  /** @returns {Promise<void>} Never rejects: the saver always plays. */
  async restore() {
    let save;
    try {
      save = ownSave(this.key) ?? (await readStored(this.key));
    } catch {
      this.#warn('resume: storage is unavailable; starting a fresh game');
      return;
    }
    if (this.#isClosed || hasCrashed()) return;
    try {
      if (save !== undefined) this.#saver.resume(String(save));
    } catch (error) {
      this.#warn(`resume: ${/** @type {Error} */ (error).message}; starting a fresh game`);
      this.#store(`${this.key} set aside`, save);
    }
    this.#maySave = true;
    this.saveSoon();
  }

  saveSoon() {
    this.#timer ||= window.setTimeout(this.saveNow, SAVE_INTERVAL_MS);
  }

  saveNow = () => {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#maySave || hasCrashed()) return;
    const save = this.#saver.save();
    this.#store(this.key, save);
    try {
      sessionStorage.setItem(`tilesaver ${this.key}`, save);
    } catch {
      // The database serves reloads too.
    }
  };

  close() {
    this.saveNow();
    this.#isClosed = true;
    window.removeEventListener('pagehide', this.saveNow);
  }

  /**
   * @param {string} key
   * @param {unknown} save
   */
  #store(key, save) {
    writeStored(key, save).catch(() => this.#warn('resume: the game could not be saved'));
  }
}

/**
 * @param {string} key
 * @returns {string | undefined}
 */
function ownSave(key) {
  try {
    return sessionStorage.getItem(`tilesaver ${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}
