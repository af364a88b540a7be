// A screen wake lock. The browser drops one whenever the page is hidden, so it is asked for again.

export class WakeLock {
  #warn;
  #isWanted = false;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #request;

  /** @param {(warning: string) => void} warn */
  constructor(warn) {
    this.#warn = warn;
  }

  /** @param {boolean} isWanted */
  hold(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    if (isWanted) document.addEventListener('visibilitychange', this.#renew);
    else document.removeEventListener('visibilitychange', this.#renew);
    this.#renew();
  }

  #renew = () => {
    this.#request?.then((lock) => lock?.release());
    this.#request = this.#isWanted && !document.hidden ? this.#ask() : undefined;
  };

  /** @returns {Promise<WakeLockSentinel | undefined>} */
  async #ask() {
    try {
      return await navigator.wakeLock.request('screen');
    } catch {
      this.#warn('wake: the browser refused a screen wake lock; the screen may sleep');
      return undefined;
    }
  }
}
