// The packaged pages under imitated hosts, and resuming.
import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import {
  closePages,
  eventually,
  fileUrl,
  launch,
  manualFrames,
  open,
  ROOT,
  serve,
  sleep,
  stateOf,
  until,
} from './harness.js';

let browser;
let site;
const scratch = mkdtempSync(path.join(tmpdir(), 'tilesaver-'));
before(async () => {
  browser = await launch();
  site = await serve('www');
});
afterEach(closePages);
after(async () => {
  await Promise.all([browser.close(), site.close()]);
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

const readJson = (file) => JSON.parse(readFileSync(path.join(ROOT, file), 'utf8'));
const pauseAndRead = (page) => page.$eval('tile-saver', (saver) => saver.pause() ?? saver.state);

test('the single file plays on its own', async () => {
  const alone = path.join(scratch, 'alone.html');
  copyFileSync(path.join(ROOT, 'dist/tilesaver.html'), alone);
  const page = await open(browser, fileUrl(alone, '?speed=20'));
  const { warnings } = await until(page, ({ moves }) => moves > 5);
  assert.deepEqual([warnings, page.errors], [[], []]);
});

test('Lively: its defaults are ours, a dropdown sends an index, and it pauses', async () => {
  const info = readJson('dist/lively/LivelyInfo.json');
  const properties = readJson('dist/lively/LivelyProperties.json');
  assert.deepEqual(
    [info.Type, info.IsAbsolutePath, info.Arguments],
    [1, false, '--pause-event true'],
  );
  const url = fileUrl(`dist/lively/${info.FileName}`);
  const page = await open(browser, url);
  const { settings } = await stateOf(page);
  await page.evaluate(
    (all) => Object.entries(all).map(([name, { value }]) => livelyPropertyListener(name, value)),
    properties,
  );
  assert.deepEqual((await stateOf(page)).settings, settings);

  const early = () =>
    document.addEventListener('DOMContentLoaded', () => {
      livelyPropertyListener('depth', 2);
      livelyPropertyListener('panel', false);
      livelyWallpaperPlaybackChanged('{"IsPaused":true}');
    });
  const second = await open(browser, url, { before: early });
  const state = await stateOf(second);
  assert.deepEqual(
    [state.settings.depth, state.settings.panel, state.phase, state.warnings],
    [3, 'off', 'paused', []],
  );
  await second.evaluate(() => livelyWallpaperPlaybackChanged('{"IsPaused":false}'));
  await until(second, ({ moves }) => moves > 0);
});

test('Wallpaper Engine: its defaults are ours, and colours, fps and pauses arrive', async () => {
  const project = readJson('dist/wallpaper-engine/project.json');
  const page = await open(browser, fileUrl(`dist/wallpaper-engine/${project.file}`));
  const { settings } = await stateOf(page);
  await page.evaluate(
    (all) => wallpaperPropertyListener.applyUserProperties(all),
    project.general.properties,
  );
  assert.deepEqual((await stateOf(page)).settings, settings);
  await page.evaluate(() => {
    wallpaperPropertyListener.applyUserProperties({
      accent: { value: '1.0 0.1 0.25' },
      schemecolor: { value: '0 0 0' },
    });
    wallpaperPropertyListener.applyGeneralProperties({ fps: 15 });
    wallpaperPropertyListener.setPaused(true);
  });
  const state = await until(page, ({ phase }) => phase === 'paused');
  assert.deepEqual(
    [state.settings.accent, state.settings.fps, state.warnings],
    ['#ff1a40', 15, []],
  );
});

test('a host that claims to be hidden gets a show, even with no frames', async () => {
  const claimHidden = () =>
    Object.defineProperties(document, {
      hidden: { value: true },
      visibilityState: { value: 'hidden' },
    });
  const page = await open(browser, fileUrl('www/index.html'), { before: claimHidden });
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await until(page, ({ moves }) => moves > 2);

  const withoutFrames = () => {
    window.requestAnimationFrame = () => 1;
    Object.defineProperties(screen, { width: { value: 960 }, height: { value: 540 } });
  };
  const smallTab = await open(browser, fileUrl('www/index.html'), {
    before: [claimHidden, withoutFrames],
    width: 600,
  });
  const screensaver = await open(browser, fileUrl('www/index.html'), {
    before: [claimHidden, withoutFrames],
  });
  await until(screensaver, ({ moves }) => moves > 1);
  assert.equal((await stateOf(smallTab)).moves, 0);
});

test('wake=on holds a lock only while playing, and exit=close closes', async () => {
  const imitate = () => {
    window.locks = 0;
    const request = async () => {
      window.locks += 1;
      return { release: () => window.locks-- };
    };
    Object.defineProperty(navigator, 'wakeLock', { value: { request } });
    window.close = () => Object.assign(window, { isClosed: true });
  };
  const page = await open(browser, fileUrl('www/index.html', '?wake=on&exit=close'), {
    before: imitate,
  });
  await eventually(() => page.evaluate(() => window.locks === 1));
  await page.keyboard.press('Escape');
  assert.deepEqual(await page.evaluate(() => [window.locks, window.isClosed]), [0, true]);
});

test('two windows each reload into their own game', async () => {
  const url = `${site.url}/index.html?resume=on&speed=60&depth=1&seed=two`;
  const windows = [];
  for (const frames of [400, 60]) {
    const page = await open(browser, url, { before: manualFrames, width: 200, height: 200 });
    await page.evaluate((count) => runFrames(count, 30), frames);
    windows.push([page, await pauseAndRead(page)]);
  }
  for (const [page, earlier] of windows) {
    await page.reload();
    const { board, tally, warnings } = await until(page, () => true);
    assert.deepEqual([board, tally, warnings], [earlier.board, earlier.tally, []]);
  }
});

test('a damaged or newer save gives a fresh game and a warning', async () => {
  for (const [seed, save, cause] of [
    ['a', 'tilesaver-save 1 2048 7', /damaged/],
    ['b', 'tilesaver-save 9 ...', /newer version/],
  ]) {
    const page = await open(browser, `${site.url}/index.html?resume=on&seed=${seed}`, {
      before: manualFrames,
    });
    await page.evaluate(() => runFrames(100));
    await sleep(600);
    await page.evaluate((text) => sessionStorage.setItem(sessionStorage.key(0), text), save);
    await page.reload();
    const { moves, warnings } = await until(page, () => true);
    assert.equal(moves, 0);
    assert.match(warnings.join(), cause);
  }
});

test('a killed browser goes on from where it was', async () => {
  const userDataDir = path.join(scratch, 'profile');
  const url = fileUrl('www/index.html', '?resume=on&speed=10&seed=kill');
  const doomed = await launch({ userDataDir });
  const page = await open(doomed, url, { width: 200, height: 200 });
  await until(page, ({ moves }) => moves >= 25);
  const { moves } = await pauseAndRead(page);
  await sleep(1000);
  process.kill(-doomed.process().pid, 'SIGKILL');
  await sleep(500);
  const revived = await launch({ userDataDir });
  try {
    assert.equal((await stateOf(await open(revived, url, { before: manualFrames }))).moves, moves);
  } finally {
    await revived.close();
  }
});
