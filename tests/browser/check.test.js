// check.html.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { browserForTests, cli, eventually, fileUrl, open, ROOT } from './harness.js';

const browser = await browserForTests();

const openCheck = (query) => open(browser, fileUrl('www/check.html', query), { ready: false });
const sample = (name) => readFileSync(path.join(ROOT, 'tests/data/replays', name));

/** Waits for the answer to match, and returns its text. */
const answer = (page, pattern) =>
  eventually(
    () => page.$eval('#answer', (card) => card.textContent),
    (text) => pattern.test(text),
  );

test("a typed claim gets the command's answer, a mark in its range, and a URL", async () => {
  const page = await openCheck();
  await answer(page, /narrows/);
  await page.type('#score', '114,420');
  await page.type('#tile', '8k');
  const text = await answer(page, /90,112 to 573,396/);
  assert.ok(text.includes(cli('check', '--score', '114420', '--tile', '8192').reason));
  assert.equal(Math.round(await page.$eval('#marker', (mark) => parseFloat(mark.style.left))), 5);

  const again = await openCheck(await page.evaluate(() => location.search));
  assert.equal(await answer(again, /90,112/), text);
});

test('bad input gets its cause, as text', async () => {
  await answer(await openCheck('?score=281176&tile=16484'), /did you mean 16384/);
  const page = await openCheck(`?score=${encodeURIComponent('<img src=x>')}`);
  await answer(page, /"<img src=x>" is not a whole number/);
  assert.deepEqual([await page.$('img'), page.errors], [null, []]);
});

test('a replay can be pasted or dropped, and a huge one is refused', async () => {
  const page = await openCheck();
  await answer(page, /narrows/);
  const paste = (field, value) => Object.assign(field, { value }).dispatchEvent(new Event('input'));
  await page.$eval('#replay', paste, sample('one-char-leading-space.txt').toString());
  await answer(page, /scores 1,168.*After 129 moves/s);

  const drop = (bytes, times) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(Array(times).fill(new Uint8Array(bytes)), 'game.vrs'));
    document.body.dispatchEvent(
      Object.assign(new Event('drop', { bubbles: true }), { dataTransfer }),
    );
  };
  await page.evaluate(drop, [...sample('three-char-latin1.vrs')], 1);
  await answer(page, /scores 1,628/);
  await page.type('#score', '1632');
  await answer(page, /impossible.*not 1,632/is);
  await page.evaluate(drop, Array(20_000).fill(97), 501);
  await answer(page, /at most 10 MB/);
  assert.deepEqual(page.errors, []);
});

test('a link says when its replay is left out, and never ends in a full stop', async () => {
  const page = await openCheck('?score=1632');
  await answer(page, /plausible/);
  await page.type('#board', '2 . . . / . . . . / . . . . / 4 . . .');
  assert.match(await page.evaluate(() => location.href), /%2e$/);
  const file = path.join(ROOT, 'tests/data/replays/one-char.txt');
  await (await page.$('#file')).uploadFile(file);
  await answer(page, /impossible.*not 1,632/is);
  await answer(
    await openCheck(await page.evaluate(() => location.search)),
    /^\s*The replay is not in this link/,
  );
  assert.equal(await page.$eval('#file', (chooser) => chooser.value), '');
});

test('a claimed tile counts beside a replay, and several files are refused', async () => {
  const page = await openCheck('?tile=2048');
  await answer(page, /narrows/);
  await (await page.$('#file')).uploadFile(path.join(ROOT, 'tests/data/replays/one-char.txt'));
  await answer(page, /impossible.*128 as its best tile, not 2048/is);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    for (const name of ['a', 'b']) dataTransfer.items.add(new File([name], name));
    document.body.dispatchEvent(
      Object.assign(new Event('drop', { bubbles: true }), { dataTransfer }),
    );
  });
  await answer(page, /2 files; check one at a time/);
});

