// The tree's lesson, with real keys and a real pointer, against the command's own figures.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browserForTests, cli, fileUrl, open, stateOf, until } from './harness.js';

const BOARD = '512 256 128 64 / 4 8 16 32 / 2 4 8 4 / 0 0 2 8';
const SIZE = { width: 1280, height: 720 };

const browser = await browserForTests();
const numbersIn = (text) =>
  text
    .replace(/,(?=\d)/g, '')
    .match(/-?\d+(\.\d)?/g)
    .map(Number);

test('a paused tree gives the chances, the values and the averages of hint', async () => {
  const query = `?view=tree&paused&board=${BOARD}`;
  const page = await open(browser, fileUrl('www/index.html', query), SIZE);
  const hint = cli('hint', BOARD);
  const { scene, caption } = await stateOf(page);
  assert.deepEqual([scene, caption], ['tree', hint.reason]);

  for (const [name, move] of Object.entries(hint.moves).filter(([, move]) => move)) {
    await page.mouse.move(1, 1);
    await page.keyboard.press('.');
    const weighed = await until(page, (state) =>
      state.caption.toLowerCase().startsWith(`${name} is worth`),
    );
    const [average, count] = numbersIn(weighed.caption);
    const cells = move.board.filter((tile) => tile === 0).length;
    assert.deepEqual([average, count, weighed.moves], [move.value, 2 * cells, 0]);

    // The pointer sweeps the screen, and so crosses each branch.
    const branches = await page.$eval(
      'tile-saver',
      (saver, { width, height }) => {
        const [box, seen] = [saver.shadowRoot.querySelector('canvas').parentElement, []];
        for (let clientY = 0; clientY < height; clientY += 30) {
          for (let clientX = 0, last; clientX < width; clientX += 10) {
            box.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
            const { caption } = saver.state;
            const isNew = seen.every(
              (branch) => branch.clientX !== clientX || branch.lastY !== clientY - 30,
            );
            if (caption.startsWith('This') && caption !== last) {
              if (isNew) seen.push({ caption, clientX, clientY });
              seen.findLast((branch) => branch.clientX === clientX).lastY = clientY;
            }
            last = caption;
          }
        }
        return seen;
      },
      SIZE,
    );
    assert.equal(branches.length, count);
    let sum = 0;
    for (const branch of branches) {
      const [tile, percent, value, share] = numbersIn(branch.caption);
      const chance = (tile === 2 ? 0.9 : 0.1) / cells;
      assert.ok(Math.abs(percent - 100 * chance) < 0.051 && Math.abs(share - chance * value) < 1);
      sum += chance * value;
    }
    assert.ok(Math.abs(sum - move.value) < 1);
    await page.mouse.move(branches[0].clientX + 5, branches[0].clientY + 5);
    await until(page, (state) => state.caption === branches[0].caption);
  }
  await page.keyboard.press('.');
  await until(page, ({ moves, paused }) => moves === 1 && paused);
});
