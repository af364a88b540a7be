// Keys, swipes and the bar of buttons, for an element with `controls`.
import { BUTTON_EVENT, IS_PAGE } from './internals.js';

/** @import { Direction } from '../../tilesaver.d.ts' */
/** @import { Run } from './run.js' */
/** @import { TileSaver } from './tile-saver.js' */
/** @import { View } from './view.js' */

const FADE_MS = 3000;
const SWIPE_PIXELS = 24;
/** @type {Record<string, string>} */
const KEYS = {
  ' ': 'pause',
  '.': 'step',
  u: 'undo',
  h: 'advice',
  '?': 'keys',
  f: 'fullscreen',
  enter: 'fullscreen',
  escape: 'exit',
};
const KEY_LIST = `Space: pause, or hand the game back
Full stop: one move, explained
Arrow keys or a swipe: play yourself
U: take a move back
H: hide or show the advice
Enter or F: fullscreen
ESC: exit`;

export class Controls {
  #element;
  #view;
  #run;
  #listening = new AbortController();
  #bar = document.createElement('div');
  #keyList = Object.assign(document.createElement('p'), { className: 'keys', role: 'status' });
  #hadTabIndex;
  #fadeTimer = 0;
  #showsAdvice = true;
  /** A touch that brings the bar up must not also press the button that appears under it. */
  #isRevealingTouch = false;
  /** @type {{ x: number, y: number } | undefined} */
  #swipeStart;

