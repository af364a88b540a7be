// Obeys keys, swipes and the bar's buttons, for an element with `controls`.
import { controlForKey, keyList } from '#built/engine.js';
import { Bar } from './bar.js';
import { BUTTON_EVENT, IS_PAGE } from './internals.js';
import { linkToPosition, openReview, saveReplay } from './sharing.js';

/** @import { PlayState } from '#built/engine.js' */
/** @import { Run } from './run.js' */
/** @import { View } from './view.js' */

const SWIPE_PIXELS = 24;

export class Controls {
  #element;
  #view;
  #run;
  #bar;
  #listening = new AbortController();
  #hadTabIndex;
  #isPerson = false;
  /** Whether one of the viewer's keys, swipes or buttons is being carried out. */
  #isActing = false;
  /** @type {string | null | undefined} The label of the button that the pointer last went down on. */
  #aim;
  /** @type {{ x: number, y: number, isDone?: boolean } | undefined} A touch on the picture. */
  #swipe;

  /** @type {Record<string, (() => unknown) | undefined>} The controls that are not the engine's. */
  #ownActions = {
    fullscreen: () =>
      this.#element.ownerDocument.fullscreenElement ??
      this.#element.requestFullscreen?.().catch(() => {}),
    exit: () =>
      this.#element.matches(':fullscreen')
        ? this.#element.ownerDocument.exitFullscreen()
        : this.#element.dispatchEvent(new CustomEvent('exit')),
    link: async () => {
      const link = this.#run.act((engine) => linkToPosition(this.#element, engine)) ?? '';
      try {
        await navigator.clipboard.writeText(link);
        this.#bar.settle('link');
      } catch {
        this.#bar.say('Copy this link:', link);
      }
    },
    save: () => this.#run.act((engine) => saveReplay(engine.replay() ?? '', engine.state().score)),
    review: () =>
      this.#run.act((engine) => openReview(this.#element, engine.replay() ?? '')) ||
      this.#bar.say('The browser refused a new tab. Save the replay instead.'),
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
    const bar = new Bar(element, view.screen);
    this.#bar = bar;
    view.screen.classList.add('controlled');
    this.#hadTabIndex = element.hasAttribute('tabindex') || element.hasAttribute(IS_PAGE);
    if (!this.#hadTabIndex) element.tabIndex = 0;

    const options = { signal: this.#listening.signal, passive: false };
    /** @type {GlobalEventHandlers} */
    const keyTarget = element.hasAttribute(IS_PAGE) ? element.ownerDocument : element;
    keyTarget.addEventListener('keydown', this.#obeyKey, options);
    for (const type of /** @type {const} */ (['down', 'move', 'up', 'leave']))
      element.addEventListener(`pointer${type}`, this.#followPointer, options);
    // Otherwise a quick swipe starts a fling, and Chromium drops the next tap as the end of that.
    view.screen.addEventListener(
      'touchmove',
      (event) => (this.#isCaptive || this.#swipe?.isDone) && event.preventDefault(),
      options,
    );
    element.addEventListener('focusin', () => bar.reveal(), options);
    bar.element.addEventListener('focusout', () => bar.reveal(), options);
    element.ownerDocument.addEventListener('fullscreenchange', this.#followFullscreen, options);
    // A clicked button must not keep the focus, or Space would press it again.
    bar.element.addEventListener('mousedown', (event) => event.preventDefault(), options);
    view.root.addEventListener('click', this.#obeyClick, options);
  }

  remove() {
    this.#listening.abort();
    this.#bar.remove();
    this.#view.screen.classList.remove('controlled', 'captive');
    if (!this.#hadTabIndex) this.#element.removeAttribute('tabindex');
  }

  /**
   * @param {PlayState} playState
   * @param {string} theme A value of the `theme` setting.
   */
  update(playState, theme) {
    // A finger may be on its way to "Hand back" when the AI takes the game back by itself.
    if (this.#isPerson && !playState.isPerson && !this.#isActing) this.#bar.settle('play');
    this.#isPerson = playState.isPerson;
    this.#bar.update(playState, theme);
    this.#view.screen.classList.toggle('captive', this.#isCaptive);
  }

  /**
   * Whether every swipe is a move. Otherwise there may be a page around the show, which a swipe up or
   * down must scroll.
   * @returns {boolean}
   */
  get #isCaptive() {
    const isWholeWindow = this.#element.hasAttribute(IS_PAGE) && window.parent === window;
    return (
      this.#isPerson || isWholeWindow || Boolean(this.#element.ownerDocument.fullscreenElement)
    );
  }

  #followFullscreen = () => {
    this.#bar.label();
    this.#view.screen.classList.toggle('captive', this.#isCaptive);
  };

  /** @param {string} name The name of a control. */
  #act(name) {
    const help = name === 'keys' && keyList();
    this.#bar.say(help && help !== this.#bar.panel.textContent ? help : '');
    const event = new CustomEvent(BUTTON_EVENT, { detail: name, cancelable: true });
    if (!this.#element.dispatchEvent(event)) return;
    const ownAction = this.#ownActions[name];
    this.#isActing = true;
    if (ownAction) ownAction();
    else this.#run.act((engine) => engine.press(name));
    this.#isActing = false;
  }

  /** @param {Event} event */
  #obeyClick = (event) => {
    const button = /** @type {HTMLButtonElement} */ (event.target);
    const { element, panel } = this.#bar;
    if (!element.contains(button) && !panel.textContent) return;
    // The click is not one on the show, nor on a link around it.
    event.stopPropagation();
    event.preventDefault();
    if (panel.contains(button)) return;
    if (!this.#element.matches(':focus-within')) this.#element.focus({ preventScroll: true });
    // A press counts only for the button that was there when it began. A key's click has no count.
    const isMeant = /** @type {UIEvent} */ (event).detail === 0 || this.#aim === button.textContent;
    if (isMeant && button.getAttribute('aria-disabled') === 'false') this.#act(button.name);
    else this.#bar.say();
  };

  /** @param {KeyboardEvent} event */
  #obeyKey = (event) => {
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.defaultPrevented ||
      this.#element.hasAttribute('inert')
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
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    const [isMouse, isOnButton] = [pointerType === 'mouse', target.localName === 'button'];
    if (type === 'pointerdown') {
      this.#aim = isOnButton ? target.textContent : undefined;
      this.#swipe = !isMouse && isPrimary && target === this.#view.screen ? { x, y } : undefined;
    }
    this.#bar.isPointedAt = isMouse && isOnButton;
    // A touch brings the bar up as it ends, which one that scrolls the page never does.
    const isCall = isMouse ? type !== 'pointerleave' : type === 'pointerup';
    if (isCall || this.#bar.isShown) this.#bar.reveal();

    const swipe = this.#swipe;
    if (!swipe || swipe.isDone || type !== 'pointermove' || isMouse || !isPrimary || !event.buttons)
      return;
    const [right, down] = [x - swipe.x, y - swipe.y];
    const isSideways = Math.abs(right) > Math.abs(down);
    if (Math.hypot(right, down) < SWIPE_PIXELS || !(isSideways || this.#isCaptive)) return;
    swipe.isDone = true;
    if (isSideways) this.#act(right > 0 ? 'right' : 'left');
    else this.#act(down > 0 ? 'down' : 'up');
  };
}
