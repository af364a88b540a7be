// The element's shadow tree: a box for the canvases, a passing notice, a lasting failure,
// and the caption for a screen reader. controls.js adds its bar.
import { BAR_STYLES } from './bar-styles.js';

/**
 * The show's inks are chosen for its background, so no browser may change or drop that. The painter
 * gives it as it is, and again made opaque with the theme's ground beneath it. The second is for
 * where the browser replaces the page that would show through: in fullscreen, in print, under
 * forced colours, and under Chromium's automatic dark mode. That mode turns a light colour scheme
 * dark, and may darken any background, but it leaves a border image alone. That image costs time in
 * every frame, so the dark themes do without it. These rules follow the bar's, whose `border` would
 * reset it.
 */
const BACKGROUND_STYLES = `
  :host(:not([theme], [background])) .screen { --tilesaver-background: #07090d; }
  .screen { background: var(--tilesaver-background); forced-color-adjust: none;
    color-scheme: light; -webkit-print-color-adjust: exact; print-color-adjust: exact; }
  :host(:is([background], [theme]:not([theme=night], [theme=black]))) .screen {
    border-image: linear-gradient(light-dark(#0000, var(--tilesaver-opaque)) 0 0) 0 fill / 0; }
  :host(:fullscreen) .screen { background: var(--tilesaver-opaque); }
  @media print, (forced-colors) { .screen { background: var(--tilesaver-opaque); } }
`;
const STYLES = `
  :host { display: block; position: relative; aspect-ratio: 16 / 9; overflow: hidden; }
  :host([hidden]), [hidden] { display: none; }
  :host > * { direction: ltr; writing-mode: horizontal-tb; }
  .screen { position: absolute; inset: 0; }
  canvas { all: initial; position: absolute; visibility: inherit; pointer-events: none; }
  p { all: initial; position: absolute; box-sizing: border-box; color: #c5cee0; text-align: center;
    font: 500 14px/1.5 'tilesaver Inter', system-ui, sans-serif; white-space: pre-line;
    overflow-wrap: anywhere; }
  p:empty:not(.spoken) { display: none; }
  .notice { inset: 12px 12px auto; width: fit-content; margin: auto; padding: 8px 16px;
    border-radius: 10px; background: #2a2110; color: #f3d48b; pointer-events: none; }
  .spoken { width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .failure { inset: 0; height: fit-content; max-width: 40em; margin: auto; padding: 16px;
    font-size: 16px; background: #07090d; }
`;
/** How long the notice stays after its latest warning. */
const NOTICE_MS = 7000;
const NOTICE_LINES = 4;

/** An element's shadow tree, and the messages that it shows. */
export class View {
  /** The box in which the engine puts its canvases. */
  screen = Object.assign(document.createElement('div'), { className: 'screen' });
  #notice = paragraph('notice', 'status');
  #failure = paragraph('failure', 'alert');
  #spoken = paragraph('spoken', 'status');
  #noticeTimer = 0;
  root;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.root = host.attachShadow({ mode: 'open' });
    this.root.append(this.screen, this.#notice, this.#failure, this.#spoken);
  }

  /**
   * Gives the shadow tree its styles, as a constructed sheet, which passes a CSP that forbids
   * inline styles. Such a sheet belongs to one window, so call this again when the element moves to
   * another, and when its `width` or `height` changes.
   */
  applyStyles() {
    const sheet = new (this.root.ownerDocument.defaultView ?? window).CSSStyleSheet();
    sheet.replaceSync(STYLES + BAR_STYLES + BACKGROUND_STYLES + sizeRule(this.root.host));
    this.root.adoptedStyleSheets = [sheet];
  }

  /**
   * Adds a warning to the notice, which shows the latest few for a while.
   * @param {string} warning
   */
  notify(warning) {
    const lines = [...(this.#notice.textContent ?? '').split('\n'), warning].filter(Boolean);
    this.#notice.textContent = lines.slice(-NOTICE_LINES).join('\n');
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = window.setTimeout(() => this.#notice.replaceChildren(), NOTICE_MS);
  }

  /**
   * Gives a caption to screen readers, unless it is the one that they already have.
   * @param {string | null} caption
   */
  announce(caption) {
    if (this.#spoken.textContent !== (caption ?? '')) this.#spoken.textContent = caption;
  }

  /**
   * Replaces the show with a lasting message.
   * @param {string} message
   */
  fail(message) {
    // After a crash the engine cannot take its canvases away itself.
    this.screen.replaceChildren();
    this.#failure.textContent = message;
  }

  /** Removes the notice, the failure and the spoken caption. */
  clear() {
    clearTimeout(this.#noticeTimer);
    this.#notice.replaceChildren();
    this.#failure.replaceChildren();
    this.#spoken.replaceChildren();
  }
}

/**
 * The rule for the `width` and `height` attributes, which are read as HTML reads an iframe's. Any
 * CSS of the page's wins over a rule for `:host`.
 * @param {Element} host
 * @returns {string}
 */
function sizeRule(host) {
  const [width, height] = ['width', 'height'].map((name) => {
    const [, number, percent] = host.getAttribute(name)?.match(/^\s*(\d+(?:\.\d+)?)(%?)/) ?? [];
    return number ? number + (percent || 'px') : '100%';
  });
  // With a percentage this ratio is invalid, and the usual one stays.
  const ratio = `${width} / ${height}`.replaceAll('px', '');
  return `:host { width: ${width}; height: ${height}; aspect-ratio: ${ratio}; }`;
}

/**
 * @param {string} className
 * @param {string} role
 * @returns {HTMLParagraphElement}
 */
function paragraph(className, role) {
  const element = Object.assign(document.createElement('p'), { className });
  element.setAttribute('role', role);
  return element;
}