  /** @type {Record<string, () => unknown>} In the order of the buttons. */
  #actions = {
    pause: () => (this.#isStill() ? this.#element.play() : this.#element.pause()),
    step: () => this.#run.step(true),
    play: () => (this.#isPersonPlaying() ? this.#element.play() : this.#run.takeOver()),
    undo: () => this.#element.undo() && this.#run.takeOver(),
    advice: () => {
      this.#showsAdvice = this.#run.toggleAdvice();
    },
    settings: () => {},
    fullscreen: () =>
      this.#element.ownerDocument.fullscreenElement ??
      this.#element.requestFullscreen?.().catch(() => {}),
    keys: () => this.#keyList.replaceChildren(this.#keyList.textContent ? '' : KEY_LIST),
    exit: () =>
      this.#element.matches(':fullscreen')
        ? this.#element.ownerDocument.exitFullscreen()
        : this.#element.dispatchEvent(new CustomEvent('exit')),
  };

  /**
   * @param {TileSaver} element
   * @param {View} view
   * @param {Run} run
   */
  constructor(element, view, run) {
    this.#element = element;
    this.#view = view;
    this.#run = run;
    Object.assign(this.#bar, { className: 'bar', role: 'group', ariaLabel: 'Controls' });
    for (const name of Object.keys(this.#actions)) {
      this.#bar.append(Object.assign(document.createElement('button'), { name }));
    }
    view.root.append(this.#bar, this.#keyList);
    view.screen.classList.add('controlled');
    this.#hadTabIndex = element.hasAttribute('tabindex') || element.hasAttribute(IS_PAGE);
    if (!this.#hadTabIndex) element.tabIndex = 0;

    const options = { signal: this.#listening.signal };
    /** @type {GlobalEventHandlers} */
    const keyTarget = element.hasAttribute(IS_PAGE) ? element.ownerDocument : element;
    keyTarget.addEventListener('keydown', this.#obeyKey, options);
    element.addEventListener('pointermove', this.#followPointer, options);
    element.addEventListener('pointerdown', this.#followPointer, options);
    // Otherwise a quick swipe starts a fling, and Chromium drops the next tap as the end of that.
    element.addEventListener('touchmove', (event) => event.preventDefault(), {
      ...options,
      passive: false,
    });
    element.addEventListener('focus', () => this.#reveal(), options);
    // A clicked button must not keep the focus, or Space would press it again.
    this.#bar.addEventListener('mousedown', (event) => event.preventDefault(), options);
    this.#bar.addEventListener('click', this.#obeyButton, options);
    this.update();
  }

  remove() {
    this.#listening.abort();
    clearTimeout(this.#fadeTimer);
    this.#bar.remove();
    this.#keyList.remove();
    this.#view.screen.classList.remove('controlled', 'played');
    if (!this.#hadTabIndex) this.#element.removeAttribute('tabindex');
  }

  /** Labels the buttons for what they would do now. One with no label is hidden. */
  update() {
    const [isPerson, { ownerDocument }] = [this.#isPersonPlaying(), this.#element];
    // While a person plays the bar stays, and on a phone it must keep to one line.
    const hasRoom = !isPerson || this.#element.clientWidth > 720;
    /** @type {Record<string, string | false>} */
    const labels = {
      pause: !isPerson && (this.#isStill() ? 'Resume' : 'Pause'),
      step: !isPerson && 'Step',
      play: isPerson ? 'Hand back' : 'Play yourself',
      undo: isPerson && 'Undo',
      advice: isPerson && (this.#showsAdvice ? 'Hide advice' : 'Show advice'),
      settings: hasRoom && this.#element.hasAttribute(IS_PAGE) && 'Settings',
      fullscreen:
        ownerDocument.fullscreenEnabled &&
        !ownerDocument.fullscreenElement &&
        hasRoom &&
        'Fullscreen',
      keys: !matchMedia('(pointer: coarse)').matches && 'Keys',
      exit: 'Exit',
    };
    for (const button of this.#bar.querySelectorAll('button')) {
      button.hidden = !labels[button.name];
      if (button.textContent !== labels[button.name])
        button.textContent = labels[button.name] || '';
    }
    this.#view.screen.classList.toggle('played', isPerson);
  }

  #isPersonPlaying() {
    return this.#element.state?.driver === 'person';
  }

  #isStill() {
    return !this.#run.isPlaying || this.#isPersonPlaying();
  }

  #reveal() {
    this.update();
    this.#bar.classList.add('shown');
    clearTimeout(this.#fadeTimer);
    this.#fadeTimer = window.setTimeout(() => this.#bar.classList.remove('shown'), FADE_MS);
  }

  /** @param {string} name */
  #act(name) {
    if (name !== 'keys') this.#keyList.replaceChildren();
    const event = new CustomEvent(BUTTON_EVENT, { detail: name, cancelable: true });
    if (this.#element.dispatchEvent(event)) this.#actions[name]();
  }

  /** @param {Direction} direction */
  #playByHand(direction) {
    this.#keyList.replaceChildren();
    this.#run.takeOver();
    this.#element.move(direction);
  }

  /** @param {MouseEvent} event */
  #obeyButton = (event) => {
    // The click is not one on the show, nor on a link around it.
    event.stopPropagation();
    event.preventDefault();
    if (!this.#element.matches(':focus-within')) this.#element.focus();
    const { name } = /** @type {HTMLButtonElement} */ (event.target);
    // A click from the keyboard has no count.
    if (name && !(this.#isRevealingTouch && event.detail > 0)) this.#act(name);
    this.#reveal();
  };

  /** @param {KeyboardEvent} event */
  #obeyKey = (event) => {
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.defaultPrevented ||
      this.#element.inert
    )
      return;
    const key = event.key.toLowerCase();
    // A button that was reached with Tab is pressed by these.
    if (this.#view.root.activeElement && [' ', 'enter'].includes(key)) return;
    if (key.startsWith('arrow')) this.#playByHand(/** @type {Direction} */ (key.slice(5)));
    else if (!Object.hasOwn(KEYS, key)) return;
    else if (!event.repeat || key === 'u' || key === '.') this.#act(KEYS[key]);
    event.preventDefault();
  };

  /** @param {PointerEvent} event */
  #followPointer = (event) => {
    const { type, pointerType, clientX: x, clientY: y, isPrimary } = event;
    if (type === 'pointerdown') {
      const isOnShow = !event.composedPath().includes(this.#bar);
      this.#isRevealingTouch = pointerType !== 'mouse' && isOnShow;
      this.#swipeStart = pointerType !== 'mouse' && isPrimary && isOnShow ? { x, y } : undefined;
    }
    this.#reveal();
    if (!this.#swipeStart || pointerType === 'mouse' || !event.buttons) return;
    const [right, down] = [x - this.#swipeStart.x, y - this.#swipeStart.y];
    if (Math.hypot(right, down) < SWIPE_PIXELS) return;
    this.#swipeStart = undefined;
    if (Math.abs(right) > Math.abs(down)) this.#playByHand(right > 0 ? 'right' : 'left');
    else this.#playByHand(down > 0 ? 'down' : 'up');
  };
}
