// Joins one engine instance to an element's attributes, controls, storage and wake lock.
import { Saver } from '#built/engine.js';
import { isForViewer, settingsOf } from './attributes.js';
import { Controls } from './controls.js';
import { hasCrashed } from './engine.js';
import { Keeper } from './keeper.js';
import { loadNetwork } from './network.js';
import { placeOf } from './places.js';
import { WakeLock } from './wake-lock.js';

/** @import { State } from '../../tilesaver.d.ts' */
/** @import { TileSaver } from './tile-saver.js' */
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
  /** @type {Controls | undefined} */
  #controls;
  #emit;
  /** @type {string | null} */
  #pausedAttribute = null;
  isPlaying = false;

  /**
   * @param {TileSaver} element
   * @param {View} view
   * @param {(type: string, detail: object) => void} emit
   */
  constructor(element, view, emit) {
    this.#element = element;
    this.#view = view;
    this.#wakeLock = new WakeLock(element.ownerDocument, (text) => this.#warn(text));
    /** @type {(type: string, detail: object) => void} */
    this.#emit = (type, detail) => {
      if (type === 'words') return this.#followShow();
      this.#keeper?.saveSoon();
      emit(type, detail);
    };
    this.#saver = new Saver(view.screen, this.#emit);
    this.#observer.observe(element, { attributes: true });
  }

  /** @returns {Promise<void>} Settles once a saved game, if one is wanted, has been looked for. */
  async prepare() {
    this.#configure();
    // The settings may change meanwhile, and with them the keeper.
    for (let awaited; awaited !== this.#keeper; await awaited?.started) awaited = this.#keeper;
    if (this.#status === 'ended') return;
    this.#status = 'ready';
    this.setPlaying(this.isPlaying);
  }

  /** @returns {State | null} */
  state() {
    if (this.#status !== 'ready' || hasCrashed()) return null;
    if (this.#observer.takeRecords().length > 0) this.#configure();
    return { ...this.#saver.state(), warnings: [...this.#warnings] };
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    if (this.#status !== 'ready' || hasCrashed()) return;
    this.#saver.setPlaying(isPlaying);
    const { wake, controls } = this.#settings();
    this.#wakeLock.hold(isPlaying && wake === 'on');
    if (controls === 'off') this.#controls?.remove();
    this.#controls =
      controls === 'on'
        ? (this.#controls ?? new Controls(this.#element, this.#view, this))
        : undefined;
    this.#followShow();
  }

  /** @param {boolean} isExplained */
  step(isExplained) {
    this.#element.pause();
    this.act((saver) => saver.step(isExplained));
  }

  takeOver() {
    this.act((saver) => saver.takeOver());
    this.#element.removeAttribute('paused');
    this.setPlaying(true);
  }

  /** @returns {boolean} Whether it is now shown. */
  toggleAdvice() {
    return Boolean(this.act((saver) => saver.toggleAdvice()));
  }

  /** @param {Uint8Array} recording */
  watch(recording) {
    this.act((saver) => saver.watch(recording));
  }

  /** @param {number} moves */
  seek(moves) {
    this.act((saver) => saver.seek(moves));
  }

  /** @returns {Uint32Array} See `reviewSome` in src/web/api.rs. */
  reviewSome() {
    return this.#saver.reviewSome();
  }

  /**
   * Emits what the action caused only once the engine has returned, since a listener may free it.
   * @template T
   * @param {(saver: Saver) => T} action
   * @returns {T | undefined} Nothing until the show is ready.
   */
  act(action) {
    if (!this.state()) return undefined;
    const [result, events] = [action(this.#saver), this.#saver.takeEvents()];
    this.#followShow();
    for (let at = 0; at < events.length; at += 2) this.#emit(events[at], events[at + 1]);
    return result;
  }

  /** A screen reader is told the caption only while the show waits, so that it is not flooded. */
  #followShow() {
    if (this.#status !== 'ready' || hasCrashed()) return;
    const { phase, driver, caption } = this.#saver.state();
    this.#view.announce(phase === 'paused' || driver === 'person' ? caption : null);
    this.#controls?.update();
  }

  end() {
    this.#status = 'ended';
    this.#observer.disconnect();
    this.#controls?.remove();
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
    // The attribute acts when it changes. In between, play() and pause() have their way.
    const paused = this.#element.getAttribute('paused');
    if (paused !== this.#pausedAttribute) this.isPlaying = this.#settings().paused === 'off';
    this.#pausedAttribute = paused;
    this.setPlaying(this.isPlaying);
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
