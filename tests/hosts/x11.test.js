// The native program on X11 desktops of every kind: `cargo xtask hosts`.
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { appearsAndMoves, Desktop, eventually, shareOfSaver } from './desktop.js';
import { addMonitor, comesToRest, install, openWindow, SIZE, saves, savesAgain } from './saver.js';

/** A desktop with the saver installed, and with a window manager that has two workspaces. */
async function withOpenbox(context) {
  const desktop = await Desktop.withX11(SIZE);
  const { program } = install(context, desktop);
  desktop.start('openbox', []);
  // openbox sets its properties before it starts to answer, so the test waits for an answer.
  await eventually('openbox is up', () => {
    if (!desktop.run('xprop', ['-root']).includes('_NET_NUMBER_OF_DESKTOPS(')) return false;
    return desktop.run('xdotool', ['set_num_desktops', '2', 'get_num_desktops']).trim() === '2';
  });
  return { desktop, program };
}

for (const [name, server] of [
  ['15 bits', { depth: 15 }],
  ['16 bits', { depth: 16 }],
  ['30 bits', { depth: 30 }],
  ['no RANDR, MIT-SHM or compositing', { without: ['RANDR', 'MIT-SHM', 'Composite'] }],
]) {
  test(`it runs alone and under a host with ${name}`, async (context) => {
    const desktop = await Desktop.withX11({ ...SIZE, ...server });
    const { program } = install(context, desktop);
    const alone = desktop.start(program, ['screen']);
    await appearsAndMoves(() => desktop.pixels());
    desktop.run('xdotool', ['key', 'a']);
    assert.deepEqual(await alone.ended, [0, null]);
    const { id } = openWindow(desktop, 'host', '959x539+0+0');
    await eventually('the host is blank', () => shareOfSaver(desktop.pixels()) === 0);
    desktop.start(program, ['-root'], { XSCREENSAVER_WINDOW: id });
    await appearsAndMoves(() => desktop.pixels());
  });
}

test('a display with a palette gets one clear line', async (context) => {
  const desktop = await Desktop.withX11({ ...SIZE, depth: 8 });
  const { program } = install(context, desktop);
  for (const flag of ['screen', '-root']) {
    assert.throws(
      () => desktop.run(program, [flag]),
      ({ status, stderr }) => status === 2 && /^error: .*8-bit colour.*\n$/.test(stderr),
    );
  }
});

test('it covers every monitor, and one that comes later', async (context) => {
  const { desktop, program } = await withOpenbox(context);
  const third = (index) => () =>
    desktop.pixels().filter((_, at) => Math.floor((at % 960) / 320) === index);
  addMonitor(desktop, 'left', 0, 320);
  addMonitor(desktop, 'middle', 320, 320);
  const saver = desktop.start(program, ['screen']);
  for (const index of [0, 1]) await appearsAndMoves(third(index));
  assert.equal(shareOfSaver(third(2)()), 0);
  addMonitor(desktop, 'right', 640, 320);
  await appearsAndMoves(third(2));
  await eventually('each has a game', () => new Set(saves(desktop).map((s) => s.seed)).size === 3);
  desktop.run('xrandr', ['--delmonitor', 'right']);
  await eventually('its window closes', () => shareOfSaver(third(2)()) === 0);
  await savesAgain(desktop);
  assert.equal(saver.exitCode, null);
});

test('the waking key does not reach a window that opened behind it', async (context) => {
  const { desktop, program } = await withOpenbox(context);
  const saver = desktop.start(program, ['screen']);
  await appearsAndMoves(() => desktop.pixels());
  const behind = openWindow(desktop, 'behind', '300x200+50+50', 'keyboard');
  await appearsAndMoves(() => desktop.pixels());
  desktop.run('xdotool', ['key', 'a']);
  assert.deepEqual(await saver.ended, [0, null]);
  await eventually('that window gets the next key', () => {
    desktop.run('xdotool', ['key', 'b']);
    return behind.heard.includes('0x62, b');
  });
  assert.doesNotMatch(behind.heard, /KeyPress.*\n.*\n.*0x61, a/);
});

test('the mouse ends it while a menu has been left open', async (context) => {
  const { desktop, program } = await withOpenbox(context);
  desktop.run('xdotool', 'mousemove 20 20 click 3'.split(' '));
  await eventually('the menu opens', () => new Set(desktop.pixels()).size > 3);
  const saver = desktop.start(program, ['screen']);
  await savesAgain(desktop);
  desktop.run('xdotool', 'mousemove 800 400'.split(' '));
  await eventually('it ends', () => saver.exitCode === 0);
});

test('it rests on another workspace, and plays on afterwards', async (context) => {
  const { desktop, program } = await withOpenbox(context);
  desktop.start(program, ['screen']);
  await savesAgain(desktop);
  desktop.run('xdotool', ['set_desktop', '1']);
  await comesToRest(context, desktop);
  desktop.run('xdotool', ['set_desktop', '0']);
  await appearsAndMoves(() => desktop.pixels());
});

for (const compositor of [null, 'xcompmgr']) {
  test(`a lock can start over it, and it then rests, with ${compositor ?? 'no compositor'}`, async (context) => {
    const { desktop, program } = await withOpenbox(context);
    if (compositor) desktop.start(compositor, []);
    desktop.start(program, ['screen']);
    await savesAgain(desktop);
    // i3lock ends after a few seconds if it cannot grab the keyboard and the pointer.
    const lock = desktop.start('i3lock', ['--nofork', '--color=ff0000']);
    await comesToRest(context, desktop);
    assert.deepEqual([lock.exitCode, desktop.middleRow()[0]], [null, 0xff0000]);
    lock.kill();
    await appearsAndMoves(() => desktop.pixels());
  });
}

test('under a host, no flag ends it, and each bad one gets a warning', async (context) => {
  const desktop = await Desktop.withX11(SIZE);
  const { program } = install(context, desktop);
  const { id } = openWindow(desktop, 'host', '960x540+0+0');
  const flags = '--sped 3 --speed --controls on --net missing.net --root --depth 1 stray';
  const line = `exec "$0" ${flags} 2>&1`;
  const saver = desktop.start('sh', ['-c', line, program], { XSCREENSAVER_WINDOW: id }, 'pipe');
  const output = text(saver.stdout);
  await appearsAndMoves(() => desktop.pixels());
  saver.kill();
  assert.deepEqual(await saver.ended, [0, null]);
  assert.match(await output, /^(warning: .*\n){5}$/);
});
