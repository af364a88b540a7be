// The review on check.html.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import {
  browserForTests,
  cli,
  eventually,
  fileUrl,
  open,
  ROOT,
  serve,
  stateOf,
  until,
} from './harness.js';

const browser = await browserForTests();

const FILE = path.join(ROOT, 'tests/data/replays/three-char.vrs');
const FRAGMENT = `#replay=${encodeURIComponent(readFileSync(FILE, 'utf8'))}`;
const report = cli('review', FILE);
/** The mistakes that the page lists, in its order. */
const listed = report.mistakes
  .filter(({ grade }) => grade !== 'fine')
  .sort((one, other) => one.move - other.move);

const openCheck = (rest, options) =>
  open(browser, fileUrl('www/check.html', rest), { ready: false, ...options });

/** Waits for an element's text to match, and returns it. */
const textOf = (page, selector, pattern) =>
  eventually(
    () => page.$eval(selector, ({ textContent }) => textContent),
    (text) => pattern.test(text),
  );

/** Opens the sample's review by its link, and waits for the result. */
async function openReview(options = { width: 1280, height: 720 }) {
  const page = await openCheck(FRAGMENT, options);
  await textOf(page, '#summary', /agrees/);
  return page;
}

/** The visible elements among these that are off the screen, covered, or too small for their text. */
const outOfSight = (page, selector) =>
  page.$$eval(selector, (all) =>
    all
      .filter((element) => {
        const { left, top, right, bottom, width } = element.getBoundingClientRect();
        if (width === 0 || getComputedStyle(element).visibility === 'hidden') return false;
        const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
        const fits = left >= 0 && right <= innerWidth && element.scrollWidth <= width + 12;
        return !(fits && isOnTop(top + 2) && isOnTop(bottom - 2));
      })
      .map((element) => element.id || element.textContent),
  );

test('a legal replay is reviewed only when asked, as the command reviews it', async () => {
  const page = await openCheck('', { width: 1280, height: 720 });
  await textOf(page, '#answer', /narrows/);
  await (await page.$('#file')).uploadFile(FILE);
  await textOf(page, '#answer', /plausible/);
  assert.equal(await page.evaluate(() => customElements.get('tile-saver')), undefined);
  await page.click('#watch');
  await textOf(page, '#summary', new RegExp(`${Math.round(100 * report.agreed)}% of the 161`));
  assert.equal((await page.$$('#mistakes button')).length, listed.length);

  for (const { move, grade, board, played, best, reason } of listed) {
    await page.click('#next-mistake');
    await textOf(page, '#move-title', new RegExp(`^Move ${move} .*${grade}$`));
    assert.ok((await textOf(page, '#move-reason', /./)).startsWith(reason));
    await textOf(page, '#compared-boards', new RegExp(`^Played ${played}.*Better: ${best}`, 'i'));
    const state = await stateOf(page);
    assert.deepEqual([state.driver, state.board], ['replay', board]);
    assert.match(state.caption, new RegExp(`^Played ${played}: ${grade}`, 'i'));
  }
  const boards = await page.$$eval('.small-board', (all) => all.map((each) => each.ariaLabel));
  assert.deepEqual(boards, [
    'After Left: 4 128 64 16, 64 32 4 0, 16 4 2 4, 4 16 8 2',
    'After Right: 4 128 64 16, 0 64 32 4, 16 4 2 4, 4 16 8 2',
  ]);
  await page.click('#previous-mistake');
  assert.equal((await stateOf(page)).moves, listed.at(-2).move - 1);
  assert.deepEqual(page.errors, []);
});

test('the graph, the keys and the speeds move through the game', async () => {
  const page = await openReview();
  const mark = await (await page.$('#marks .badge')).boundingBox();
  await page.mouse.click(mark.x + mark.width - 2, mark.y + 5);
  assert.equal((await stateOf(page)).moves, listed[0].move - 1);
  await page.focus('#scrubber');
  await page.keyboard.press('ArrowRight');
  assert.equal((await stateOf(page)).moves, listed[0].move);
  await page.keyboard.press('End');
  assert.equal((await stateOf(page)).score, 1628);

  await page.select('#watch-speed', '60');
  await page.click('#watch-pause');
  await until(page, ({ moves, paused }) => moves < 161 && !paused);
  const { settings } = await until(page, ({ moves, paused }) => moves === 161 && paused);
  assert.deepEqual([settings.speed, page.errors], [60, []]);
});

