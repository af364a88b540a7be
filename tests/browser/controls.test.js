// Pausing, stepping, playing and getting out, with real keys and touches.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  browserForTests,
  cli,
  eventually,
  fileUrl,
  isFirefox,
  manualFrames,
  open,
  serve,
  stateOf,
  until,
} from './harness.js';
import { swipe } from './touch.js';

const CLOSE_CALL = '1024 512 256 128 / 32 64 16 32 / 8 2 4 16 / 0 2 8 2';
const PHONE = { width: 375, height: 553, touch: true };
const FULL = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0';

const browser = await browserForTests();
const pages = {
  '/two.html':
    '<!doctype html><script src="/pkg/tilesaver.js"></script><input><tile-saver controls style="width: 500px"></tile-saver><tile-saver style="width: 300px"></tile-saver>',
};
const [site, otherSite] = [await serve('www', { pages }), await serve('www')];
after(() => [site, otherSite].map((each) => each.close()));

const openSaver = (query, options) => open(browser, fileUrl('www/index.html', query), options);
const labels = (page) =>
  page.$eval('tile-saver', (saver) =>
    [...saver.shadowRoot.querySelectorAll('button:not([hidden])')].map(
      (button) => button.textContent,
    ),
  );
const barOpacity = (page) =>
  page.$eval(
    'tile-saver',
    (saver) => getComputedStyle(saver.shadowRoot.querySelector('.bar')).opacity,
  );
const shadowText = (page, selector) =>
  page.$eval(
    'tile-saver',
    (saver, part) => saver.shadowRoot.querySelector(part).textContent,
    selector,
  );
const isMenuOpen = (page) => page.$eval('#menu', (menu) => !menu.hidden);
const bestOf = ({ directions }) =>
  Object.keys(directions).find((name) => directions[name].verdict === 'best');
const arrow = (direction) => `Arrow${direction[0].toUpperCase()}${direction.slice(1)}`;

test('Space pauses on the verdicts, and a full stop plays one move as a moment', async () => {
  const page = await openSaver(`?board=${CLOSE_CALL}&paused`);
  const { phase, caption, directions } = await stateOf(page);
  assert.deepEqual(
    [phase, caption, directions.down.risk],
    ['paused', cli('hint', CLOSE_CALL).reason, 0.45],
  );
  assert.equal(await shadowText(page, '.spoken'), caption);
  await page.keyboard.press('.');
  await until(page, ({ moment, moves }) => moment === 'decision' && moves === 0);
  assert.equal(await shadowText(page, '.spoken'), '');
  await until(page, (state) => state.moves === 1 && state.phase === 'paused' && bestOf(state));
  await page.keyboard.press(' ');
  await until(page, ({ moves }) => moves > 2);
  assert.equal(await shadowText(page, '.spoken'), '');
  await page.keyboard.press(' ');
  assert.equal((await stateOf(page)).phase, 'paused');
});

test('step, move and undo act at once, with their events', async () => {
  const page = await openSaver(`?board=${CLOSE_CALL}&seed=api`, { before: manualFrames });
  const seen = await page.$eval('tile-saver', (saver) => {
    const events = [];
    saver.addEventListener('move', ({ detail }) =>
      events.push([detail.direction, detail.moves, detail.undone ?? false]),
    );
    const look = (result) => [
      result ?? null,
      saver.state.moves,
      saver.state.driver,
      saver.state.phase,
    ];
    const steps = [
      look(saver.undo()),
      look(saver.move('right')),
      look(saver.step()),
      look(saver.undo()),
      look(saver.move('left')),
      look(saver.play()),
    ];
    return { steps, events };
  });
  assert.deepEqual(seen.steps, [
    [false, 0, 'ai', 'thinking'],
    [false, 0, 'ai', 'thinking'],
    [null, 1, 'ai', 'paused'],
    [true, 0, 'person', 'paused'],
    [true, 1, 'person', 'paused'],
    [null, 1, 'ai', 'thinking'],
  ]);
  assert.deepEqual(seen.events, [
    ['up', 1, false],
    ['up', 0, true],
    ['left', 1, false],
  ]);
});

