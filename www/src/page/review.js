// check.html's review: a legal replay in the saver, with the learned player's opinion of each move.
// This file opens and closes it, and keeps its parts, which are in review/, on the same move.
import { summariseReview } from '#built/checker.js';
import { nextTask } from '../element/next-task.js';
import { find } from './dom.js';
import { showComparison, showNoComparison } from './review/comparison.js';
import { drawGraph, listenToGraph, moveCursor } from './review/graph.js';
import { endPractice, startPractice } from './review/practice.js';
import { act, addSaver } from './review/saver.js';
import { markCurrent, showFailure, showProgress, showSummary } from './review/summary.js';

/** @import { Summary } from '#built/checker.js' */
/** @import { TileSaverElement } from '../../tilesaver.d.ts' */

/** How many numbers the engine gives for each move. */
const OPINION_LENGTH = 3;
/** How often the graph is drawn while the moves are being reviewed. */
const REDRAW_MS = 200;
/** How often the review asks whether the network has come. */
const NETWORK_POLL_MS = 30;

/** @type {HTMLDialogElement} */
const dialog = find('#review');
/** @type {HTMLFieldSetElement} */
const transport = find('#transport');
/** @type {HTMLSelectElement} */
const speed = find('#watch-speed');

/**
 * A review that is open. Its saver owns the place in the game, and whether it is playing.
 * @typedef {object} OpenReview
 * @property {Uint8Array} recording
 * @property {number} moves How many moves the game has.
 * @property {TileSaverElement} [saver] There is none until the element's script has loaded.
 * @property {Summary} [summary] There is none until every move has been reviewed.
 */

/** @type {OpenReview | undefined} */
let open;
let frameRequest = 0;

/** Closes the review, and removes its savers. */
export function closeReview() {
  endPractice();
  find('#review-screen').replaceChildren();
  open = undefined;
  dialog.close();
}

/**
 * Shows a recorded game in a new saver, paused at its start, and reviews its moves.
 * @param {Uint8Array} recording
 * @returns {Promise<void>}
 */
export async function openReview(recording) {
  closeReview();
  /** @type {OpenReview} */
  const review = { recording, moves: recording.length - 2 };
  open = review;
  transport.disabled = true;
  showProgress('Loading the learned player…');
  drawGraph(summariseReview(recording, new Int32Array()), review.moves);
  showView('board');
  showPlace();
  dialog.showModal();
  try {
    // The review searches at depth 3, so at that depth the panel agrees with it.
    const settings = { depth: '3', pace: 'steady', speed: speed.value };
    const saver = await addSaver(find('#review-screen'), settings);
    if (open !== review) return;
    review.saver = saver;
    act(saver, (engine) => engine.watch(recording));
    saver.addEventListener('move', showPlace);
    transport.disabled = false;
    await awaitNetwork(review, saver);
    showPlace();
    await reviewMoves(review, saver);
  } catch (error) {
    console.error(error);
    if (open === review) showFailure('The saver did not load, so there is no review.');
  }
}

/**
 * Waits until the learned player has its network, or the review is closed. After a failed download
 * the element tries again by itself, and the game can be watched meanwhile.
 * @param {OpenReview} review
 * @param {TileSaverElement} saver
 * @returns {Promise<void>}
 */
async function awaitNetwork(review, saver) {
  while (open === review) {
    const hasFailed = saver.state?.player !== 'learned';
    if (!hasFailed && !act(saver, (engine) => engine.awaitsNetwork())) return;
    if (hasFailed) showFailure('The learned player did not load, so the moves are not graded.');
    await new Promise((resolve) => setTimeout(resolve, NETWORK_POLL_MS));
  }
}

/**
 * Reviews every move, in slices between which the browser can draw. It shows the progress and then
 * the result, and stops early if the review is closed.
 * @param {OpenReview} review
 * @param {TileSaverElement} saver
 * @returns {Promise<void>}
 */
async function reviewMoves(review, saver) {
  const { recording, moves } = review;
  /** @type {number[]} The opinions so far. */
  const opinions = [];
  for (let drawnMs = -Infinity; open === review; await nextTask()) {
    const more = act(saver, (engine) => engine.reviewSome(opinions.length / OPINION_LENGTH));
    if (!more) throw new Error('the saver has stopped');
    opinions.push(...more);
    const reviewed = opinions.length / OPINION_LENGTH;
    const isDone = reviewed === moves;
    if (!isDone && performance.now() < drawnMs + REDRAW_MS) continue;
    drawnMs = performance.now();
    const summary = summariseReview(recording, Int32Array.from(opinions));
    drawGraph(summary, moves);
    if (isDone) {
      review.summary = summary;
      showSummary(summary, moves, goToMistake);
      return showPlace();
    }
    showProgress(`Reviewing: ${Math.floor((100 * reviewed) / moves)}%`);
  }
}

