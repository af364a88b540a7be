// The element's shadow tree: a box for the canvases, a passing notice and a lasting failure.

const STYLES = `
  :host { display: block; position: relative; width: 100%; height: 100%; aspect-ratio: 16 / 9;
    overflow: hidden; }
  :host([hidden]), [hidden] { display: none; }
  .screen { position: absolute; inset: 0; }
  :host(:not([theme], [background])) .screen { background: #07090d; }
  canvas { position: absolute; }
  p { all: initial; position: absolute; box-sizing: border-box; color: #c5cee0; text-align: center;
    font: 500 14px/1.5 'tilesaver Inter', system-ui, sans-serif; white-space: pre-line;
    overflow-wrap: anywhere; }
  p:empty { display: none; }
  .notice { inset: 12px 12px auto; width: fit-content; margin: auto; padding: 8px 16px;
    border-radius: 10px; background: #2a2110; color: #f3d48b; pointer-events: none; }
  .failure { inset: 0; height: fit-content; max-width: 40em; margin: auto; padding: 16px;
    font-size: 16px; background: #07090d; }
`;
const NOTICE_MS = 7000;
const NOTICE_LINES = 4;

export class View {
  screen = Object.assign(document.createElement('div'), { className: 'screen' });
  #notice = paragraph('notice', 'status');
  #failure = paragraph('failure', 'alert');
  #noticeTimer = 0;
  #root;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#root = host.attachShadow({ mode: 'open' });
    this.#root.append(this.screen, this.#notice, this.#failure);
  }

  /**
   * A constructed sheet passes a CSP that forbids inline styles. It belongs to one window, and is
   * dropped when the element moves to another.
   */
  applyStyles() {
    const sheet = new (this.#root.ownerDocument.defaultView ?? window).CSSStyleSheet();
    sheet.replaceSync(STYLES);
    this.#root.adoptedStyleSheets = [sheet];
  }

  /** @param {string} warning */
  notify(warning) {
    const lines = [...(this.#notice.textContent ?? '').split('\n'), warning].filter(Boolean);
    this.#notice.textContent = lines.slice(-NOTICE_LINES).join('\n');
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = window.setTimeout(() => this.#notice.replaceChildren(), NOTICE_MS);
  }

  /** @param {string} message */
  fail(message) {
    // After a crash the engine cannot take its canvases away itself.
    this.screen.replaceChildren();
    this.#failure.textContent = message;
  }

  /** Back to how it was made. */
  clear() {
    clearTimeout(this.#noticeTimer);
    this.#notice.replaceChildren();
    this.#failure.replaceChildren();
  }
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
