// Joins one engine instance to an element's attributes, storage and wake lock.
import { Saver } from '#built/engine.js';
import { settingsOf } from './attributes.js';
import { hasCrashed } from './engine.js';
import { Keeper } from './keeper.js';
import { loadNetwork } from './network.js';
import { WakeLock } from './wake-lock.js';

/** @import { State } from '../../tilesaver.d.ts' */
/** @import { View } from './view.js' */

const MOST_WARNINGS = 100;

export class Run {
  #element;
  #view;
  #saver;
  #observer = new MutationObserver(() => this.#configure());
  #wakeLock = new WakeLock((text) => this.#warn(text));
  /** @type {Keeper | undefined} */
  #keeper;
  /** @type {string[]} */
  #warnings = [];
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
    this.#saver = new Saver(view.screen, (type, detail) => {
      this.#keeper?.saveSoon();
      emit(type, detail);
    });
    this.#observer.observe(element, { attributes: true });
  }

  /** @returns {Promise<void>} Settles once a saved game, if one is wanted, has been looked for. */
  async prepare() {
    this.#configure();
    await this.#keeper?.restore();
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
    for (const warning of this.#saver.configure(names, values)) this.#warn(warning);
    this.#updateKeeper();
    this.setPlaying(this.#isPlaying);
    if (this.#saver.awaitsNetwork()) this.#supplyNetwork();
  }

  /** @returns {Promise<void>} */
  async #supplyNetwork() {
    const { game } = this.#settings();
    const isStillWanted = () =>
      this.#status !== 'ended' &&
      !hasCrashed() &&
      this.#saver.awaitsNetwork() &&
      this.#settings().game === game;
    try {
      const network = await loadNetwork(game);
      if (isStillWanted()) this.#saver.useNetwork(network);
    } catch (error) {
      if (!isStillWanted()) return;
      this.#saver.playWithoutNetwork();
      const cause = error instanceof Error ? error.message : error;
      this.#warn(`player: the learned network did not load (${cause}); using heuristic`);
    }
  }

  #updateKeeper() {
    const { resume, game, seed, board } = this.#settings();
    const slot =
      resume === 'on' ? [location.pathname, placeOf(this.#element), game, seed, board] : undefined;
    const key = slot && JSON.stringify(slot);
    if (key === this.#keeper?.key) return;
    this.#keeper?.close();
    this.#keeper = key ? new Keeper(key, this.#saver, (text) => this.#warn(text)) : undefined;
    // Hosts send their settings after the start.
    if (this.#status === 'ready') this.#keeper?.restore();
  }

  /** @param {string} warning */
  #warn(warning) {
    if (this.#status === 'ended' || this.#warnings.includes(warning)) return;
    this.#warnings = [...this.#warnings, warning].slice(-MOST_WARNINGS);
    console.warn('tilesaver:', warning);
    this.#view.notify(warning);
  }
}

/** @type {WeakMap<Element, number>} */
const firstPlaces = new WeakMap();

/**
 * Tells the savers of one page apart, the same way after a reload.
 * @param {Element} element
 * @returns {string | number | undefined}
 */
function placeOf(element) {
  if (!firstPlaces.has(element)) {
    const root = /** @type {ParentNode} */ (element.getRootNode());
    /** @type {Element[]} */
    const savers = [...root.querySelectorAll('tile-saver')];
    firstPlaces.set(element, savers.indexOf(element));
  }
  return element.id || firstPlaces.get(element);
}
