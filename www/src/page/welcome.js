// The welcome: a line above the show that tells a visitor what it is, with links to the rest of the
// site. Only the site's copy of index.html has one.
import { fillsScreen } from './frame.js';

/** The welcome fades after this long without input, so that it does not burn into the screen. */
const SHOWN_MS = 15_000;

/**
 * Shows the welcome, if the page has one, and again after any input. Its styles keep it away in
 * fullscreen and under a wallpaper's host, both of which can begin at any time.
 */
export function showWelcome() {
  /** @type {HTMLElement | null} */
  const welcome = document.querySelector('#welcome');
  // A screensaver's host fills the screen. So can a phone's browser, but no such host has touch.
  if (!welcome || (fillsScreen() && !matchMedia('(pointer: coarse)').matches)) return;
  let timer = 0;
  const reveal = () => {
    welcome.classList.remove('faded');
    clearTimeout(timer);
    timer = window.setTimeout(() => welcome.classList.add('faded'), SHOWN_MS);
  };
  document.documentElement.classList.add('welcoming');
  reveal();
  // The show would take the Enter that follows a link as its key for fullscreen.
  welcome.addEventListener('keydown', (event) => event.key === 'Enter' && event.stopPropagation());
  // A touch counts at its click, or it would follow a link that was not yet to be seen.
  for (const type of ['click', 'keydown', 'focusin']) document.addEventListener(type, reveal, true);
  document.addEventListener(
    'pointermove',
    ({ pointerType }) => pointerType === 'touch' || reveal(),
  );
}
