// A board that is edited by tapping or typing, or filled by pasting. The menu and the checker use it.

/** @typedef {(text: string) => ArrayLike<number>} BoardReader Throws on bad input. */

/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: -4, ArrowDown: 4, ArrowLeft: -1, ArrowRight: 1 };

export class BoardGrid {
  element = Object.assign(document.createElement('div'), { className: 'board-grid' });
  #tiles = Object.assign(document.createElement('div'), {
    className: 'tile-choices',
    role: 'group',
    ariaLabel: 'Tile for the marked cell',
  });
  #problem = Object.assign(document.createElement('p'), { className: 'problem', role: 'alert' });
  #cells = Array.from({ length: 16 }, (_, index) =>
    Object.assign(document.createElement('input'), {
      // A phone's keyboard would cover the grid. Its tiles are tapped instead.
      inputMode: 'none',
      autocomplete: 'off',
      ariaLabel: `Row ${Math.floor(index / 4) + 1}, column ${(index % 4) + 1}`,
    }),
  );
  #marked = 0;
  #hasTyped = false;
  #read;
  #onChange;

  /**
   * @param {BoardReader} read
   * @param {() => void} onChange Called for the viewer's edits only.
   */
  constructor(read, onChange) {
    this.#read = read;
    this.#onChange = onChange;
    const cells = Object.assign(document.createElement('div'), { className: 'cells' });
    cells.append(...this.#cells);
    this.element.append(cells, this.#tiles, this.#problem);
    this.#cells.forEach((cell, index) => {
      cell.addEventListener('focus', () => {
        this.#mark(index);
        this.#hasTyped = false;
        cell.select();
      });
      cell.addEventListener('input', () => {
        this.#hasTyped = true;
        this.#edited();
      });
      cell.addEventListener('paste', (event) => this.#paste(event));
      cell.addEventListener('keydown', (event) => {
        // These go on to the next cell once this one is typed, so a board can be typed as a list.
        const isSeparator = ' ,;/|'.includes(event.key);
        const step = ARROWS[event.key] ?? Number(isSeparator && this.#hasTyped);
        if (step || isSeparator) event.preventDefault();
        if (step) this.#cells[index + step]?.focus();
      });
    });
    this.#mark(0);
  }

  /** @returns {string} In rows, or empty when no cell has anything in it. */
  get text() {
    const values = this.#cells.map(({ value }) => value.trim().replace(/[\s,]/g, '') || '0');
    const rows = [0, 4, 8, 12].map((start) => values.slice(start, start + 4).join(' '));
    return values.every((value) => value === '0') ? '' : rows.join(' / ');
  }

  /** @param {ArrayLike<number>} values */
  fill(values) {
    this.#cells.forEach((cell, index) => {
      cell.value = String(values[index] || '');
    });
    this.#recolour();
  }

  /** @param {string} text */
  showProblem(text) {
    this.#problem.textContent = text;
  }

  /** @param {unknown} game */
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
        this.#mark((this.#marked + 1) % 16);
        this.#edited();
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

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const text = event.clipboardData?.getData('text') ?? '';
    // One tile goes into its cell.
    if (text.trim().length < 8) return;
    event.preventDefault();
    try {
      this.fill(this.#read(text));
      this.#edited();
    } catch (error) {
      this.showProblem(/** @type {Error} */ (error).message);
    }
  }

  #edited() {
    this.#recolour();
    this.#onChange();
  }

  #recolour() {
    this.showProblem('');
    for (const cell of this.#cells) colour(cell, Number(cell.value));
  }
}

/**
 * Near to the night theme's ramp, and dark enough for white figures.
 * @param {HTMLElement} element
 * @param {number} value
 */
function colour(element, value) {
  const rank = Math.log2(value);
  element.style.background =
    value > 0 ? `hsl(${260 - 21 * rank} ${Math.min(60, 12 * rank)}% 28%)` : '';
  element.style.color = value > 0 ? '#fff' : '';
}
