// Takes a position or a game out of the show: as a link, as a file, or to its review.
import { SETTINGS } from '#built/settings.js';
import { REVIEW_PAGE } from './internals.js';

/** @import { Engine } from '#built/engine.js' */

/**
 * The address that opens this page paused on the position on screen, with the same adviser.
 * @param {HTMLElement} element
 * @param {Engine} engine
 * @returns {string}
 */
export function linkToPosition(element, engine) {
  const { settings, player, driver } = engine.state();
  // A person's advice comes from `auto`, whatever the show's depth.
  const depth = driver === 'person' ? 'auto' : settings.depth;
  /** @type {Record<string, unknown>} */
  const question = { game: settings.game, player, depth, ...engine.position() };
  const link = new URL(element.ownerDocument.URL);
  link.search = link.hash = '';
  for (const { name, default: usual } of SETTINGS) {
    const value = String(question[name] ?? '');
    // An attribute may be written in the page's file, where only a parameter overrides it.
    if (value && (value !== usual || element.hasAttribute(name)))
      link.searchParams.set(name, value);
  }
  link.searchParams.set('paused', 'on');
  return link.href;
}

/**
 * Downloads a replay as a file.
 * @param {string} replay
 * @param {number} score
 */
export function saveReplay(replay, score) {
  const href = `data:application/octet-stream,${encodeURIComponent(replay)}`;
  Object.assign(document.createElement('a'), { href, download: `tilesaver-${score}.vrs` }).click();
}

/**
 * Opens a replay's review in a new tab, so that the game stays as it is.
 * @param {HTMLElement} element
 * @param {string} replay
 * @returns {boolean} False if the browser refused.
 */
export function openReview(element, replay) {
  const page = element.getAttribute(REVIEW_PAGE);
  return Boolean(window.open(`${page}#replay=${encodeURIComponent(replay)}`));
}
