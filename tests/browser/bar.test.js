// The bar: its buttons keep their places and cover nothing, and they take a game out of the page.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import {
  browserForTests,
  cli,
  eventually,
  isFirefox,
  manualFrames,
  open,
  ROOT,
  serve,
  stateOf,
  until,
} from './harness.js';
import { boxOf, heldTimers, middleOf, ON_A_PHONE, PHONES, swipe, touch } from './touch.js';

const browser = await browserForTests();
const article = (embed) =>
  `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0; height: 3000px">${embed}`;
const SIZE = 'style="display: block; width: 375px; height: 400px; border: 0"';
const pages = {
  '/element.html': article(
    `<script src="/pkg/tilesaver.js"></script><tile-saver controls paused ${SIZE}></tile-saver>`,
  ),
  '/frame.html': article(`<iframe src="/index.html?paused" ${SIZE}></iframe>`),
  // As in a single file, the lines that need other pages are left out.
  '/alone.html': readFileSync(path.join(ROOT, 'www/index.html'), 'utf8').replace(
    /.*data-beside.*/g,
    '',
  ),
};
const site = await serve('www', { pages });
after(site.close);

const openSaver = (query, options) =>
  open(browser, `${site.url}/index.html${query}`, {
    before: [heldTimers, manualFrames],
    ...options,
  });
const button = (name) => `tile-saver >>> [name=${name}]`;
const labelOf = (page, name) => page.$eval(button(name), (found) => found.textContent);
const isShown = (page) => page.$eval('tile-saver >>> .bar', (bar) => bar.matches('.shown'));
const pass = (page, ms) => page.evaluate((passed) => passTime(passed), ms);
const isFullscreen = (page) => page.evaluate(() => Boolean(document.fullscreenElement));

/** The box of each button by its name, once it is known that all fit and that none covers the picture. */
async function places(page) {
  const { boxes, clipped, picture } = await page.$eval('tile-saver', ({ shadowRoot }) => {
    const buttons = [...shadowRoot.querySelectorAll('button:not([hidden])')];
    const screen = shadowRoot.querySelector('.screen');
    const { x, y } = screen.getBoundingClientRect();
    const { clientLeft, clientTop, clientWidth, clientHeight } = screen;
    return {
      boxes: buttons.map((one) => [one.name, one.getBoundingClientRect().toJSON()]),
      clipped: buttons.filter((one) => one.scrollWidth > one.clientWidth).map(({ name }) => name),
      picture: new DOMRect(x + clientLeft, y + clientTop, clientWidth, clientHeight).toJSON(),
    };
  });
  const { width, height } = page.viewport();
  assert.deepEqual(clipped, [], `labels are cut at ${width}x${height}`);
  for (const [name, box] of boxes) {
    const where = `${name} at ${width}x${height}`;
    assert.ok(box.width >= 44 && box.height >= 40, `${where} is too small`);
    assert.ok(box.x >= 0 && box.y >= 0 && box.right <= width && box.bottom <= height, where);
    const isClear =
      box.left >= picture.right || box.top >= picture.bottom || box.bottom <= picture.top;
    assert.ok(isClear, `${where} covers the picture`);
  }
  return Object.fromEntries(boxes);
}

/** Plays by hand until the game is lost, and waits for the buttons of Game Over. */
async function lose(page) {
  await page.$eval('tile-saver', (saver) => {
    while (['down', 'left', 'right', 'up'].some((way) => saver.move(way)));
    runFrames(10, 10);
  });
  await page.waitForSelector(`${button('new-game')}:not([hidden])`);
}

test('on a phone, no button ever moves or covers the picture', ON_A_PHONE, async () => {
  for (const phone of PHONES) {
    const page = await openSaver(
      '?seed=bar&board=2 4 8 16/32 64 128 256/2 4 8 16/0 64 128 256',
      phone,
    );
    await page.touchscreen.tap(100, 100);
    await eventually(() => isShown(page));
    assert.equal(await isFullscreen(page), false);
    const first = await places(page);
    assert.equal(Object.keys(first).length, 10);
    const press = async (name, hasWorked) => {
      await page.touchscreen.tap(...middleOf(first[name]));
      await eventually(hasWorked);
      assert.deepEqual(await places(page), first, name);
    };
    await press('pause', async () => (await stateOf(page)).paused);
    await press('fullscreen', () => isFullscreen(page));
    await press('play', async () => (await stateOf(page)).driver === 'person');
    await press('advice', async () => (await labelOf(page, 'advice')) === 'Show advice');
    await lose(page);
    const { 'new-game': newGame, ...others } = await places(page);
    assert.deepEqual(others, first, 'a game from a given board has no replay');
    await page.touchscreen.tap(...middleOf(newGame));
    await until(page, ({ moves, driver }) => moves === 0 && driver === 'person');
    await press('exit', () => page.$eval('#menu', (menu) => !menu.hidden));
    await page.close();
  }
});

test('a press does nothing if its button changed on the way', ON_A_PHONE, async () => {
  const page = await openSaver('', PHONES[0]);
  await page.keyboard.press('ArrowLeft');
  const handBack = middleOf(await boxOf(page, button('play')));
  await page.$eval('tile-saver', (saver) => {
    for (let second = 0; saver.state.driver === 'person' && second < 200; second += 1)
      runFrames(5, 5);
  });
  await page.touchscreen.tap(...handBack);
  assert.deepEqual([(await stateOf(page)).driver, await isShown(page)], ['ai', true]);

  await page.touchscreen.touchStart(...middleOf(await boxOf(page, button('pause'))));
  await page.$eval('tile-saver', (saver) => saver.pause());
  await page.touchscreen.touchEnd();
  await pass(page, 1000);
  assert.equal((await stateOf(page)).paused, true);
  await page.touchscreen.tap(...handBack);
  await until(page, ({ driver }) => driver === 'person');
});

