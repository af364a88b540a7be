// check.html's review: a legal replay in the saver, with the learned player's opinions.
import { RUN } from '../element/internals.js';
import { find } from './dom.js';
import { grouped } from './numbers.js';

/** @import { Mistake } from '#built/engine.js' */
/** @import { TileSaverElement } from '../../tilesaver.d.ts' */
/** @import { Run } from '../element/run.js' */

/** @type {HTMLInputElement} */
const scrubber = find('#scrubber');
/**
 * The download of the element's script, which starts with the first review.
 * @type {Promise<unknown> | undefined}
 */
let loading;
/**
 * The element that plays the open review.
 * @type {TileSaverElement | undefined}
 */
let saver;

/** @returns {Run | undefined} */
const run = () => saver && Reflect.get(saver, RUN);

/** Hides the review, and removes its saver. */
export function closeReview() {
  saver?.remove();
  saver = undefined;
  find('#review').hidden = true;
}

/**
 * Shows a recorded game in a new saver, paused at its start, and reviews its moves.
 * @param {Uint8Array} recording
 * @returns {Promise<void>}
 */
export async function openReview(recording) {
  closeReview();
  const [own, moves] = [document.createElement('tile-saver'), recording.length - 2];
  saver = own;
  const theme = document.documentElement.dataset.theme ?? 'night';
  // The review searches at depth 3, so at that depth the panel agrees with it.
  for (const [name, value] of Object.entries({
    player: 'learned',
    depth: '3',
    pace: 'steady',
    paused: 'on',
    theme,
  }))
    own.setAttribute(name, value);
  own.addEventListener('move', showCurrentMove);
  Object.assign(scrubber, { max: moves, value: 0 });
  for (const list of ['#mistakes', '#marks']) find(list).replaceChildren();
  find('#summary').textContent = 'Loading the learned player…';
  find('#review').hidden = false;
  find('#review-screen').append(own);
  find('#review').scrollIntoView();
  try {
    await Promise.all([
      loadElement(),
      new Promise((ready, failed) => {
        own.addEventListener('ready', ready);
        own.addEventListener('error', failed);
      }),
    ]);
    if (saver !== own) return;
    run()?.act((engine) => engine.watch(recording));
    showCurrentMove();
    await review(own, moves);
  } catch {
    if (saver === own)
      find('#summary').textContent = 'The learned player could not be loaded. Try again later.';
  }
}

/**
 * Loads the script that defines <tile-saver>, once. After a failure, the next call tries again.
 * @returns {Promise<unknown>}
 */
function loadElement() {
  loading ??= new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement('script'), { src: 'pkg/tilesaver.js', onload, onerror }),
    );
  });
  loading.catch(() => {
    loading = undefined;
  });
  return loading;
}

/**
 * Reviews every move, in slices between which the browser can draw, and shows the progress and then
 * the result. It stops early if `own` is no longer the open review's saver.
 * @param {TileSaverElement} own
 * @param {number} moves
 * @returns {Promise<void>}
 */
async function review(own, moves) {
  for (let reviewed = -1; reviewed < moves; ) {
    await new Promise((resolve) => setTimeout(resolve));
    if (saver !== own) return;
    const soFar = run()?.act((engine) => engine.reviewSome());
    if (!soFar || own.state?.player !== 'learned') throw new Error('there is no network');
    const { reviewed: done, agreed, mistakes } = soFar;
    reviewed = done;
    const share = `It agrees with ${Math.round((100 * agreed) / Math.max(1, done))}%`;
    if (done === moves)
      find('#summary').textContent =
        `${share} of the ${grouped(moves)} moves. ${showMistakes(mistakes, moves)}`;
    else if (done > 0)
      find('#summary').textContent = `Reviewing: ${grouped(done)} of ${grouped(moves)} moves.`;
    find('#summary').ariaBusy = String(done < moves);
  }
}

/**
 * Lists the mistakes as buttons that seek to them, and marks them on the scrubber.
 * @param {Mistake[]} mistakes
 * @param {number} moves
 * @returns {string} The sentence that introduces the list.
 */
function showMistakes(mistakes, moves) {
  for (const { move, played, best, loss } of mistakes) {
    const textContent = `Move ${grouped(move)}: ${played}, but ${best} is better by ${grouped(loss)}`;
    const button = Object.assign(document.createElement('button'), { type: 'button', textContent });
    button.addEventListener('click', () => {
      seek(move - 1);
      find('#review-screen').scrollIntoView({ block: 'nearest' });
    });
    find('#mistakes').appendChild(document.createElement('li')).append(button);
    find('#marks').appendChild(document.createElement('span')).style.left =
      `${(100 * (move - 1)) / moves}%`;
  }
  return mistakes.length > 0
    ? 'The worst mistakes, by how many moves shorter it expects the game to be for each:'
    : 'It finds no mistake.';
}

/**
 * Pauses, and goes to the board after this many moves.
 * @param {number} moves
 */
function seek(moves) {
  saver?.pause();
  run()?.act((engine) => engine.seek(Math.max(0, moves)));
  showCurrentMove();
}

/** Updates the scrubber and the play button to the saver's move, and pauses at the game's end. */
function showCurrentMove() {
  const moves = saver?.state?.moves ?? 0;
  scrubber.value = String(moves);
  scrubber.ariaValueText = `after move ${grouped(moves)}`;
  if (scrubber.value === scrubber.max) saver?.pause();
  find('#watch-pause').textContent = saver?.state?.paused === false ? 'Pause' : 'Play';
}

scrubber.addEventListener('input', () => seek(Number(scrubber.value)));
find('#watch-back').addEventListener('click', () => seek(Number(scrubber.value) - 1));
find('#watch-next').addEventListener('click', () => seek(Number(scrubber.value) + 1));
find('#watch-pause').addEventListener('click', () => {
  if (scrubber.value === scrubber.max) seek(0);
  if (saver?.state?.paused) saver.play();
  else saver?.pause();
  showCurrentMove();
});
