// The review on check.html.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import {
  browserForTests,
  cli,
  eventually,
  fileUrl,
  open,
  ROOT,
  stateOf,
  until,
} from './harness.js';

const browser = await browserForTests();

const openCheck = (query) => open(browser, fileUrl('www/check.html', query), { ready: false });

/** Waits for the answer to match, and returns its text. */
const answer = (page, pattern) =>
  eventually(
    () => page.$eval('#answer', (card) => card.textContent),
    (text) => pattern.test(text),
  );

test('a legal replay is reviewed only when asked, as the command reviews it', async () => {
  const file = path.join(ROOT, 'tests/data/replays/three-char.vrs');
  const [page, report] = [await openCheck(), cli('review', file)];
  await answer(page, /narrows/);
  await (await page.$('#file')).uploadFile(file);
  await answer(page, /plausible/);
  assert.equal(await page.evaluate(() => customElements.get('tile-saver')), undefined);
  await page.click('#watch');
  const summary = () => page.$eval('#summary', ({ textContent }) => textContent);
  assert.match(
    await eventually(summary, (text) => /agrees/.test(text)),
    new RegExp(`${Math.round(100 * report.agreed)}% of the 161`),
  );
  await page.click('#mistakes button');
  const [worst] = report.mistakes;
  const state = await until(page, ({ caption }) => /cost/.test(caption));
  assert.deepEqual(
    [state.driver, state.board, state.directions[worst.best].verdict],
    ['replay', worst.board, 'best'],
  );
  await page.focus('#scrubber');
  await page.keyboard.press('Home');
  await page.click('#watch-pause');
  await until(page, ({ moves }) => moves === 3);
  await page.focus('#scrubber');
  await page.keyboard.press('End');
  assert.deepEqual([(await stateOf(page)).score, page.errors], [1628, []]);
});
