// The learned player and Threes in the page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import {
  browserForTests,
  cli,
  eventually,
  fileUrl,
  open,
  ROOT,
  serve,
  stateOf,
  until,
  watchMemory,
} from './harness.js';

const browser = await browserForTests();

const BOARD = 'cb98456732100000';

function keepMoves() {
  window.played = [];
  document.addEventListener('move', ({ detail }) => window.played.push(detail), true);
}

test('the network is fetched only when asked for, and once for all elements', async () => {
  const page = `<script src="pkg/tilesaver.js"></script>${'<tile-saver speed="30"></tile-saver>'.repeat(2)}`;
  const headers = { 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'" };
  const server = await serve('www', { pages: { '/two.html': page }, headers });
  after(server.close);
  const tab = await open(browser, `${server.url}/two.html`, { before: watchMemory });
  const fetches = () =>
    tab.evaluate(() => performance.getEntries().filter(({ name }) => /net-/.test(name)).length);
  await until(tab, (state) => state.moves > 3);
  assert.equal(await fetches(), 0);

  for (const game of ['2048', 'threes']) {
    await tab.$$eval(
      'tile-saver',
      (savers, name) => {
        for (const saver of savers) {
          saver.setAttribute('game', name);
          saver.setAttribute('player', 'learned');
        }
      },
      game,
    );
    const { moves } = await stateOf(tab);
    assert.deepEqual((await until(tab, (state) => state.moves > moves + 3)).warnings, []);
  }
  assert.equal(await fetches(), 2);
  assert.ok((await tab.evaluate(() => wasmBytes())) <= 96e6);
});

for (const file of ['www/index.html', 'dist/tilesaver-learned.html', 'dist/lively/index.html']) {
  test(`${file} plays the learned player's moves from file://`, async () => {
    const query = `?player=learned&depth=auto&speed=60&board=${BOARD}`;
    const page = await open(browser, fileUrl(file, query), { before: keepMoves });
    const state = await until(page, ({ moves }) => moves > 0);
    assert.deepEqual([state.warnings, state.settings.depth], [[], 'auto']);
    const { best } = cli('hint', BOARD, '--player', 'learned', '--depth', 'auto');
    assert.equal(await page.evaluate(() => played[0].direction), best);
  });
}

test('without its network, the heuristic plays and a warning says so', async () => {
  const damaged = "globalThis[Symbol.for('tilesaver network 2048')] = ['AAAA'];";
  const server = await serve('www', { pages: { '/pkg/net-2048.js': damaged } });
  after(server.close);
  for (const [url, cause] of [
    [fileUrl('dist/tilesaver.html'), /net-2048.js is missing/],
    [`${server.url}/index.html`, /not a tilesaver network/],
  ]) {
    const page = await open(browser, `${url}?player=learned&speed=60`);
    const { warnings } = await until(page, ({ moves }) => moves > 3);
    assert.match(warnings.join(), /^player: .* using heuristic$/);
    assert.match(warnings.join(), cause);
  }
});

test('a network that failed is told each time, shown as missing, and tried again', async () => {
  const pages = { '/pkg/net-2048.js': '"an index page"' };
  const server = await serve('www', { pages });
  after(server.close);
  const countWarnings = () => {
    window.warned = 0;
    console.warn = () => window.warned++;
  };
  const page = await open(browser, `${server.url}/index.html?player=learned`, {
    before: countWarnings,
  });
  const { warnings } = await until(page, ({ player }) => player === 'heuristic');
  assert.match(warnings.join(), /net-2048.js is missing/);
  await page.$eval(
    'tile-saver',
    (saver) =>
      Object.assign(saver, { player: 'heuristic' }).state &&
      Object.assign(saver, { player: 'learned' }).id,
  );
  await eventually(() => page.evaluate(() => window.warned === 2));
  await page.keyboard.press('Escape');
  assert.equal(await page.$eval('[value=learned]', ({ text }) => text), 'learned (not loaded)');
  delete pages['/pkg/net-2048.js'];
  await until(page, ({ player }) => player === 'learned');
});

test('a page can name where the network is, or import it, also under Trusted Types', async () => {
  const finders = {
    named: "(game) => '/pkg/net-' + game + '.js'",
    imported: "() => import('/pkg/net-2048.js')",
  };
  const pages = { '/lib/tilesaver.js': readFileSync(path.join(ROOT, 'www/pkg/tilesaver.js')) };
  const server = await serve('www', {
    pages,
    headers: {
      'content-security-policy': "require-trusted-types-for 'script'; trusted-types tilesaver",
    },
  });
  after(server.close);
  for (const [name, finder] of Object.entries(finders)) {
    pages[`/${name}.html`] =
      `<script src="/lib/tilesaver.js"></script><script>customElements.get('tile-saver').findNetwork = ${finder}</script><tile-saver player="learned"></tile-saver>`;
    const { player, warnings } = await until(
      await open(browser, `${server.url}/${name}.html`),
      ({ moves }) => moves > 0,
    );
    assert.deepEqual([player, warnings], ['learned', []]);
  }
});

test('Threes has a preview, and plays the game that the command plays', async () => {
  const url = fileUrl('www/index.html', '?game=threes&depth=1&speed=60&seed=page');
  const page = await open(browser, url, { before: keepMoves });
  const { next } = await stateOf(page);
  assert.ok(next.length > 0 && next.every((tile) => tile < 3 || tile % 3 === 0));
  const { tally } = await until(page, ({ phase }) => phase === 'gameover');
  const report = cli('bench', '--game', 'threes', '--depth', '1', '--games', '1', '--seed', 'page');
  assert.equal(tally.bestScore, report.mean_score);
  assert.equal(await page.evaluate(() => played.length), report.moves);
});
