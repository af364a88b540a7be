// The menu drops nothing without asking, and a board that is entered is the one that is answered.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  browserForTests,
  cli,
  eventually,
  isFirefox,
  manualFrames,
  open,
  serve,
  stateOf,
  until,
} from './harness.js';
import { boxOf, ON_A_PHONE, PHONES, touch } from './touch.js';

const TILES = [2, 4, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const BOARD = '2 4 8 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0';

const browser = await browserForTests();
const site = await serve('www');
after(site.close);

const openSaver = (query, options) =>
  open(browser, `${site.url}/index.html${query}`, { before: manualFrames, ...options });
const parameters = (page) => page.evaluate(() => [...new URLSearchParams(location.search).keys()]);
/** What the menu shows: `choices`, `question`, or null if it is closed. */
const sheet = (page) =>
  page.evaluate(() => document.querySelector('#menu:not([hidden]) > :not([hidden])')?.id ?? null);
const reloaded = (page) => page.reload().then(() => until(page, () => true));

async function openOwnBoard(page) {
  await page.keyboard.press('Escape');
  if (!(await page.$('#own-board[open]'))) await page.click('#own-board summary');
}

/** Opens the menu, and taps the first three of the game's tiles into an empty grid. */
async function enterTiles(page) {
  await openOwnBoard(page);
  await page.click('#clear');
  await page.click('.cells input');
  for (const nth of [2, 3, 4]) await page.click(`.tile-choices button:nth-child(${nth})`);
}

test('entered tiles outlast ESC, Back and another game, and Start uses them', async () => {
  const page = await openSaver('');
  await enterTiles(page);
  for (const expected of ['question', 'choices']) {
    await page.keyboard.press('Escape');
    assert.equal(await sheet(page), expected);
  }
  await page.click('#back');
  await page.click('#keep');
  await page.select('[name=game]', 'threes');
  await page.click('#start');
  assert.match(await page.$eval('.problem', (problem) => problem.textContent), /4 is not a tile/);
  await page.select('[name=game]', '2048');
  await page.click('#start');
  const { board, paused } = await stateOf(page);
  assert.deepEqual([board, paused, await sheet(page)], [TILES, true, null]);

  await openOwnBoard(page);
  await page.click('.tile-choices button:nth-child(6)');
  await page.click('#back');
  await page.click('#drop');
  assert.deepEqual([(await stateOf(page)).board, await sheet(page)], [TILES, null]);
});

test("a person's game is dropped only once they have agreed", async () => {
  for (const change of [
    (page) => page.select('[name=game]', 'threes'),
    (page) => page.click('#clear'),
    (page) => page.click('.tile-choices button:nth-child(9)'),
  ]) {
    const page = await openSaver(`?board=${BOARD}`);
    await page.keyboard.press('ArrowDown');
    await openOwnBoard(page);
    await change(page);
    for (const [answer, moves] of [
      ['#keep', 1],
      ['#drop', 0],
    ]) {
      await page.click('#start');
      assert.equal(await sheet(page), 'question');
      await page.click(answer);
      assert.equal((await stateOf(page)).moves, moves);
    }
  }
});

test("the menu's links leave a person's game open", async () => {
  const page = await openSaver(`?board=${BOARD}`);
  for (const key of ['ArrowDown', 'Escape']) await page.keyboard.press(key);
  await page.click('nav [href="check.html"]');
  const tab = await browser.waitForTarget((target) => target.url().endsWith('check.html'));
  await (await tab.page()).close();
  assert.equal((await stateOf(page)).moves, 1);
});

test('a question leaves the address once it is over, and the menu clears a board', async () => {
  const page = await openSaver('?speed=9');
  await enterTiles(page);
  await page.click('#ask');
  assert.deepEqual(await parameters(page), ['speed', 'board', 'paused']);
  assert.deepEqual((await reloaded(page)).board, TILES);
  await page.keyboard.press(' ');
  assert.deepEqual([await parameters(page), (await stateOf(page)).board], [['speed'], TILES]);

  const given = await openSaver(`?board=${BOARD}&paused`);
  await openOwnBoard(given);
  await given.click('#clear');
  await given.click('#start');
  const { settings, paused } = await stateOf(given);
  assert.deepEqual([await parameters(given), settings.board, paused], [[], null, false]);
});

test('with resume, a board that is asked again is answered, and its games are kept', async () => {
  const page = await openSaver('?resume=on&seed=again');
  const askAndPlay = async (count) => {
    await enterTiles(page);
    await page.click('#ask');
    if (await sheet(page)) await page.click('#drop');
    // A reload waits for storage, so it shows what the saves make of the question.
    const { board, moves } = await reloaded(page);
    assert.deepEqual([board, moves], [TILES, 0]);
    for (let move = 0; move < count; move += 1)
      await page.keyboard.press(move % 2 ? 'ArrowUp' : 'ArrowDown');
    assert.equal((await reloaded(page)).moves, count);
  };
  await askAndPlay(3);
  await askAndPlay(1);
  assert.equal((await stateOf(await open(browser, page.url(), { before: manualFrames }))).moves, 3);
});

test('Threes is given its next tile', async () => {
  const page = await openSaver('?game=threes');
  for (const next of ['2', '6,12,24']) {
    await enterTiles(page);
    await page.select('[name=next]', next);
    await page.click('#ask');
    const state = await stateOf(page);
    const hint = cli('hint', state.board.join(' '), '--game', 'threes', '--next', next);
    assert.deepEqual([state.next.join(), state.caption, state.warnings], [next, hint.reason, []]);
  }
  await page.keyboard.press('Escape');
  await page.select('[name=game]', '2048');
  await page.click('#start');
  assert.deepEqual([await parameters(page), (await stateOf(page)).warnings], [['game'], []]);
});

test('on a phone it opens at its top, and a finger can pick a slow speed', ON_A_PHONE, async () => {
  for (const phone of [PHONES[0], PHONES[3]]) {
    const page = await openSaver('', phone);
    await page.keyboard.press('Escape');
    await page.$eval('nav', (links) => links.scrollIntoView());
    await touch(page, '#back');
    await eventually(async () => !(await sheet(page)));
    await page.keyboard.press('Escape');
    await touch(page, '#menu-title');
    const { x, y, width, height } = await boxOf(page, '[name=speed]');
    const speeds = [];
    for (const share of [0.01, 0.3, 0.63, 0.99]) {
      await page.touchscreen.tap(x + share * width, y + height / 2);
      speeds.push(await page.$eval('[name=speed]', (slider) => Number(slider.value)));
    }
    assert.deepEqual(speeds.map(Math.round), [0, 1, 8, 60]);
    await touch(page, '#start');
    await until(page, ({ settings }) => settings.speed === 60);
  }
});

test('F goes fullscreen on a layout with no Latin letters', {
  skip: isFirefox && 'headless Firefox has no fullscreen',
}, async () => {
  const page = await openSaver('?controls=off');
  const session = await page.createCDPSession();
  await session.send('Input.dispatchKeyEvent', {
    type: 'keyDown',
    key: 'а',
    code: 'KeyF',
    text: 'а',
  });
  await eventually(() => page.evaluate(() => Boolean(document.fullscreenElement)));
});
