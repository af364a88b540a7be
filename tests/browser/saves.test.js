// resume=on: progress is never replaced by less progress, and a save that fails says so.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import {
  browserForTests,
  eventually,
  fileUrl,
  launch,
  manualFrames,
  open,
  ROOT,
  serve,
  stateOf,
  until,
} from './harness.js';

const VERSION_1 = readFileSync(path.join(ROOT, 'tests/data/save-v1.txt'), 'utf8').trim();
const SMALL = { width: 120, height: 120 };

const browser = await browserForTests();
const pages = { '/blank.html': '<!doctype html>' };
const site = await serve('www', { pages });
after(site.close);

/** A page of its own for each test, since saves go by the page's path. */
function newPage(body = '<tile-saver resume speed="60" depth="1"></tile-saver>') {
  const name = `/page-${Object.keys(pages).length}.html`;
  pages[name] = `<!doctype html><script src="/pkg/tilesaver.js"></script><body>${body}`;
  return { url: site.url + name, key: JSON.stringify([name, 0, '2048', null, null]), name };
}

/** In the page: storage that misbehaves as `window.name` says, which outlasts a reload. */
function faultyStorage() {
  const has = (fault) => window.name.includes(fault);
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...args) {
    const request = put.apply(this, args);
    if (has('full-database')) this.transaction.abort();
    return request;
  };
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (...args) {
    if (has('full-session')) throw new DOMException('full', 'QuotaExceededError');
    setItem.apply(this, args);
  };
  // A slow database opens only when the test says so.
  const opened = new Promise((resolve) => Object.assign(window, { letDatabaseOpen: resolve }));
  const { set } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, 'onsuccess');
  Object.defineProperty(IDBOpenDBRequest.prototype, 'onsuccess', {
    set(listener) {
      set.call(this, () => (has('slow') ? opened.then(listener) : listener()));
    },
  });
  if (has('no-locks')) delete Navigator.prototype.locks;
  // A killed page gets no last word.
  addEventListener('pagehide', (event) => has('killed') && event.stopImmediatePropagation());
}

const openWindow = (url, faults = '', options = {}) =>
  open(browser, url, {
    ...SMALL,
    before: [`window.name ||= ${JSON.stringify(faults || ' ')}`, manualFrames, faultyStorage],
    ...options,
  });
const setFaults = (page, faults) =>
  page.evaluate((name) => Object.assign(window, { name }).name, faults || ' ');
const play = (page, frames) => page.evaluate((count) => runFrames(count, 30), frames);
const blankPage = () => open(browser, `${site.url}/blank.html`, { ready: false });

/** Writes these entries, and returns all that the database holds. */
function database(page, entries = {}) {
  return page.evaluate(async (written) => {
    const answer = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const request = indexedDB.open('tilesaver', 1);
    request.onupgradeneeded = () => request.result.createObjectStore('saves');
    const connection = await answer(request);
    const store = connection.transaction('saves', 'readwrite').objectStore('saves');
    for (const [key, value] of Object.entries(written)) store.put(value, key);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(answer));
    connection.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  }, entries);
}

/** Games and then moves, as one number. A game that has just ended counts as the next one's start. */
const progress = ({ tally, moves, phase, directions }) =>
  1e6 * tally.games +
  (phase === 'gameover' ||
  Object.values(directions).some(({ risk, status }) => status === 'chosen' && risk > 0)
    ? 0
    : moves);
const holds = (saves, { score, moves }) =>
  Object.values(saves).some((save) => save.includes(` ${score} ${moves} `));
const untilSaved = async (inspector, page) => {
  // The state is read each time, since a save that is still being looked for may take over.
  const read = async () => [await database(inspector), await stateOf(page)];
  return (await eventually(read, ([saves, state]) => holds(saves, state)))[1];
};
const reloaded = (page) => page.reload().then(() => until(page, () => true));

