// index.html from file://, as a viewer uses it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import {
  browserForTests,
  cli,
  eventually,
  fileUrl,
  isFirefox,
  manualFrames,
  open,
  ROOT,
  serve,
  stateOf,
  until,
} from './harness.js';

const browser = await browserForTests();

const openSaver = (query, options) => open(browser, fileUrl('www/index.html', query), options);
const shadowText = (page) =>
  page.$eval('tile-saver', (saver) =>
    [...saver.shadowRoot.querySelectorAll('p')].map((p) => p.textContent).join(''),
  );

test('plays at once, with the documented state', async () => {
  const page = await openSaver('');
  const state = await until(page, ({ moves }) => moves >= 2);
  assert.deepEqual(Object.keys(state), [
    'phase',
    'board',
    'score',
    'moves',
    'directions',
    'scene',
    'moment',
    'caption',
    'paused',
    'driver',
    'lastMove',
    'player',
    'tally',
    'settings',
    'warnings',
  ]);
  assert.equal(state.board.length, 16);
  assert.deepEqual(Object.keys(state.directions), ['up', 'right', 'down', 'left']);
  assert.deepEqual(state.tally, {
    games: 0,
    wins: 0,
    bestTile: Math.max(...state.board),
    bestScore: state.score,
  });
  assert.deepEqual(
    [state.settings.speed, state.settings.depth, state.warnings, page.errors],
    [4, 2, [], []],
  );
});

test('plays the first game of a bench with the same seed, with one event a move', async () => {
  const page = await openSaver('?seed=Same&speed=60', {
    before: manualFrames,
    width: 200,
    height: 200,
  });
  const seen = await page.$eval('tile-saver', (saver) => {
    const seen = { move: [], win: [], gameover: [], bubbled: 0 };
    for (const type of ['move', 'win', 'gameover']) {
      saver.addEventListener(type, ({ detail }) => seen[type].push(detail));
      document.addEventListener(type, () => seen.bubbled++);
    }
    while (seen.gameover.length === 0) runFrames(1, 10);
    return { ...seen, state: saver.state };
  });
  const bench = cli('bench', '--games', '1', '--seed', 'same');
  assert.deepEqual(
    [seen.state.phase, seen.state.score, seen.state.moves],
    ['gameover', bench.mean_score, bench.moves],
  );
  assert.deepEqual(
    seen.move.map(({ moves }) => moves),
    Array.from({ length: bench.moves }, (_, index) => index + 1),
  );
  assert.deepEqual(seen.move.at(-1).board, seen.state.board);
  assert.deepEqual(
    [seen.win.length, seen.state.tally.games, seen.bubbled],
    [bench.reached[2048], 1, 0],
  );
});

test('ESC stops the saver and shows a menu whose settings go into the URL', async () => {
  const page = await openSaver('?seed=menu');
  await page.$eval('tile-saver', (saver) =>
    saver.addEventListener('exit', () => Object.assign(window, { hasExited: true })),
  );
  await page.keyboard.press('Escape');
  const { phase, moves } = await stateOf(page);
  assert.deepEqual(
    [phase, await page.evaluate(() => [window.hasExited, document.activeElement.id])],
    ['paused', [true, 'start']],
  );
  await page.focus('[name=speed]');
  await page.keyboard.press('End');
  await page.select('[name=depth]', '3');
  assert.equal((await stateOf(page)).moves, moves);
  await page.focus('#start');
  await page.keyboard.press('Enter');
  const { settings } = await until(page, (state) => state.moves > moves + 20);
  assert.deepEqual([settings.speed, settings.depth], [60, 3]);
  assert.equal(await page.evaluate(() => location.search), '?seed=menu&speed=60&depth=3');
  assert.deepEqual(
    await page.evaluate(() => [document.querySelector('#menu').hidden, document.fullscreenElement]),
    [true, null],
  );
});

test('a click, Enter or F goes fullscreen, and leaving it exits', {
  skip: isFirefox && 'headless Firefox has no fullscreen',
}, async () => {
  for (const enter of [
    (page) => page.mouse.click(50, 50),
    (page) => page.keyboard.press('Enter'),
    (page) => page.keyboard.press('f'),
  ]) {
    const page = await openSaver('');
    await enter(page);
    await eventually(() => page.evaluate(() => document.fullscreenElement !== null));
    await page.evaluate(() => document.exitFullscreen());
    await until(page, ({ phase }) => phase === 'paused');
    assert.equal(await page.$eval('#menu', (menu) => menu.hidden), false);
  }
});

