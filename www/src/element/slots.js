// Slots: where a saver's sessions are stored, with one slot for each window that plays the saver.
// The slots of one saver form a family.
//
// A slot's name is its key in the database, and names the lock that its window holds. The tab also
// keeps a copy of the save in sessionStorage, which is written at once even as the page closes, and
// which tells a reloaded page which slot was its own.

const COPY_PREFIX = 'tilesaver ';
/** How long a reloaded page waits for its own slot, whose lock the old page may still hold. */
const RELOAD_PATIENCE_MS = 600;

/**
 * The name of a family's slot at an index.
 * @param {string} family All that tells this saver from others, as JSON.
 * @param {number} index
 * @returns {string}
 */
export function slotName(family, index) {
  return index === 0 ? family : `${family} ${index}`;
}

/**
 * Whether `name` is the name of one of the family's slots.
 * @param {string} family
 * @param {string} name
 * @returns {boolean}
 */
export function isSlotOf(family, name) {
  return name.startsWith(family) && /^( \d+)?$/.test(name.slice(family.length));
}

/**
 * This tab's copies of the family's saves, by the name of the slot.
 * @param {string} family
 * @returns {Map<string, string>}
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
 * Writes this tab's copy of a slot's save.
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
 * Locks a slot until the page closes or releases it. Plain http has no Web Locks, so there the slot
 * is always granted, and a window learns of another only when it cannot replace its own last save.
 * @param {string} name
 * @param {boolean} wasOurs Whether this tab held the slot before a reload, and so waits for it.
 * @returns {Promise<(() => void) | undefined>} The release, or nothing if the slot is in use.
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
