// Support for index.html in an iframe. Keys go only to the frame that has the focus, and a frame is
// not told when its owner shows it, hides it or makes it fullscreen. Those three changes are
// inferred from the frame's size and visibility.

/**
 * The share of its window that a frame must cover to take the focus. Such a frame is the main thing
 * on show, and not a small embed in someone's page.
 */
const LARGE_SHARE = 0.6;

/**
 * Calls the listeners when the frame is shown again or leaves fullscreen, and gives a large frame
 * the focus while it is shown.
 * @param {{ onShown: () => void, onLeftFullscreen: () => void }} listeners
 */
export function watchFrame({ onShown, onLeftFullscreen }) {
  let [wasShown, wasFullscreen] = [true, false];
  /** @param {boolean} isShown */
  const follow = (isShown) => {
    const isFullscreen = fillsScreen();
    // Firefox tells a frame that it is back, but not that it went. Only its focus shows that.
    const wasAway = !wasShown || (isLarge() && !document.hasFocus());
    // The ESC that ends its owner's fullscreen reaches no page as a key.
    if (isShown && wasShown && wasFullscreen && !isFullscreen) onLeftFullscreen();
    else if (isShown && wasAway) onShown();
    [wasShown, wasFullscreen] = [isShown, isFullscreen];
    if (isShown && isLarge()) window.focus();
  };
  const visibility = new IntersectionObserver((entries) =>
    follow(Boolean(entries.pop()?.isIntersecting)),
  );
  visibility.observe(document.documentElement);
  window.addEventListener('resize', () => follow(wasShown && innerWidth > 0));
  follow(innerWidth > 0);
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