test('the hint fades and the idle cursor hides', async () => {
  const page = await openSaver('?speed=1');
  const look = () =>
    page.evaluate(
      () =>
        `${getComputedStyle(document.querySelector('#hint')).visibility} ${getComputedStyle(document.querySelector('tile-saver')).cursor}`,
    );
  await eventually(look, (seen) => seen === 'hidden none');
  await page.mouse.move(30, 30);
  assert.equal(await eventually(look, (seen) => seen !== 'hidden none'), 'hidden auto');
});

test('bad settings warn as text, and the saver plays', async () => {
  const page = await openSaver(
    '?Speed=600&depth=<img src=x>&onclick=alert(1)&board=1212212112122121&accent=#FF8800&fps=30',
  );
  const { settings, warnings } = await until(page, ({ moves }) => moves > 0);
  assert.deepEqual(
    [settings.speed, settings.depth, settings.accent, settings.fps],
    [60, 2, '#ff8800', 30],
  );
  assert.deepEqual(warnings.map((warning) => warning.split(':')[0]).sort(), [
    'board',
    'depth',
    'onclick',
    'speed',
  ]);
  assert.match(await shadowText(page), /<img src=x>/);
  assert.equal(
    await page.$eval(
      'tile-saver',
      (saver) => saver.onclick ?? saver.shadowRoot.querySelector('img'),
    ),
    null,
  );
});

test("what others add to a link is not the viewer's to mend, but a slip is", async () => {
  const page = await openSaver('?utm_source=a&fbclid=b&campaign=c&sped=3');
  assert.equal(await shadowText(page), 'sped: there is no such setting; ignoring it');
});

test('while the script is on its way it says Loading, and ESC keeps the show paused', async (t) => {
  let send;
  const script = new Promise((resolve) => {
    send = () => resolve(readFileSync(path.join(ROOT, 'www/pkg/tilesaver.js')));
  });
  const site = await serve('www', { pages: { '/pkg/tilesaver.js': script, '/blank.html': '' } });
  t.after(site.close);
  const page = await open(browser, `${site.url}/blank.html`, { ready: false });
  await page.evaluate(() => location.assign('/index.html?speed=9'));
  const text = () =>
    page
      .$eval(
        'tile-saver[speed]',
        (saver) =>
          [...saver.querySelectorAll('span')].find((each) => each.offsetWidth > 0)?.textContent,
      )
      .catch(() => '');
  assert.equal(await eventually(text), 'Loading…');
  await page.keyboard.press('Escape');
  assert.equal(await page.$eval('[name=speed]', (slider) => slider.value), '9');
  send();
  const { phase, moves } = await until(page, () => true);
  assert.deepEqual([phase, moves], ['paused', 0]);
});

test('painting patches gives the same pixels as painting afresh', async () => {
  const page = await openSaver('?seed=patches&board=cb98456730000000', {
    before: manualFrames,
    ratio: 1.5,
  });
  const worst = await page.$eval('tile-saver', (saver) => {
    const canvases = [...saver.shadowRoot.querySelectorAll('canvas')];
    // As they look over black.
    const pixels = () =>
      canvases
        .filter(({ width }) => width > 0)
        .flatMap((canvas) => {
          const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          return Array.from(data, (value, at) => (at % 4 === 3 ? 0 : (value * data[at | 3]) / 255));
        });
    let worst = 0;
    for (let round = 0; round < 6; round += 1) {
      runFrames(173);
      const patched = pixels();
      canvases[0].dispatchEvent(new Event('contextrestored'));
      const wrong = pixels().filter((value, index) => Math.abs(value - patched[index]) >= 48);
      worst = Math.max(worst, wrong.length);
    }
    return worst;
  });
  // Clipping moves the antialiasing of a curve's few edge pixels; one stale digit has hundreds.
  assert.ok(worst < 30, `${worst} colour values are off`);
});

test('without WebAssembly there is a message', async () => {
  const page = await openSaver('', { before: () => delete window.WebAssembly, ready: false });
  assert.match(await eventually(() => shadowText(page)), /needs WebAssembly/);
  assert.equal(await stateOf(page), null);
});

test('a panic stops the loop, with its message for the author alone', async () => {
  const keepWatchdogs = () => {
    window.watchdogs = [];
    window.setInterval = (callback) => watchdogs.push(callback);
  };
  const page = await openSaver('', { before: keepWatchdogs });
  await page.$eval('tile-saver', (saver) => {
    saver.addEventListener('error', ({ detail }) =>
      Object.assign(window, { reported: detail.message }),
    );
    window.requestAnimationFrame = () => {
      throw new Error('broken on purpose');
    };
  });
  assert.match(await eventually(() => shadowText(page)), /internal error; reload to go on.$/);
  assert.match(await page.evaluate(() => window.reported), /refused an animation frame/);
  await page.evaluate(() => watchdogs.map((watchdog) => watchdog()));
  assert.deepEqual([await stateOf(page), page.errors.length], [null, 1]);
});
