// The gallery's stage: the place of the one preview that fills the screen. Where the browser gives
// no fullscreen, as on an iPhone, the preview fills the window instead.

/** @import { TileSaverElement } from '../../tilesaver.d.ts' */

/** The pointer is hidden once it has been still for this long. */
const IDLE_MS = 3000;

export class Stage {
  /** @type {{ saver: TileSaverElement, link: HTMLAnchorElement, href: string } | undefined} */
  #shown;
  #onChange;
  #idleTimer = 0;

  /** @param {(shown: TileSaverElement | undefined) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    // A saver's `exit` comes from its Exit button or the end of its fullscreen, and does not bubble.
    document.addEventListener('exit', () => this.#leave(), true);
    // This key reaches the page where there is no fullscreen, and in some browsers where there is.
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && this.#leave());
    document.addEventListener('pointermove', () => this.#showPointer());
    window.addEventListener('popstate', () => this.#clear());
  }

  /**
   * Puts a saver on the stage, unless one is there.
   * @param {TileSaverElement} saver A saver in a link.
   * @returns {Promise<void>}
   */
  async show(saver) {
    const link = saver.closest('a');
    if (this.#shown || !link) return;
    this.#shown = { saver, link, href: link.href };
    // The browser would go on showing the address of the link that the pointer is over.
    link.removeAttribute('href');
    try {
      await saver.requestFullscreen();
    } catch {
      // This looks like another page, so the Back button must lead to the gallery.
      history.pushState('stage', '');
      saver.classList.add('fills-window');
    }
    this.#showPointer();
    this.#onChange(saver);
  }

  /** Begins to take the saver off the stage, in the way that undoes how it came there. */
  #leave() {
    if (document.fullscreenElement) return void document.exitFullscreen().catch(() => {});
    if (this.#shown?.saver.classList.contains('fills-window')) history.back();
    this.#clear();
  }

  #clear() {
    if (!this.#shown) return;
    const { saver, link, href } = this.#shown;
    this.#shown = undefined;
    clearTimeout(this.#idleTimer);
    saver.classList.remove('fills-window', 'idle');
    link.href = href;
    this.#onChange(undefined);
    link.focus({ preventScroll: true });
  }

  #showPointer() {
    const classes = this.#shown?.saver.classList;
    classes?.remove('idle');
    clearTimeout(this.#idleTimer);
    if (classes) this.#idleTimer = window.setTimeout(() => classes.add('idle'), IDLE_MS);
  }
}
