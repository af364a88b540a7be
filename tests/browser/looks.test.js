// How the show looks where a page or a browser changes colours, direction, scale or size.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { browserForTests, eventually, isFirefox, open, serve, until } from './harness.js';

const pages = {};
const [browser, site] = [await browserForTests(), await serve('www', { pages })];
after(site.close);

const [NIGHT, PAPER] = ['07090d', 'f9f5ec'];
const STILL = 'board="9876234512010001" seed="a" paused motion="reduced"';

/** Opens a page with this body, and waits for its first saver's caption. */
async function openHost(body, { root = '', ...options } = {}) {
  pages['/host.html'] = `<!doctype html><html ${root}><script src="/pkg/tilesaver.js"></script>
    <body style="margin: 0">${body}`;
  const page = await open(browser, `${site.url}/host.html`, options);
  await until(page, ({ caption }) => caption);
  return page;
}

const photograph = async (page) => PNG.sync.read(Buffer.from(await page.screenshot()));
const colourAt = ({ data, width }, x, y) =>
  data.toString('hex', 4 * (y * width + x), 4 * (y * width + x) + 3);

/** Waits for these colours along the top of the page, 200 pixels apart. */
function showsColours(page, wanted) {
  const read = async () => {
    const photo = await photograph(page);
    return wanted.map((_, index) => colourAt(photo, 200 * index + 1, 1));
  };
  return eventually(read, (colours) => String(colours) === String(wanted), 10_000);
}

/** A photograph of a page once it has stopped changing. */
async function stillOf(page) {
  let last;
  await eventually(async () => {
    const earlier = last;
    last = await photograph(page);
    return earlier?.data.equals(last.data);
  });
  return last;
}

/** Waits for a page to look like a photograph, in all but a thousandth of its channels. */
function comesToLookLike(page, wanted) {
  const shareUnlike = async () => {
    const { data } = await photograph(page);
    const unlike = data.filter((value, index) => Math.abs(value - wanted.data[index]) > 24);
    return unlike.length / data.length;
  };
  return eventually(shareUnlike, (share) => share < 0.001, 10_000);
}

test("the inks keep their ground where the browser changes the page's colours", {
  skip: isFirefox && 'it cannot emulate these',
}, async () => {
  const savers = ['', 'theme=paper', 'background=transparent', 'theme=paper background=transparent']
    .map((looks) => `<tile-saver ${STILL} ${looks} style="width: 200px"></tile-saver>`)
    .join('');
  const page = await openHost(`<div style="display: flex; background: #808080">${savers}</div>`);
  const session = await page.createCDPSession();
  const forced = (scheme) => ({
    features: [
      { name: 'forced-colors', value: 'active' },
      { name: 'prefers-color-scheme', value: scheme },
    ],
  });
  for (const [method, on] of [
    ['Emulation.setEmulatedMedia', forced('light')],
    ['Emulation.setEmulatedMedia', forced('dark')],
    ['Emulation.setEmulatedMedia', { media: 'print' }],
    ['Emulation.setAutoDarkModeOverride', { enabled: true }],
  ]) {
    await showsColours(page, [NIGHT, PAPER, '808080', '808080']);
    await session.send(method, on);
    await showsColours(page, [NIGHT, PAPER, NIGHT, PAPER]);
    await session.send(method, on.enabled ? {} : { media: '', features: [] });
  }
  const printing = await page.$eval('tile-saver', ({ shadowRoot }) => {
    return getComputedStyle(shadowRoot.querySelector('canvas').parentNode).webkitPrintColorAdjust;
  });
  assert.equal(printing, 'exact');
});

