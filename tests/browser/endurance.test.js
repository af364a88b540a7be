// What happens to a screensaver that is left running.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  browserForTests,
  eventually,
  fileUrl,
  isFirefox,
  manualFrames,
  open,
  until,
  watchMemory,
} from './harness.js';

const browser = await browserForTests();

const openSaver = (query, options) => open(browser, fileUrl('www/index.html', query), options);

/** The board canvas's pixels to a CSS pixel, and whether a 4096 tile's pink is on it. */
const look = (page) =>
  page.$eval('tile-saver', (saver) => {
    const canvas = saver.shadowRoot.querySelector('canvas');
    const { width, height } = canvas;
    const pixels =
      width * height > 0 ? canvas.getContext('2d').getImageData(0, 0, width, height).data : [];
    const ratio = (width / canvas.getBoundingClientRect().width).toFixed(2);
    const isPainted = width > 400 && new Uint32Array(pixels.buffer).includes(0xff7435d1);
    return `${ratio} ${isPainted ? 'painted' : 'blank'}`;
  });
const looksLike = async (page, expected) =>
  assert.equal(
    await eventually(
      () => look(page),
      (seen) => seen === expected,
    ),
    expected,
  );

test('it survives any size, and follows the pixel ratio', async () => {
  const page = await openSaver('?board=c000000000000001');
  for (const [width, height] of [
    [0, 0],
    [1, 1],
    [300, 0],
    [3, 700],
    [20_000, 30],
  ]) {
    await page.$eval(
      'tile-saver',
      (saver, css) => saver.setAttribute('style', css),
      `width: ${width}px; height: ${height}px`,
    );
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }
  await page.$eval('tile-saver', (saver) => saver.removeAttribute('style'));
  await looksLike(page, '1.00 painted');
  await page.setViewport({ width: 960, height: 540, deviceScaleFactor: 2 });
  await looksLike(page, '2.00 painted');
  assert.deepEqual(page.errors, []);
});

test('a context that comes back blank is painted again, even while paused', async () => {
  const page = await openSaver('?board=c000000000000001');
  await page.$eval(
    'tile-saver',
    (saver) => saver.pause() ?? saver.shadowRoot.querySelector('canvas').getContext('2d').reset(),
  );
  await looksLike(page, '1.00 blank');
  await page.$eval('tile-saver', (saver) =>
    saver.shadowRoot.querySelector('canvas').dispatchEvent(new Event('contextrestored')),
  );
  await looksLike(page, '1.00 painted');
});

/** The moves and painted patches of five seconds on a display, and then of waking after an hour. */
async function playOnDisplay(hertz) {
  const options = { before: manualFrames, width: 200, height: 200 };
  const page = await openSaver('?speed=10&seed=hertz&pace=steady', options);
  const play = (saver, rate) => {
    let paints = 0;
    const clip = CanvasRenderingContext2D.prototype.clip;
    CanvasRenderingContext2D.prototype.clip = function () {
      paints += 1;
      clip.call(this);
    };
    runFrames(1 + 5 * rate, rate);
    const awake = { moves: saver.state.moves, paints };
    runFrames(1, 1 / 3600);
    return { ...awake, movesOnWaking: saver.state.moves - awake.moves };
  };
  return page.$eval('tile-saver', play, hertz);
}

test('waking from sleep brings no burst, and 240 Hz no more painting', async () => {
  const [slow, fast] = [await playOnDisplay(60), await playOnDisplay(240)];
  assert.deepEqual([slow.moves, fast.moves, fast.movesOnWaking], [50, 50, 1]);
  assert.ok(slow.paints > 100 && fast.paints <= 1.1 * slow.paints, JSON.stringify([slow, fast]));
});

test('it plays on with the CPU throttled 20 times', {
  skip: isFirefox && 'only Chromium can throttle',
}, async () => {
  const page = await openSaver('?depth=4&speed=60', { width: 320, height: 200 });
  await page.emulateCPUThrottling(20);
  const { moves } = await until(page, () => true);
  await until(page, (state) => state.moves > moves + 3);
  assert.deepEqual(page.errors, []);
});

test('wasm memory is small and stays flat', async () => {
  const page = await openSaver('?speed=60', {
    before: [manualFrames, watchMemory],
    width: 100,
    height: 100,
  });
  const [early, late] = await page.evaluate(() =>
    [200, 1500].map((frames) => runFrames(frames, 5) ?? wasmBytes()),
  );
  assert.equal(late, early);
  assert.ok(late <= 4e6);
});
