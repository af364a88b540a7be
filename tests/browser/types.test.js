// The element's types, as users' compilers see them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { isFirefox, ROOT } from './harness.js';

for (const framework of ['react', 'preact']) {
  test(`<tile-saver> needs no declarations in ${framework}'s TSX`, {
    skip: isFirefox && 'no browser is involved',
  }, () => {
    const flags = `--ignoreConfig --noEmit --strict --module preserve --jsx react-jsx --jsxImportSource ${framework}`;
    const { status, stdout } = spawnSync(`npx tsc ${flags} tests/browser/types/page.tsx`, {
      cwd: ROOT,
      shell: true,
      encoding: 'utf8',
    });
    assert.deepEqual([stdout, status], ['', 0]);
  });
}
