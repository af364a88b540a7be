// Touches things where they are drawn, as a finger does, at the sizes of real phones.
import assert from 'node:assert/strict';
import { isFirefox } from './harness.js';

/** The options of a test that needs touch. */
export const ON_A_PHONE = { skip: isFirefox && 'it cannot emulate a phone' };

/** Whole screens, and what a browser's own bars leave of them. */
export const PHONES = [
  [320, 568],
  [375, 553],
  [412, 915],
  [568, 320],
  [667, 281],
  [844, 340],
].map(([width, height]) => ({ width, height, touch: true }));

/** The box of the first match of a selector, which may reach into the element with `>>>`. */
export const boxOf = (page, selector) =>
  page.$eval(selector, (found) => found.getBoundingClientRect().toJSON());

export const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** Taps the middle of something, which must be on the screen already. */
export async function touch(page, selector) {
  const box = await boxOf(page, selector);
  const { width, height } = page.viewport();
  const isInSight = box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height;
  assert.ok(box.width > 0 && isInSight, `${selector} is out of sight at ${width}x${height}`);
  await page.touchscreen.tap(...middleOf(box));
}

export async function swipe(page, [x, y], right, down) {
  await page.touchscreen.touchStart(x, y);
  for (const share of [0.3, 0.6, 1])
    await page.touchscreen.touchMove(x + share * right, y + share * down);
  await page.touchscreen.touchEnd();
}

/** In the page: timers of a second or more wait for `passTime(ms)`, which fires those up to `ms`. */
export function heldTimers() {
  const { setTimeout, clearTimeout } = window;
  const held = new Map();
  let lastId = 1e9;
  window.setTimeout = (callback, ms) => {
    if (!(ms >= 1000)) return setTimeout(callback, ms);
    lastId += 1;
    held.set(lastId, [ms, callback]);
    return lastId;
  };
  window.clearTimeout = (id) => held.delete(id) || clearTimeout(id);
  window.passTime = (passedMs) => {
    for (const [id, [ms, callback]] of [...held]) if (ms <= passedMs && held.delete(id)) callback();
  };
}