test('the bar stays in a pause and under the mouse, and then gives its room back', async () => {
  const page = await openSaver('');
  await page.click(button('pause'));
  await page.mouse.move(300, 300);
  await pass(page, 100_000);
  assert.equal(await isShown(page), true);
  await places(page);
  await page.click(button('pause'));
  await pass(page, 30_000);
  assert.deepEqual([await isShown(page), (await stateOf(page)).paused], [true, false]);
  await pass(page, 60_000);
  const height = await page.$eval('tile-saver >>> .screen', (screen) => screen.clientHeight);
  assert.deepEqual([await isShown(page), height], [false, 540]);
});

test("the buttons have the theme's colours", {
  skip: isFirefox && 'it emulates no scheme',
}, async () => {
  const page = await openSaver('');
  for (const value of ['light', 'dark']) {
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    for (const theme of ['paper', 'black', 'auto', 'night']) {
      await page.$eval('tile-saver', (saver, name) => saver.setAttribute('theme', name), theme);
      const colours = () =>
        page.$eval(button('exit'), (exit) => {
          const [sheet, title] = ['.sheet', 'h1'].map((one) => document.querySelector(one));
          const face = (found) => getComputedStyle(found).backgroundColor;
          const ink = (found) => getComputedStyle(found).color;
          return [`${face(exit)} ${ink(exit)}`, `${face(sheet)} ${ink(title)}`];
        });
      await eventually(colours, ([ours, menus]) => ours === menus);
    }
  }
});

test("a person's lost game can be saved and reviewed", {
  skip: isFirefox && 'it needs CDP',
}, async (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'tilesaver-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const page = await openSaver('?seed=lost', PHONES[0]);
  const session = await page.createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  await lose(page);
  assert.equal(Object.keys(await places(page)).length, 13);
  const { score } = await stateOf(page);
  const replay = await page.$eval('tile-saver', (saver) => saver.replay());
  await touch(page, button('save'));
  const file = path.join(folder, `tilesaver-${score}.vrs`);
  await eventually(() => readdirSync(folder).includes(path.basename(file)));
  assert.deepEqual(
    [readFileSync(file, 'utf8'), cli('check', '--replay', file).score],
    [replay, score],
  );

  await touch(page, button('review'));
  const address = `${site.url}/check.html#replay=${encodeURIComponent(replay)}`;
  const tab = await browser.waitForTarget((target) => target.url() === new URL(address).href);
  await (await tab.page()).close();
  assert.equal((await stateOf(page)).score, score);

  const alone = await open(browser, `${site.url}/alone.html?seed=lost`, { before: manualFrames });
  await lose(alone);
  assert.deepEqual(
    [await labelOf(alone, 'review'), await labelOf(alone, 'save')],
    ['', 'Save replay'],
  );
  await alone.click(button('new-game'), { count: 2 });
  assert.deepEqual([(await stateOf(alone)).moves, await isFullscreen(alone)], [0, false]);
});

test('Copy link gives the same question, as text if the clipboard refuses', async () => {
  const question = ({ board, next, paused, directions }) => ({ board, next, paused, directions });
  const page = await openSaver('?game=threes&depth=1&seed=link&resume=off&from=0');
  await page.$eval('tile-saver', (saver) => {
    for (const _ of [1, 2, 3]) saver.step() ?? runFrames(10, 10);
    navigator.clipboard.writeText = async (copied) => Object.assign(window, { copied });
  });
  await page.click(button('link'));
  await eventually(async () => (await labelOf(page, 'link')) === 'Link copied');
  const [link, here] = [await page.evaluate(() => copied), await stateOf(page)];
  assert.deepEqual([...new URL(link).searchParams.keys()].sort(), [
    'board',
    'depth',
    'game',
    'next',
    'paused',
  ]);

  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error('refused'));
  });
  await page.click(button('link'));
  const shown = await page.waitForSelector('tile-saver >>> .keys span');
  assert.equal(await shown.evaluate((text) => text.textContent), link);

  const there = await stateOf(await open(browser, link));
  assert.deepEqual([question(there), there.warnings], [question(here), []]);
});

// Each half has a tab of its own, because a reload can bring back the scroll of the first, late.
for (const name of ['element', 'frame']) {
  test(`in a page's ${name}, a swipe scrolls until the viewer plays`, ON_A_PHONE, async () => {
    const visit = async () => {
      const page = await open(browser, `${site.url}/${name}.html`, { ...PHONES[1], ready: false });
      const frame = await eventually(() => page.frames()[Number(name === 'frame')]);
      await until(frame, () => true);
      return { page, frame, scrolled: () => page.evaluate(() => scrollY) };
    };
    const reader = await visit();
    await reader.page.touchscreen.touchStart(180, 250);
    for (const y of [220, 190, 160]) await reader.page.touchscreen.touchMove(180, y);
    await eventually(reader.scrolled);
    assert.equal((await stateOf(reader.frame)).driver, 'ai');
    assert.equal(await isShown(reader.frame), false);
    await reader.page.close();

    const { page, frame, scrolled } = await visit();
    await frame.$eval('tile-saver', (saver) => saver.setAttribute('board', '0000010000000000'));
    await swipe(page, [180, 200], 90, 0);
    await until(frame, ({ moves, driver }) => moves === 1 && driver === 'person');
    await swipe(page, [180, 250], 0, -90);
    await until(frame, ({ moves }) => moves === 2);
    assert.equal(await scrolled(), 0);
  });
}
