// The native program under real hosts, set up as `tilesaver install` says: `cargo xtask hosts`.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { appearsAndMoves, Desktop, eventually } from './desktop.js';
import { comesToRest, install, isGone, SIZE, saves } from './saver.js';

test('alone, it covers the screen until a key, a click or a real movement', async (context) => {
  const desktop = await Desktop.withX11(SIZE);
  const { program } = install(context, desktop);
  let step = 0;
  for (const input of ['key a', 'click 1', 'mousemove']) {
    const saver = desktop.start(program, ['screen']);
    await appearsAndMoves(() => desktop.pixels());
    await eventually(`${input} ends it`, () => {
      step += 1;
      const place = input === 'mousemove' ? [String(100 + 50 * (step % 2)), '100'] : [];
      desktop.run('xdotool', [...input.split(' '), ...place]);
      return saver.exitCode !== null;
    });
    assert.equal(saver.exitCode, 0);
    await isGone(desktop, program, () => desktop.pixels());
  }
});

test('XScreenSaver runs it, ends it, and gets the same game the next time', async (context) => {
  const desktop = await Desktop.withX11(SIZE);
  desktop.write('.xscreensaver', 'fade:\tFalse\nunfade:\tFalse\n');
  const { download, program } = install(context, desktop);
  desktop.start('xscreensaver', ['--no-splash']);
  const runs = [];
  while (runs.length < 2) {
    await eventually('XScreenSaver starts it', () => {
      const { ended } = desktop.start('xscreensaver-command', ['--activate']);
      return ended.then(() => desktop.running(program).length > 0);
    });
    await appearsAndMoves(() => desktop.pixels());
    await eventually('a key ends it', () => {
      desktop.run('xdotool', ['key', 'a']);
      return desktop.running(program).length === 0;
    });
    await isGone(desktop, program, () => desktop.pixels());
    runs.push(...saves(desktop));
  }
  assert.ok(runs.length === 2 && runs[1].seed === runs[0].seed && runs[1].moves > runs[0].moves);
  desktop.run(download, ['uninstall']);
  const dotfile = readFileSync(path.join(desktop.home, '.xscreensaver'), 'utf8');
  assert.deepEqual([dotfile, existsSync(program)], ['fade:\tFalse\nunfade:\tFalse\n', false]);
});

test("it fills a preview's window, and ends with that window", async (context) => {
  const desktop = await Desktop.withX11(SIZE);
  const { program } = install(context, desktop);
  // Any window of another program will do, and a paused saver never paints over its own.
  const owner = desktop.start(program, ['screen', '--paused', '--resume=off', '--background=red']);
  const id = Number(desktop.run('xdotool', ['search', '--sync', '--name', 'tilesaver']));
  await eventually('the window is there', () => desktop.pixels()[0] === 0xff0000);
  const preview = desktop.start(program, ['screen', '--window-id', `0x${id.toString(16)}`]);
  await appearsAndMoves(() => desktop.pixels());
  desktop.run('xdotool', ['windowsize', String(id), '200', '150']);
  await appearsAndMoves(() => desktop.pixels(), 0.0005);
  owner.kill();
  assert.deepEqual(await preview.ended, [0, null]);
});

test('xsecurelock runs it, and it outlives a reset', async (context) => {
  const desktop = await Desktop.withX11(SIZE);
  const { advice, program } = install(context, desktop);
  const [line] = advice.match(/XSECURELOCK_SAVER=.*/);
  const lock = desktop.start('sh', ['-c', `exec env ${line}`]);
  await appearsAndMoves(() => desktop.pixels());
  const [pid] = desktop.running(program);
  process.kill(pid, 'SIGUSR1');
  await appearsAndMoves(() => desktop.pixels());
  assert.deepEqual(desktop.running(program), [pid]);
  lock.kill();
  await isGone(desktop, program, () => desktop.pixels());
});

test('swayidle starts a game on each monitor, which rests while hidden, and a key ends all', async (context) => {
  const desktop = new Desktop();
  const { advice, program } = install(context, desktop);
  const [line] = advice.match(/exec swayidle .*/);
  const config = `xwayland disable\noutput * resolution 640x360\n${line.replace('300', '3')}\n`;
  desktop.start('sway', ['--config', desktop.write('sway.conf', config)], {
    WLR_BACKENDS: 'headless',
    WLR_HEADLESS_OUTPUTS: '2',
    WLR_RENDERER: 'pixman',
  });
  const socket = () => readdirSync(desktop.home).find((name) => /^wayland-\d+$/.test(name));
  await eventually('sway is up', socket);
  desktop.env.WAYLAND_DISPLAY = socket();
  const pixelsOf = (output) => () => {
    const ppm = desktop.run('grim', ['-t', 'ppm', '-o', output, '-'], 'buffer');
    const bytes = ppm.subarray(-3 * 640 * 360);
    return Uint32Array.from({ length: 640 * 360 }, (_, index) => bytes.readUIntBE(3 * index, 3));
  };
  await eventually('swayidle starts it', () => desktop.running(program).length > 0);
  for (const output of ['HEADLESS-1', 'HEADLESS-2']) await appearsAndMoves(pixelsOf(output));
  await eventually('both games are saved', () => saves(desktop).length === 2);
  assert.notEqual(saves(desktop)[0].seed, saves(desktop)[1].seed);
  const ipc = readdirSync(desktop.home).find((name) => name.startsWith('sway-ipc'));
  const sway = (command) => desktop.run('swaymsg', ['--socket', ipc, command]);
  sway('create_output');
  await eventually('a third monitor gets a game', () => saves(desktop).length === 3);
  for (const output of [1, 2, 3]) sway(`focus output HEADLESS-${output}; workspace empty${output}`);
  await comesToRest(context, desktop);
  sway('workspace 2');
  await appearsAndMoves(pixelsOf('HEADLESS-2'));
  desktop.run('wtype', ['a']);
  await isGone(desktop, program, pixelsOf('HEADLESS-2'));
});
