// The native painter beside the page's.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { browserForTests, eventually, fileUrl, open, PROGRAM } from './harness.js';

const browser = await browserForTests();
const home = mkdtempSync(path.join(tmpdir(), 'tilesaver-'));
after(() => rmSync(home, { recursive: true }));

/** The share of pixels that differ plainly. Text is smoothed in other ways, so some always do. */
function unlike(one, other) {
  let count = 0;
  for (let at = 0; at < one.length; at += 4) {
    count += [0, 1, 2].some((channel) => Math.abs(one[at + channel] - other[at + channel]) > 48);
  }
  return (4 * count) / one.length;
}

for (const [settings, width, height] of [
  [{ board: 'ba98567431230131' }, 1280, 720],
  [{ board: 'da98567431230131', game: 'threes', theme: 'paper', accent: 'purple' }, 480, 800],
]) {
  test(`a snapshot is the page's picture at ${width}x${height}`, async () => {
    const query = new URLSearchParams({ ...settings, seed: 'alike', paused: 'on' });
    const file = path.join(home, 'a.png');
    const flags = [...query].map(([name, value]) => `--${name}=${value}`);
    const shot = ['screen', '--snapshot', file, '--size', `${width}x${height}`, '--at', '2'];
    execFileSync(PROGRAM, [...shot, ...flags], { env: { HOME: home } });
    const native = PNG.sync.read(readFileSync(file)).data;

    const page = await open(browser, fileUrl('www/index.html', `?${query}&controls=off`), {
      width,
      height,
    });
    await page.addStyleTag({ content: '#hint { display: none }' });
    await eventually(
      async () => unlike(native, PNG.sync.read(Buffer.from(await page.screenshot())).data),
      (share) => share < 0.005,
    );
    assert.deepEqual(page.errors, []);
  });
}
