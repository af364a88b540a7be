// index.html's menu. Its choices are only a draft until Start, apart from a preview of the colours.
import { SETTINGS } from '#built/settings.js';
import { READ_BOARD } from '../element/internals.js';
import { BoardGrid } from './board-grid.js';
import { find, setAttribute } from './dom.js';
import { fieldsFor } from './fields.js';

/** @import { TileSaverElement } from '../../tilesaver.d.ts' */
/** @typedef {Map<string, string | null>} Changes By setting; `null` removes one. */

const OFFERED = [
  'view',
  'speed',
  'pace',
  'depth',
  'player',
  'game',
  'theme',
  'accent',
  'background',
  'clock',
];
/** The settings that the show takes on while they are being chosen. */
const PREVIEWED = ['theme', 'accent', 'background'];

/** The menu's dialog, and the draft of the viewer's choices. */
export class Menu {
  #dialog = find('#menu');
  #saver;
  #onClose;
  /** @type {Changes} */
  #draft = new Map();
  /** @type {Changes} The attributes as they were before any preview. */
  #before = new Map();
  #grid = new BoardGrid(
    (text) => this.#readBoard(text).tiles,
    () => {},
  );

  /**
   * @param {TileSaverElement} saver
   * @param {(changes?: Changes) => void} onClose Gets no changes if the menu was cancelled.
   */
  constructor(saver, onClose) {
    this.#saver = saver;
    this.#onClose = onClose;
    find('#ask').before(this.#grid.element);
    // Clicks, not a form's submit, which a sandboxed frame blocks.
    find('#start').addEventListener('click', () => this.#close(this.#draft));
    find('#back').addEventListener('click', () => this.cancel());
    find('#ask').addEventListener('click', () => this.#ask());
    this.#dialog.addEventListener('keydown', (event) => {
      const { key, target } = event;
      if (key !== 'Enter' || !(target instanceof HTMLInputElement) || target.type === 'color')
        return;
      // The show must not take this key for its own.
      event.preventDefault();
      // Typed text reaches the draft when its field is left.
      target.blur();
      if (this.#grid.element.contains(target)) this.#ask();
      else this.#close(this.#draft);
    });
  }

  get isOpen() {
    return !this.#dialog.hidden;
  }

  /** Opens the menu with the show's settings and its board. */
  open() {
    const { state } = this.#saver;
    const attributes = SETTINGS.map(
      ({ name }) => /** @type {const} */ ([name, this.#saver.getAttribute(name)]),
    );
    [this.#draft, this.#before] = [new Map(), new Map(attributes)];
    // While the engine is on its way, there are only the attributes.
    const settings = { ...Object.fromEntries(attributes), ...state?.settings };
    find('#fields').replaceChildren(
      ...fieldsFor(OFFERED, settings, (name, value) => this.#change(name, value)),
    );
    /** @type {HTMLOptionElement} */
    const learned = find('[name=player] [value=learned]');
    if (state?.player === 'heuristic' && learned.selected) learned.text = 'learned (not loaded)';
    else if ('noNetworks' in document.documentElement.dataset && !learned.selected)
      learned.remove();
    find('#own-board').hidden = !state;
    this.#grid.fill(state?.board ?? []);
    this.#grid.offerTilesOf(settings.game);
    [this.#dialog.hidden, this.#saver.inert] = [false, true];
    find('#start').focus();
  }

  /** Closes the menu, and discards the draft. */
  cancel() {
    this.#close();
  }

  /**
   * Puts a choice into the draft.
   * @param {string} name
   * @param {string} value
   */
  #change(name, value) {
    this.#draft.set(name, value);
    if (PREVIEWED.includes(name)) this.#saver.setAttribute(name, value);
    if (name !== 'game') return;
    this.#grid.offerTilesOf(value);
    this.#grid.fill(value === this.#saver.state?.settings.game ? this.#saver.state.board : []);
  }

  /**
   * Parses a board of the game that is chosen in the menu. It throws on bad input.
   * @param {string} text
   * @returns {{ tiles: number[], canMove: boolean }}
   */
  #readBoard(text) {
    const game = this.#draft.get('game') ?? this.#saver.game;
    return Reflect.get(this.#saver.constructor, READ_BOARD)(text, game);
  }

  /** Asks the AI about the board in the grid: closes the menu, and starts paused on that board. */
  #ask() {
    try {
      if (!this.#grid.text || !this.#readBoard(this.#grid.text).canMove)
        throw new Error('this board has no legal move');
      this.#close(
        new Map([...this.#draft, ['board', this.#grid.text], ['paused', 'on'], ['from', null]]),
      );
    } catch (error) {
      this.#grid.showProblem(/** @type {Error} */ (error).message);
    }
  }

  /**
   * Closes the menu, undoes the preview of the colours, and hands on the changes.
   * @param {Changes} [changes]
   */
  #close(changes) {
    for (const name of PREVIEWED) setAttribute(this.#saver, name, this.#before.get(name));
    // A board of the other game would only give a warning.
    if (changes?.has('game') && !changes.has('board') && changes.get('game') !== this.#saver.game)
      changes.set('board', null);
    [this.#dialog.hidden, this.#saver.inert] = [true, false];
    this.#onClose(changes);
  }
}