/**
 * The number of the move that is played next, counted from 1. Every part of the review names the
 * board on screen by it.
 * @returns {number}
 */
function currentMove() {
  return (open?.saver?.state?.moves ?? 0) + 1;
}

/**
 * Pauses on the board before the move with this number.
 * @param {number} move
 * @param {'board' | 'comparison'} [view] By default, the view stays as it is.
 */
function goTo(move, view) {
  const saver = open?.saver;
  if (!saver) return;
  saver.pause();
  act(saver, (engine) => engine.seek(Math.max(0, move - 1)));
  if (view) showView(view);
  showPlace();
}

/** @param {number | undefined} move Without one, nothing happens. */
function goToMistake(move) {
  if (move) goTo(move, 'comparison');
}

/**
 * The moves of the listed mistakes that come before and after the current move, if there are any.
 * @returns {{ previous?: number, next?: number }}
 */
function mistakesAround() {
  const [moves, current] = [open?.summary?.mistakes.map(({ move }) => move) ?? [], currentMove()];
  return {
    previous: moves.filter((move) => move < current).pop(),
    next: moves.find((move) => move > current),
  };
}

/**
 * Chooses what a screen shows that has no room for both the saver and the comparison.
 * @param {'board' | 'comparison'} view
 */
function showView(view) {
  dialog.dataset.view = view;
  find('#swap-view').textContent = view === 'board' ? 'Compare' : 'Before';
}

/** Brings every part of the review to the saver's move, and pauses at the game's end. */
function showPlace() {
  cancelAnimationFrame(frameRequest);
  if (!open) return;
  const { recording, moves, saver, summary } = open;
  const move = currentMove();
  if (move > moves) saver?.pause();
  const isPlaying = saver?.state?.paused === false;
  const { previous, next } = mistakesAround();
  moveCursor(move, moves);
  markCurrent(move);
  find('#watch-pause').textContent = isPlaying ? 'Pause' : 'Play';
  // A button that is really disabled would lose the keyboard's focus.
  find('#previous-mistake').setAttribute('aria-disabled', String(!previous));
  find('#next-mistake').setAttribute('aria-disabled', String(!next));

  const isJudged = saver?.state?.player === 'learned' && !isPlaying && move <= moves;
  const critique = isJudged && act(saver, (engine) => engine.critique());
  if (critique) {
    const mistake = summary?.mistakes.find((each) => each.move === move);
    showComparison(recording, move, critique, mistake);
  } else if (isJudged) {
    // The search of this board has not finished, or still waits for the network.
    frameRequest = requestAnimationFrame(showPlace);
  } else {
    showNoComparison(move > moves ? undefined : move, isPlaying);
    showView('board');
  }
}

function togglePlay() {
  const saver = open?.saver;
  if (!open || !saver) return;
  if (currentMove() > open.moves) goTo(1);
  if (saver.state?.paused) saver.play();
  else saver.pause();
  showPlace();
}

/** What each button does, by its id. */
const ACTIONS = {
  'review-close': closeReview,
  'review-reload': () => open && openReview(open.recording),
  'previous-mistake': () => goToMistake(mistakesAround().previous),
  'next-mistake': () => goToMistake(mistakesAround().next),
  'watch-back': () => goTo(currentMove() - 1),
  'watch-next': () => goTo(currentMove() + 1),
  'watch-pause': togglePlay,
  'swap-view': () => showView(dialog.dataset.view === 'board' ? 'comparison' : 'board'),
  'try-again': () => open?.saver?.state && startPractice(open.saver.state.board, currentMove()),
};

/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  ArrowLeft: ACTIONS['watch-back'],
  ArrowRight: ACTIONS['watch-next'],
  ArrowUp: ACTIONS['previous-mistake'],
  ArrowDown: ACTIONS['next-mistake'],
};

for (const [id, action] of Object.entries(ACTIONS))
  find(`#${id}`).addEventListener('click', action);
listenToGraph((move, isMistake) => goTo(move, isMistake ? 'comparison' : 'board'));
speed.addEventListener('change', () => open?.saver?.setAttribute('speed', speed.value));
dialog.addEventListener('keydown', (event) => {
  const action = KEYS[event.key];
  const isTaken = event.target === speed || !find('#practice').hidden;
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
// ESC and a phone's Back button go back one step: from practice to the review, and then out of that.
dialog.addEventListener('cancel', (event) => endPractice() && event.preventDefault());
dialog.addEventListener('close', () => dialog.open || closeReview());
