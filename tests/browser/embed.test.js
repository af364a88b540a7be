// <tile-saver> on other people's pages.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, afterEach, before, test } from 'node:test';
import {
  closePages,
  eventually,
  launch,
  manualFrames,
  open,
  ROOT,
  serve,
  stateOf,
  until,
  watchMemory,
} from './harness.js';

const host = (body) => `<!doctype html><script src="/pkg/tilesaver.js"></script><body>${body}`;
const pages = {
  '/one.html': host('<tile-saver style="width: 300px"></tile-saver><p style="height: 4000px">Text'),
  '/two.html': host(
    '<tile-saver seed="a" speed="30" style="width: 300px"></tile-saver><tile-saver seed="b" depth="3" class="x" data-y style="width: 200px"></tile-saver>',
  ),
  '/sized.html': host(
    '<tile-saver width="640" name="a" speed="600"></tile-saver><iframe></iframe>',
  ),
  '/frame.html':
    '<!doctype html><iframe sandbox="allow-scripts" src="/index.html?resume=on" width="1260" height="700"></iframe>',
};

let browser;
let site;
before(async () => {
  browser = await launch();
  site = await serve('www', { pages });
});
afterEach(closePages);
after(() => Promise.all([browser.close(), site.close()]));

test('several savers play their own games, and attributes apply live', async () => {
  const page = await open(browser, `${site.url}/two.html`, { before: manualFrames });
  const seen = await page.$$eval('tile-saver', ([first, second]) => {
    runFrames(121);
    const moves = [first.state.moves, second.state.moves];
    second.setAttribute('speed', '30');
    first.removeAttribute('speed');
    first.setAttribute('board', 'b000 0000 0000 0000');
    first.setAttribute('dept', '3');
    return { moves, first: first.state, second: second.state };
  });
  assert.deepEqual(seen.moves, [60, 8]);
  assert.deepEqual(
    [seen.first.settings.speed, seen.first.board[0], seen.first.moves],
    [4, 2048, 0],
  );
  assert.deepEqual(seen.first.warnings, ['dept: there is no such setting; ignoring it']);
  assert.deepEqual(
    [seen.second.settings.speed, seen.second.moves, seen.second.warnings],
    [30, 8, []],
  );
});

test('it has a name, takes no keys and adds no styles', async () => {
  const page = await open(browser, `${site.url}/one.html`);
  await page.keyboard.press('Escape');
  await page.keyboard.press('f');
  const seen = await page.$eval('tile-saver', (saver) => ({
    isNamed: saver.getAttribute('aria-label').length > 10,
    isPaused: saver.state.phase === 'paused',
    isFullscreen: document.fullscreenElement !== null,
    sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
    size: [saver.clientWidth, saver.clientHeight],
  }));
  assert.deepEqual(seen, {
    isNamed: true,
    isPaused: false,
    isFullscreen: false,
    sheets: 0,
    size: [300, 169],
  });
});

test('paused or out of view, it asks for no frames', async () => {
  const page = await open(browser, `${site.url}/one.html`, { before: manualFrames });
  const pending = () => page.evaluate(() => pendingFrames());
  for (const [action, expected] of [
    [(saver) => saver.pause(), 0],
    [(saver) => [saver.play(), saver.play()], 1],
    [() => scrollTo(0, 3000), 0],
    [() => scrollTo(0, 0), 1],
    [(saver) => Object.assign(saver, { hidden: true }).id, 0],
  ]) {
    await page.$eval('tile-saver', action);
    assert.equal(await eventually(pending, (count) => count === expected), expected);
  }
});

function countListeners() {
  window.alive = new Set();
  const track = (owner, start, end) => {
    const [starts, ends] = [owner[start], owner[end]];
    const keyOf = (self, args) => (start === 'observe' ? self : args[1]);
    owner[start] = function (...args) {
      alive.add(keyOf(this, args));
      return starts.apply(this, args);
    };
    owner[end] = function (...args) {
      alive.delete(keyOf(this, args));
      return ends.apply(this, args);
    };
  };
  track(EventTarget.prototype, 'addEventListener', 'removeEventListener');
  for (const observer of [ResizeObserver, IntersectionObserver, MutationObserver])
    track(observer.prototype, 'observe', 'disconnect');
}

