// <tile-saver>: a run of the show for as long as the element is in a document.
import { readBoard } from '#built/engine.js';
import { crashListeners, loadEngine } from './engine.js';
import { loadFont } from './font.js';
import { READ_BOARD, RUN } from './internals.js';
import { networkFinder } from './network.js';
import { leavePlace, takePlace } from './places.js';
import { adoptEarlyProperties, defineProperties } from './properties.js';
import { Run } from './run.js';
import { View } from './view.js';

const LABEL = 'An AI playing a sliding-tile game and weighing each move';
const Base = globalThis.HTMLElement ?? Object;

export class TileSaver extends Base {
  #view = new View(this);
  /** @type {Run | undefined} */
  #run;
  /**
   * Aborted on removal, which ends a start still under way and drops the listeners.
   * @type {AbortController | undefined}
   */
  #connection;
  #isPaused = false;
  #wasFullscreen = false;

  static [READ_BOARD] = readBoard;

  static get findNetwork() {
    return networkFinder.find;
  }

  static set findNetwork(find) {
    networkFinder.find = find;
  }

  /** @returns {import('../../tilesaver.d.ts').State | null} */
  get state() {
    return this.#run?.state() ?? null;
  }

  get [RUN]() {
    return this.#run;
  }

  play() {
    this.#isPaused = false;
    this.removeAttribute('paused');
    this.#run?.act((saver) => saver.handBack());
    this.#run?.setPlaying(true);
  }

  pause() {
    this.#isPaused = true;
    // Reading the state lets any change of the attribute go first.
    this.state;
    this.#run?.setPlaying(false);
  }

  step() {
    if (this.state) this.#run?.step(false);
    else this.pause();
  }

  /**
   * @param {import('../../tilesaver.d.ts').Direction} direction
   * @returns {boolean}
   */
  move(direction) {
    return this.#run?.act((saver) => saver.playByHand(String(direction).toLowerCase())) ?? false;
  }

  /** @returns {boolean} */
  undo() {
    return this.#run?.act((saver) => saver.undo()) ?? false;
  }

  connectedCallback() {
    if (!this.isConnected || this.#connection) return;
    adoptEarlyProperties(this);
    takePlace(this);
    this.#view.applyStyles();
    if (!this.hasAttribute('role')) this.setAttribute('role', 'figure');
    if (!this.hasAttribute('aria-label')) this.setAttribute('aria-label', LABEL);
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.addEventListener('fullscreenchange', this.#noteFullscreen);
    this.#start(signal).catch((error) => signal.aborted || this.#fail(error));
  }

  disconnectedCallback() {
    this.#connection?.abort();
    this.#connection = undefined;
    this.removeEventListener('fullscreenchange', this.#noteFullscreen);
    this.#stop();
    leavePlace(this);
    this.#view.clear();
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #start(signal) {
    await Promise.all([loadEngine(), loadFont(this.ownerDocument)]);
    if (signal.aborted) return;
    crashListeners.add(this.#fail);
    const run = new Run(
      this,
      this.#view,
      (type, detail) => signal.aborted || this.#emit(type, detail),
    );
    this.#run = run;
    run.setPlaying(!this.#isPaused);
    await run.prepare();
    if (this.#run === run) this.#emit('ready');
  }

  #stop() {
    crashListeners.delete(this.#fail);
    this.#run?.end();
    this.#run = undefined;
  }

  /** @param {Error} error */
  #fail = (error) => {
    this.#stop();
    this.#view.fail(error.message.replace(/\. .*/s, '.'));
    console.error(error);
    this.#emit('error', { message: error.message });
  };

  /** The ESC that leaves fullscreen sends no key event. */
  #noteFullscreen = () => {
    const hasLeft = this.#wasFullscreen && !this.matches(':fullscreen');
    this.#wasFullscreen = this.matches(':fullscreen');
    if (hasLeft) this.#emit('exit');
  };

  /**
   * @param {string} type
   * @param {object} [detail]
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

defineProperties(TileSaver.prototype);
