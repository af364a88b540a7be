// `install` and `uninstall` when they are killed or the disk is full: `cargo xtask hosts`.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';

const PROGRAM = path.resolve('dist/programs/tilesaver');
const PROGRAM_BYTES = fs.statSync(PROGRAM).size;
const COMMANDS = ['install', 'install --add', 'uninstall'];
/** Each command, after each earlier one that leaves it something to change. */
const RUNS = [
  [[], 'install'],
  [[], 'install --add'],
  [['install --add'], 'install'],
  [['install'], 'uninstall'],
  [['install --add'], 'uninstall'],
];
/** The system calls that change files. A processor that lacks one has another in the list. */
const CALLS = 'write rename renameat renameat2 unlink unlinkat rmdir chmod fchmodat'.split(' ');
/** A dotfile of several disk blocks. */
const DOTFILE = `mode:\trandom\nselected:\t7\nprograms:\t\\\n${'\tmaze --root \\n\\\n'.repeat(900)}\n`;
const BLOCK_BYTES = 4096;

/** Replaces a folder with a copy of another. The copy is of hard links, as the program is large. */
function copyFolder(from, to) {
  fs.rmSync(to, { recursive: true, force: true });
  execFileSync('cp', ['--archive', '--link', from, to]);
}

/** A home folder whose `.xscreensaver` is a link to `real`, which holds `dotfile` unless null. */
class Home {
  /** Makes the folder on `disk`, and runs the `earlier` commands in it. */
  constructor(disk, dotfile, earlier) {
    const folder = path.join(disk, 'home');
    Object.assign(this, { disk, folder, dotfile, earlier, real: path.join(folder, 'real') });
    this.reset();
  }

  reset() {
    for (const name of fs.readdirSync(this.disk)) {
      fs.rmSync(path.join(this.disk, name), { recursive: true });
    }
    fs.mkdirSync(this.folder);
    fs.symlinkSync('real', path.join(this.folder, '.xscreensaver'));
    if (this.dotfile !== null) fs.writeFileSync(this.real, this.dotfile, { mode: 0o640 });
    for (const command of this.earlier) this.succeed(command);
  }

  /** Keeps the folder as it is now under a name, for `restore`. */
  keep(name) {
    copyFolder(this.folder, path.join(this.disk, name));
  }

  restore(name) {
    copyFolder(path.join(this.disk, name), this.folder);
  }

  /** Keeps the folder as `ready`, runs a command, and returns the dotfile before and after. */
  rehearse(command) {
    this.keep('ready');
    const before = this.read();
    this.succeed(command);
    return [before, this.read()];
  }

  /** Runs a command, under `wrapper` if there is one. */
  run(command, wrapper = []) {
    const [program, ...args] = [...wrapper, PROGRAM, ...command.split(' ')];
    const env = { PATH: process.env.PATH, HOME: this.folder };
    return spawnSync(program, args, { env, encoding: 'utf8' });
  }

  succeed(command) {
    const { status, stderr } = this.run(command);
    assert.deepEqual([status, stderr], [0, '']);
  }

  read() {
    return fs.existsSync(this.real) ? fs.readFileSync(this.real, 'utf8') : null;
  }

  /** The names of all the files and links. */
  files() {
    const entries = fs.readdirSync(this.folder, { recursive: true, withFileTypes: true });
    return entries.filter((entry) => !entry.isDirectory()).map((entry) => entry.name);
  }

  recoversByEachCommand() {
    this.keep('failed');
    for (const next of COMMANDS) {
      this.restore('failed');
      this.recovers(next);
    }
    fs.rmSync(path.join(this.disk, 'failed'), { recursive: true });
  }

  /** Checks that `next` works and leaves no draft, and that `uninstall` then leaves no trace. */
  recovers(next) {
    this.succeed(next);
    assert.ok(!this.files().some((name) => name.endsWith('.partial')));
    assert.equal(Boolean(this.read()?.includes('tilesaver')), next !== 'uninstall');
    this.succeed('uninstall');
    assert.equal(this.read(), this.dotfile);
    assert.equal(fs.readlinkSync(path.join(this.folder, '.xscreensaver')), 'real');
    assert.equal(this.files().length, this.dotfile === null ? 1 : 2, this.files().join());
    if (this.dotfile !== null) assert.equal(fs.statSync(this.real).mode & 0o777, 0o640);
  }
}

/** A small disk in memory, which is removed after the test. */
function temporaryDisk(context) {
  const disk = fs.mkdtempSync(path.join(tmpdir(), 'tilesaver-'));
  const asRoot = (...words) =>
    execFileSync('env', [...(process.getuid() === 0 ? [] : ['sudo', '-n']), ...words]);
  asRoot('mount', '-t', 'tmpfs', '-o', `size=${3 * PROGRAM_BYTES + 1e6}`, 'tmpfs', disk);
  context.after(() => {
    asRoot('umount', disk);
    fs.rmdirSync(disk);
  });
  return disk;
}

for (const [earlier, command] of RUNS) {
  const name = [...earlier, command].join(', then ');

  test(`${name}: killed at every change, the dotfile comes back`, (context) => {
    const disk = temporaryDisk(context);
    let kills = 0;
    for (const dotfile of [DOTFILE, null]) {
      const home = new Home(disk, dotfile, earlier);
      const wholeTexts = home.rehearse(command);
      for (const call of CALLS) {
        for (let count = 1; ; count += 1) {
          home.restore('ready');
          const inject = `inject=?${call}:signal=KILL:when=${count}`;
          const { signal, status, stderr } = home.run(command, ['strace', '-e', inject]);
          if (signal === null) {
            assert.equal(status, 0, stderr);
            break;
          }
          kills += 1;
          assert.ok(wholeTexts.includes(home.read()), `${call} ${count}`);
          home.recoversByEachCommand();
        }
      }
    }
    context.diagnostic(`${kills} kills, each followed by each command`);
    assert.ok(kills > 20);
  });

  test(`${name}: with the disk full at every block, the dotfile comes back`, (context) => {
    const disk = temporaryDisk(context);
    const filler = path.join(disk, 'filler');
    const home = new Home(disk, DOTFILE, earlier);
    const wholeTexts = home.rehearse(command);
    const programBlocks = earlier.length === 0 ? Math.ceil(PROGRAM_BYTES / BLOCK_BYTES) : 1;
    /** Runs the command with room for so many blocks, and returns whether it succeeded. */
    const fitsIn = (room) => {
      // A copy of the home folder would hold on to the blocks that the command frees.
      home.reset();
      const { bavail, bsize } = fs.statfsSync(disk);
      execFileSync('fallocate', ['--length', String(bavail * bsize - room * BLOCK_BYTES), filler]);
      const { status, stderr } = home.run(command);
      fs.rmSync(filler);
      if (status !== 0) assert.match(stderr, /^error: could not write .*No space left/);
      assert.ok(wholeTexts.includes(home.read()), `${room} blocks`);
      home.recoversByEachCommand();
      return status === 0;
    };
    // Only `uninstall` works with no room at all, since it makes its own.
    assert.equal(fitsIn(0), command === 'uninstall');
    for (let more = 0; !fitsIn(programBlocks + more); more += 1) assert.ok(more < 30);
  });
}
