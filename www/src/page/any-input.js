// exit=input: what ends a system's screensaver.

/** The key or click that started the show may still be arriving. */
const GRACE_MS = 1000;
/** A mouse that a knock on the desk has moved stays within this, however often it is knocked. */
const JIGGLE_PIXELS = 12;
const SETTLE_MS = 1500;

/**
 * @param {() => boolean} isWanted
 * @param {() => void} onInput
 * @returns {() => void} Starts the first second again.
 */
export function watchForInput(isWanted, onInput) {
  let startedMs = performance.now();
  let rest = { x: 0, y: 0, lastMoveMs: Number.NEGATIVE_INFINITY };
  const isEarly = () => performance.now() - startedMs < GRACE_MS;

  /** @param {Event} event */
  const react = (event) => {
    if (!isWanted() || (event instanceof KeyboardEvent && event.key === 'Escape')) return;
    // It does nothing else: it neither plays nor presses the menu's button.
    event.stopPropagation();
    if (event.type === 'keydown' || event.type === 'touchend') event.preventDefault();
    if (!isEarly()) onInput();
  };
  // A touch counts as it ends, or its tap would land on the menu that it opened.
  for (const type of ['keydown', 'click', 'auxclick', 'touchend', 'wheel']) {
    document.addEventListener(type, react, { capture: true, passive: type === 'wheel' });
  }
  document.addEventListener('pointermove', (event) => {
    const { clientX: x, clientY: y, timeStamp, pointerType } = event;
    // The first event after a rest is itself a movement, of which the browser knows the size.
    if (isEarly()) rest = { x, y, lastMoveMs: timeStamp };
    else if (timeStamp - rest.lastMoveMs > SETTLE_MS)
      rest = { x: x - event.movementX, y: y - event.movementY, lastMoveMs: timeStamp };
    rest.lastMoveMs = timeStamp;
    if (pointerType !== 'touch' && Math.hypot(x - rest.x, y - rest.y) > JIGGLE_PIXELS) react(event);
  });
  return () => {
    startedMs = performance.now();
  };
}
