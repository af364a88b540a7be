// The Windows program under Wine: `cargo xtask hosts wine`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { appearsAndMoves, Desktop, eventually, shareOfSaver } from './desktop.js';

const desktop = await Desktop.withX11({ width: 960, height: 540 });
// Wine names the profile after the user, so its path has a space in it.
Object.assign(desktop.env, {
  USER: 'first last',
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
});
after(async () => {
  await desktop.start('wineserver', ['--kill']).ended;
  await desktop.close();
});
// All tests share one Wine server, so that no test waits for Wine's background processes to end.
desktop.run('mkdir', ['.wine']);
await desktop.start('wineserver', ['--persistent']).ended;
await desktop.start('wine', ['wineboot', '--init']).ended;

const users = '.wine/drive_c/users';
const user = readdirSync(path.join(desktop.home, users)).find((name) => name !== 'Public');
const inProfile = (file) => path.join(users, user, 'AppData', file);
desktop.write(
  inProfile('Roaming/tilesaver/settings.txt'),
  'background = #123456\r\nspeed = 10\r\n',
);
const [program, saver] = ['exe', 'scr'].map((ending) =>
  desktop.copy(`dist/programs/tilesaver.${ending}`),
);

/** Compiles one of this folder's Rust files for Windows, into the home folder. */
function compile(name, flags) {
  const usual = '--edition 2024 -O --target x86_64-pc-windows-gnu --out-dir'.split(' ');
  execFileSync('rustc', [...usual, desktop.home, ...flags, `tests/hosts/${name}.rs`]);
}
compile('bcryptprimitives', ['--crate-type=cdylib', '-Cpanic=abort', '-Clto']);

const isGone = () => eventually('the saver has gone', () => shareOfSaver(desktop.pixels()) === 0);

test('the .scr has a name, and asks for no console', () => {
  const dump = (flags) =>
    execFileSync('x86_64-w64-mingw32-objdump', [...flags, saver], { maxBuffer: 1e9 }).toString();
  assert.match(dump(['--private-headers']), /Subsystem\s+\d+\s+\(Windows GUI\)/);
  const resources = execFileSync('x86_64-w64-mingw32-windres', ['-J', 'coff', saver]).toString();
  assert.match(resources, /STRINGTABLE.*\b1, "tilesaver"/s);
});

test('/s covers the screen until the mouse moves or a key comes', async () => {
  let step = 0;
  for (const [flag, input] of [
    ['/s', () => ['mousemove', String(100 + 50 * (step++ % 2)), '100']],
    ['-S', () => ['key', 'a']],
  ]) {
    const run = desktop.start('wine', [saver, flag]);
    await appearsAndMoves(() => desktop.pixels());
    await eventually('input ends it', () => desktop.run('xdotool', input()) || run.exitCode === 0);
    await isGone();
  }
});

test('/s is found after an unquoted path with a space in it', async () => {
  desktop.run('mkdir', ['.wine/drive_c/my savers']);
  desktop.run('cp', [saver, 'bcryptprimitives.dll', '.wine/drive_c/my savers']);
  compile('unquoted', []);
  const run = desktop.start('wine', ['unquoted.exe', 'C:\\my savers\\tilesaver.scr', '/s']);
  await appearsAndMoves(() => desktop.pixels());
  await eventually(
    'a key ends it',
    () => desktop.run('xdotool', ['key', 'a']) || run.exitCode === 0,
  );
  await isGone();
});

// Wine 8.0 shows nothing that one program draws inside another's window, so this test watches the
// preview's processor time to see that it plays.
test('/p fills a window, ignores input, leaves the save alone, and ends with that window', async () => {
  compile('settings_dialog', []);
  const save = () =>
    readFileSync(path.join(desktop.home, inProfile('Local/tilesaver/saves/2048-0.txt')), 'utf8');
  const before = save();
  const run = desktop.start('wine', ['settings_dialog.exe', 'tilesaver.scr'], {}, 'pipe');
  const previews = () => desktop.running('tilesaver.scr');
  await eventually('the preview starts', () => previews().length === 1);
  const busyMs = () =>
    Number.parseInt(readFileSync(`/proc/${previews()[0]}/schedstat`, 'utf8'), 10) / 1e6;
  for (let round = 0; round < 3; round += 1) {
    const goal = busyMs() + 100;
    await eventually('it plays', () => busyMs() > goal);
    desktop.run('xdotool', 'mousemove 50 50 mousemove 200 200 click 1 key a'.split(' '));
  }
  run.stdin.end();
  assert.match(String(await once(run.stdout, 'data')), /\[0, 0, 480, 270\]/);
  assert.deepEqual(await run.ended, [0, null]);
  assert.equal(save(), before);
});

test('/c, or no switch, opens the settings', async () => {
  for (const flags of [['/c:1234'], []]) {
    const run = desktop.start('wine', [saver, ...flags]);
    desktop.run('xdotool', ['search', '--sync', '--onlyvisible', '--name', 'settings.txt']);
    desktop.run('wine', ['taskkill', '/im', 'notepad.exe']);
    assert.deepEqual(await run.ended, [0, null]);
  }
});

test('install chooses it, and uninstall puts back what was there', () => {
  const key = 'HKCU\\Control Panel\\Desktop';
  const values = () => desktop.run('wine', ['reg', 'query', key]);
  desktop.run('wine', ['reg', 'add', key, '/v', 'SCRNSAVE.EXE', '/d', 'C:\\other.scr', '/f']);
  const [before, copy] = [
    values(),
    path.join(desktop.home, inProfile('Local/tilesaver/tilesaver.scr')),
  ];
  assert.match(desktop.run('wine', [program, 'install']), /Set .*SCRNSAVE.EXE/);
  assert.doesNotMatch(desktop.run('wine', [program, 'install']), /Set |Wrote /);
  assert.equal(user, 'first last');
  assert.match(values(), /SCRNSAVE.EXE +REG_SZ +C:\S+tilesaver.scr/);
  assert.ok(readFileSync(copy).equals(readFileSync(saver)));
  desktop.run('wine', [program, 'uninstall']);
  assert.deepEqual([values(), existsSync(copy)], [before, false]);
});
