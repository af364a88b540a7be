// The entry of pkg/page.js: index.html's URL, keys, pointer and menu.
import { SETTINGS } from '#built/settings.js';
import { SHOWS_WARNINGS, UNKNOWN_NAMES } from '../element/attributes.js';
import { find } from './dom.js';
import { fieldsFor } from './fields.js';
import { listenToHosts } from './hosts.js';
import { readQuery, writeQuery } from './query.js';
import { usePageTheme } from './theme.js';

const MENU_SETTINGS = ['speed', 'pace', 'depth', 'player', 'game', 'theme', 'accent', 'background'];
const IDLE_MS = 2500;

/** @type {import('../../tilesaver.d.ts').TileSaverElement} */
const saver = find('tile-saver');
const menu = find('#menu');
const root = document.documentElement;
const query = readQuery(location);
let idleTimer = 0;
let leftFullscreen = false;

function applyQuery() {
  /** @type {[string, string][]} */
  const unknown = [];
  for (const [name, value] of query) {
    if (SETTINGS.some((setting) => setting.name === name)) saver.setAttribute(name, value);
    else unknown.push([name, '']);
  }
  // In a frame, the address is the owner's and not the viewer's.
  saver.toggleAttribute(SHOWS_WARNINGS, window.parent === window);
  if (unknown.length > 0) saver.setAttribute(UNKNOWN_NAMES, writeQuery(unknown));
}

/**
 * @param {string} name
 * @param {string} value
 */
function changeSetting(name, value) {
  saver.setAttribute(name, value);
  query.set(name, value);
  try {
    history.replaceState(null, '', writeQuery(query));
  } catch {
    // A sandboxed frame may not change its address.
  }
}

function matchColours() {
  root.style.setProperty(
    '--accent',
    (saver.hasAttribute('accent') && saver.state?.settings.accent) || null,
  );
  usePageTheme(saver.getAttribute('theme'));
  root.toggleAttribute('data-own-background', Boolean(saver.getAttribute('background')));
}

function goFullscreen() {
  if (!menu.hidden || 'hosted' in root.dataset) return;
  // Refused in a frame that may not, and absent on iPhones. The show goes on in its window.
  root.requestFullscreen?.().catch(() => {});
}

/** @param {boolean} wasFullscreen */
function exit(wasFullscreen) {
  if (!menu.hidden) return;
  leftFullscreen = wasFullscreen;
  const settings = currentSettings();
  find('#fields').replaceChildren(...fieldsFor(MENU_SETTINGS, settings, changeSetting));
  describePlayer();
  menu.hidden = false;
  pauseForMenu();
  find('#start').focus();
  if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
  saver.dispatchEvent(new CustomEvent('exit'));
  if (window.parent !== window) window.parent.postMessage({ type: 'tilesaver:exit' }, '*');
  // Where the browser refuses to close, the menu is left.
  if (settings.exit === 'close') window.close();
}

/** @returns {Record<string, string | number | null>} As asked for, while the engine is on its way. */
function currentSettings() {
  const asked = SETTINGS.map(({ name }) => [name, saver.getAttribute(name)]);
  return { ...Object.fromEntries(asked), ...saver.state?.settings };
}

function describePlayer() {
  /** @type {HTMLOptionElement} */
  const learned = find('[name=player] [value=learned]');
  if (saver.state?.player === 'heuristic' && learned.selected)
    learned.text = 'learned (not loaded)';
  else if ('noNetworks' in root.dataset && !learned.selected) learned.remove();
}

/** The element's script may still be on its way. */
function pauseForMenu() {
  const follow = () => (menu.hidden ? saver.play() : saver.pause());
  if (customElements.get('tile-saver')) follow();
  else customElements.whenDefined('tile-saver').then(follow);
}

function start() {
  menu.hidden = true;
  pauseForMenu();
  if (leftFullscreen) goFullscreen();
  noteActivity();
}

function noteActivity() {
  root.classList.remove('idle');
  clearTimeout(idleTimer);
  idleTimer = window.setTimeout(() => root.classList.toggle('idle', Boolean(menu.hidden)), IDLE_MS);
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // A wallpaper's host may pass keys on, and there is nothing to exit to.
  if ('hosted' in root.dataset) return;
  if (event.key === 'Escape') {
    exit(Boolean(document.fullscreenElement));
  } else if (menu.hidden) {
    if (['enter', 'f'].includes(event.key.toLowerCase())) goFullscreen();
  } else if (
    event.key === 'Enter' &&
    event.target instanceof HTMLInputElement &&
    event.target.type === 'range'
  ) {
    start();
  }
}

applyQuery();
matchColours();
// The menu and the hosts both change settings through attributes.
new MutationObserver(matchColours).observe(saver, { attributes: true });
saver.addEventListener('ready', matchColours);
listenToHosts(saver);
noteActivity();
saver.addEventListener('click', goFullscreen);
saver.addEventListener('error', () => find('#hint').remove());
// A click, not a form's submit, which a sandboxed frame blocks.
find('#start').addEventListener('click', start);
document.addEventListener('keydown', handleKey);
document.addEventListener('pointermove', noteActivity);
// The ESC that leaves fullscreen sends no key event.
document.addEventListener('fullscreenchange', () => document.fullscreenElement || exit(true));
