// "Try it again": a second saver, in which the person plays on from a board of the game. The review's
// own saver waits behind it.
import { BUTTON_EVENT } from '../../element/internals.js';
import { find } from '../dom.js';
import { grouped } from '../numbers.js';
import { act, addSaver } from './saver.js';

/** @type {number[]} The board that is being practised. */
let tiles = [];

/**
 * Lets the person play from a board.
 * @param {number[]} board
 * @param {number} move The number of the move that was played on it.
 */
export function startPractice(board, move) {
  tiles = board;
  const how = matchMedia('(pointer: coarse)').matches ? 'Swipe' : 'Use the arrow keys';
  find('#practice-title').textContent = `Move ${grouped(move)} again. ${how}.`;
  find('#practice').hidden = false;
  setUpBoard();
}

/**
 * Returns to the review.
 * @returns {boolean} Whether there was any practice to end.
 */
export function endPractice() {
  if (find('#practice').hidden) return false;
  find('#practice').hidden = true;
  find('#practice-screen').replaceChildren();
  find('#try-again').focus();
  return true;
}

/**
 * Starts a new saver on the board. The advice is hidden, so each move is the person's own and is
 * judged afterwards.
 * @returns {Promise<void>}
 */
async function setUpBoard() {
  const settings = { board: tiles.join(' '), controls: 'on', pace: 'steady' };
  const saver = await addSaver(find('#practice-screen'), settings);
  // The `exit` event would not do, because the end of fullscreen fires it too.
  saver.addEventListener(BUTTON_EVENT, (event) => {
    const isExit = event instanceof CustomEvent && event.detail === 'exit';
    if (isExit && !document.fullscreenElement && endPractice()) event.preventDefault();
  });
  act(saver, (engine) => {
    engine.press('play');
    engine.press('advice');
  });
  saver.focus();
}

find('#practice-restart').addEventListener('click', setUpBoard);
find('#practice-end').addEventListener('click', endPractice);
