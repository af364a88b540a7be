// dist/site, served from a folder that is not the root, as a visitor uses it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import {
  browserForTests,
  eventually,
  fileUrl,
  isFirefox,
  open,
  ROOT,
  serve,
  until,
} from './harness.js';

const browser = await browserForTests();
const frame = '<iframe src="/dist/site/index.html" width="900" height="500"></iframe>';
const server = await serve('.', { pages: { '/framed.html': frame } });
after(server.close);
const site = `${server.url}/dist/site/`;
const DOWNLOADS = path.join(ROOT, 'dist/site/downloads');
const PHONE = { width: 375, height: 667, touch: true };

const openFront = (query = '', options = {}) => open(browser, `${site}index.html${query}`, options);
const openDownloads = (options) =>
  open(browser, `${site}downloads.html`, { ready: false, ...options });
const arrivesAt = (page, name) => eventually(() => page.url() === site + name);
const outputLines = (program, ...args) =>
  execFileSync(program, args, { cwd: ROOT, encoding: 'utf8' }).trim().split('\n');

/** The words of the links that can be seen in a page or a frame. */
const linksShown = (page) =>
  page.$$eval('a', (links) =>
    links
      .filter((link) => link.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true }))
      .map((link) => link.textContent),
  );
const showsLinks = (page, count) =>
  eventually(
    () => linksShown(page),
    (links) => links.length === count,
  );

/** In the page: `passTime()` runs every timer that was set for 10 to 30 seconds. */
function holdLongTimers() {
  const [{ setTimeout, clearTimeout }, held] = [window, new Map()];
  window.setTimeout = (callback, ms) => {
    const id = setTimeout(callback, ms);
    if (ms >= 10_000 && ms <= 30_000) held.set(id, callback);
    return id;
  };
  window.clearTimeout = (id) => {
    held.delete(id);
    clearTimeout(id);
  };
  window.passTime = () => {
    for (const callback of held.values()) callback();
  };
}

test('the site plays under any path, and every link within it is there', async () => {
  const links = new Set();
  for (const name of ['index', 'check', 'downloads', 'gallery']) {
    const page = await open(browser, `${site}${name}.html`, { ready: name === 'index' });
    if (name === 'index') await until(page, ({ moves }) => moves > 0);
    const found = await page.$$eval('[href], [src]', (all) =>
      all.map((one) => one.href ?? one.src),
    );
    assert.equal(found.includes(`${site}downloads.html`), ['index', 'gallery'].includes(name));
    for (const link of found) links.add(link);
    assert.deepEqual(page.errors, []);
    await page.close();
  }
  const own = [...links].filter((link) => !/^data:|\/releases$|^https:\/\/rustup.rs\/$/.test(link));
  for (const link of own) {
    assert.ok(link.startsWith(site), link);
    const response = await fetch(link);
    const start = Buffer.from(await response.arrayBuffer()).subarray(0, 2);
    assert.ok(response.ok && link.endsWith('.zip') === (String(start) === 'PK'), link);
  }
});

test('the welcome says what this is, fades when left alone, and takes the keyboard', async () => {
  const page = await openFront('', { before: holdLongTimers });
  assert.match(await page.$eval('#welcome p', (line) => line.textContent), /screensaver.*2048/);
  assert.deepEqual(await linksShown(page), ['Gallery', 'Download']);
  // Neither the pointer nor the focus may keep it on a screen that has been left.
  await page.hover('#welcome a');
  await page.keyboard.press('Tab');
  await page.evaluate(() => passTime());
  await showsLinks(page, 0);
  await page.keyboard.press('Tab');
  await showsLinks(page, 2);
  await page.keyboard.press('Enter');
  await arrivesAt(page, 'downloads.html');
});

test('on a phone the welcome covers nothing, and a faded link takes a tap to come back', {
  skip: isFirefox && 'it cannot emulate a phone',
}, async () => {
  const page = await openFront('', { ...PHONE, before: holdLongTimers });
  const [line, link, show] = await page.$$eval('#welcome p, .download, tile-saver', (all) =>
    all.map((one) => one.getBoundingClientRect().toJSON()),
  );
  assert.ok(Math.max(line.bottom, link.bottom) <= show.top && show.bottom === PHONE.height);
  assert.ok(link.height >= 44 && link.right <= PHONE.width);
  await page.evaluate(() => passTime());
  await showsLinks(page, 0);
  await page.tap('.download');
  await showsLinks(page, 2);
  await page.tap('.download');
  await arrivesAt(page, 'downloads.html');
});

test('the welcome goes in fullscreen', {
  skip: isFirefox && 'headless Firefox has no fullscreen',
}, async () => {
  const page = await openFront();
  await page.keyboard.press('f');
  await showsLinks(page, 0);
  assert.equal(await page.$eval('tile-saver', (saver) => saver.offsetTop), 0);
});

