// A slider with a logarithmic scale, on which each doubling of a number takes the same room.

/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };
/** A slider moves in tenths up to this number, and in whole numbers above it. */
const LAST_TENTH = 2;

/**
 * Makes a slider. Its `value` is the number itself, as for any other field, and only the browser
 * sees the logarithm that places the thumb.
 * @param {number[]} range The lowest and the highest number.
 * @param {string} value
 * @returns {HTMLInputElement}
 */
export function logarithmicSlider(range, value) {
  const slider = document.createElement('input');
  const [min, max] = range.map(Math.log);
  const describe = () => slider.setAttribute('aria-valuetext', slider.value);
  Object.assign(slider, { type: 'range', min, max, step: 'any' });
  Object.defineProperty(slider, 'value', {
    get() {
      const number = Math.exp(slider.valueAsNumber);
      return String(number > LAST_TENTH ? Math.round(number) : Math.round(10 * number) / 10);
    },
    set(text) {
      slider.valueAsNumber = Math.log(Math.max(range[0], Number(text) || 0));
      describe();
    },
  });
  slider.value = value;
  slider.addEventListener('input', describe);
  slider.addEventListener('keydown', (event) => {
    const [way, number] = [ARROWS[event.key], Number(slider.value)];
    if (!way) return;
    event.preventDefault();
    slider.value = String(number + (number + way / 20 > LAST_TENTH ? way : way / 10));
    slider.dispatchEvent(new Event('input', { bubbles: true }));
  });
  return slider;
}
