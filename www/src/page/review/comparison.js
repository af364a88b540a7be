// The review of one move: its grade, the board that it left beside the one that the best move would
// have left, and the reason.
import { reasonFromRules, tileColours } from '#built/checker.js';
import { find } from '../dom.js';
import { grouped } from '../numbers.js';
import { badge, graded } from './grades.js';
import { pageTheme } from './saver.js';

/** @import { Mistake } from '#built/checker.js' */
/** @import { Critique, Slide } from '#built/engine.js' */

/**
 * What the best move is called beside one that was not bad, by that one's grade.
 * @type {Record<string, string | undefined>}
 */
const BEST_TITLES = { best: 'As good:', fine: "AI's choice:" };

/**
 * Shows a move beside the best one, or beside the runner-up if it was the best.
 * @param {Uint8Array} recording
 * @param {number} move Its number.
 * @param {Critique} critique
 * @param {Mistake} [mistake] Its entry in the list, if it has one.
 */
export function showComparison(recording, move, critique, mistake) {
  const { grade, slides, reason, isAboutRival, cells, newTile } = critique;
  const played = slides.find(({ direction }) => direction === critique.played) ?? slides[0];
  const [best, rival] = [slides[0], played === slides[0] ? slides[1] : played];
  /** @type {(slide: Slide, title: string, tone: string) => HTMLElement} */
  const figure = (slide, title, tone) => {
    const isMeant = slide === (isAboutRival ? rival : best);
    const marks = isMeant ? { cells, newTile } : { cells: [], newTile: null };
    const caption = document.createElement('figcaption');
    caption.textContent = `${title} ${slide.direction}`;
    return graded('figure', tone, caption, board(slide, marks));
  };
  const figures = [figure(played, 'Played', grade)];
  if (played !== best) figures.push(figure(best, BEST_TITLES[grade] ?? 'Better:', 'best'));
  else if (rival) figures.push(figure(rival, 'Next best:', 'none'));

  // Looking further can take a tenth of a second, which only a bad move is worth.
  const lookFurther = () =>
    grade in BEST_TITLES
      ? `The AI prefers ${best.direction} to ${rival.direction}.`
      : reasonFromRules(recording, move, best.direction, rival.direction);
  const run = document.createElement('small');
  run.textContent = mistake?.run ?? '';
  const title = [`Move ${grouped(move)} `, graded('span', grade, badge(grade), grade)];
  show(title, figures, [reason ?? lookFurther(), ' ', run]);
}

/**
 * Shows no boards, because the game is playing or over, or has no one to judge it.
 * @param {number | undefined} move The next move's number, unless the replay has ended.
 * @param {boolean} isPlaying
 */
export function showNoComparison(move, isPlaying) {
  const title = isPlaying ? 'Playing' : move ? `Move ${grouped(move)}` : 'The end';
  const hint = 'Pause, or choose a mistake, to see a move beside the best one.';
  const end = 'Choose a mistake to see it beside the best move.';
  show([title], [], [isPlaying ? hint : move ? '' : end]);
}

/**
 * @param {(string | Node)[]} title
 * @param {HTMLElement[]} figures
 * @param {(string | Node)[]} words
 */
function show(title, figures, words) {
  find('#move-title').replaceChildren(...title);
  find('#compared-boards').replaceChildren(...figures);
  // A screen reader would read the same hint out again at every move.
  if (find('#move-reason').textContent !== words[0]) find('#move-reason').replaceChildren(...words);
  for (const button of ['#try-again', '#swap-view'])
    find(button).toggleAttribute('disabled', figures.length === 0);
}

/**
 * Draws the board after a slide, with a light on the wall that the tiles went to.
 * @param {Slide} slide
 * @param {Pick<Critique, 'cells' | 'newTile'>} marks What the reason points at on this board.
 * @returns {HTMLElement}
 */
function board({ direction, after }, { cells, newTile }) {
  const grid = Object.assign(document.createElement('div'), { className: 'small-board' });
  grid.dataset.direction = direction;
  grid.setAttribute('role', 'img');
  const rows = [0, 4, 8, 12].map((start) => after.slice(start, start + 4).join(' '));
  grid.setAttribute('aria-label', `After ${direction}: ${rows.join(', ')}`);
  for (const [cell, value] of after.entries()) {
    const tile = grid.appendChild(document.createElement('span'));
    const isNew = cell === newTile?.cell;
    const { fill, ink } = tileColours(value, pageTheme());
    tile.textContent = String((isNew ? newTile.value : value) || '');
    tile.dataset.digits = String(tile.textContent.length);
    tile.classList.toggle('pointed', cells.includes(cell));
    tile.classList.toggle('new', isNew);
    if (!isNew) Object.assign(tile.style, { background: fill, color: ink });
  }
  return grid;
}
