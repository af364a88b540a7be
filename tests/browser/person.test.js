// A person's play with real keys and a real pointer: verdicts, the countdown, and the game's replay.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { browserForTests, cli, fileUrl, manualFrames, open, stateOf, until } from './harness.js';

const BOARD = 'ba90876043211000';

const browser = await browserForTests();
const openSaver = (query, options) => open(browser, fileUrl('www/index.html', query), options);
const judged = async (page) => (await until(page, (state) => state.lastMove?.verdict)).lastMove;

test("a move gets the verdict of hint at auto, whatever the show's depth", async () => {
  const page = await openSaver(`?board=${BOARD}&paused&depth=1`);
  const { best } = cli('hint', BOARD, '--depth', 'auto');
  assert.equal((await stateOf(page)).lastMove, null);
  await page.keyboard.press('d');
  assert.deepEqual(await judged(page), { direction: 'right', verdict: 'bad', best });
  await page.keyboard.press('u');
  assert.equal((await stateOf(page)).lastMove, null);
  await page.keyboard.press('w');
  assert.deepEqual(await judged(page), { direction: 'up', verdict: 'best', best });
});

test('a moving pointer keeps the game, and a warning comes before the AI takes it', async () => {
  const page = await openSaver('?seed=patience', { before: manualFrames });
  const afterSeconds = async (seconds) => {
    await page.evaluate((count) => runFrames(count, 10), 10 * seconds);
    return stateOf(page);
  };
  await page.keyboard.press('ArrowLeft');
  for (const x of [100, 200, 300]) {
    assert.doesNotMatch((await afterSeconds(40)).caption, /Still there/);
    await page.mouse.move(x, 300);
  }
  const warned = await afterSeconds(55);
  assert.match(warned.caption, /^Still there/);
  assert.deepEqual([warned.driver, (await afterSeconds(8)).driver], ['person', 'ai']);
});

test('replay() gives the game so far as text that check reads, or else null', async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'tilesaver-'));
  after(() => rmSync(folder, { recursive: true }));
  const page = await openSaver('?speed=60');
  await until(page, ({ moves }) => moves > 20);
  for (const key of ['ArrowLeft', 'ArrowUp', 'u', 'ArrowDown']) await page.keyboard.press(key);
  const { score, moves } = await stateOf(page);
  const file = path.join(folder, 'game.txt');
  writeFileSync(file, await page.$eval('tile-saver', (saver) => saver.replay()));
  const checked = cli('check', '--replay', file);
  assert.deepEqual([checked.verdict, checked.score, checked.moves], ['plausible', score, moves]);

  for (const query of ['?game=threes', `?board=${BOARD}`]) {
    assert.equal(await (await openSaver(query)).$eval('tile-saver', (own) => own.replay()), null);
  }
});

test('next is the preview on a given board of Threes', async () => {
  const page = await openSaver('?game=threes&board=9800000000000012&next=6,12,24&paused');
  const { next, warnings } = await stateOf(page);
  assert.deepEqual([next, warnings], [[6, 12, 24], []]);
});
