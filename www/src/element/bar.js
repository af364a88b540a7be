// The bar of buttons: which it has, where it lies, and when it is shown.
//
// A button's place depends on the element's size alone, so none moves while a finger is on its way
// to it. One that would do nothing is dimmed, and keeps its place. The picture gives up a band for
// the bar, which thus covers nothing.
import { IS_PAGE, REVIEW_PAGE } from './internals.js';

/** @import { PlayState } from '#built/engine.js' */

const FADE_MS = 4000;
/** How long the bar stays under a resting mouse, which may have been left there for the night. */
const RESTING_MS = 60_000;
/** How long a button is dimmed after it has changed by itself, or says that it has done its job. */
const SETTLE_MS = 1000;
/** A wide box that is lower than this has no height to spare, and gets the bar at its side. */
const LOW_PIXELS = 480;
/** The groups of buttons, by the names of their controls. The first is for a person's Game Over. */
const GROUPS = [
  ['new-game', 'review', 'save'],
  ['pause', 'step', 'play', 'undo', 'advice'],
  ['link', 'settings', 'fullscreen', 'keys', 'exit'],
];

export class Bar {
  element = box('bar');
  /** A box over the picture, for the panel. */
  #overlay = box('over');
  /** The panel, which shows the help or a message until it is closed. */
  panel = Object.assign(document.createElement('p'), { className: 'keys' });
  #host;
  #screen;
  #sizes;
  /** @type {PlayState | undefined} */
  #playState;
  #isShown = false;
  #fadeTimer = 0;
  /** @type {Set<string>} The buttons that are dimmed for a moment. */
  #settling = new Set();
  /** Whether the mouse was last seen on a button. */
  isPointedAt = false;

  /**
   * @param {HTMLElement} host
   * @param {HTMLElement} screen The box of the picture, after which the bar is put.
   */
  constructor(host, screen) {
    this.#host = host;
    this.#screen = screen;
    this.element.setAttribute('role', 'group');
    this.element.setAttribute('aria-label', 'Controls');
    this.panel.setAttribute('role', 'status');
    for (const names of GROUPS) {
      const buttons = names.map((name) =>
        Object.assign(document.createElement('button'), { name }),
      );
      this.element.appendChild(box(names === GROUPS[0] ? 'ending' : '')).append(...buttons);
    }
    this.element.querySelector('[name=link]')?.setAttribute('aria-live', 'polite');
    this.#overlay.append(this.panel);
    screen.parentNode?.append(this.#overlay, this.element);
    // An observer reports only for the window whose class made it.
    this.#sizes = new (host.ownerDocument.defaultView ?? window).ResizeObserver(() => this.#fit());
    this.#sizes.observe(host);
    this.#fit();
  }

  get isShown() {
    return this.#isShown;
  }

  remove() {
    this.#playState = undefined;
    this.#sizes.disconnect();
    clearTimeout(this.#fadeTimer);
    this.#show(false);
    this.element.remove();
    this.#overlay.remove();
  }

  /**
   * @param {PlayState} playState
   * @param {string} theme A value of the `theme` setting.
   */
  update(playState, theme) {
    const before = this.#playState;
    this.#playState = playState;
    this.element.dataset.theme = this.#overlay.dataset.theme = theme;
    this.label();
    const hasChanged = (/** @type {keyof PlayState} */ field) =>
      playState[field] !== before?.[field];
    if (playState.isPerson || this.#isShown) {
      if (hasChanged('isPerson') || hasChanged('isPaused') || hasChanged('isOver')) this.reveal();
    }
  }

  /** Labels the buttons for what they would do now, and dims those that would do nothing. */
  label() {
    if (!this.#playState) return;
    const { isPerson, isOver, looksPaused, showsAdvice, canUndo, hasReplay } = this.#playState;
    const { fullscreenEnabled, fullscreenElement } = this.#host.ownerDocument;
    const isEnding = isPerson && isOver;
    const isPage = this.#host.hasAttribute(IS_PAGE);
    /** @type {Record<string, string | false>} A button with no label is left out. */
    const labels = {
      'new-game': isEnding && 'New game',
      review: isEnding && hasReplay && this.#host.hasAttribute(REVIEW_PAGE) && 'Review',
      save: isEnding && hasReplay && 'Save replay',
      pause: looksPaused && !isPerson ? 'Resume' : 'Pause',
      step: 'Step',
      play: isPerson ? 'Hand back' : 'Play yourself',
      undo: 'Undo',
      advice: showsAdvice ? 'Hide advice' : 'Show advice',
      link: isPage && (this.#settling.has('link') ? 'Link copied' : 'Copy link'),
      settings: isPage && 'Settings',
      fullscreen: fullscreenEnabled && 'Fullscreen',
      keys: 'Help',
      exit: 'Exit',
    };
    /** @type {Record<string, unknown>} */
    const dimmed = {
      pause: isPerson,
      step: isPerson,
      play: !isPerson && this.#settling.has('play'),
      undo: !canUndo,
      advice: !isPerson,
      link: isOver,
      fullscreen: fullscreenElement,
    };
    for (const button of this.element.querySelectorAll('button')) {
      const label = labels[button.name] || '';
      button.hidden = !label;
      if (button.textContent !== label) button.textContent = label;
      button.setAttribute('aria-disabled', String(Boolean(dimmed[button.name])));
    }
    this.element.firstElementChild?.toggleAttribute('hidden', !isEnding);
  }

  /**
   * Gives a button its passing look for a moment.
   * @param {'play' | 'link'} name
   */
  settle(name) {
    this.#settling.add(name);
    this.label();
    setTimeout(() => this.#settling.delete(name) && this.label(), SETTLE_MS);
  }

  /**
   * Shows the bar. It goes after a while with no input, but not while it is needed: in a pause, in a
   * person's game, with the panel open, or with the keyboard on a button.
   */
  reveal() {
    this.#show(true);
    clearTimeout(this.#fadeTimer);
    const fade = () => {
      const { isPaused, isPerson } = this.#playState ?? {};
      if (
        !(isPaused || isPerson || this.panel.textContent || this.element.matches(':focus-within'))
      )
        this.#show(false);
    };
    this.#fadeTimer = window.setTimeout(fade, this.isPointedAt ? RESTING_MS : FADE_MS);
  }

  /**
   * Fills the panel, or closes it if there is no text.
   * @param {string} [text]
   * @param {string} [link] An address, which one click or touch selects.
   */
  say(text = '', link = '') {
    this.panel.textContent = text;
    if (link) this.panel.appendChild(document.createElement('span')).append(link);
    if (text || this.#isShown) this.reveal();
  }

  /** @param {boolean} isShown */
  #show(isShown) {
    this.#isShown = this.element.classList.toggle('shown', isShown);
    this.#fit();
  }

  /** Puts the bar at the edge that suits the element's box, and keeps the picture clear of it. */
  #fit() {
    const { clientWidth: width, clientHeight: height } = this.#host;
    const isLow = height < LOW_PIXELS && width > 1.3 * height;
    const edge = isLow ? 'Right' : height > width ? 'Bottom' : 'Top';
    this.element.dataset.edge = edge;
    const band = this.#isShown ? this.element[isLow ? 'offsetWidth' : 'offsetHeight'] : 0;
    // A border makes the band, because the picture's background then lies under it too.
    for (const { style } of [this.#screen, this.#overlay]) {
      style.borderWidth = '0';
      style[`border${edge}Width`] = `${band}px`;
    }
  }
}

/**
 * @param {string} className
 * @returns {HTMLDivElement}
 */
function box(className) {
  return Object.assign(document.createElement('div'), { className });
}
