// dist/site, served from a folder that is not the root.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { browserForTests, open, serve, until } from './harness.js';

const browser = await browserForTests();
const server = await serve('.');
after(server.close);
const site = `${server.url}/dist/site/`;

test('the site plays under any path, and every link stays within it and is there', async () => {
  const links = new Set();
  for (const name of ['index', 'check', 'downloads', 'gallery']) {
    const page = await open(browser, `${site}${name}.html`, { ready: name === 'index' });
    if (name === 'index') await until(page, ({ moves }) => moves > 0);
    const found = await page.$$eval('[href], [src]', (all) =>
      all.map((one) => one.href ?? one.src),
    );
    assert.equal(found.includes(`${site}downloads.html`), ['index', 'gallery'].includes(name));
    for (const link of found) links.add(link);
    assert.deepEqual(page.errors, []);
    await page.close();
  }
  const own = [...links].filter((link) => !/^data:|\/releases$/.test(link));
  assert.equal(own.filter((link) => link.includes('/downloads/')).length, 5);
  for (const link of own) {
    assert.ok(link.startsWith(site), link);
    const response = await fetch(link);
    const start = Buffer.from(await response.arrayBuffer()).subarray(0, 2);
    assert.ok(response.ok && link.endsWith('.zip') === (String(start) === 'PK'), link);
  }
});
