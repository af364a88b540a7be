// Moments, themes and rests, as the page shows them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import {
  browserForTests,
  cli,
  eventually,
  fileUrl,
  isFirefox,
  manualFrames,
  open,
  stateOf,
  until,
} from './harness.js';

const CLOSE_CALL = '1024 512 256 128 / 32 64 16 32 / 8 2 4 16 / 0 2 8 2';

const browser = await browserForTests();
const openSaver = (query, options) => open(browser, fileUrl('www/index.html', query), options);

async function cornerColour(page) {
  const png = await page.screenshot({ clip: { x: 0, y: 0, width: 2, height: 2 } });
  return PNG.sync.read(Buffer.from(png)).data.subarray(0, 3).toString('hex');
}

test('a decision holds, and ends with the words of the command', async () => {
  const page = await openSaver(`?board=${CLOSE_CALL}`);
  const state = await until(page, ({ caption }) => / wins on /.test(caption));
  const hint = cli('hint', CLOSE_CALL);
  assert.deepEqual(
    [state.moment, state.phase, state.moves, state.caption],
    ['decision', 'thinking', 0, hint.reason],
  );
  for (const [name, { risk, verdict }] of Object.entries(state.directions)) {
    assert.deepEqual(
      [risk, verdict],
      [hint.moves[name]?.risk ?? null, hint.moves[name]?.verdict ?? 'blocked'],
    );
  }
  await until(page, ({ moves, moment }) => moves > 0 && moment === null);
});

test('a cascade floods the page, and then gives the panel back', async () => {
  const page = await openSaver('?board=ee00000000000000&seed=a', { before: manualFrames });
  const playUntil = (words) =>
    page.$eval(
      'tile-saver',
      (saver, text) => {
        while (!saver.state.caption?.includes(text)) runFrames(1);
        runFrames(180);
        return saver.state;
      },
      words,
    );
  const ground = await cornerColour(page);
  const { scene, moment, phase } = await playUntil('32768 in');
  assert.deepEqual([scene, moment, phase], ['cascade', 'milestone', 'thinking']);
  assert.ok(Number.parseInt((await cornerColour(page)).slice(4), 16) > 80);
  await page.evaluate(() => runFrames(600));
  assert.deepEqual([(await stateOf(page)).scene, await cornerColour(page)], ['board', ground]);
});

test('a lost game has its gamble and its flashback, in which the state stays final', async () => {
  const page = await openSaver('?board=0789234567892345&seed=a', { before: manualFrames });
  const seen = await page.$eval('tile-saver', (saver) => {
    const seen = [];
    for (const type of ['move', 'gameover']) saver.addEventListener(type, () => seen.push(type));
    while (saver.state.tally.games === 0 || saver.state.moves > 0) {
      const { scene, moment, phase, moves } = saver.state;
      const line = [scene, moment, phase, moves].join();
      if (!seen.includes(line) && (moment || phase === 'gameover')) seen.push(line);
      runFrames(1);
    }
    return seen;
  });
  assert.deepEqual(seen, [
    'board,close-call,thinking,0',
    'move',
    'gameover',
    'board,,gameover,1',
    'flashback,,gameover,1',
  ]);
});

test('while a moment stands still it asks for no frames, and a change wakes it', async () => {
  const page = await openSaver(`?board=${CLOSE_CALL}`, { before: manualFrames });
  const seen = await page.$eval('tile-saver', (saver) => {
    while (!/ wins on /.test(saver.state.caption)) runFrames(1);
    const pending = () => [pendingFrames(), pendingTimers()];
    runFrames(30);
    const resting = pending();
    saver.pause();
    const paused = pending();
    saver.play();
    saver.pace = 'steady';
    return { resting, paused, moves: saver.state.moves, woken: pending() };
  });
  assert.deepEqual(seen, { resting: [0, 1], paused: [0, 0], moves: 1, woken: [1, 0] });
});

test('a pause in a listener shows the move finished, and Game Over', async () => {
  for (const [board, event, caption] of [
    ['aa00000000000000', 'win', /^2048 in /],
    ['0789234567892345', 'gameover', /^Game Over with a 512/],
  ]) {
    const page = await openSaver(`?board=${board}&pace=steady&depth=1&seed=pause`, {
      before: manualFrames,
    });
    const [paused, later] = await page.$eval(
      'tile-saver',
      (saver, type) => {
        const picture = () => saver.shadowRoot.querySelector('canvas').toDataURL();
        saver.addEventListener(type, () => saver.pause());
        while (saver.state.phase !== 'paused') runFrames(1);
        const first = picture();
        saver.motion = 'reduced';
        return [first, saver.state && picture()];
      },
      event,
    );
    assert.ok(paused === later);
    assert.match((await stateOf(page)).caption, caption);
  }
});

