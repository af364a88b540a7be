// The review's words about the whole game: its progress, its result, and the list of mistakes.
import { find } from '../dom.js';
import { grouped } from '../numbers.js';
import { badge, graded } from './grades.js';

/** @import { Mistake, Summary } from '#built/checker.js' */

/**
 * Says how far the review has come, in place of any result.
 * @param {string} text
 */
export function showProgress(text) {
  say(text, 'busy');
}

/**
 * Says why there is no result, and offers to load the review again.
 * @param {string} text
 */
export function showFailure(text) {
  say(text, 'failed');
}

/**
 * Shows a finished review's result, and lists its mistakes.
 * @param {Summary} summary
 * @param {number} moves
 * @param {(move: number) => void} choose It is called when a mistake in the list is pressed.
 */
export function showSummary({ agreed, counts, mistakes }, moves, choose) {
  const all = moves === 1 ? 'the 1 move' : `the ${grouped(moves)} moves`;
  const share = `The AI agrees with ${Math.round(100 * agreed)}% of ${all}.`;
  say(moves > 0 ? share : 'This game has no moves.', 'done');
  find('#grades').append(...counts.map(({ grade, text }) => graded('span', grade, text)));
  for (const mistake of mistakes) {
    const button = entry(mistake);
    button.addEventListener('click', () => choose(mistake.move));
    find('#mistakes').appendChild(document.createElement('li')).append(button);
  }
}

/**
 * Sets off the list's entry for this move, if it has one.
 * @param {number} move
 */
export function markCurrent(move) {
  for (const button of find('#mistakes').querySelectorAll('button'))
    button.setAttribute('aria-current', String(button.value === String(move)));
}

/**
 * @param {string} text
 * @param {'busy' | 'failed' | 'done'} state
 */
function say(text, state) {
  const summary = find('#summary');
  // A screen reader would read the same words out again.
  if (summary.textContent !== text) summary.textContent = text;
  summary.setAttribute('aria-busy', String(state === 'busy'));
  find('#review-reload').hidden = state !== 'failed';
  for (const list of ['#grades', '#mistakes']) find(list).replaceChildren();
}

/**
 * The button for a mistake. A small screen leaves out its `detail`s.
 * @param {Mistake} mistake
 * @returns {HTMLElement}
 */
function entry({ move, grade, count }) {
  /** @type {(tag: string, textContent: string) => HTMLElement} */
  const detail = (tag, textContent) =>
    Object.assign(document.createElement(tag), { className: 'detail', textContent });
  const words = count > 1 ? `${grade}, worst of ${count}` : grade;
  const number = document.createElement('span');
  number.append(detail('span', 'Move '), grouped(move));
  const button = graded('button', grade, badge(grade), number, detail('small', words));
  button.setAttribute('aria-label', `Move ${grouped(move)}: ${words}`);
  return Object.assign(button, { type: 'button', value: move });
}
