// <tile-saver>: a run of the show for as long as the element is in a document.
import { readBoard } from '#built/engine.js';
import { loadFont } from './font.js';
import { READ_BOARD, RUN, SEND } from './internals.js';
import { networkFinder } from './network.js';
import { leavePlace, takePlace } from './places.js';
import { adoptEarlyProperties, defineProperties } from './properties.js';
import { Run } from './run.js';
import { View } from './view.js';
import { crashListeners, loadEngine } from './wasm.js';

/** @import { CommandName } from '#built/engine.js' */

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
  /** @type {CommandName[]} Commands that the engine has yet to get, in the order that they came. */
  #commands = [];
  #wasFullscreen = false;

  static observedAttributes = ['paused', 'width', 'height'];
  static [READ_BOARD] = readBoard;

  static get findNetwork() {
    return networkFinder.find;
  }

  static set findNetwork(find) {
    networkFinder.find = find;
  }

  /**
   * A snapshot of the show. As with `getComputedStyle`, the attributes that the caller has just set
   * are in it.
   * @returns {import('../../tilesaver.d.ts').State | null}
   */
  get state() {
    this.#run?.flush();
    return this.#run?.state ?? null;
  }

  get [RUN]() {
    return this.#run;
  }

  /** @param {CommandName} command */
  [SEND](command) {
    this.#commands.push(command);
    this.#run?.flush();
  }

  play() {
    this.removeAttribute('paused');
    this[SEND]('play');
  }

  pause() {
    this[SEND]('pause');
  }

  step() {
    this[SEND](this.#run?.isReady ? 'step' : 'pause');
  }

  /**
   * @param {import('../../tilesaver.d.ts').Direction} direction
   * @returns {boolean}
   */
  move(direction) {
    return this.#run?.act((engine) => engine.playByHand(String(direction).toLowerCase())) ?? false;
  }

  /** @returns {boolean} */
  undo() {
    return this.#run?.act((engine) => engine.send('undo')) ?? false;
  }

  /** @returns {string | null} */
  replay() {
    return this.#run?.act((engine) => engine.replay()) ?? null;
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    // Every write of `paused` is a command, even one that repeats the value from before.
    if (name === 'paused') this.#commands.push('obey-paused-setting');
    else if (this.#connection) this.#view.applyStyles();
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
      this.#commands,
      (type, detail) => signal.aborted || this.#emit(type, detail),
    );
    this.#run = run;
    await run.prepare();
    if (this.#run === run) this.#emit('ready');
  }

  #stop() {
    crashListeners.delete(this.#fail);
    // An element that is moved gets a new engine, which must be paused if this one was.
    if (this.#run?.playState?.isPaused) this.#commands.unshift('pause');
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

  /** Fires `exit` when fullscreen ends, because the ESC that ends it sends no key event. */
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