test('on a phone the verdict stays in view while any field is typed in', async () => {
  const page = await open(browser, fileUrl('www/check.html'), {
    width: 375,
    height: 553,
    ready: false,
  });
  for (const [field, text] of [
    ['#score', '20481'],
    ['#board', '2'],
    ['#replay', 'x'],
  ]) {
    await page.type(field, text);
    const boxes = await page.$$eval(`#verdict, ${field}`, (all) =>
      all.map((each) => each.getBoundingClientRect().toJSON()),
    );
    assert.ok(
      boxes.every(({ top }) => top >= 0 && top < 553),
      field,
    );
  }
});

/** The heading of the answer. */
const verdict = (page) => page.$eval('#verdict', ({ textContent }) => textContent);

test('a verdict against a claim waits until its field is finished', async () => {
  const page = await openCheck();
  await answer(page, /narrows/);
  await page.focus('#score');
  for (const key of [...'114,420', 'Tab', ...'8192']) {
    await page.keyboard.press(key);
    assert.match(await verdict(page), /^(plausible|No verdict yet)$/, key);
  }
  for (const finish of [
    () => page.keyboard.press('Enter'),
    () => page.keyboard.press('Tab'),
    () => page.click('#finish'),
  ]) {
    await page.focus('#score');
    await page.$eval('#score', (field) => field.select());
    await page.keyboard.type('11442');
    assert.equal(await verdict(page), 'No verdict yet');
    await finish();
    assert.equal(await verdict(page), 'impossible');
  }
});

test('on a phone a board is judged after its last tap, and Clear starts it again', async () => {
  const options = { width: 375, height: 667, touch: true, ready: false };
  const page = await open(browser, fileUrl('www/check.html', '?score=1628'), options);
  await answer(page, /plausible/);
  await page.tap('#own-board summary');
  const tap = async (ranks) => {
    const verdicts = [];
    for (const rank of ranks) {
      await page.tap(`.tile-choices button:nth-child(${rank + 1})`);
      verdicts.push(await verdict(page));
    }
    return verdicts;
  };
  const ranks = [2, 7, 6, 4, 6, 5, 2, 1, 4, 2, 1, 2, 2, 4, 3, 1];
  assert.deepEqual(await tap(ranks.slice(0, 3)), Array(3).fill('No verdict yet'));
  await page.reload();
  await answer(page, /rest of its tiles/);
  await page.$eval('#own-board', (details) => Object.assign(details, { open: true }));
  await tap([5, 5]);
  await page.tap('#clear');
  await page.type('#score', '2400');
  assert.deepEqual(await tap(ranks), [...Array(15).fill('No verdict yet'), 'impossible']);
  assert.match(await page.$eval('#board', ({ value }) => value), /^4 128 64 16\n/);
});

test('a picture is refused as a picture, and does not stand in the way of a typed claim', async () => {
  const page = await openCheck();
  await answer(page, /narrows/);
  await (await page.$('#file')).uploadFile(path.join(ROOT, 'docs/screenshot.png'));
  await answer(page, /this is a picture/);
  await page.type('#score', '1628');
  assert.equal(await verdict(page), 'plausible');
});

test('no placeholder can be taken for a value', async () => {
  const page = await openCheck();
  const hints = await page.$$eval('[placeholder]', (all) => all.map((each) => each.placeholder));
  assert.match(hints.join(), /^\D+$/);
});

test('a board is tapped or pasted into the grid, which follows the text', async () => {
  const page = await openCheck('?score=4&board=0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2');
  await answer(page, /two tiles/);
  await page.click('#own-board summary');
  await page.click('.tile-choices button:nth-child(3)');
  await answer(page, /plausible/);
  assert.equal(
    await page.$eval('#board', ({ value }) => value),
    '4 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 2',
  );
  const withControl = async (key) => {
    await page.keyboard.down('Control');
    await page.keyboard.press(key);
    await page.keyboard.up('Control');
  };
  await page.type('#tile', '0000000000000b21');
  await withControl('a');
  await withControl('x');
  await page.click('.cells input');
  await withControl('v');
  await answer(page, /least that a game with these tiles/);
});
