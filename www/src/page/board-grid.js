// A board that is edited by tapping or typing, or filled by pasting. The menu and the checker use it.

/** @typedef {(text: string) => ArrayLike<number>} BoardReader Throws on bad input. */

/**
 * How far each arrow key moves the focus, in cells counted row by row.
 * @type {Record<string, number>}
 */
const ARROWS = { ArrowUp: -4, ArrowDown: 4, ArrowLeft: -1, ArrowRight: 1 };

/** Sixteen text fields, a button for each tile, and a line that says what is wrong. */
export class BoardGrid {
  element = Object.assign(document.createElement('div'), { className: 'board-grid' });
  #tiles = Object.assign(document.createElement('div'), { className: 'tile-choices' });
  #problem = Object.assign(document.createElement('p'), { className: 'problem' });
  #cells = Array.from({ length: 16 }, () =>
    Object.assign(document.createElement('input'), {
      // A phone's keyboard would cover the grid. Its tiles are tapped instead.
      inputMode: 'none',
      autocomplete: 'off',
    }),
  );
  /** The index of the cell that a tile's button fills. */
  #marked = 0;
  /** Whether anything has been typed into the focused cell since it got the focus. */
  #hasTyped = false;
  /** @type {Set<number>} The cells that a tile's button has filled since the last `fill`. */
  #tapped = new Set();
  #read;
  #onChange;

  /**
   * @param {BoardReader} read
   * @param {(isWhole: boolean) => void} onChange Called for the viewer's edits only. The board
   *   is whole if it was pasted, or once every cell has been tapped in.
   */
  constructor(read, onChange) {
    this.#read = read;
    this.#onChange = onChange;
    const cells = Object.assign(document.createElement('div'), { className: 'cells' });
    cells.append(...this.#cells);
    this.element.append(cells, this.#tiles, this.#problem);
    this.#tiles.setAttribute('role', 'group');
    this.#tiles.setAttribute('aria-label', 'Tile for the marked cell');
    this.#problem.setAttribute('role', 'alert');
    this.#cells.forEach((cell, index) => {
      cell.setAttribute(
        'aria-label',
        `Row ${Math.floor(index / 4) + 1}, column ${(index % 4) + 1}`,
      );
      cell.addEventListener('focus', () => {
        this.#mark(index);
        this.#hasTyped = false;
        cell.select();
      });
      cell.addEventListener('input', () => {
        this.#hasTyped = true;
        this.#edited(false);
      });
      cell.addEventListener('paste', (event) => this.#paste(event));
      cell.addEventListener('keydown', (event) => {
        // A separator moves on from a cell that has been typed in, so that a board can be typed as
        // a list.
        const isSeparator = ' ,;/|'.includes(event.key);
        const step = ARROWS[event.key] ?? Number(isSeparator && this.#hasTyped);
        if (step || isSeparator) event.preventDefault();
        if (step) this.#cells[index + step]?.focus();
      });
    });
    this.#mark(0);
  }

  /**
   * The board as rows with slashes between them, or an empty string if it has no tile.
   * @returns {string}
   */
  get text() {
    const values = this.#cells.map(({ value }) => value.trim().replace(/[\s,]/g, '') || '0');
    const rows = [0, 4, 8, 12].map((start) => values.slice(start, start + 4).join(' '));
    return values.every((value) => value === '0') ? '' : rows.join(' / ');
  }

  /**
   * Sets the cells to these tile values, row by row. Cells with no value become empty. Tapping then
   * starts again at the first cell.
   * @param {ArrayLike<number>} values
   */
  fill(values) {
    this.#cells.forEach((cell, index) => {
      cell.value = String(values[index] || '');
    });
    this.#tapped.clear();
    this.#mark(0);
    this.#recolour();
  }

  /** @param {string} text */
  showProblem(text) {
    this.#problem.textContent = text;
  }

  /**
   * Makes a button for each tile of a game, and one that empties a cell.
   * @param {unknown} game
   */
  offerTilesOf(game) {
    const tile = (/** @type {number} */ rank) =>
      game !== 'threes' ? (2 ** rank) & ~1 : rank < 3 ? rank : 3 * 2 ** (rank - 3);
    const buttons = Array.from({ length: game === 'threes' ? 15 : 18 }, (_, rank) => {
      const button = Object.assign(document.createElement('button'), {
        type: 'button',
        textContent: String(tile(rank) || 'empty'),
        tabIndex: -1,
      });
      colour(button, tile(rank));
      button.addEventListener('click', () => {
        this.#cells[this.#marked].value = String(tile(rank) || '');
        this.#tapped.add(this.#marked);
        this.#mark((this.#marked + 1) % 16);
        this.#edited(this.#tapped.size === 16);
      });
      return button;
    });
    this.#tiles.replaceChildren(...buttons);
  }

  /** @param {number} index */
  #mark(index) {
    this.#marked = index;
    this.#cells.forEach((cell, at) => {
      cell.classList.toggle('marked', at === index);
      cell.tabIndex = at === index ? 0 : -1;
    });
  }

  /**
   * Fills the whole grid from pasted text.
   * @param {ClipboardEvent} event
   */
  #paste(event) {
    const text = event.clipboardData?.getData('text') ?? '';
    // Text this short is one tile, which the browser pastes into the focused cell.
    if (text.trim().length < 8) return;
    event.preventDefault();
    try {
      this.fill(this.#read(text));
      this.#cells[0].focus();
      this.#edited(true);
    } catch (error) {
      this.showProblem(/** @type {Error} */ (error).message);
    }
  }

  /** @param {boolean} isWhole */
  #edited(isWhole) {
    this.#recolour();
    this.#onChange(isWhole);
  }

  #recolour() {
    this.showProblem('');
    for (const cell of this.#cells) colour(cell, Number(cell.value));
  }
}

/**
 * Colours a cell or a button for a tile's value. The colours are near to the night theme's, and
 * dark enough for white figures.
 * @param {HTMLElement} element
 * @param {number} value
 */
function colour(element, value) {
  const rank = Math.log2(value);
  element.style.background =
    value > 0 ? `hsl(${260 - 21 * rank} ${Math.min(60, 12 * rank)}% 28%)` : '';
  element.style.color = value > 0 ? '#fff' : '';
}
