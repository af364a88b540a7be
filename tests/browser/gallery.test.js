// The gallery: its previews, and the snippet that it writes.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  browserForTests,
  eventually,
  fileUrl,
  isFirefox,
  open,
  serve,
  stateOf,
  until,
} from './harness.js';

const pages = { '/one.html': 'Another page', '/pkg/net-2048.js': '// The network is missing.' };
const [browser, site] = [await browserForTests(), await serve('www', { pages })];
after(site.close);

test('the gallery writes a snippet that keeps text as text', async () => {
  const page = await open(browser, fileUrl('www/gallery.html'), { width: 1200, height: 800 });
  const seed = '"><b>&amp;é猫😀';
  await page.type('[name=seed]', seed);
  await page.select('[name=depth]', '3');
  await page.keyboard.press('Tab');
  const seen = await page.evaluate(() => {
    const pasted = new DOMParser().parseFromString(
      document.querySelector('#snippet').value,
      'text/html',
    );
    const { seed, depth } = document.querySelector('#custom tile-saver').state.settings;
    return [
      pasted.querySelector('tile-saver').getAttribute('seed'),
      pasted.querySelector('b'),
      seed,
      depth,
    ];
  });
  assert.deepEqual([seen, page.errors], [[seed, null, seed, 3], []]);
  assert.match(await page.$eval('#snippet', ({ value }) => value), /^[\n -~]*$/);
  const warnings = await page.$$eval('tile-saver', (savers) =>
    savers.flatMap((saver) => saver.state.warnings),
  );
  assert.deepEqual(warnings, []);
});

test("the gallery's snippet matches its form after Back, and a bad board is objected to", async () => {
  const page = await open(browser, `${site.url}/gallery.html`, { width: 1200, height: 800 });
  await page.select('[name=player]', 'learned');
  await page.type('[name=board]', '2 4 8');
  const read = () =>
    page.evaluate(() => ({
      player: document.querySelector('[name=player]').value,
      snippet: document.querySelector('#snippet').value,
      objection: document.querySelector('#objection').textContent,
      canCopy: !document.querySelector('#copy').disabled,
      links: [...document.querySelectorAll('[download]')].filter((link) => link.offsetParent)
        .length,
    }));
  const typed = await eventually(read, ({ objection }) => /this has 3/.test(objection));
  assert.deepEqual([typed.canCopy, typed.links], [false, 2]);
  assert.match(typed.snippet, /style="width: /);
  await page.goto(`${site.url}/one.html`);
  await page.evaluate(() => history.back());
  await eventually(
    () => read().catch(() => null),
    (seen) => seen?.snippet && seen.snippet.includes('learned') === (seen.player === 'learned'),
  );
});

test('a gallery preview goes fullscreen and comes back', {
  skip: isFirefox && 'headless Firefox has no fullscreen',
}, async () => {
  const page = await open(browser, fileUrl('www/gallery.html'), { width: 1200, height: 800 });
  const paused = () =>
    page.$$eval('tile-saver', (savers) => savers.map((saver) => saver.state.phase === 'paused'));
  await page.click('.preview');
  await eventually(paused, ([first, ...rest]) => !first && rest.every(Boolean));
  await page.keyboard.press('Escape');
  await eventually(paused, (all) => !all.some(Boolean));
  assert.equal(await page.evaluate(() => document.fullscreenElement), null);
  assert.notEqual((await stateOf(page)).phase, 'paused');
});

test('with no fullscreen a preview fills the window, until Exit, ESC or Back', async () => {
  const asOnAnIphone = () => {
    delete Element.prototype.requestFullscreen;
    Object.defineProperty(document, 'fullscreenEnabled', { value: undefined });
  };
  const page = await open(browser, `${site.url}/gallery.html`, {
    width: 400,
    height: 700,
    before: asOnAnIphone,
  });
  const look = () =>
    page.$eval('tile-saver', (saver) => ({
      fills: saver.offsetHeight === innerHeight && saver.getBoundingClientRect().top === 0,
      isLink: saver.parentElement.hasAttribute('href'),
      cursor: getComputedStyle(saver).cursor,
    }));
  const pressExit = async () => {
    // The pointer hides when it rests, and must be seen again on its way to a button.
    await eventually(look, ({ cursor }) => cursor === 'none');
    await page.mouse.move(200, 300);
    assert.notEqual((await look()).cursor, 'none');
    await page.click('tile-saver >>> [name=exit]');
  };
  for (const leave of [
    pressExit,
    () => page.keyboard.press('Escape'),
    () => page.evaluate(() => history.back()),
  ]) {
    await page.click('.preview');
    await eventually(look, ({ fills, isLink }) => fills && !isLink);
    await leave();
    await eventually(look, ({ fills, isLink }) => !fills && isLink);
    await eventually(() => page.evaluate(() => history.state === null));
  }
  assert.deepEqual([page.url(), page.errors], [`${site.url}/gallery.html`, []]);
});

test('a preview says so when the heuristic stands in for its network', async () => {
  const page = await open(browser, `${site.url}/gallery.html`, { width: 400, height: 700 });
  const champion = await page.$('.presets .preview:last-child');
  const note = await champion.$('.stand-in');
  await until(page, ({ moves }) => moves > 0);
  assert.equal(await note.isVisible(), false);
  await champion.scrollIntoView();
  await eventually(() => note.isVisible());
});