test('frames, kiosks, savers and wallpapers get no links', async () => {
  const assertBare = async (page, name) => {
    const top = await page.$eval('tile-saver', (saver) => saver.offsetTop);
    assert.deepEqual([await linksShown(page), top], [[], 0], name);
  };
  const fillScreen = () =>
    Object.defineProperty(window, 'screen', { value: { width: 960, height: 540 } });
  for (const [url, before] of [
    [`${site}index.html?controls=off`],
    [`${site}index.html?background=transparent`],
    [`${site}index.html`, fillScreen],
    [fileUrl('dist/tilesaver.html')],
    [fileUrl('dist/plash/index.html')],
  ]) {
    const page = await open(browser, url, { before });
    await assertBare(page, url);
    await page.close();
  }
  const wallpaper = await openFront();
  await wallpaper.evaluate(() => livelyPropertyListener('speed', 3));
  await assertBare(wallpaper, 'a wallpaper');

  const owner = await open(browser, `${server.url}/framed.html`, { ready: false });
  for (const page of [owner.frames()[1], await openFront('?exit=input')]) {
    await assertBare(page, page.url());
    assert.equal(await page.$('#menu a'), null);
  }
});

test("the download page gives every file with its size, and the visitor's system first", async () => {
  const page = await openDownloads({ width: 320, height: 568 });
  const offered = await page.$$eval('a[download]', (links) =>
    links.map((link) => [link.pathname.split('/').pop(), link.textContent]),
  );
  assert.deepEqual(new Set(offered.map(([name]) => name)), new Set(readdirSync(DOWNLOADS)));
  for (const [name, words] of offered) {
    const [, number, unit] = words.match(/ ([\d.]+) ([KM])B/);
    const [bytes, rounding] = unit === 'K' ? [number * 1e3, 500] : [number * 1e6, 50_000];
    assert.ok(Math.abs(bytes - statSync(path.join(DOWNLOADS, name)).size) <= rounding, words);
  }
  const sections = await page.$$eval('section', (all) =>
    all.map((one) => [one.id, Boolean(one.querySelector('.files a') && one.querySelector('li'))]),
  );
  const systems = ['windows', 'macos', 'linux', 'phone', 'browser'];
  assert.deepEqual(new Map(sections), new Map(systems.map((id) => [id, true])));
  assert.match(await page.$eval('#macos', (card) => card.textContent), /Users\/Shared.*to -1/s);
  const [text, width, fonts] = await page.evaluate(async () => [
    document.body.textContent,
    document.documentElement.scrollWidth,
    [...(await document.fonts.ready)].map(({ status }) => status),
  ]);
  assert.ok(!/[{}]/.test(text) && width <= 320);
  assert.deepEqual(fonts, ['loaded']);

  for (const [system, touches, first] of [
    ['Windows NT 10.0; Win64; x64', 10, 'windows'],
    ['Macintosh; Intel Mac OS X 10_15_7', 0, 'macos'],
    ['Macintosh; Intel Mac OS X 10_15_7', 5, 'phone'],
    ['iPhone; CPU iPhone OS 18_0 like Mac OS X', 5, 'phone'],
    ['Linux; Android 10; K', 5, 'phone'],
    ['X11; Linux x86_64', 0, 'linux'],
    ['X11; CrOS x86_64 14541.0.0', 0, 'browser'],
  ]) {
    const pretend = (userAgent, maxTouchPoints) =>
      Object.defineProperty(window, 'navigator', { value: { userAgent, maxTouchPoints } });
    const { identifier } = await page.evaluateOnNewDocument(
      pretend,
      `Mozilla/5.0 (${system})`,
      touches,
    );
    await page.reload();
    assert.equal(await page.$eval('section', ({ id }) => id), first, system);
    await page.removeScriptToEvaluateOnNewDocument(identifier);
  }
});

test('the source archive has every file that git has', {
  skip: (isFirefox && 'it needs no browser') || (!existsSync(`${ROOT}.git`) && 'there is no git'),
}, () => {
  const packed = outputLines('tar', '-tf', path.join(DOWNLOADS, 'tilesaver-source.tar.gz'));
  const missing = outputLines('git', 'ls-files').filter(
    (file) => existsSync(ROOT + file) && !packed.includes(`tilesaver-source/${file}`),
  );
  assert.deepEqual(missing, [], 'add these to xtask/src/source.rs');
});

test('tilesaver-learned.html opens with the learned player, unless its URL says otherwise', {
  skip: isFirefox && 'it is slow, and learned.test.js opens this file in Firefox',
}, async () => {
  for (const [query, player] of [
    ['', 'learned'],
    ['?player=heuristic', 'heuristic'],
  ]) {
    const page = await open(browser, fileUrl('dist/site/downloads/tilesaver-learned.html', query));
    const state = await until(page, ({ moves }) => moves > 0);
    assert.deepEqual([state.player, state.warnings], [player, []]);
    await page.close();
  }
});
