// The entry of pkg/page.js: index.html's menu, fullscreen and ways out.
import { SHOWS_WARNINGS } from '../element/attributes.js';
import { BUTTON_EVENT, IS_PAGE, REVIEW_PAGE, RUN } from '../element/internals.js';
import { meaningOf } from '../element/spelling.js';
import { Address } from './address.js';
import { watchForInput } from './any-input.js';
import { find, setAttribute } from './dom.js';
import { fillsScreen, watchFrame } from './frame.js';
import { listenToHosts } from './hosts.js';
import { Menu } from './menu.js';
import { send } from './send.js';
import { usePageTheme } from './theme.js';
import { showWelcome } from './welcome.js';

/** The pointer is hidden once it has been still for this long. */
const IDLE_MS = 2500;
/** How long after leaving fullscreen an ESC is ignored, since some browsers also send that key. */
const ECHO_MS = 300;

/** @type {import('../../tilesaver.d.ts').TileSaverElement} */
const saver = find('tile-saver');
const root = document.documentElement;
const isFramed = window.parent !== window;
const address = new Address(saver);
const menu = new Menu(saver, closeMenu);
const restartGrace = watchForInput(
  () => exitSetting() === 'input' && !menu.isOpen && !isHosted(),
  () => exit(),
);
let idleTimer = 0;
let isTouch = false;
let wasFullscreen = false;
let leftFullscreenMs = Number.NEGATIVE_INFINITY;

const isHosted = () => 'hosted' in root.dataset;
const exitSetting = () => meaningOf('exit', saver.getAttribute('exit')) ?? 'menu';
const hasControls = () => meaningOf('controls', saver.getAttribute('controls')) === 'on';

function matchColours() {
  root.style.setProperty(
    '--accent',
    (saver.hasAttribute('accent') && saver.state?.settings.accent) || null,
  );
  usePageTheme(saver.getAttribute('theme'));
  root.toggleAttribute('data-own-background', Boolean(saver.getAttribute('background')));
}

function goFullscreen() {
  if (menu.isOpen || isHosted()) return;
  // Refused in a frame that may not, and absent on iPhones. The show goes on in its window.
  root.requestFullscreen?.().catch(() => {});
}

function openMenu() {
  menu.open();
  send(saver, 'suspend');
}

function exit(isFullscreen = Boolean(document.fullscreenElement)) {
  wasFullscreen = isFullscreen;
  if (!menu.isOpen) openMenu();
  if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
  saver.dispatchEvent(new CustomEvent('exit'));
  if (isFramed) window.parent.postMessage({ type: 'tilesaver:exit' }, '*');
  // Where the browser refuses to close, the menu is left.
  else if (['close', 'input'].includes(exitSetting())) window.close();
}

/** @param {import('./menu.js').Changes} [changes] */
function closeMenu(changes) {
  if (changes) start(changes);
  else send(saver, 'unsuspend');
  if (wasFullscreen) goFullscreen();
  wasFullscreen = false;
  restartGrace();
  noteActivity();
}

/** @param {import('./menu.js').Changes} changes */
function start(changes) {
  if (changes.get('board')) {
    // The same board as before must start again too, so the engine must first see it go.
    for (const name of ['board', 'next']) saver.removeAttribute(name);
    Reflect.get(saver, RUN)?.flush();
  }
  const staysPaused = changes.has('paused');
  if (!staysPaused) changes.set('paused', null);
  for (const [name, value] of changes) setAttribute(saver, name, value);
  address.record(changes);
  if (!staysPaused) send(saver, 'resume');
}

