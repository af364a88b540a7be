// A throwaway desktop for the tests: a home folder, a virtual display, and the programs on it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * The saver's background in the tests' settings file. Nothing else on the screen has this colour.
 */
export const BACKGROUND = 0x123456;
/** That colour at the depths with 5-5-5, 5-6-5 and 10-10-10 bits of red, green and blue. */
const BACKGROUND_AT = {
  15: (2 << 10) | (6 << 5) | 10,
  16: (2 << 11) | (13 << 5) | 10,
  30: (72 << 20) | (208 << 10) | 345,
};
const PATIENCE_MS = 30_000;
/** The ids that programs run under. XScreenSaver and sway refuse root, so root uses `nobody`. */
const USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

/** Polls `test` until it passes. At the deadline it throws an error that names `what`. */
export async function eventually(what, test) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await test()); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`gave up waiting until ${what}`);
  }
}

/** A temporary home folder, and the programs that were started in it. */
export class Desktop {
  home = fs.mkdtempSync(path.join(tmpdir(), 'tilesaver-'));
  env = { PATH: process.env.PATH, HOME: this.home, XDG_RUNTIME_DIR: this.home };
  /** A function that undoes whatever would keep the home folder from being removed. */
  beforeRemoval = () => {};
  #children = [];

  constructor() {
    if (USER.uid) fs.chownSync(this.home, USER.uid, USER.gid);
  }

  /** Makes a desktop with an Xvfb display of this size and depth, `without` some extensions. */
  static async withX11({ width, height, depth = 24, without = [] }) {
    const desktop = Object.assign(new Desktop(), { width, height, depth });
    const flags = `-displayfd 1 -noreset -nolisten tcp -screen 0 ${width}x${height}x${depth}`.split(
      ' ',
    );
    flags.push('-fbdir', desktop.home, ...without.flatMap((name) => ['-extension', name]));
    const server = desktop.start('Xvfb', flags, {}, 'pipe');
    desktop.env.DISPLAY = `:${String(await once(server.stdout, 'data')).trim()}`;
    return Object.assign(desktop, { serverPid: server.pid });
  }

  /** Copies a file into the home folder, since the desktop's user may not read the checkout. */
  copy(file) {
    const copy = path.join(this.home, path.basename(file));
    fs.copyFileSync(file, copy);
    return copy;
  }

  /** Writes a file in the home folder as the desktop's user, and returns its path. */
  write(name, text) {
    const file = path.join(this.home, name);
    this.run('mkdir', ['-p', path.dirname(file)]);
    execFileSync('tee', [file], { ...USER, input: text });
    return file;
  }

  /** Runs a program to its end, and returns its output. */
  run(program, args, encoding = 'utf8') {
    const options = { env: this.env, cwd: this.home, maxBuffer: 1e8, stdio: 'pipe', encoding };
    return execFileSync(program, args, { ...USER, ...options, timeout: PATIENCE_MS });
  }

  /**
   * Starts a program in a process group of its own. The child's `ended` is a promise of its exit.
   */
  start(program, args, env = {}, stdout = 'ignore') {
    const stdio = ['pipe', stdout, process.env.HOSTS_LOG ? 'inherit' : 'ignore'];
    const options = { env: { ...this.env, ...env }, cwd: this.home, detached: true, stdio };
    const child = spawn(program, args, { ...USER, ...options });
    this.#children.push(Object.assign(child, { ended: once(child, 'exit') }));
    return child;
  }

  /**
   * Reads rows of the screen, which Xvfb keeps at the end of its framebuffer file. At a depth of 24
   * a pixel is `0xRRGGBB`. At other depths only the saver's background is converted to that.
   */
  pixels(firstRow = 0, rows = this.height) {
    const file = fs.openSync(path.join(this.home, 'Xvfb_screen0'));
    const pixels = new (this.depth > 16 ? Uint32Array : Uint16Array)(this.width * rows);
    const rowBytes = pixels.BYTES_PER_ELEMENT * this.width;
    const start = fs.fstatSync(file).size - rowBytes * (this.height - firstRow);
    fs.readSync(file, pixels, 0, pixels.byteLength, start);
    fs.closeSync(file);
    if (this.depth === 24) return pixels.map((pixel) => pixel & 0xffffff);
    return Uint32Array.from(pixels).map((pixel) =>
      pixel === BACKGROUND_AT[this.depth] ? BACKGROUND : pixel,
    );
  }

  middleRow() {
    return this.pixels(this.height / 2, 1);
  }

  /** The ids of the processes whose command line starts with `program`. */
  running(program) {
    return fs.readdirSync('/proc').filter((pid) => {
      try {
        return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').startsWith(program);
      } catch {
        return false;
      }
    });
  }

  /** Ends the programs that were started, latest first, and removes the home folder. */
  async close() {
    for (const child of this.#children.toReversed()) {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
      await child.ended;
    }
    this.beforeRemoval();
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The share of the pixels that have the saver's background. */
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
