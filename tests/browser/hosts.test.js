// The packaged pages under imitated hosts.
import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { closePages, eventually, fileUrl, launch, open, ROOT, stateOf, until } from './harness.js';

let browser;
const scratch = mkdtempSync(path.join(tmpdir(), 'tilesaver-'));
before(async () => {
  browser = await launch();
});
afterEach(closePages);
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

const readJson = (file) => JSON.parse(readFileSync(path.join(ROOT, file), 'utf8'));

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

test('typing a board into a host gives no warnings, and its ESC opens no menu', async () => {
  const page = await open(browser, fileUrl('dist/lively/index.html'));
  await page.evaluate((board) => {
    for (let length = 1; length <= 16; length += 1)
      livelyPropertyListener('board', board.slice(0, length));
  }, 'b000000000000001');
  await page.keyboard.press('Escape');
  const { warnings, phase } = await until(page, ({ board }) => board.includes(2048));
  assert.deepEqual([warnings, phase === 'paused'], [[], false]);
});

test('the small single file does not offer a player that it lacks', async () => {
  const page = await open(browser, fileUrl('dist/tilesaver.html'));
  await page.keyboard.press('Escape');
  assert.deepEqual(
    await page.$$eval('[name=player] option', (all) => all.map(({ value }) => value)),
    ['heuristic'],
  );
});