test('a mistake can be tried again, and the review waits where it was', async () => {
  const page = await openReview();
  const [worst] = report.mistakes;
  await page.click(`#mistakes [value="${worst.move}"]`);
  await page.click('#try-again');
  const practice = () => page.$eval('#practice tile-saver', ({ state }) => state);
  const start = await eventually(practice, (state) => state?.driver === 'person');
  assert.deepEqual(start.board, worst.board);
  await page.keyboard.press('ArrowRight');
  const { lastMove } = await eventually(practice, (state) => state.lastMove?.verdict);
  assert.deepEqual(lastMove, { direction: 'right', verdict: 'best', best: 'right' });
  await page.click('#practice-restart');
  await eventually(practice, (state) => state?.moves === 0 && state.driver === 'person');
  await page.keyboard.press('Escape');
  await eventually(() => page.$eval('#practice', ({ hidden }) => hidden));
  assert.deepEqual((await stateOf(page)).board, worst.board);
  await page.keyboard.press('Escape');
  await eventually(async () => (await page.$('tile-saver')) === null);
  assert.deepEqual(page.errors, []);
});

test('every part is in sight on phones, a tablet and desktops', async () => {
  const page = await openReview();
  await page.click('#next-mistake');
  const parts = `#review :is(button, select, figure), #summary, #move-title, #move-reason, #graph, #review-screen`;
  const sizes = '320x568 375x553 375x667 568x320 667x331 844x390 768x1024 1024x600 1920x1080';
  const atEachSize = async (selector) => {
    for (const size of sizes.split(' ')) {
      const [width, height] = size.split('x').map(Number);
      await page.setViewport({ width, height });
      assert.deepEqual(await outOfSight(page, selector), [], size);
    }
  };
  await atEachSize(parts);
  await page.click('#review-close');
  await atEachSize('#watch');
});

test("a link's replay stays in the address, and a bad one gets the usual message", async () => {
  const page = await openCheck(FRAGMENT);
  await textOf(page, '#answer', /plausible/);
  assert.equal(await page.evaluate(() => location.search + location.hash), FRAGMENT);
  await page.evaluate(() => location.assign('#replay=%3Cb%3Eno%2'));
  await textOf(page, '#verdict', /No verdict/);
  const shown = await page.evaluate(() => [
    document.querySelector('#replay').value,
    document.querySelector('#review').open,
  ]);
  assert.deepEqual([shown, page.errors], [['<b>no%2', false], []]);
});

test('the buttons wait for the script, and without the network no move is graded', async (t) => {
  const pages = { '/pkg/net-2048.js': '' };
  let sendScript;
  pages['/pkg/tilesaver.js'] = new Promise((resolve) => {
    sendScript = () => resolve(undefined);
  });
  const site = await serve('www', { pages });
  t.after(site.close);
  const page = await open(browser, `${site.url}/check.html`, { ready: false });
  await textOf(page, '#answer', /narrows/);
  await page.evaluate((fragment) => location.assign(fragment), FRAGMENT);
  await textOf(page, '#summary', /Loading/);
  for (const id of ['watch-pause', 'watch-next', 'next-mistake', 'try-again', 'graph'])
    await page.click(`#${id}`);
  await page.keyboard.press('ArrowRight');

  sendScript();
  await textOf(page, '#summary', /learned player did not load/);
  await page.click('#watch-next');
  const { caption } = await until(page, (state) => state.moves === 1 && state.caption);
  assert.match(caption, /^Played \w+\. /);
  delete pages['/pkg/net-2048.js'];
  await page.click('#review-reload');
  await textOf(page, '#summary', /agrees/);
  assert.deepEqual(page.errors, []);
});
