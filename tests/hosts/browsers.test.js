// The iframe of docs/embedding.md and the gallery, in a browser's real window, with real keys and
// clicks. Made-up input hides faults of focus and fullscreen. The pages report through the console,
// because a script that is run from outside counts as a gesture of the user's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { eventually, launch, ROOT, serve } from '../browser/harness.js';
import { Desktop } from './desktop.js';

const SCREEN = { width: 1280, height: 800 };
const read = (file) => readFileSync(ROOT + file, 'utf8');

/** A script that logs what `look` returns, ten times a second. */
const reporter = (look) =>
  `<script>setInterval(() => console.log(JSON.stringify((${look})())), 100)</script>`;
const saverPage =
  read('www/index.html') +
  reporter(() => ({
    isPlaying: document.querySelector('tile-saver').state?.paused === false,
    hasMenu: !document.querySelector('#menu').hidden,
    hasFocus: document.hasFocus(),
  }));
const recipe = read('docs/embedding.md').match(/<iframe id="saver".*?<\/script>/s)[0];

/** The documented iframe in its owner's page. A click shows it, and with Shift also fullscreen. */
function ownerPage(origin, style = '') {
  const show = 'saver.hidden = false; if (event.shiftKey) saver.requestFullscreen()';
  const count = "var exits = 0; addEventListener('message', () => { exits += 1; })";
  const look = () => ({
    page: location.search,
    exits,
    zoom: Math.round(10 * devicePixelRatio) * 10,
    isShown: !saver.hidden,
    isFullscreen: document.fullscreenElement !== null,
    fillsScreen:
      matchMedia('(display-mode: fullscreen)').matches && outerHeight >= screen.height - 9,
  });
  return `<!doctype html><style>${style}</style>
    <body style="height: 100vh; margin: 0" onclick="${show}">
    ${recipe.replace('tilesaver.html', `${origin}/saver.html`)}
    <script>${count}</script>${reporter(look)}`;
}

const pages = { '/saver.html': saverPage };
const site = await serve('www', { pages });
const otherSite = site.url.replace('127.0.0.1', 'localhost');
const desktop = await Desktop.withX11(SCREEN);
desktop.start('openbox', []);
await eventually(() => desktop.run('xprop', ['-root']).includes('_NET_SUPPORTING_WM_CHECK'));
const browser = await launch({
  headless: false,
  defaultViewport: null,
  env: { ...process.env, DISPLAY: desktop.env.DISPLAY },
  args: ['--start-maximized'],
  // Under automation Firefox would only pretend to move the focus.
  extraPrefsFirefox: { 'focusmanager.testmode': false },
});
after(async () => {
  await browser.close();
  site.close();
  await desktop.close();
});

const [tab] = await browser.pages();
const seen = {};
let reports = 0;
tab.on('console', (message) => {
  if (!message.text().startsWith('{')) return;
  Object.assign(seen, JSON.parse(message.text()));
  reports += 1;
});

const input = (words) => desktop.run('xdotool', words.split(' '));
const click = (key) =>
  input(`mousemove 400 350 ${key ? `keydown ${key} click 1 keyup ${key}` : 'click 1'}`);

/** Waits until the pages have said this in ten reports running, so a passing state does not count. */
async function expect(wanted) {
  const actual = () => Object.fromEntries(Object.keys(wanted).map((name) => [name, seen[name]]));
  let since = reports;
  const hasHeld = (now) => {
    if (JSON.stringify(now) !== JSON.stringify(wanted)) since = reports;
    return reports - since >= 10;
  };
  await eventually(actual, hasHeld, 20_000).catch((error) => {
    assert.deepEqual(actual(), wanted);
    throw error;
  });
}

let visits = 0;
async function visit(html, zoom = 100) {
  visits += 1;
  pages['/owner.html'] = html;
  await tab.goto(`${site.url}/owner.html?${visits}`);
  await expect({ page: `?${visits}` });
  input(`key ctrl+0${zoom === 110 ? ' ctrl+plus' : ''}`);
  await expect({ zoom });
}

const PLAYING = { isShown: true, isPlaying: true, hasMenu: false };
const FULLSCREEN = { isFullscreen: true, fillsScreen: true };
const WINDOWED = { isFullscreen: false, fillsScreen: false };
const HIDDEN = { isShown: false, ...WINDOWED };

for (const zoom of [100, 110]) {
  for (const [whose, origin] of [
    ['the same site', site.url],
    ['another site', otherSite],
  ]) {
    test(`a frame from ${whose} at ${zoom}% is shown, goes fullscreen, exits and is shown again`, async () => {
      await visit(ownerPage(origin), zoom);
      let exits = 0;
      const show = async () => {
        click();
        await expect({ ...PLAYING, ...WINDOWED, hasFocus: true, exits });
      };
      const leave = async () => {
        input('key Escape');
        exits += 1;
        await expect({ ...HIDDEN, exits });
      };
      // This click is in another place than the one before it, or the two would be a double click.
      for (const goFullscreen of ['key f', 'mousemove 300 450 click 1']) {
        await show();
        input(goFullscreen);
        await expect({ ...PLAYING, ...FULLSCREEN, exits });
        await leave();
        // This time the fullscreen is the owner's.
        click('shift');
        await expect({ ...PLAYING, ...FULLSCREEN, exits });
        await leave();
        await show();
        await leave();
      }
    });
  }
}

test("a small frame comes back playing, and its owner's F11 is no exit", async () => {
  await visit(ownerPage(site.url, 'iframe { max-width: 380px; max-height: 400px }'));
  for (const exits of [0, 1]) {
    click();
    await expect({ ...PLAYING, ...WINDOWED, hasFocus: false, exits });
    for (const fillsScreen of [true, false]) {
      input('key F11');
      await expect({ ...PLAYING, fillsScreen, exits });
    }
    input('mousemove 150 330 click 1');
    await expect({ ...PLAYING, ...FULLSCREEN, exits });
    input('key Escape');
    await expect({ ...HIDDEN, exits: exits + 1 });
  }
});

test("the gallery's fullscreen has no link under the pointer, and ESC brings the gallery back", async () => {
  const look = () => ({
    page: location.search,
    zoom: 100 * devicePixelRatio,
    isFullscreen: document.fullscreenElement !== null,
    isOverLink: document.querySelector(':any-link:hover') !== null,
    paused: [...document.querySelectorAll('tile-saver')].some(({ state }) => state?.paused),
  });
  await visit(read('www/gallery.html') + reporter(look));
  for (let round = 0; round < 2; round += 1) {
    input('mousemove 400 550');
    await expect({ isOverLink: true });
    input('click 1');
    await expect({ isFullscreen: true, isOverLink: false, paused: true });
    input('key Escape');
    await expect({ isFullscreen: false, paused: false });
  }
});
