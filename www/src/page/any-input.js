// The `exit=input` setting: detects the input that would end a system's screensaver.

/**
 * The grace period: the time after the start in which input is ignored, since the key or click that
 * started the show may still be arriving.
 */
const GRACE_MS = 1000;
/** How far the pointer may stray from its resting point, so that a knock on the desk is ignored. */
const JIGGLE_PIXELS = 12;
/** The stillness after which the pointer gets a new resting point, so that knocks do not add up. */
const SETTLE_MS = 1500;

/**
 * Calls `onInput` for each key, click, touch, scroll or real movement while `isWanted` says so. ESC
 * is left to the page.
 * @param {() => boolean} isWanted
 * @param {() => void} onInput
 * @returns {() => void} A function that starts the grace period again.
 */
export function watchForInput(isWanted, onInput) {
  let startedMs = performance.now();
  let rest = { x: 0, y: 0, lastMoveMs: Number.NEGATIVE_INFINITY };
  const isInGracePeriod = () => performance.now() - startedMs < GRACE_MS;

  /** @param {Event} event */
  const react = (event) => {
    if (!isWanted() || (event instanceof KeyboardEvent && event.key === 'Escape')) return;
    // The input has no other effect: it neither plays a move nor presses the menu's button.
    event.stopPropagation();
    if (event.type === 'keydown' || event.type === 'touchend') event.preventDefault();
    if (!isInGracePeriod()) onInput();
  };
  // A touch counts as it ends, or its tap would land on the menu that it opened.
  for (const type of ['keydown', 'click', 'auxclick', 'touchend', 'wheel']) {
    document.addEventListener(type, react, { capture: true, passive: type === 'wheel' });
  }
  document.addEventListener('pointermove', (event) => {
    const { clientX: x, clientY: y, timeStamp, pointerType } = event;
    // The first event after a rest is itself a movement, of which the browser knows the size.
    if (isInGracePeriod()) rest = { x, y, lastMoveMs: timeStamp };
    else if (timeStamp - rest.lastMoveMs > SETTLE_MS)
      rest = { x: x - event.movementX, y: y - event.movementY, lastMoveMs: timeStamp };
    rest.lastMoveMs = timeStamp;
    if (pointerType !== 'touch' && Math.hypot(x - rest.x, y - rest.y) > JIGGLE_PIXELS) react(event);
  });
  return () => {
    startedMs = performance.now();
  };
}
