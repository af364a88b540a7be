// The native saver on a throwaway desktop: installing it, and watching it and its saves.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Desktop, eventually, shareOfSaver } from './desktop.js';

export const SIZE = { width: 960, height: 540 };

/** Installs the built program on a desktop, which is closed when the test ends. */
export function install(context, desktop) {
  context.after(() => desktop.close());
  desktop.write('.config/tilesaver/settings.txt', 'background = #123456\nspeed = 10\n');
  const download = desktop.copy('dist/programs/tilesaver');
  const advice = desktop.run(download, ['install']);
  const program = path.join(desktop.home, '.local/share/tilesaver/tilesaver');
  return { download, advice, program };
}

/** The seed and the count of moves in each monitor's save. */
export function saves({ home }) {
  const folder = path.join(home, '.local/state/tilesaver/saves');
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => name.endsWith('.txt'))
    .map((name) => readFileSync(path.join(folder, name), 'utf8').split(' '))
    .map((fields) => ({ seed: fields[3], moves: Number(fields[6]) }));
}

/** Waits until the first monitor's save has changed this many times. */
export async function savesAgain(desktop, times = 1) {
  for (let time = 0; time < times; time += 1) {
    const before = saves(desktop)[0]?.moves;
    await eventually('it saves', () => saves(desktop)[0]?.moves !== before);
  }
}

/** Waits until the saver has no process, and has left the screen. */
export const isGone = (desktop, program, readPixels) =>
  eventually(
    'the saver has gone',
    () => desktop.running(program).length === 0 && shareOfSaver(readPixels()) === 0,
  );

/**
 * Waits until the saver on `desktop` has stopped playing. The clock is a second saver, which plays
 * in full view: this one must stand still while that one saves twice.
 */
export async function comesToRest(context, desktop) {
  const control = await Desktop.withX11({ width: 160, height: 90 });
  control.start(install(context, control).program, ['screen']);
  await eventually('it stops playing', async () => {
    await savesAgain(control);
    const before = JSON.stringify(saves(desktop));
    await savesAgain(control, 2);
    return JSON.stringify(saves(desktop)) === before;
  });
}

/** Opens a plain window of another program's, and returns its id and what it has reported. */
export function openWindow(desktop, name, geometry, events = 'property') {
  const flags = ['-name', name, '-geometry', geometry, '-bw', '0', '-event', events];
  const window = { heard: '' };
  desktop.start('xev', flags, {}, 'pipe').stdout.on('data', (text) => {
    window.heard += text;
  });
  window.id = desktop
    .run('xdotool', ['search', '--sync', '--onlyvisible', '--name', `^${name}$`])
    .trim();
  return window;
}

/** Defines a monitor, as people do to split a very wide one. The first takes Xvfb's only output. */
export function addMonitor(desktop, name, x, width) {
  const area = `${width}/100x${desktop.height}/100+${x}+0`;
  desktop.run('xrandr', ['--setmonitor', name, area, x === 0 ? 'screen' : 'none']);
}
