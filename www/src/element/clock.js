// The local time for the `clock` setting.

/** The longest wait between two looks at the time, so that it is soon right after a sleep. */
const LONGEST_WAIT_MS = 5000;

/** A clock that tells each minute once, by a timer, so that it also ticks in a paused show. */
export class Clock {
  #tell;
  #told = '';
  #timer = 0;

  /** @param {(time: string) => void} tell */
  constructor(tell) {
    this.#tell = tell;
  }

  /** @param {boolean} isOn */
  run(isOn) {
    clearTimeout(this.#timer);
    if (!isOn) return;
    const now = new Date();
    const wait = Math.min(60_000 - (now.getTime() % 60_000), LONGEST_WAIT_MS);
    this.#timer = window.setTimeout(() => this.run(true), wait);
    const time = written(now);
    if (time !== this.#told) this.#tell(time);
    this.#told = time;
  }
}

/**
 * A time as "9:05 PM" or "21:05", by the viewer's locale. That locale's own text would not do,
 * because the show's font has only ASCII.
 * @param {Date} date
 * @returns {string}
 */
function written(date) {
  const { hour12 } = new Intl.DateTimeFormat([], { hour: 'numeric' }).resolvedOptions();
  const [hour, digits] = [date.getHours(), date.toTimeString()];
  if (!hour12) return digits.slice(0, 5);
  return `${hour % 12 || 12}${digits.slice(2, 5)} ${hour < 12 ? 'AM' : 'PM'}`;
}
