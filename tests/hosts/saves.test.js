// The native program's saved games, through restarts and mishaps: `cargo xtask hosts`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { appearsAndMoves, Desktop, eventually } from './desktop.js';
import { addMonitor, install, openWindow, SIZE, saves, savesAgain } from './saver.js';

const asRoot = (...words) =>
  execFileSync('env', [...(process.getuid() === 0 ? [] : ['sudo', '-n']), ...words]);

/** Puts the saves on a small disk, and returns the means to fill that disk and to clear it. */
function smallDisk(desktop) {
  const folder = path.join(desktop.home, '.local/state/tilesaver/saves');
  desktop.run('mkdir', ['-p', folder]);
  asRoot('mount', '-t', 'tmpfs', '-o', 'size=256k', 'tmpfs', folder);
  desktop.beforeRemoval = () => asRoot('umount', '--lazy', folder);
  const filler = path.join(folder, 'filler');
  return {
    fill: () => assert.throws(() => fs.writeFileSync(filler, Buffer.alloc(1 << 20)), /ENOSPC/),
    clear: () => fs.rmSync(filler),
  };
}

/** Whether a process has a save slot's lock. */
const hasLock = ({ pid }) =>
  new RegExp(`FLOCK +\\w+ +WRITE +${pid} `).test(fs.readFileSync('/proc/locks', 'utf8'));

test("through 200 restarts, a preview and a full disk, each monitor's game only goes forward", async (context) => {
  const desktop = await Desktop.withX11(SIZE);
  const { program } = install(context, desktop);
  const disk = smallDisk(desktop);
  addMonitor(desktop, 'left', 0, 480);
  addMonitor(desktop, 'right', 480, 480);
  const windows = [0, 480].map((x) => openWindow(desktop, `at ${x}`, `480x540+${x}+0`));
  const preview = openWindow(desktop, 'preview', '160x90+0+0');
  desktop.start(program, ['--window-id', preview.id], { XSCREENSAVER_WINDOW: preview.id });
  await appearsAndMoves(() => desktop.pixels(), 0.002);
  assert.deepEqual(saves(desktop), []);

  // Depth 3 lasts for more moves than this test plays, so the count of moves never starts again.
  const start =
    (motion) =>
    ({ id }) =>
      desktop.start(
        program,
        ['--root', '--speed=40', '--depth=3', '--seed=a', `--motion=${motion}`],
        { XSCREENSAVER_WINDOW: id },
      );
  let savers = windows.map(start('full'));
  await eventually('both games are saved', () => saves(desktop).length === 2);
  const first = saves(desktop);
  let last = first;
  for (let restart = 1; restart <= 200; restart += 1) {
    if (restart === 80) disk.fill();
    if (restart === 120) disk.clear();
    for (const saver of savers) saver.kill();
    // The order changes, so that a slot cannot go to whichever process comes first.
    savers = windows.reverse().map(start(restart % 4 < 2 ? 'reduced' : 'full'));
    await eventually('both have their saves', () => savers.every(hasLock));
    const now = saves(desktop);
    assert.deepEqual(
      now.map((save) => save.seed),
      first.map((save) => save.seed),
    );
    assert.ok(
      now.every((save, index) => save.moves >= last[index].moves),
      `restart ${restart}`,
    );
    last = now;
  }
  assert.ok(last.every((save, index) => save.moves > first[index].moves));
  const files = fs.readdirSync(path.join(desktop.home, '.local/state/tilesaver/saves'));
  assert.equal(files.filter((name) => name.endsWith('.lock')).length, 2);
});

test('it saves again once a full disk has room, with one warning', async (context) => {
  const desktop = await Desktop.withX11(SIZE);
  const { program } = install(context, desktop);
  const disk = smallDisk(desktop);
  disk.fill();
  const saver = desktop.start('sh', ['-c', 'exec "$0" screen 2>&1', program], {}, 'pipe');
  let output = '';
  saver.stdout.on('data', (text) => {
    output += text;
  });
  await eventually('it warns', () => output.includes('No space left'));
  disk.clear();
  await savesAgain(desktop, 2);
  assert.match(output, /^warning: .*\n$/);
});

for (const flag of ['screen', '-root']) {
  test(`\`${flag}\` saves when the X server dies`, async (context) => {
    const desktop = await Desktop.withX11(SIZE);
    const { program } = install(context, desktop);
    const saver = desktop.start(program, [flag, '--speed=60']);
    await savesAgain(desktop);
    const [{ moves }] = saves(desktop);
    await appearsAndMoves(() => desktop.pixels());
    process.kill(desktop.serverPid, 'SIGKILL');
    assert.deepEqual(await saver.ended, [0, null]);
    assert.ok(saves(desktop)[0].moves > moves);
  });
}