test('a save of version 1 opens under its old key, from either store', async () => {
  const [stored, copied] = [newPage(), newPage()];
  await database(await blankPage(), { [stored.key]: VERSION_1 });
  const tab = await openWindow(`${site.url}/blank.html`, '', { ready: false });
  await tab.evaluate(
    (key, save) => sessionStorage.setItem(`tilesaver ${key}`, save),
    copied.key,
    VERSION_1,
  );
  await tab.goto(copied.url);
  for (const page of [tab, await openWindow(stored.url)]) {
    const { score, moves, tally, warnings } = await until(page, () => true);
    assert.deepEqual([score, moves, tally.games, warnings], [29120, 1402, 2, []]);
  }
});

test('a damaged or newer save is set aside, with a fresh game and a warning', async () => {
  const inspector = await blankPage();
  for (const [save, cause] of [
    ['tilesaver-save 1 2048 7', /damaged/],
    ['tilesaver-save 9 ...', /newer version/],
  ]) {
    const { url, key } = newPage();
    await database(inspector, { [key]: save });
    const { moves, warnings } = await stateOf(await openWindow(url));
    assert.deepEqual([moves, (await database(inspector))[`${key} set aside`]], [0, save]);
    assert.match(warnings.join(), cause);
  }
});

test('a stale copy loses to the stored game', async () => {
  const [inspector, page] = [await blankPage(), await openWindow(newPage().url)];
  await play(page, 10);
  await untilSaved(inspector, page);
  await setFaults(page, 'full-session');
  await play(page, 30);
  const { moves } = await untilSaved(inspector, page);
  assert.equal((await reloaded(page)).moves, moves);
});

test('a full database gives a warning, and saving goes on once there is room', async () => {
  const [inspector, page] = [await blankPage(), await openWindow(newPage().url, 'full-database')];
  await play(page, 10);
  await until(page, ({ warnings }) => /could not be saved/.test(warnings.join()));
  await setFaults(page, '');
  await play(page, 10);
  await untilSaved(inspector, page);
});

test('a save that is found late takes over, even if the settings changed meanwhile', async () => {
  const [inspector, { url, name }] = [await blankPage(), newPage()];
  await database(inspector, { [JSON.stringify([name, 0, '2048', 'later', null])]: VERSION_1 });
  const page = await openWindow(url, 'slow', { ready: false });
  await page.$eval('tile-saver', (saver) => saver.setAttribute('seed', 'later'));
  await until(page, ({ moves }) => moves === 0);
  await page.evaluate(() => letDatabaseOpen());
  await until(page, ({ moves }) => moves === 1402);
  await play(page, 3);
  await untilSaved(inspector, page);
});

for (const faults of ['', 'no-locks']) {
  test(`two windows play different games, and each reloads into its own ${faults}`, async () => {
    const [inspector, { url }] = [await blankPage(), newPage()];
    const first = await openWindow(url, faults);
    await play(first, 10);
    await untilSaved(inspector, first);
    const second = await openWindow(url, faults);
    const states = [];
    for (const [page, frames] of [
      [first, 4],
      [second, 2],
      [first, 10],
      [second, 12],
    ]) {
      await play(page, frames);
      states.push(await untilSaved(inspector, page));
    }
    assert.notDeepEqual(states[2].board, states[3].board);
    assert.deepEqual(
      [(await reloaded(second)).board, (await reloaded(first)).board],
      [states[3].board, states[2].board],
    );
  });
}

test('elements keep their own saves when one is put before another, or in a shadow root', async () => {
  const script = `for (const [speed, wrap] of [[60, false], [30, false], [20, true], [10, true]]) {
    const saver = Object.assign(document.createElement('tile-saver'), { speed, resume: 'on', pace: 'steady' });
    const box = document.createElement('div');
    document.body.prepend(box);
    (wrap ? box.attachShadow({ mode: 'open' }) : box).append(saver);
    Object.assign(saver.style, { position: 'fixed', inset: 0 });
    (window.savers ??= []).push(saver);
  }`;
  const page = await openWindow(newPage(`<script>${script}</script>`).url);
  const read = () =>
    eventually(
      () => page.evaluate(() => savers.map(({ state }) => state?.moves)),
      (all) => all.every(Number.isInteger),
    );
  await read();
  await play(page, 20);
  const before = await read();
  await page.reload();
  assert.deepEqual([await read(), new Set(before).size], [before, 4]);
});

