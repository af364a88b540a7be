// Keeps the screen awake, for the `wake` setting.

/**
 * A screen wake lock. The browser drops such a lock whenever the page is hidden, so this class asks
 * for it again when the page is shown.
 */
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

  /**
   * Takes the lock or releases it.
   * @param {boolean} isWanted
   */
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
