// Being kind to the screen in a page: the wander and the clock.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browserForTests, eventually, fileUrl, manualFrames, open, until } from './harness.js';

const browser = await browserForTests();
const saverUrl = (query) => fileUrl('www/index.html', query);

/** Plays some seconds, and returns whether the board was ever further from the start than it drifts. */
const movesWithin = (page, seconds) =>
  page.evaluate((seconds) => {
    const { shadowRoot } = document.querySelector('tile-saver');
    const middle = () => {
      const { x, y, width, height } = shadowRoot.querySelector('canvas').getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    const start = middle();
    let hasMoved = false;
    for (let second = 0; second < seconds; second += 1) {
      runFrames(4, 4);
      hasMoved ||= middle().some((place, axis) => Math.abs(place - start[axis]) > 20);
    }
    return hasMoved;
  }, seconds);

test('the picture wanders only while it covers its window and is left alone', async () => {
  const page = await open(browser, saverUrl('?pace=steady&speed=0.5&depth=1&motion=reduced'), {
    before: manualFrames,
  });
  const isHeldByInput = async () => {
    await page.mouse.move(9, 300);
    await page.mouse.move(19, 300);
    return !(await movesWithin(page, 55));
  };
  assert.ok((await isHeldByInput()) && (await isHeldByInput()));
  // By the second crossing the panel has changed sides, wherever the path starts.
  assert.ok(await movesWithin(page, 190));
  for (let minute = 0; minute < 4; minute += 1) assert.ok(await isHeldByInput());

  await page.$eval('tile-saver', (saver) => saver.style.setProperty('width', '80%'));
  await isHeldByInput();
  await page.screenshot();
  assert.ok(!(await movesWithin(page, 250)));
  assert.deepEqual(page.errors, []);
});

/** In the page: notes the times that are drawn, and lets the test set the date and the locale. */
function watchClock() {
  window.times = [];
  window.fake = { time: '2030-01-01T23:59:59.900', locale: 'en-US' };
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    if (/\d:\d/.test(text)) times.push(text);
    fillText.call(this, text, ...rest);
  };
  const [RealDate, RealFormat] = [Date, Intl.DateTimeFormat];
  window.Date = new Proxy(RealDate, { construct: () => new RealDate(fake.time) });
  Intl.DateTimeFormat = new Proxy(RealFormat, {
    construct: (_, [, options]) => new RealFormat(fake.locale, options),
  });
}

test("the clock ticks in a pause with no frames, in ASCII and the locale's hours", async () => {
  const page = await open(browser, saverUrl('?clock=on&paused=on'), {
    before: [manualFrames, watchClock],
  });
  for (const [time, locale, expected] of [
    ['23:59', 'en-US', '11:59 PM'],
    ['00:00', 'en-US', '12:00 AM'],
    ['00:01', 'de-DE', '00:01'],
    ['12:02', 'ar-EG', '12:02 PM'],
    ['21:03', 'ja-JP', '21:03'],
  ]) {
    const now = { time: `2030-01-01T${time}:59.900`, locale };
    await page.evaluate((now) => Object.assign(fake, now), now);
    await eventually(
      () => page.evaluate(() => times.at(-1)),
      (drawn) => drawn === expected,
    );
  }
  assert.equal(await page.evaluate(() => pendingFrames()), 0);
});

test('the menu offers the view, the clock and the black theme', async () => {
  const page = await open(browser, saverUrl('?seed=menu'));
  await page.keyboard.press('Escape');
  const chosen = { view: 'wall', clock: 'on', theme: 'black' };
  for (const [name, value] of Object.entries(chosen)) await page.select(`[name=${name}]`, value);
  await page.click('#start');
  await until(page, ({ settings }) =>
    Object.entries(chosen).every(([name, value]) => settings[name] === value),
  );
});

test('the gallery loads no network until a learned preview is in view', async () => {
  const page = await open(browser, fileUrl('www/gallery.html'), { width: 1920, height: 1440 });
  const players = () =>
    page.$$eval('tile-saver', (savers) => savers.map((saver) => saver.getAttribute('player')));
  await until(page, ({ moves }) => moves > 0);
  assert.ok(!(await players()).includes('learned'));
  await page.$eval('[data-player]', (saver) => saver.scrollIntoView());
  await eventually(players, (all) => all.includes('learned'));
});