test('adding and removing it 200 times leaves nothing behind', async () => {
  const page = await open(browser, `${site.url}/one.html`, {
    before: [manualFrames, watchMemory, countListeners],
  });
  const [early, late] = await page.evaluate(async () => {
    const untilReady = async (saver) => {
      while (!saver.state) await new Promise((resolve) => setTimeout(resolve));
    };
    const cycle = async (round) => {
      const saver = document.createElement('tile-saver');
      saver.style.width = '100px';
      for (const pair of ['depth=3', 'speed=60', `resume=${round % 8 === 0}`, 'wake=on'])
        saver.setAttribute(...pair.split('='));
      document.body.prepend(saver);
      // Some go before they are ready, and some from inside their own event.
      if (round % 3 > 0) await untilReady(saver);
      const leave = () => saver.remove();
      if (round % 3 === 1) saver.addEventListener('move', leave);
      runFrames(3);
      saver.removeEventListener('move', leave);
      saver.remove();
    };
    const counts = [];
    for (const rounds of [10, 200]) {
      for (let round = 0; round < rounds; round += 1) await cycle(round);
      counts.push({ listeners: alive.size, frames: pendingFrames(), bytes: wasmBytes() });
    }
    return counts;
  });
  assert.deepEqual([{ ...late, bytes: 0 }, page.errors], [{ ...early, bytes: 0 }, []]);
  // Small blocks can split the free memory, so that one search cache of 1 MB no longer fits in it.
  assert.ok(late.bytes - early.bytes < 1.5e6);
});

test("an element's warnings are for its page's author, and only for what is meant as a setting", async () => {
  const page = await open(browser, `${site.url}/sized.html`);
  assert.deepEqual(
    (await stateOf(page)).warnings.map((warning) => warning.split(':')[0]),
    ['speed'],
  );
  assert.equal(await page.$eval('tile-saver', (saver) => saver.shadowRoot.textContent), '');
});

test('moved into another window, it keeps its styles, its font and its frames', async () => {
  const page = await open(browser, `${site.url}/sized.html`);
  await page.$eval('iframe', (frame) => {
    Object.assign(frame, { width: 500, height: 400 });
    frame.contentDocument.body.append(document.querySelector('tile-saver'));
    // The first window's frames stop when it is hidden behind a popup.
    window.requestAnimationFrame = () => 0;
  });
  const frame = await eventually(() => page.frames()[1]);
  await until(frame, ({ moves }) => moves > 5);
  const seen = await frame.$eval('tile-saver', (saver) => [
    saver.clientWidth,
    getComputedStyle(saver).position,
    document.fonts.size,
  ]);
  assert.deepEqual(seen, [640, 'relative', 2]);
});

test('it plays under a strict CSP', async () => {
  const policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src data:";
  const strict = await serve('www', { headers: { 'content-security-policy': policy } });
  try {
    const record = () =>
      document.addEventListener('securitypolicyviolation', (event) =>
        Object.assign(window, { violation: event.violatedDirective }),
      );
    const page = await open(browser, `${strict.url}/index.html`, { before: record });
    await until(page, ({ moves }) => moves > 1);
    assert.deepEqual(
      [await page.evaluate(() => window.violation ?? null), page.errors],
      [null, []],
    );
  } finally {
    strict.close();
  }
});

test('in a sandboxed frame it plays, warns that it cannot save, and posts ESC', async () => {
  const page = await open(browser, `${site.url}/frame.html`, {
    ready: false,
    width: 1280,
    height: 720,
  });
  await page.evaluate(() =>
    window.addEventListener('message', ({ data }) => Object.assign(window, { posted: data })),
  );
  const frame = await eventually(() => page.frames()[1]);
  const { warnings } = await until(frame, ({ moves }) => moves > 1);
  assert.match(warnings.join(), /^resume: storage is unavailable/);
  await eventually(() => frame.evaluate(() => document.hasFocus()));
  await page.keyboard.press('Escape');
  assert.deepEqual(await eventually(() => page.evaluate(() => window.posted)), {
    type: 'tilesaver:exit',
  });
});

test('the script is ASCII, so it means the same in a page of any encoding', () => {
  assert.deepEqual(readFileSync(`${ROOT}www/pkg/tilesaver.js`, 'utf8').match(/[^\n -~]/g), null);
});

test('roles and labels are set as attributes, since their properties need Firefox 119', () => {
  const files = readdirSync(`${ROOT}www/src`, { recursive: true });
  const offenders = files
    .filter((file) => file.endsWith('.js'))
    .filter((file) =>
      /\baria[A-Z]|\brole: |\.(role|inert)\b/.test(readFileSync(`${ROOT}www/src/${file}`, 'utf8')),
    );
  assert.deepEqual(offenders, []);
});