function noteActivity() {
  root.classList.remove('idle');
  clearTimeout(idleTimer);
  idleTimer = window.setTimeout(() => root.classList.toggle('idle', !menu.isOpen), IDLE_MS);
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  // A wallpaper's host may pass keys on, and there is nothing to exit to.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isHosted()) return;
  const key = event.key.toLowerCase();
  // On a layout with no Latin letters, a key is known by its place.
  const isF = /^[ -~]$/.test(key) ? key === 'f' : event.code === 'KeyF';
  // Enter belongs to a button or a link that was reached with Tab.
  const isOnControl = saver.shadowRoot?.activeElement || event.target instanceof HTMLAnchorElement;
  if (key === 'escape') {
    if (!menu.isOpen || isFramed) exit();
    else if (performance.now() - leftFullscreenMs > ECHO_MS) menu.cancel();
  } else if (!menu.isOpen && (isF || (key === 'enter' && !isOnControl))) {
    goFullscreen();
  } else {
    return;
  }
  event.preventDefault();
}

/** Exits when fullscreen ends, because the ESC that ends it usually sends no key event. */
function noteLeftFullscreen() {
  if (menu.isOpen) return;
  leftFullscreenMs = performance.now();
  exit(true);
}

/** @param {Event} event */
function handleButton(event) {
  /** @type {Record<string, (() => void) | undefined>} */
  const ours = { settings: openMenu, exit, fullscreen: goFullscreen };
  const action = ours[/** @type {CustomEvent} */ (event).detail];
  if (action) event.preventDefault();
  action?.();
}

saver.toggleAttribute(IS_PAGE, true);
// In a frame, the address is the owner's and not the viewer's.
saver.toggleAttribute(SHOWS_WARNINGS, !isFramed);
setAttribute(saver, REVIEW_PAGE, document.querySelector('#checker')?.getAttribute('href'));
address.apply();
const hasOwnControls = saver.hasAttribute('controls');
if (!hasOwnControls && !isHosted()) saver.setAttribute('controls', 'on');
listenToHosts(saver, () => hasOwnControls || saver.removeAttribute('controls'));
// The hint about keys is hidden where they do not work, and under a screensaver's host, which
// fills the screen or sets `exit`.
find('#hint').hidden = exitSetting() !== 'menu' || fillsScreen() || !hasControls();
// Links to the rest of the site would lead a viewer out of someone's frame, saver or kiosk.
if (isFramed || exitSetting() !== 'menu') document.querySelector('#menu nav')?.remove();
else if (hasControls()) showWelcome();
if (isFramed)
  watchFrame({
    onShown() {
      // A frame that is shown again starts as its owner shows it.
      wasFullscreen = false;
      if (menu.isOpen) menu.cancel();
      else restartGrace();
    },
    onLeftFullscreen: noteLeftFullscreen,
  });
else
  document.addEventListener(
    'fullscreenchange',
    () => document.fullscreenElement || noteLeftFullscreen(),
  );

matchColours();
// The menu and the hosts both change settings through attributes.
new MutationObserver(matchColours).observe(saver, { attributes: true });
saver.addEventListener('ready', matchColours);
noteActivity();
// A touch only brings up the bar, which fullscreen would move from under the finger.
saver.addEventListener('pointerdown', ({ pointerType }) => {
  isTouch = pointerType !== 'mouse';
});
saver.addEventListener('click', ({ detail }) => {
  // The second click of a double one may have been meant for a button that the first took away.
  if (detail < 2 && !(isTouch && hasControls())) goFullscreen();
});
// A link opens in a new tab if leaving this page would lose what a person has entered or played.
for (const link of document.links) {
  link.addEventListener('click', () =>
    setAttribute(link, 'target', menu.hasWork ? '_blank' : null),
  );
}
saver.addEventListener('error', () => find('#hint').toggleAttribute('hidden', true));
// The bar of buttons comes up in the hint's place.
for (const type of ['pointermove', 'pointerdown', 'keydown']) {
  document.addEventListener(type, () => find('#hint').classList.add('gone'), {
    once: true,
  });
}
saver.addEventListener(BUTTON_EVENT, handleButton);
document.addEventListener('keydown', handleKey, true);
document.addEventListener('pointermove', noteActivity);
