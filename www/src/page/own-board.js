// The part of the menu in which a viewer enters a position: a board, and Threes' next tile.
import { READ_BOARD } from '../element/internals.js';
import { BoardGrid } from './board-grid.js';
import { find } from './dom.js';
import { fieldsFor } from './fields.js';

/** @import { State, TileSaverElement } from '../../tilesaver.d.ts' */

export class OwnBoard {
  /** @type {HTMLDetailsElement} */
  element = find('#own-board');
  #grid = new BoardGrid(
    (text) => this.#read(text).tiles,
    () => {},
  );
  #saver;
  /** @type {State | null} The show as it was when the menu opened. */
  #state = null;
  #game = '';
  #next = '';
  /** The position that the menu filled in, as opposed to one that the viewer has entered. */
  #given = '';

  /** @param {TileSaverElement} saver */
  constructor(saver) {
    this.#saver = saver;
    find('#next').before(this.#grid.element);
    find('#clear').addEventListener('click', () => this.#grid.fill([]));
  }

  /** @returns {boolean} Whether the viewer has entered a position. */
  get isEntered() {
    return Boolean(this.#grid.text) && this.#position !== this.#given;
  }

  /** @returns {boolean} Whether there is no board, so that the show should have none of its own. */
  get isEmpty() {
    return Boolean(this.#state) && !this.#grid.text;
  }

  get #position() {
    return `${this.#grid.text} ${this.#next}`;
  }

  /**
   * Starts afresh, with the show's position.
   * @param {State | null} state
   */
  reset(state) {
    this.#state = state;
    this.element.hidden = !state;
    find('#in-use').hidden = !state?.settings.board;
    this.#grid.fill([]);
    this.chooseGame(state?.settings.game ?? '');
  }

  /**
   * Offers a game's tiles. A position that the viewer has entered stays.
   * @param {string} game
   */
  chooseGame(game) {
    this.#grid.offerTilesOf(game);
    this.#game = game;
    find('#next').hidden = game !== 'threes';
    if (this.isEntered) return;
    const shown = game === this.#state?.settings.game ? this.#state : null;
    this.#grid.fill(shown?.board ?? []);
    this.#next = shown?.next?.join() ?? '';
    const fields = fieldsFor(['next'], { next: this.#next }, (_, next) => {
      this.#next = next;
    });
    find('#next').replaceChildren(...fields);
    this.#given = this.#position;
  }

  /**
   * The settings that open the show paused on the position.
   * @returns {[string, string | null][] | undefined} Nothing if it cannot be played. The reason is
   * then shown.
   */
  question() {
    const board = this.#grid.text;
    try {
      if (!board || !this.#read(board).canMove) throw new Error('this board has no legal move');
      const next = (this.#game === 'threes' && this.#next) || null;
      return Object.entries({ board, next, paused: 'on', from: null });
    } catch (error) {
      this.#grid.showProblem(/** @type {Error} */ (error).message);
      this.element.open = true;
      this.element.scrollIntoView(false);
      return undefined;
    }
  }

  /**
   * Parses a board of the chosen game. It throws on bad input.
   * @param {string} text
   * @returns {{ tiles: number[], canMove: boolean }}
   */
  #read(text) {
    return Reflect.get(this.#saver.constructor, READ_BOARD)(text, this.#game);
  }
}