test('an arrow takes over, the caption coaches, U takes back, H hides, and Space hands back', async () => {
  const page = await openSaver('?paused&seed=play&game=threes');
  const advised = () => until(page, (state) => state.driver === 'person' && bestOf(state));
  await page.keyboard.press(arrow(bestOf(await stateOf(page))));
  await page.keyboard.press('u');
  await page.keyboard.press(arrow(bestOf(await advised())));
  const played = await advised();
  assert.deepEqual([played.driver, played.moves], ['person', 1]);
  assert.match(await shadowText(page, '.spoken'), /^\w+ was best\. Agreed 1 of 1\. \w+/);
  await page.keyboard.press('u');
  await page.keyboard.press(arrow(bestOf(await advised())));
  const again = await advised();
  assert.deepEqual([again.board, again.next, again.moves], [played.board, played.next, 1]);
  await page.keyboard.press('h');
  const hidden = await stateOf(page);
  assert.match(hidden.caption, /^\w+ was best\. Agreed 1 of 1\.$/);
  assert.equal(bestOf(hidden), undefined);
  await page.keyboard.press('?');
  assert.match(await shadowText(page, '.keys'), /take a move back.*Bars: /s);
  await page.keyboard.press(' ');
  await until(page, ({ driver, moves }) => driver === 'ai' && moves > 3);
});

test('a move is on the canvas within two frames, at any depth', async () => {
  const page = await openSaver('?game=threes&depth=6&board=3 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0', {
    before: manualFrames,
  });
  const picture = (frames) =>
    page.$eval(
      'tile-saver',
      (saver, count) => runFrames(count) ?? saver.shadowRoot.querySelector('canvas').toDataURL(),
      frames,
    );
  await page.keyboard.press('ArrowUp');
  const before = await picture(1);
  await page.keyboard.press('ArrowRight');
  assert.deepEqual([(await stateOf(page)).moves, (await picture(2)) === before], [1, false]);
});

test('the pointer brings up the bar, which fades, and Tab reaches every button', async () => {
  const page = await openSaver('');
  assert.equal(await barOpacity(page), '0');
  await page.mouse.move(300, 300);
  await eventually(
    () => barOpacity(page),
    (opacity) => opacity === '1',
  );
  await page.click('tile-saver >>> [name=pause]');
  assert.deepEqual(
    [(await stateOf(page)).phase, await page.evaluate(() => document.fullscreenElement)],
    ['paused', null],
  );
  await page.click('tile-saver >>> [name=pause]');
  await page.mouse.move(300, 300);
  await eventually(
    () => barOpacity(page),
    (opacity) => opacity === '0',
  );
  await page.reload();
  await until(page, () => true);
  const [all, reached] = [await labels(page), []];
  for (const _ of all) {
    await page.keyboard.press('Tab');
    reached.push(
      await page.$eval('tile-saver', (saver) => saver.shadowRoot.activeElement?.textContent),
    );
  }
  assert.deepEqual(reached, all);
  assert.ok(
    ['Pause', 'Step', 'Play yourself', 'Settings', 'Exit'].every((label) => all.includes(label)),
  );
  await page.keyboard.press('Enter');
  assert.equal(await isMenuOpen(page), true);
});

test('on a phone, a swipe plays and a tap gets out', {
  skip: isFirefox && 'it cannot emulate a phone',
}, async () => {
  const page = await openSaver('?board=0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0&paused', PHONE);
  assert.equal(await page.$eval('.for-keys', (hint) => hint.offsetWidth), 0);
  await swipe(page, [180, 200], 90, 10);
  const { board, driver } = await until(page, ({ moves }) => moves === 1);
  assert.deepEqual([board[7], driver], [2, 'person']);
  await page.tap('tile-saver >>> [name=undo]');
  await until(page, ({ moves }) => moves === 0);
  await page.tap('tile-saver >>> [name=play]');
  await eventually(
    () => barOpacity(page),
    (opacity) => opacity === '0',
  );
  await page.tap('tile-saver >>> [name=exit]');
  await eventually(
    () => barOpacity(page),
    (opacity) => opacity === '1',
  );
  assert.equal(await isMenuOpen(page), false);
  await page.tap('tile-saver >>> [name=exit]');
  await eventually(() => isMenuOpen(page));
});

test('an element takes keys only with controls, and only while it has the focus', async () => {
  const page = await open(browser, `${site.url}/two.html`);
  const phases = () =>
    page.$$eval('tile-saver', (savers) => savers.map(({ state }) => state.phase === 'paused'));
  await page.type('input', ' ');
  assert.deepEqual(await phases(), [false, false]);
  await page.keyboard.press('Tab');
  await page.keyboard.press(' ');
  await page.click('tile-saver:last-of-type');
  await page.keyboard.press(' ');
  assert.deepEqual(await phases(), [true, false]);
});

