// Support for index.html in an iframe. Keys go only to the frame that has the focus, and a frame is
// not told when its owner shows it, hides it or makes it fullscreen. Those three changes are
// inferred from the frame's size and visibility.

/**
 * The share of its window that a frame must cover to take the focus. Such a frame is the main thing
 * on show, and not a small embed in someone's page.
 */
const LARGE_SHARE = 0.6;
/** How often a frame looks whether it has been hidden, since Firefox may send no event for that. */
const POLL_MS = 250;

/**
 * Calls the listeners when the frame is shown again or leaves fullscreen, its own or its owner's,
 * and gives a large frame the focus while it is shown. Browsers differ in which events they send
 * and in what order, so an event is only the cue to compare the frame with how it last was.
 * @param {{ onShown: () => void, onLeftFullscreen: () => void }} listeners
 */
export function watchFrame({ onShown, onLeftFullscreen }) {
  const root = document.documentElement;
  const fullscreenMode = matchMedia('(display-mode: fullscreen)');
  let [isInView, wasShown, hadOwn, hadOwners, hasMode] = [true, true, false, false, false];
  const isShownNow = () => isInView && root.offsetWidth > 0;
  const follow = () => {
    const isShown = isShownNow();
    const isMain = isShown && isLarge();
    const hasOwn = Boolean(document.fullscreenElement);
    // The display mode is the better sign, where there is one: Safari has none. Zoom spoils the
    // comparison with the screen in Chromium, and Firefox's sizes jump about during a change.
    hasMode ||= fullscreenMode.matches;
    const hasOwners = hasMode
      ? fullscreenMode.matches && isShown && (hadOwners || (isMain && !hasOwn))
      : fillsScreen();
    // The ESC that ends a fullscreen reaches no page as a key.
    if (isShown && wasShown && !hasOwn && (hadOwn || (hadOwners && !hasOwners))) onLeftFullscreen();
    // Of an absence between two polls, only the lost focus is left.
    if (isShown && (!wasShown || (isMain && !document.hasFocus()))) onShown();
    [wasShown, hadOwn, hadOwners] = [isShown, hasOwn, hasOwners];
    if (isMain) window.focus();
  };
  new IntersectionObserver((entries) => {
    isInView = Boolean(entries.pop()?.isIntersecting);
    follow();
  }).observe(root);
  window.addEventListener('resize', follow);
  document.addEventListener('fullscreenchange', follow);
  fullscreenMode.addEventListener('change', follow);
  setInterval(() => wasShown === isShownNow() || follow(), POLL_MS);
  follow();
}

/**
 * Whether this window or frame is as large as the screen.
 * @returns {boolean}
 */
export function fillsScreen() {
  return innerWidth === screen.width && innerHeight === screen.height;
}

/**
 * Whether the frame covers at least `LARGE_SHARE` of the window around it.
 * @returns {boolean}
 */
function isLarge() {
  // Only a frame of the same origin can see the page around it.
  const around = window.frameElement?.ownerDocument.defaultView;
  const whole = around
    ? around.innerWidth * around.innerHeight
    : (outerWidth || screen.width) * (outerHeight || screen.height);
  return innerWidth * innerHeight >= LARGE_SHARE * whole;
}
