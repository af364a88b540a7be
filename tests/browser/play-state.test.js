// The pause, the driver and the advice survive the menu, a move of the element, and new controls.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browserForTests, fileUrl, isFirefox, manualFrames, open, stateOf } from './harness.js';

const browser = await browserForTests();
const openSaver = (query, options) =>
  open(browser, fileUrl('www/index.html', query), {
    before: manualFrames,
    width: 480,
    height: 700,
    ...options,
  });
const label = (page, name) => page.$eval(`tile-saver >>> [name=${name}]`, (it) => it.textContent);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The state after this many seconds of show. */
async function after(page, seconds) {
  await page.evaluate((count) => runFrames(count, 5), 5 * seconds);
  return stateOf(page);
}

/** Takes the element out of the page and puts it back, and returns whether it is then paused. */
const isPausedOnceMoved = (page) =>
  page.$eval('tile-saver', async (saver) => {
    document.body.prepend(saver);
    await new Promise((ready) => saver.addEventListener('ready', ready, { once: true }));
    return saver.state.paused;
  });

test('the menu keeps a pause whose step is being explained', async () => {
  const page = await openSaver('');
  await press(page, ' ', '.', 'Escape', 'Escape');
  const { phase, paused, moves } = await after(page, 12);
  assert.deepEqual([phase, paused, moves], ['paused', true, 1]);
});

test('Space freezes an explained step, and the button says so beforehand', async () => {
  const page = await openSaver('');
  await press(page, ' ', '.');
  const explaining = await after(page, 1);
  assert.deepEqual([explaining.phase, explaining.paused], ['thinking', true]);
  assert.equal(await label(page, 'pause'), 'Pause');
  await press(page, ' ');
  const frozen = await after(page, 12);
  assert.deepEqual([frozen.phase, frozen.moment, frozen.moves], ['paused', 'decision', 0]);
  assert.equal(await label(page, 'pause'), 'Resume');
});

test('an element that is moved keeps a pause that stands, and none that has ended', async () => {
  const page = await openSaver('');
  const setPaused = (value) =>
    page.$eval('tile-saver', (it, on) => Reflect.set(it, 'paused', on), value);
  for (const [name, endPause] of Object.entries({
    arrow: () => press(page, 'ArrowLeft'),
    space: () => press(page, ' '),
    property: () => setPaused(false),
  })) {
    await page.$eval('tile-saver', (saver) => saver.pause());
    assert.equal(await isPausedOnceMoved(page), true, name);
    await endPause();
    assert.equal(await isPausedOnceMoved(page), false, name);
  }
  await press(page, ' ');
  assert.equal(await isPausedOnceMoved(page), true, 'paused="false" is older than the pause');
});

test("Start leaves a person's game with that person", async () => {
  const page = await openSaver('?board=0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0');
  await press(page, 'ArrowLeft', 'Escape');
  await page.select('[name=theme]', 'paper');
  await page.click('#start');
  const { driver, paused, moves, settings } = await after(page, 3);
  assert.deepEqual([driver, paused, moves, settings.theme], ['person', false, 1, 'paper']);
});

test('a touch on Back leaves the menu with the show as it was', {
  skip: isFirefox && 'it cannot emulate a phone',
}, async () => {
  const page = await openSaver('?paused', { width: 375, height: 667, touch: true });
  await press(page, 'Escape');
  await page.select('[name=game]', 'threes');
  await page.tap('#back');
  const { paused, settings } = await stateOf(page);
  const isMenuHidden = await page.$eval('#menu', (menu) => menu.hidden);
  assert.deepEqual([isMenuHidden, paused, settings.game], [true, true, '2048']);
});

test('new controls label the advice button for the advice as it is', async () => {
  const page = await openSaver('');
  await press(page, 'ArrowLeft', 'h');
  for (const value of ['off', 'on'])
    await page.$eval('tile-saver', (saver, on) => saver.setAttribute('controls', on), value);
  assert.equal(await label(page, 'advice'), 'Show advice');
});

test('every write of paused counts, in order with pause() and play()', async () => {
  const page = await openSaver('');
  const seen = await page.$eval('tile-saver', (saver) => {
    const write = (value) => () => Reflect.set(saver, 'paused', value);
    const [pause, play] = [() => saver.pause(), () => saver.play()];
    const calls = [pause, write(false), pause, write(false), write(true), play, write(true)];
    return calls.map((call) => {
      call();
      return saver.state.paused;
    });
  });
  assert.deepEqual(seen, [true, false, true, false, true, false, true]);
});

test("a host's pause ends without ending the viewer's", async () => {
  const page = await openSaver('');
  const afterHostPause = () =>
    page.$eval('tile-saver', (saver) =>
      [true, false].map((is) => wallpaperPropertyListener.setPaused(is) ?? saver.state.paused),
    );
  assert.deepEqual(await afterHostPause(), [true, false]);
  await press(page, ' ');
  assert.deepEqual(await afterHostPause(), [true, true]);
});
