// A made-up user's desktop: a home folder, a display with no screen, and the programs on it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** The tests' settings file asks for this background, which nothing else on the screen has. */
export const BACKGROUND = 0x123456;
const PATIENCE_MS = 30_000;
/** XScreenSaver and sway refuse to run as root. */
const USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

export async function eventually(what, test) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await test()); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`gave up waiting until ${what}`);
  }
}

export class Desktop {
  home = fs.mkdtempSync(path.join(tmpdir(), 'tilesaver-'));
  env = { PATH: process.env.PATH, HOME: this.home, XDG_RUNTIME_DIR: this.home };
  #children = [];

  constructor() {
    if (USER.uid) fs.chownSync(this.home, USER.uid, USER.gid);
  }

  static async withX11({ width, height }) {
    const desktop = Object.assign(new Desktop(), { width, height });
    const flags = `-displayfd 1 -noreset -nolisten tcp -screen 0 ${width}x${height}x24 -fbdir`;
    const server = desktop.start('Xvfb', [...flags.split(' '), desktop.home], {}, 'pipe');
    desktop.env.DISPLAY = `:${String(await once(server.stdout, 'data')).trim()}`;
    return Object.assign(desktop, { serverPid: server.pid });
  }

  /** The user may not be able to read the checkout. */
  copy(file) {
    const copy = path.join(this.home, path.basename(file));
    fs.copyFileSync(file, copy);
    return copy;
  }

  write(name, text) {
    const file = path.join(this.home, name);
    this.run('mkdir', ['-p', path.dirname(file)]);
    execFileSync('tee', [file], { ...USER, input: text });
    return file;
  }

  run(program, args, encoding = 'utf8') {
    const options = { env: this.env, cwd: this.home, maxBuffer: 1e8, stdio: 'pipe', encoding };
    return execFileSync(program, args, { ...USER, ...options, timeout: PATIENCE_MS });
  }

  start(program, args, env = {}, stdout = 'ignore') {
    const stdio = ['pipe', stdout, process.env.HOSTS_LOG ? 'inherit' : 'ignore'];
    const options = { env: { ...this.env, ...env }, cwd: this.home, detached: true, stdio };
    const child = spawn(program, args, { ...USER, ...options });
    this.#children.push(Object.assign(child, { ended: once(child, 'exit') }));
    return child;
  }

  /** Xvfb keeps its pixels at the end of a file. */
  pixels(firstRow = 0, rows = this.height) {
    const file = fs.openSync(path.join(this.home, 'Xvfb_screen0'));
    const pixels = new Uint32Array(this.width * rows);
    const start = fs.fstatSync(file).size - 4 * this.width * (this.height - firstRow);
    fs.readSync(file, pixels, 0, pixels.byteLength, start);
    fs.closeSync(file);
    return pixels.map((pixel) => pixel & 0xffffff);
  }

  middleRow() {
    return this.pixels(this.height / 2, 1);
  }

  /** The processes whose command line starts with `program`. */
  running(program) {
    return fs.readdirSync('/proc').filter((pid) => {
      try {
        return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').startsWith(program);
      } catch {
        return false;
      }
    });
  }

  async close() {
    for (const child of this.#children.toReversed()) {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
      await child.ended;
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

export const shareOfSaver = (pixels) =>
  pixels.reduce((count, pixel) => count + (pixel === BACKGROUND), 0) / pixels.length;

/** Waits for the saver to cover `share` of the pixels with its background, and then to move. */
export async function appearsAndMoves(readPixels, share = 0.25) {
  await eventually('the saver appears', () => shareOfSaver(readPixels()) > share);
  for (let change = 0; change < 3; change += 1) {
    const first = readPixels();
    await eventually('it moves', () => {
      const next = readPixels();
      const changed = next.filter((pixel, index) => pixel !== first[index]).length;
      return shareOfSaver(next) > share && changed > (share / 100) * next.length;
    });
  }
}