test('the theme and the background colour the whole page, and the menu sets them', async () => {
  for (const [query, colour] of [
    ['', '07090d'],
    ['?theme=paper', 'f9f5ec'],
    ['?background=navy', '000080'],
  ]) {
    assert.equal(await cornerColour(await openSaver(query)), colour);
  }
  const page = await openSaver('');
  await page.keyboard.press('Escape');
  await page.select('[name=theme]', 'paper');
  await page.type('[name=background]', 'transparent');
  await page.keyboard.press('Tab');
  await page.click('#start');
  await page.evaluate(() => document.body.setAttribute('style', 'background: red'));
  assert.equal(await cornerColour(page), 'ff0000');
  assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), 'paper');
});

test('theme=auto follows the system, even while paused', {
  skip: isFirefox && 'only Chromium can emulate it',
}, async () => {
  const page = await openSaver('?theme=auto');
  await page.$eval('tile-saver', (saver) => saver.pause());
  for (const [value, colour] of [
    ['dark', '07090d'],
    ['light', 'f9f5ec'],
  ]) {
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    assert.equal(
      await eventually(
        () => cornerColour(page),
        (seen) => seen === colour,
      ),
      colour,
    );
  }
});

test("the menu's slider steps by whole numbers, and by tenths when slow", async () => {
  const page = await openSaver('');
  await page.keyboard.press('Escape');
  await page.focus('[name=speed]');
  const speeds = [];
  for (const key of ['ArrowRight', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'Home']) {
    await page.keyboard.press(key);
    speeds.push(await page.$eval('[name=speed]', (slider) => Number(slider.value)));
  }
  assert.deepEqual(speeds, [5, 4, 3, 2, 1.9, 0.2]);
});

test('each setting is a property, even one set before the element was defined', async () => {
  const early = () =>
    new MutationObserver(() => {
      const saver = document.querySelector('tile-saver');
      if (saver && !customElements.get('tile-saver')) saver.depth = 3;
    }).observe(document, { childList: true, subtree: true });
  const page = await openSaver('?theme=paper', { before: early });
  const seen = await page.$eval('tile-saver', (saver) => {
    Object.assign(saver, { speed: 8, panel: false, theme: null, from: '1k' });
    const { settings } = saver.state;
    const differing = Object.keys(settings).filter((name) => saver[name] !== settings[name]);
    return [differing, saver.depth, saver.speed, saver.panel, saver.theme, saver.from];
  });
  assert.deepEqual(seen, [[], 3, 8, 'off', 'night', 1024]);
});

test('changing digits keep their width in any browser', async () => {
  const page = await openSaver('');
  const [ones, zeros] = await page.evaluate(() => {
    const context = document.createElement('canvas').getContext('2d');
    context.font = "700 40px 'tilesaver Inter Digits', 'tilesaver Inter'";
    return ['111', '000'].map((text) => context.measureText(text).width);
  });
  assert.equal(ones, zeros);
});

test('the wall fills the window with games that move, and can be left during a game', async () => {
  const size = { width: 1400, height: 400 };
  const page = await openSaver('?view=wall&seed=wall&pace=steady', size);
  await until(page, ({ scene, moves }) => scene === 'wall' && moves > 0);
  /** The pixels of the fifth of the window that is furthest left, or furthest right. */
  const end = async (x) => {
    const png = await page.screenshot({ clip: { ...size, x, y: 0, width: 280 } });
    return PNG.sync.read(Buffer.from(png)).data;
  };
  const isLit = (pixels) => pixels.some((level, index) => index % 4 < 3 && level > 100);
  for (const x of [0, 1120]) {
    const first = await end(x);
    assert.ok(isLit(first));
    await eventually(async () => !first.equals(await end(x)));
  }
  const [before, after] = await page.$eval('tile-saver', (saver) => {
    saver.pause();
    const { state } = saver;
    Object.assign(saver, { view: 'board', panel: false });
    return [state, saver.state];
  });
  assert.deepEqual([after.board, after.moves], [before.board, before.moves]);
  await until(page, ({ scene }) => scene === 'board');
  assert.ok(!isLit(await end(0)));
});
