// Slots: the places in which a saver's sessions are stored, one for each window that plays it.
//
// A slot's name is its key in the database, and the name of the lock that its player holds. The
// tab also keeps a copy in sessionStorage, which is written at once even as the page closes, and
// which tells a reloaded page which slot was its own.

const COPY_PREFIX = 'tilesaver ';
/** The page before a reload may not yet have let go. */
const RELOAD_PATIENCE_MS = 600;

/**
 * @param {string} family All that tells this saver from others, as JSON.
 * @param {number} index
 * @returns {string}
 */
export function slotName(family, index) {
  return index === 0 ? family : `${family} ${index}`;
}

/**
 * @param {string} family
 * @param {string} name
 * @returns {boolean}
 */
export function isSlotOf(family, name) {
  return name.startsWith(family) && /^( \d+)?$/.test(name.slice(family.length));
}

/**
 * @param {string} family
 * @returns {Map<string, string>} This tab's copies, by slot.
 */
export function readCopies(family) {
  try {
    const copies = Object.entries(sessionStorage).filter(([key]) => key.startsWith(COPY_PREFIX));
    const named = new Map(copies.map(([key, save]) => [key.slice(COPY_PREFIX.length), save]));
    return new Map([...named].filter(([name]) => isSlotOf(family, name)));
  } catch {
    return new Map();
  }
}

/**
 * @param {string} name
 * @param {string | undefined} save Without one, the copy is removed.
 */
export function writeCopy(name, save) {
  try {
    if (save) sessionStorage.setItem(COPY_PREFIX + name, save);
    else sessionStorage.removeItem(COPY_PREFIX + name);
  } catch {
    // An older copy does no harm: the save with more progress is the one that opens.
  }
}

/**
 * Takes a slot for as long as this page lives, or until it lets go. Plain http has no locks; two
 * windows then find out about each other when one of them cannot replace its own last save.
 * @param {string} name
 * @param {boolean} wasOurs
 * @returns {Promise<(() => void) | undefined>} What lets go, or nothing if the slot is in use.
 */
export function lockSlot(name, wasOurs) {
  if (!navigator.locks) return Promise.resolve(() => {});
  const patience = new AbortController();
  if (wasOurs) setTimeout(() => patience.abort(), RELOAD_PATIENCE_MS);
  const options = wasOurs ? { signal: patience.signal } : { ifAvailable: true };
  return new Promise((resolve) => {
    /** @param {Lock | null} lock */
    const hold = (lock) =>
      new Promise((release) => (lock ? resolve(() => release(0)) : release(resolve(undefined))));
    navigator.locks
      .request(COPY_PREFIX + name, options, hold)
      .catch(() => resolve(patience.signal.aborted ? undefined : () => {}));
  });
}
