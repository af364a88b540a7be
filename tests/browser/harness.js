// Opens the built pages in a real browser. TEST_BROWSER picks chromium (the default) or firefox.
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { after, afterEach } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const isFirefox = process.env.TEST_BROWSER === 'firefox';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const fileUrl = (file, query = '') => pathToFileURL(path.resolve(ROOT, file)).href + query;

function onPath(name) {
  return execFileSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).trim();
}

export function launch({ args = [], ...options } = {}) {
  if (isFirefox) {
    const executablePath = process.env.FIREFOX ?? onPath('firefox-esr');
    return puppeteer.launch({ browser: 'firefox', executablePath, ...options });
  }
  const quiet = ['--disable-gpu', '--disable-quic', '--disable-component-update'];
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const executablePath = process.env.CHROMIUM ?? onPath('chromium');
  return puppeteer.launch({ executablePath, args: [...quiet, ...asRoot, ...args], ...options });
}

const openPages = [];

/** Pages left playing would slow the next test down. */
export async function closePages() {
  for (const page of openPages.splice(0)) await page.close().catch(() => {});
}

/** One browser for all the tests of a file. */
export async function browserForTests() {
  const browser = await launch();
  afterEach(closePages);
  after(() => browser.close());
  return browser;
}

/** Opens a page, collecting its uncaught errors in `page.errors`. `before` runs ahead of its scripts. */
export async function open(
  browser,
  url,
  { width = 960, height = 540, ratio = 1, touch = false, before, ready = true } = {},
) {
  const page = await browser.newPage();
  openPages.push(page);
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  await page.setViewport({
    width,
    height,
    deviceScaleFactor: ratio,
    ...(touch && { hasTouch: true, isMobile: true }),
  });
  for (const script of [before ?? []].flat()) await page.evaluateOnNewDocument(script);
  await page.goto(url);
  if (ready) await until(page, () => true);
  return page;
}

export const stateOf = (page) => page.evaluate(() => document.querySelector('tile-saver').state);

/** Waits for the first saver's state to pass `test`, which runs here and not in the page. */
export function until(page, test, patienceMs = 30_000) {
  const read = () => page.evaluate(() => document.querySelector('tile-saver')?.state);
  return eventually(read, (state) => state && test(state), patienceMs);
}

export async function eventually(read, test = Boolean, patienceMs = 30_000) {
  for (const deadline = Date.now() + patienceMs; ; await sleep(20)) {
    const value = await read();
    if (test(value)) return value;
    if (Date.now() > deadline) throw new Error(`gave up on ${test} at ${JSON.stringify(value)}`);
  }
}

/** Serves a folder on loopback. `pages` maps extra paths to their text. */
export async function serve(folder, { pages = {}, headers = {} } = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const body =
      (await pages[pathname]) ??
      (await readFile(path.join(path.resolve(ROOT, folder), pathname)).catch(() => null));
    const type = TYPES[path.extname(pathname)] ?? 'application/octet-stream';
    response.writeHead(body === null ? 404 : 200, { 'content-type': type, ...headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export const PROGRAM = path.resolve(
  ROOT,
  process.env.CARGO_TARGET_DIR ?? 'target',
  process.env.CLI_PROFILE ?? 'debug',
  'tilesaver',
);

export const cli = (...args) =>
  JSON.parse(execFileSync(PROGRAM, [...args, '--json'], { encoding: 'utf8' }));

/** In the page: replaces the display, so that `runFrames(count, hertz)` plays time as fast as it can. */
export function manualFrames() {
  const waiting = new Map();
  let lastId = 0;
  let now = 0;
  window.requestAnimationFrame = (callback) => {
    lastId += 1;
    waiting.set(lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.setInterval = () => 0;
  // The engine's own timers, with which it sleeps through a rest, run on the same made-up time.
  const timers = new Map();
  const { setTimeout, clearTimeout } = window;
  window.setTimeout = (callback, ms) => {
    if (!new Error().stack.includes('__wbg_setTimeout')) return setTimeout(callback, ms);
    lastId += 1;
    timers.set(-lastId, [now + ms, callback]);
    return -lastId;
  };
  window.clearTimeout = (id) => timers.delete(id) || clearTimeout(id);
  window.pendingFrames = () => waiting.size;
  window.pendingTimers = () => timers.size;
  window.runFrames = (count, hertz = 60) => {
    for (let frame = 0; frame < count; frame += 1) {
      now += 1000 / hertz;
      for (const [id, [dueMs, callback]] of [...timers]) {
        if (dueMs <= now && timers.delete(id)) callback();
      }
      const due = [...waiting.values()];
      waiting.clear();
      for (const callback of due) callback(now);
    }
  };
}

/** In the page: keeps the time that each frame callback took in `frameTimes`. */
export function timeFrames() {
  const request = window.requestAnimationFrame.bind(window);
  window.frameTimes = [];
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const started = performance.now();
      callback(now);
      window.frameTimes.push(performance.now() - started);
    });
}

/** In the page: `wasmBytes()` gives the size of the engine's memory. */
export function watchMemory() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    window.wasmBytes = () => (result.instance ?? result).exports.memory.buffer.byteLength;
    return result;
  };
}