test('the menu changes nothing before Start, and a second ESC goes back', async () => {
  const page = await openSaver('?seed=menu&speed=60');
  await until(page, ({ moves }) => moves > 5);
  await page.keyboard.press('Escape');
  const { board } = await stateOf(page);
  await page.select('[name=game]', 'threes');
  await page.select('[name=theme]', 'paper');
  assert.deepEqual(
    [(await stateOf(page)).board, await page.$$eval('nav a', (links) => links.length)],
    [board, 2],
  );
  await page.keyboard.press('Escape');
  const { settings } = await until(page, ({ phase }) => phase !== 'paused');
  assert.deepEqual(
    [settings.game, settings.theme, await page.evaluate(() => location.search)],
    ['2048', 'night', '?seed=menu&speed=60'],
  );
});

test('leaving the menu by ESC keeps a pause, and a person at the controls', async () => {
  const page = await openSaver('?paused=on&board=0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0');
  const afterMenu = async () => {
    for (const _ of [1, 2]) await page.keyboard.press('Escape');
    const { phase, driver } = await stateOf(page);
    return [phase, driver, await isMenuOpen(page)];
  };
  assert.deepEqual(await afterMenu(), ['paused', 'ai', false]);
  await page.keyboard.press('ArrowLeft');
  assert.deepEqual(await afterMenu(), ['thinking', 'person', false]);
});

test('a board that is typed or tapped into the menu opens paused', async () => {
  const page = await openSaver('');
  await page.keyboard.press('Escape');
  await page.click('#own-board summary');
  await page.click('.cells input');
  await page.keyboard.type(CLOSE_CALL.replace(/2$/, ' 3'));
  await page.keyboard.press('Enter');
  assert.match(await page.$eval('.problem', (problem) => problem.textContent), /3 is not a tile/);
  await page.click('.cells input:last-child');
  await page.click('.tile-choices button:nth-child(2)');
  await page.click('#ask');
  const { phase, caption, moves } = await stateOf(page);
  assert.deepEqual([phase, caption, moves], ['paused', cli('hint', CLOSE_CALL).reason, 0]);
});

test('editing a colour in the address takes effect', async () => {
  const page = await openSaver('?accent=#ff8800');
  await page.evaluate(() => Object.assign(location, { hash: '#00ff00' }).hash);
  await until(page, ({ settings }) => settings.accent === '#00ff00');
});

test('exit=input ignores the first second and a jiggle, and ends on anything else', async () => {
  const ownClock = () => {
    window.nowMs = 0;
    performance.now = () => window.nowMs;
    window.close = () => {};
  };
  for (const input of [
    (page) => page.keyboard.press('a'),
    (page) => page.mouse.click(103, 101),
    (page) => page.mouse.move(300, 200, { steps: 40 }),
  ]) {
    const page = await openSaver('?exit=input', { before: ownClock });
    await page.mouse.move(100, 100);
    await page.keyboard.press(' ');
    await page.evaluate(() => Object.assign(window, { nowMs: 2000 }).nowMs);
    await page.mouse.move(103, 101);
    assert.deepEqual(
      [await isMenuOpen(page), await page.$eval('#hint', ({ hidden }) => hidden)],
      [false, true],
    );
    assert.notEqual((await stateOf(page)).phase, 'paused');
    await input(page);
    await eventually(() => isMenuOpen(page));
  }
});

test('a large frame hears ESC every time it is shown, and a small one leaves the focus alone', async () => {
  const hide =
    "addEventListener('message', () => { saver.hidden = true; exits += 1; }); var exits = 0;";
  for (const origin of [site.url, otherSite.url]) {
    pages['/large.html'] =
      `<!doctype html><button onclick="saver.hidden = false">Show</button><iframe id="saver" hidden src="${origin}/index.html" style="${FULL}"></iframe><script>${hide}</script>`;
    const page = await open(browser, `${site.url}/large.html`, {
      ready: false,
      width: 1280,
      height: 720,
    });
    const frame = await eventually(() => page.frames()[1]);
    for (const exits of [1, 2, 3]) {
      await page.click('button');
      await until(frame, ({ phase }) => phase !== 'paused');
      await eventually(() => frame.evaluate(() => document.hasFocus()));
      await page.keyboard.press('Escape');
      await eventually(() => page.evaluate((count) => exits === count, exits));
    }
  }
  pages['/small.html'] =
    '<!doctype html><input autofocus><iframe src="/index.html" width="400" height="240"></iframe>';
  const page = await open(browser, `${site.url}/small.html`, { ready: false });
  await page.focus('input');
  await until(await eventually(() => page.frames()[1]), ({ moves }) => moves > 1);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), 'INPUT');
});
