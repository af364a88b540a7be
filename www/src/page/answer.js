// Draws check.html's answer: whether a claimed score or a replay can be real, and why.
import { find } from './dom.js';
import { counted, grouped } from './numbers.js';

/** @import { Answer, Range } from '#built/checker.js' */

/** How far outside the track a claim past the possible range is drawn, in percent. */
const OVERSHOOT = 9;
/** The heading while a verdict waits for the rest of what is being entered. */
export const NOT_YET = 'No verdict yet';

/**
 * Shows a heading and a text in place of the last answer.
 * @param {string} heading
 * @param {string} text
 */
export function showMessage(heading, text) {
  find('#answer').dataset.verdict = heading;
  find('#verdict').textContent = heading;
  find('#reason').textContent = text;
  find('#finish').hidden = true;
  find('#range').hidden = true;
  find('#tiles').replaceChildren();
  find('#moves').textContent = '';
}

/**
 * Shows the checker's answer, with the range of scores and the board if it has them.
 * @param {Answer} answer
 */
export function showAnswer({ verdict, reason, possible, played, score, moves, cells }) {
  showMessage(verdict ?? NOT_YET, reason);
  find('#finish').hidden = verdict !== null;
  if (score !== null && possible) showRange(score, possible, played);
  if (moves !== null) find('#moves').textContent = `After ${counted(moves, 'move')}`;
  for (const { value, fill, ink } of cells) {
    const tile = find('#tiles').appendChild(document.createElement('span'));
    tile.textContent = String(value || '');
    Object.assign(tile.style, { background: fill, color: ink });
  }
}

/**
 * Draws the claimed score on a track that spans the possible scores.
 * @param {number} score
 * @param {Range} possible
 * @param {Range | null} played The scores that real play gives, if they are known.
 */
function showRange(score, { least, most }, played) {
  /** @param {number} value */
  const percent = (value) => {
    if (value < least) return -OVERSHOOT;
    if (value > most) return 100 + OVERSHOOT;
    return most === least ? 50 : (100 * (value - least)) / (most - least);
  };
  find('#range').hidden = false;
  find('#possible').textContent = `${grouped(least)} to ${grouped(most)}`;
  for (const selector of ['dt.played', '#played', '#band']) find(selector).hidden = !played;
  if (played) {
    find('#played').textContent = `${grouped(played.least)} to ${grouped(played.most)}`;
    find('#band').style.left = `${percent(played.least)}%`;
    find('#band').style.width = `${percent(played.most) - percent(played.least)}%`;
  }
  find('#marker').style.left = `${percent(score)}%`;
  find('#claimed').textContent = Number.isSafeInteger(score) ? grouped(score) : 'far more';
  // The label leans inwards, so that it stays on the card at either end.
  find('#claimed').style.translate = `${-Math.min(100, Math.max(0, percent(score)))}%`;
}
