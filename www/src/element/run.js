// A run joins an engine, which is one show in the wasm module, to an element's attributes, controls
// and wake lock, and to the keeper that stores its saves. A run keeps no play state: it sends the
// engine commands, and follows what the engine reports.
import { Engine } from '#built/engine.js';
import { settingsOf } from './attributes.js';
import { Clock } from './clock.js';
import { Controls } from './controls.js';
import { Keeper } from './keeper.js';
import { loadNetwork } from './network.js';
import { placeOf } from './places.js';
import { WakeLock } from './wake-lock.js';
import { Warnings } from './warnings.js';
import { hasCrashed } from './wasm.js';

/** @import { CommandName, PlayState } from '#built/engine.js' */
/** @import { Settings, State } from '../../tilesaver.d.ts' */
/** @import { View } from './view.js' */

/** A failed download of the learned player is tried again after this long, then less and less often. */
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 600_000;

export class Run {
  warnings;
  #element;
  #view;
  #commands;
  #emit;
  #engine;
  /** @type {'preparing' | 'ready' | 'ended'} A run prepares until it has looked for a saved game. */
  #status = 'preparing';
  #observer = new MutationObserver(() => this.#update(true));
  /** The attributes that the engine was last given, as JSON. */
  #appliedSettings = '';
  #wakeLock;
  #clock = new Clock((time) => hasCrashed() || this.#engine.setTime(time));
  #retryTimer = 0;
  /** @type {Keeper | undefined} */
  #keeper;
  /** @type {Controls | undefined} */
  #controls;