test('in print it is painted for the paper, and afterwards for the screen again', {
  skip: isFirefox && 'it prints a copy of the page, in which no script runs',
}, async () => {
  const styles = '<style>@media print { tile-saver { max-width: 300px } }</style>';
  const page = await openHost(`${styles}<tile-saver ${STILL} width="900"></tile-saver>`);
  await page.$eval('tile-saver', ({ shadowRoot }) => {
    const canvases = () => [...shadowRoot.querySelectorAll('canvas')];
    window.reach = () => Math.max(...canvases().map((one) => one.offsetLeft + one.offsetWidth));
    window.clearings = 0;
    CanvasRenderingContext2D.prototype.clearRect = () => {
      clearings += printing.matches;
    };
    window.printing = matchMedia('print');
    printing.onchange = ({ matches }) => matches && Object.assign(window, { printed: reach() });
  });
  const onScreen = await page.evaluate(() => reach());
  await page.pdf();
  const printed = await page.evaluate(() => window.printed);
  assert.ok(printed > 150 && printed <= 300, String(printed));
  assert.equal(await page.evaluate(() => clearings), 0, 'a cleared patch prints white');
  await eventually(() => page.evaluate((wanted) => reach() === wanted, onScreen));
});

test("in fullscreen, the theme's ground lies under a see-through background", {
  skip: isFirefox && 'headless Firefox has no fullscreen',
}, async () => {
  const host = await openHost(
    `<tile-saver ${STILL} theme="paper" background="transparent"></tile-saver>`,
  );
  await host.$eval('tile-saver', (saver) => saver.requestFullscreen());
  await showsColours(host, [PAPER]);
  const page = await open(browser, `${site.url}/index.html?background=transparent`);
  await page.keyboard.press('f');
  await showsColours(page, [NIGHT]);
});

test("the page's direction and text styles do not reach the picture", async () => {
  const saver = `<tile-saver ${STILL} style="position: fixed; inset: 0"></tile-saver>`;
  const wanted = await stillOf(await openHost(saver));
  const styles = 'writing-mode: vertical-rl; letter-spacing: 3px; word-spacing: 9px';
  await comesToLookLike(await openHost(saver, { root: `dir="rtl" style="${styles}"` }), wanted);
});

test('enlarged by transform or zoom, it has a pixel for each that it covers', async () => {
  const page = await openHost(`<div><tile-saver ${STILL} width="300.5" height="200"></tile-saver>`);
  const hasPixels = (wanted) => {
    const density = () =>
      page.$eval('tile-saver', ({ shadowRoot }) => {
        const canvas = shadowRoot.querySelector('canvas');
        const { width, height } = canvas.getBoundingClientRect();
        return Math.sqrt((canvas.width * canvas.height) / (width * height));
      });
    return eventually(density, (found) => Math.abs(found - wanted) < 0.005, 10_000);
  };
  const restyle = (style) =>
    page.$eval('div', (box, text) => box.setAttribute('style', text), style);
  await restyle('zoom: 1.5');
  await hasPixels(1);
  // No event tells of a new transform, so it is noticed only while the show plays.
  await page.$eval('tile-saver', (saver) => saver.play());
  for (const [transform, density] of [
    ['scale(2)', 1],
    ['scale(0.5)', 2],
    ['rotate(90deg) scale(1.25)', 1],
  ]) {
    await restyle(`width: 300px; transform: ${transform}`);
    await hasPixels(density);
  }
});

test('width and height size it as they do an iframe, and CSS wins', async () => {
  const cases = [
    ['width="400" height="300"', [400, 300]],
    ['width=" 400px" height="300.0"', [400, 300]],
    ['width="50%" height="100"', [480, 100]],
    ['width="320"', [320, 180]],
    ['height="100"', [960, 100]],
    ['width="wide" height="-5"', [960, 540]],
    ['width="320; display: none"', [320, 180]],
    ['width="400" height="300" class="narrow"', [100, 300]],
    ['width="400" height="300" style="width: 200px; height: auto"', [200, 150]],
  ];
  const savers = cases.map(([size]) => `<tile-saver ${STILL} ${size}></tile-saver>`).join('');
  const styles = '<style>html { overflow: hidden } .narrow { width: 100px }</style>';
  const page = await openHost(styles + savers);
  const sizes = () =>
    page.$$eval('tile-saver', (all) => all.map((one) => [one.offsetWidth, one.offsetHeight]));
  assert.deepEqual(
    await sizes(),
    cases.map(([, size]) => size),
  );
  const isPaused = await page.$eval('tile-saver', (saver) => {
    saver.play();
    saver.pause();
    saver.setAttribute('width', '160');
    saver.removeAttribute('height');
    return saver.state.paused;
  });
  assert.deepEqual([(await sizes())[0], isPaused], [[160, 90], true]);
});
