// Makes the review's <tile-saver> elements, whose script is loaded only when one is first wanted.
import { RUN } from '../../element/internals.js';

/** @import { Engine } from '#built/engine.js' */
/** @import { TileSaverElement } from '../../../tilesaver.d.ts' */
/** @import { Run } from '../../element/run.js' */

/** @type {Promise<unknown> | undefined} */
let loading;

/**
 * Fills a box with a paused saver that has the learned player and the page's theme.
 * @param {HTMLElement} box
 * @param {Record<string, string>} settings Any further settings.
 * @returns {Promise<TileSaverElement>} It is fulfilled once the saver is ready.
 */
export async function addSaver(box, settings) {
  const saver = document.createElement('tile-saver');
  const all = { player: 'learned', paused: 'on', theme: pageTheme(), ...settings };
  for (const [name, value] of Object.entries(all)) saver.setAttribute(name, value);
  const ready = new Promise((resolve, reject) => {
    saver.addEventListener('ready', resolve);
    saver.addEventListener('error', ({ detail }) => reject(new Error(detail.message)));
  });
  box.replaceChildren(saver);
  await Promise.all([loadScript(), ready]);
  return saver;
}

/**
 * Calls a saver's engine.
 * @template T
 * @param {TileSaverElement} saver
 * @param {(engine: Engine) => T} call
 * @returns {T | undefined} Nothing if the saver has been removed or has failed.
 */
export function act(saver, call) {
  /** @type {Run | undefined} */
  const run = Reflect.get(saver, RUN);
  return run?.act(call);
}

/** @returns {string} The name of the theme that the page has now. */
export function pageTheme() {
  return document.documentElement.dataset.theme ?? 'night';
}

/**
 * Loads the script that defines <tile-saver>, once. After a failure, the next call tries again.
 * @returns {Promise<unknown>}
 */
function loadScript() {
  loading ??= new Promise((onload, reject) => {
    const src = 'pkg/tilesaver.js';
    const fail = () => {
      loading = undefined;
      reject(new Error(`${src} is missing or blocked`));
    };
    const script = document.createElement('script');
    document.head.append(Object.assign(script, { src, onload, onerror: fail }));
  });
  return loading;
}