  /**
   * @param {HTMLElement} element
   * @param {View} view
   * @param {CommandName[]} commands The element's queue, which the run empties once it is ready.
   * @param {(type: string, detail: object) => void} emit Fires an event on the element.
   */
  constructor(element, view, commands, emit) {
    this.#element = element;
    this.#view = view;
    this.#commands = commands;
    this.#emit = emit;
    this.warnings = new Warnings(element, view);
    this.#wakeLock = new WakeLock(element.ownerDocument, (text) => this.#warn('wake', text));
    this.#engine = new Engine(view.screen, (hasNewPlayState) =>
      hasNewPlayState ? this.#followEngine() : this.#fireEvents(),
    );
    this.#observer.observe(element, { attributes: true });
  }

  /** @returns {Promise<void>} Settles once a saved game, if one is wanted, has been looked for. */
  async prepare() {
    this.#configure();
    // A change of settings during the wait can replace the keeper, which means another wait.
    let keeper;
    while (keeper !== this.#keeper) {
      keeper = this.#keeper;
      await keeper?.started;
    }
    if (this.#status === 'ended') return;
    this.#status = 'ready';
    // An engine starts suspended, so that it does not play before its saved game is back.
    this.#commands.unshift('unsuspend');
    this.flush();
  }

  /** @returns {boolean} Whether the engine can be asked and commanded. */
  get isReady() {
    return this.#status === 'ready' && !hasCrashed();
  }

  /** @returns {State | null} */
  get state() {
    return this.isReady ? { ...this.#engine.state(), warnings: [...this.warnings.texts] } : null;
  }

  /** @returns {PlayState | undefined} */
  get playState() {
    return this.isReady ? this.#engine.playState() : undefined;
  }

  /**
   * Gives the engine the attributes and the commands that are waiting. Attributes otherwise wait
   * for the end of the script that sets them, so that several count as one change.
   */
  flush() {
    this.#update(this.#observer.takeRecords().length > 0);
  }

  /**
   * Flushes, calls the engine, and then brings the element up to date with what the call did.
   * @template T
   * @param {(engine: Engine) => T} call
   * @returns {T | undefined} Nothing if the run is not ready.
   */
  act(call) {
    this.flush();
    if (!this.isReady) return undefined;
    const result = call(this.#engine);
    this.#followEngine();
    return result;
  }

  end() {
    this.#status = 'ended';
    this.#observer.disconnect();
    this.#controls?.remove();
    this.#wakeLock.hold(false);
    this.#clock.run(false);
    clearTimeout(this.#retryTimer);
    this.#keeper?.saveNow();
    this.#keeper?.close();
    this.#keeper = undefined;
    if (!hasCrashed()) this.#engine.free();
  }

  /** @returns {Settings} */
  get #settings() {
    return this.#engine.settings();
  }

  /** @param {boolean} hasNewAttributes */
  #update(hasNewAttributes) {
    if (hasNewAttributes) this.#configure();
    if (!this.isReady || (!hasNewAttributes && this.#commands.length === 0)) return;
    for (const command of this.#commands.splice(0)) this.#engine.send(command);
    this.#followEngine();
  }

  /** Brings everything around the engine up to date with it, and fires its events. */
  #followEngine() {
    if (!this.isReady) return;
    const [playState, { paused, wake, controls, theme }] = [
      this.#engine.playState(),
      this.#settings,
    ];
    const { isPaused, looksPaused, isPerson, caption } = playState;
    // The attribute must not go on saying "paused" once the viewer has ended the pause.
    if (!isPaused && paused === 'on' && !this.#commands.includes('obey-paused-setting'))
      this.#element.removeAttribute('paused');
    this.#wakeLock.hold(!isPaused && wake === 'on');
    // A screen reader is told the caption only while the show waits, so that it is not flooded.
    this.#view.announce(looksPaused || isPerson ? caption : null);
    if (controls === 'on') {
      this.#controls ??= new Controls(this.#element, this.#view, this);
    } else {
      this.#controls?.remove();
      this.#controls = undefined;
    }
    this.#controls?.update(playState, theme);
    // The events go last, because a listener may remove the element and so end this run.
    this.#fireEvents();
  }

  #fireEvents() {
    for (const { type, detail } of this.#engine.takeEvents()) {
      this.#keeper?.saveSoon();
      this.#emit(type, detail);
    }
  }

  #configure() {
    const attributes = settingsOf(this.#element);
    if (JSON.stringify(attributes) === this.#appliedSettings || hasCrashed()) return;
    this.#appliedSettings = JSON.stringify(attributes);
    // The last moves must be saved under the settings that they were played with.
    this.#keeper?.saveNow();
    this.warnings.setProblems(this.#engine.configure(attributes));
    this.#clock.run(this.#settings.clock === 'on');
    this.#updateKeeper();
    if (this.#engine.awaitsNetwork()) this.#supplyNetwork();
  }

  /**
   * Loads the learned player's network. If that fails, the heuristic plays until a retry works.
   * @param {number} retryMs
   * @returns {Promise<void>}
   */
  async #supplyNetwork(retryMs = FIRST_RETRY_MS) {
    clearTimeout(this.#retryTimer);
    const { game } = this.#settings;
    const isStillWanted = () =>
      this.#status !== 'ended' &&
      !hasCrashed() &&
      this.#settings.player === 'learned' &&
      this.#settings.game === game;
    try {
      const network = isStillWanted() && (await loadNetwork(game));
      if (network && isStillWanted()) network.supply(this.#engine);
    } catch (error) {
      if (!isStillWanted()) return;
      const cause = error instanceof Error ? error.message : error;
      if (this.#engine.awaitsNetwork())
        this.#warn('player', `the learned network did not load (${cause}); using heuristic`);
      this.#engine.playWithoutNetwork();
      const retry = () => this.#supplyNetwork(Math.min(3 * retryMs, LONGEST_RETRY_MS));
      clearTimeout(this.#retryTimer);
      this.#retryTimer = window.setTimeout(retry, retryMs);
    }
    this.#followEngine();
  }

  /**
   * Opens, replaces or closes the keeper. There is one while `resume` is on. Its family is the key
   * of its saves, made of the page, the element's place in it, and the settings that fix the games.
   */
  #updateKeeper() {
    const { resume, game, seed, board, next, paused } = this.#settings;
    const identity = [location.pathname, placeOf(this.#element), game, seed, board];
    // Saves from before there was a `next` setting must keep their keys.
    if (next) identity.push(next);
    const family = resume === 'on' ? JSON.stringify(identity) : undefined;
    if (family === this.#keeper?.family) return;
    this.#keeper?.close();
    // Each warning is given once, because a save is tried after every move and may fail as often.
    /** @param {string} message */
    const warn = (message) => this.#status === 'ended' || this.warnings.addOnce('resume', message);
    const isQuestion = Boolean(board) && paused === 'on';
    this.#keeper = family ? new Keeper(family, this.#engine, warn, isQuestion) : undefined;
  }

  /**
   * @param {string} name
   * @param {string} message
   */
  #warn(name, message) {
    if (this.#status !== 'ended') this.warnings.add(name, message);
  }
}
