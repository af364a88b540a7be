// Draws check.html's answer.
import { find } from './dom.js';
import { grouped } from './numbers.js';

/** How far outside the track a claim past the possible range is drawn, in percent. */
const OVERSHOOT = 9;

/**
 * @param {string} heading
 * @param {string} text
 */
export function showMessage(heading, text) {
  find('#answer').dataset.verdict = heading;
  find('#verdict').textContent = heading;
  find('#reason').textContent = text;
  find('#range').hidden = true;
  find('#tiles').replaceChildren();
  find('#moves').textContent = '';
}

/** @param {import('#built/checker.js').Answer} answer */
export function showAnswer({ verdict, reason, possible, played, score, moves, cells }) {
  showMessage(verdict, reason);
  if (score !== undefined && possible.length > 0) showRange(score, [...possible], [...played]);
  if (moves !== undefined) find('#moves').textContent = `After ${grouped(moves)} moves`;
  for (let at = 0; at < cells.length; at += 3) {
    const [fill, ink] = [1, 2].map((part) => `#${cells[at + part].toString(16).padStart(6, '0')}`);
    const tile = find('#tiles').appendChild(document.createElement('span'));
    tile.textContent = String(cells[at] || '');
    Object.assign(tile.style, { background: fill, color: ink });
  }
}

/**
 * @param {number} score
 * @param {number[]} possible
 * @param {number[]} played Empty when there is no such range.
 */
function showRange(score, [least, most], [low, high]) {
  /** @param {number} value */
  const percent = (value) => {
    if (value < least) return -OVERSHOOT;
    if (value > most) return 100 + OVERSHOOT;
    return most === least ? 50 : (100 * (value - least)) / (most - least);
  };
  find('#range').hidden = false;
  find('#possible').textContent = `${grouped(least)} to ${grouped(most)}`;
  for (const part of ['dt.played', '#played', '#band']) find(part).hidden = low === undefined;
  if (low !== undefined) find('#played').textContent = `${grouped(low)} to ${grouped(high)}`;
  find('#band').style.left = `${percent(low)}%`;
  find('#band').style.width = `${percent(high) - percent(low)}%`;
  find('#marker').style.left = `${percent(score)}%`;
  find('#claimed').textContent = Number.isSafeInteger(score) ? grouped(score) : 'far more';
  // The label leans inwards, so that it stays on the card at either end.
  find('#claimed').style.translate = `${-Math.min(100, Math.max(0, percent(score)))}%`;
}
