// Plays the npm package from the project that installed it. `cargo xtask installs` runs this.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { launch, open, ROOT, serve, until } from './harness.js';

const project = process.argv[2];
const source = `import 'tilesaver';
import type { State } from 'tilesaver';
const saver = document.body.appendChild(document.createElement('tile-saver'));
saver.addEventListener('move', ({ detail }) => detail.board.length satisfies State['score']);`;
writeFileSync(path.join(project, 'app.ts'), source);
const tsc = path.join(ROOT, 'node_modules/.bin/tsc');
execFileSync(tsc, ['--noEmit', '--strict', '--module', 'preserve', 'app.ts'], {
  cwd: project,
  stdio: 'inherit',
});
buildSync({
  absWorkingDir: project,
  entryPoints: ['app.ts'],
  bundle: true,
  minify: true,
  outfile: 'app.js',
});
// Server-side rendering imports it where there is no DOM.
execFileSync(process.execPath, ['--input-type=module', '--eval', "import 'tilesaver'"], {
  cwd: project,
});

const pages = {
  '/tag.html':
    '<script src="node_modules/tilesaver/www/pkg/tilesaver.js"></script><tile-saver></tile-saver>',
  '/bundled.html': '<body><script src="app.js"></script>',
};
const [site, browser] = await Promise.all([serve(project, { pages }), launch()]);
try {
  for (const address of [
    ...Object.keys(pages),
    '/node_modules/tilesaver/www/index.html',
    '/node_modules/tilesaver/www/gallery.html',
  ]) {
    const page = await open(browser, site.url + address);
    const { warnings } = await until(page, ({ moves }) => moves > 1);
    assert.deepEqual([warnings, page.errors], [[], []]);
    console.log(`plays: ${address}`);
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