test('no sequence of opens, reloads, kills, changes and faults replaces progress by less', async () => {
  let seed = 2048;
  const pick = (options) => {
    seed = (seed * 48271) % 2147483647;
    return options[seed % options.length];
  };
  const [inspector, { url, name }] = [await blankPage(), newPage()];
  const [windows, stored, done] = [[], new Map(), new Set()];
  const start = async (page) => {
    await page.evaluate(() => letDatabaseOpen());
    return until(page, () => true);
  };
  for (let turn = 0; turn < 60; turn += 1) {
    const page = windows.length > 0 && pick(windows);
    const action = page
      ? pick(['open', 'play', 'play', 'play', 'reload', 'kill', 'change', 'fault'])
      : 'open';
    done.add(action);
    if (action === 'open' && windows.length < 3) {
      windows.push(await openWindow(url, pick(['', 'slow']), { ready: false }));
      await start(windows.at(-1));
    } else if (action === 'play') {
      await play(page, pick([5, 40, 200]));
      const isFull = await page.evaluate(() => window.name.includes('full-database'));
      if (isFull) await until(page, ({ warnings }) => warnings.length > 0);
      else if (pick([true, false])) await untilSaved(inspector, page);
    } else if (action === 'reload') {
      await setFaults(page, '');
      await play(page, 2);
      const before = await stateOf(page);
      await page.reload();
      await start(page);
      await page.$eval(
        'tile-saver',
        (saver, game) => Object.assign(saver, { game }).id,
        before.settings.game,
      );
      await until(page, (state) => progress(state) >= progress(before));
    } else if (action === 'kill') {
      await setFaults(page, 'killed');
      await windows.splice(windows.indexOf(page), 1)[0].close();
    } else if (action === 'change') {
      await page.$eval(
        'tile-saver',
        (saver, game) => Object.assign(saver, { game }).id,
        pick(['2048', 'threes']),
      );
    } else if (action === 'fault') {
      await setFaults(page, pick(['full-database', 'full-session', '']));
    }
    for (const [key, save] of Object.entries(await database(inspector)).filter(([key]) =>
      key.includes(name),
    )) {
      const fields = save.split(' ');
      const [now, before] = [
        { moves: Number(fields[6]), games: Number(fields[9]) },
        stored.get(key),
      ];
      // Only the save of a game's end counts that game while it still has its moves.
      const wasOver = before?.save
        .split(' ')
        .at(-2)
        .startsWith(`${before.save.split(' ')[5]}:`);
      assert.ok(
        !before ||
          now.games > before.games ||
          (now.games === before.games && (now.moves >= before.moves || wasOver)),
        `${action} at ${turn}`,
      );
      stored.set(key, { ...now, save });
    }
  }
  assert.equal(done.size, 6);
  assert.ok(stored.size >= 3);
});

test('a killed browser goes on from where it was', async () => {
  const userDataDir = mkdtempSync(path.join(tmpdir(), 'tilesaver-'));
  after(() => rmSync(userDataDir, { recursive: true, force: true, maxRetries: 5 }));
  const url = fileUrl('www/index.html', '?resume=on&speed=10&seed=kill');
  const doomed = await launch({ userDataDir });
  const page = await open(doomed, url, { ...SMALL, before: manualFrames });
  await play(page, 75);
  const { moves } = await untilSaved(page, page);
  const exit = once(doomed.process(), 'exit');
  process.kill(-doomed.process().pid, 'SIGKILL');
  await exit;
  const revived = await launch({ userDataDir });
  try {
    await until(
      await open(revived, url, { before: manualFrames }),
      (state) => state.moves === moves,
    );
  } finally {
    await revived.close();
  }
});
