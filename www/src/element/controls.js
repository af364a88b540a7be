// Keys, swipes and the bar of buttons, for an element with `controls`.
import { controlForKey, keyList } from '#built/engine.js';
import { BUTTON_EVENT, IS_PAGE } from './internals.js';

/** @import { PlayState } from '#built/engine.js' */
/** @import { Run } from './run.js' */
/** @import { View } from './view.js' */

const FADE_MS = 3000;
const SWIPE_PIXELS = 24;
/** The buttons from left to right, by the names of their controls. Only the page has `settings`. */
const BUTTONS = 'pause step play undo advice settings fullscreen keys exit'.split(' ');

export class Controls {
  #element;
  #view;
  #run;
  #listening = new AbortController();
  #bar = document.createElement('div');
  #keyList = Object.assign(document.createElement('p'), { className: 'keys', role: 'status' });
  #hadTabIndex;
  #fadeTimer = 0;
  /** A touch that brings the bar up must not also press the button that appears under it. */
  #isRevealingTouch = false;
  /** @type {{ x: number, y: number } | undefined} */
  #swipeStart;

  /** @type {Record<string, (() => unknown) | undefined>} The controls that are not the engine's. */
  #ownActions = {
    fullscreen: () =>
      this.#element.ownerDocument.fullscreenElement ??
      this.#element.requestFullscreen?.().catch(() => {}),
    keys: () => this.#keyList.replaceChildren(this.#keyList.textContent ? '' : keyList()),
    exit: () =>
      this.#element.matches(':fullscreen')
        ? this.#element.ownerDocument.exitFullscreen()
        : this.#element.dispatchEvent(new CustomEvent('exit')),
  };

  /**
   * @param {HTMLElement} element
   * @param {View} view
   * @param {Run} run
   */
  constructor(element, view, run) {
    this.#element = element;
    this.#view = view;
    this.#run = run;
    Object.assign(this.#bar, { className: 'bar', role: 'group', ariaLabel: 'Controls' });
    for (const name of BUTTONS) {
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
  }

  remove() {
    this.#listening.abort();
    clearTimeout(this.#fadeTimer);
    this.#bar.remove();
    this.#keyList.remove();
    this.#view.screen.classList.remove('controlled', 'played');
    if (!this.#hadTabIndex) this.#element.removeAttribute('tabindex');
  }

  /**
   * Labels the buttons for what they would do now. A button with no label is hidden.
   * @param {PlayState} playState
   */
  update({ isPerson, looksPaused, showsAdvice }) {
    const { ownerDocument } = this.#element;
    // While a person plays the bar stays, and on a phone it must keep to one line.
    const hasRoom = !isPerson || this.#element.clientWidth > 720;
    /** @type {Record<string, string | false>} */
    const labels = {
      pause: !isPerson && (looksPaused ? 'Resume' : 'Pause'),
      step: !isPerson && 'Step',
      play: isPerson ? 'Hand back' : 'Play yourself',
      undo: isPerson && 'Undo',
      advice: isPerson && (showsAdvice ? 'Hide advice' : 'Show advice'),
      settings: hasRoom && this.#element.hasAttribute(IS_PAGE) && 'Settings',
      fullscreen:
        ownerDocument.fullscreenEnabled &&
        !ownerDocument.fullscreenElement &&
        hasRoom &&
        'Fullscreen',
      keys: !matchMedia('(pointer: coarse)').matches && 'Help',
      exit: 'Exit',
    };
    for (const button of this.#bar.querySelectorAll('button')) {
      button.hidden = !labels[button.name];
      if (button.textContent !== labels[button.name])
        button.textContent = labels[button.name] || '';
    }
    this.#view.screen.classList.toggle('played', isPerson);
  }

  #reveal() {
    // The labels also depend on the element's size and on fullscreen, which may have changed.
    const { playState } = this.#run;
    if (playState) this.update(playState);
    this.#bar.classList.add('shown');
    clearTimeout(this.#fadeTimer);
    this.#fadeTimer = window.setTimeout(() => this.#bar.classList.remove('shown'), FADE_MS);
  }

  /** @param {string} name The name of a control. */
  #act(name) {
    if (name !== 'keys') this.#keyList.replaceChildren();
    const event = new CustomEvent(BUTTON_EVENT, { detail: name, cancelable: true });
    if (!this.#element.dispatchEvent(event)) return;
    const ownAction = this.#ownActions[name];
    if (ownAction) ownAction();
    else this.#run.act((engine) => engine.press(name));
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
    // Space and Enter press a button that was reached with Tab.
    if (this.#view.root.activeElement && [' ', 'Enter'].includes(event.key)) return;
    const control = controlForKey(event.key, event.code);
    if (!control) return;
    if (control.repeats || !event.repeat) this.#act(control.name);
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
    if (Math.abs(right) > Math.abs(down)) this.#act(right > 0 ? 'right' : 'left');
    else this.#act(down > 0 ? 'down' : 'up');
  };
}
