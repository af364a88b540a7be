// A screen wake lock. The browser drops one whenever the page is hidden, so it is asked for again.

export class WakeLock {
  #document;
  #warn;
  #isWanted = false;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #request;

  /**
   * @param {Document} document
   * @param {(warning: string) => void} warn
   */
  constructor(document, warn) {
    this.#document = document;
    this.#warn = warn;
  }

  /** @param {boolean} isWanted */
  hold(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    if (isWanted) this.#document.addEventListener('visibilitychange', this.#renew);
    else this.#document.removeEventListener('visibilitychange', this.#renew);
    this.#renew();
  }

  #renew = () => {
    this.#request?.then((lock) => lock?.release());
    this.#request = this.#isWanted && !this.#document.hidden ? this.#ask() : undefined;
  };

  /** @returns {Promise<WakeLockSentinel | undefined>} */
  async #ask() {
    try {
      return await this.#document.defaultView?.navigator.wakeLock.request('screen');
    } catch {
      this.#warn('the browser refused a screen wake lock; the screen may sleep');
      return undefined;
    }
  }
}
