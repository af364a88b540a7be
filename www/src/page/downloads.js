// The entry of the site's pkg/downloads.js. It puts the visitor's own system first on the download
// page, which is complete without it.
import { find } from './dom.js';

/**
 * The id of the page's section for this browser's system.
 * @param {Navigator} browser
 * @returns {string}
 */
function sectionFor({ userAgent, maxTouchPoints }) {
  // An iPad calls itself a Macintosh, and Android calls itself Linux too.
  const isMac = userAgent.includes('Macintosh');
  if (/Android|iPhone|iPad/.test(userAgent) || (isMac && maxTouchPoints > 1)) return 'phone';
  if (isMac) return 'macos';
  if (userAgent.includes('Windows')) return 'windows';
  return userAgent.includes('Linux') ? 'linux' : 'browser';
}

const section = find(`#${sectionFor(navigator)}`);
const label = Object.assign(document.createElement('small'), { textContent: 'For this device' });
section.classList.add('own');
find('h2', section).append(' ', label);
find('main').prepend(section);
