// The review's graph of how healthy the board was at each move. It is also the scrubber: a pointer
// acts on the graph itself, and the keyboard and a screen reader on an unseen slider over it.
import { find } from '../dom.js';
import { grouped } from '../numbers.js';
import { badge, graded } from './grades.js';

/** @import { Summary } from '#built/checker.js' */

/** The most points of the curve. A longer game has several moves to a point. */
const MOST_POINTS = 400;
/** How near to a mistake's mark a press must be to choose it, in CSS pixels. */
const SNAP_PIXELS = 12;
/** The least distance between two tiles' labels, as a share of the graph's width. */
const LABEL_GAP = 0.13;
/** How much of that width is left to the graph's title. */
const FIRST_LABEL = 0.32;

const graph = find('#graph');
/** @type {HTMLInputElement} */
const slider = find('#scrubber');
/** @type {number[]} The moves that have a mark. */
let marked = [];

/**
 * Draws the moves that have been reviewed, with a tick for each serious mistake. Once that is all of
 * them, the listed mistakes get their marks.
 * @param {Summary} summary
 * @param {number} moves How many moves the whole game has.
 */
export function drawGraph({ health, mistakes, serious, milestones }, moves) {
  slider.max = String(moves);
  const stride = Math.ceil(health.length / MOST_POINTS);
  // The lowest of a point's moves stands for them, so that no dip is lost.
  const depthAt = (/** @type {number} */ index) => {
    const start = index - (index % stride);
    return 1 - Math.min(...health.subarray(start, start + stride));
  };
  const points = [];
  for (let index = 0; index < health.length; index += stride)
    points.push(`${placeOf(index + 1, moves).toFixed(4)} ${depthAt(index).toFixed(3)}`);
  const line = points.length > 0 ? `M${points.join('L')}` : '';
  find('.line', graph).setAttribute('d', line);
  find('.area', graph).setAttribute('d', line && `${line}V1H0Z`);

  const shown = health.length > moves ? mistakes : [];
  marked = shown.map(({ move }) => move);
  const marks = shown.map(({ move, grade }) => {
    const mark = badge(grade);
    mark.style.left = percent(placeOf(move, moves));
    mark.style.top = percent(depthAt(move - 1));
    return mark;
  });
  const ticks = serious.map(({ move, grade }) => {
    const tick = Object.assign(graded('span', grade), { className: 'tick' });
    tick.style.left = percent(placeOf(move, moves));
    return tick;
  });
  find('#marks').replaceChildren(...ticks, ...labels(milestones, moves), ...marks);
}

/**
 * Puts the cursor on the board before a move.
 * @param {number} move
 * @param {number} moves
 */
export function moveCursor(move, moves) {
  slider.value = String(move - 1);
  slider.setAttribute('aria-valuetext', move > moves ? 'the end' : `move ${grouped(move)}`);
  find('#graph-cursor').style.left = percent(placeOf(move, moves));
}

/**
 * Connects the graph. A press near a mark chooses that mistake, and a drag scrubs.
 * @param {(move: number, isMistake: boolean) => void} choose
 */
export function listenToGraph(choose) {
  /** @type {number | undefined} Where a press began, until it has become a drag. */
  let pressX;
  /** @type {(event: PointerEvent, snapPixels: number) => void} */
  const point = ({ clientX }, snapPixels) => {
    const [{ left, width }, moves] = [graph.getBoundingClientRect(), Number(slider.max)];
    const exact = 1 + moves * Math.min(1, Math.max(0, (clientX - left) / width));
    const distance = (/** @type {number} */ move) => (Math.abs(move - exact) * width) / moves;
    const near = marked.filter((move) => distance(move) < snapPixels);
    const [nearest] = near.sort((one, other) => distance(one) - distance(other));
    choose(nearest ?? Math.round(exact), nearest !== undefined);
  };
  graph.addEventListener('pointerdown', (event) => {
    graph.setPointerCapture(event.pointerId);
    pressX = event.clientX;
    point(event, SNAP_PIXELS);
  });
  graph.addEventListener('pointermove', (event) => {
    if (!graph.hasPointerCapture(event.pointerId)) return;
    // A finger trembles as it taps.
    if (pressX !== undefined && Math.abs(event.clientX - pressX) < SNAP_PIXELS / 2) return;
    pressX = undefined;
    point(event, 0);
  });
  slider.addEventListener('input', () => choose(slider.valueAsNumber + 1, false));
}

/**
 * Makes a label for each new largest tile that has room. Larger tiles get their room first.
 * @param {Summary['milestones']} milestones
 * @param {number} moves
 * @returns {HTMLElement[]}
 */
function labels(milestones, moves) {
  const made = [];
  let taken = Infinity;
  for (const { move, tile } of [...milestones].reverse()) {
    const place = placeOf(move + 1, moves);
    if (place > taken - LABEL_GAP || place < FIRST_LABEL) continue;
    taken = place;
    const label = Object.assign(document.createElement('span'), { className: 'milestone' });
    label.textContent = String(tile);
    label.style.right = percent(1 - place);
    made.push(label);
  }
  return made;
}

/**
 * Where the board before a move lies along the graph, from 0 to 1.
 * @param {number} move
 * @param {number} moves
 * @returns {number}
 */
function placeOf(move, moves) {
  return (move - 1) / Math.max(1, moves);
}

/** @param {number} share */
function percent(share) {
  return `${100 * share}%`;
}
