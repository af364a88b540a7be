// Stores saves in IndexedDB. localStorage would not do, because Chromium writes it to disk only
// about once a minute, and a screensaver is often killed.

const STORE = 'saves';

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/**
 * Reads every entry whose key starts with `prefix`.
 * @param {string} prefix
 * @returns {Promise<Map<string, unknown>>}
 */
export async function readAll(prefix) {
  const transaction = (await open()).transaction(STORE);
  const [store, range] = [transaction.objectStore(STORE), IDBKeyRange.bound(prefix, `${prefix}~`)];
  const [keys, values] = [store.getAllKeys(range), store.getAll(range)];
  await completed(transaction);
  return new Map(keys.result.map((key, index) => [String(key), values.result[index]]));
}

/**
 * Stores a value, whatever the key held before.
 * @param {string} key
 * @param {unknown} value
 * @returns {Promise<void>}
 */
export async function write(key, value) {
  const transaction = await openForWriting();
  transaction.objectStore(STORE).put(value, key);
  // The commit is explicit, since a closing page gets no further turn for the automatic one.
  transaction.commit();
  await completed(transaction);
}

/**
 * Compare-and-swap: stores `value` only if the key still holds `expected`.
 * @param {string} key
 * @param {unknown} expected
 * @param {string} value
 * @returns {Promise<boolean>} False, with nothing written, if the key held something else.
 */
export async function replace(key, expected, value) {
  const transaction = await openForWriting();
  const found = transaction.objectStore(STORE).get(key);
  const isExpected = () => String(found.result) === String(expected);
  found.onsuccess = () => isExpected() && transaction.objectStore(STORE).put(value, key);
  await completed(transaction);
  return isExpected();
}

/** @returns {Promise<IDBTransaction>} */
async function openForWriting() {
  // "Relaxed" survives a killed browser, and does not wake the disk for every save.
  return (await open()).transaction(STORE, 'readwrite', { durability: 'relaxed' });
}

/**
 * Opens the database, or returns the open connection. After a failure or a lost connection, the
 * next call opens it again.
 * @returns {Promise<IDBDatabase>}
 */
function open() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open('tilesaver', 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = database.onversionchange = () => {
        database.close();
        opening = undefined;
      };
      resolve(database);
    };
  });
  opening.catch(() => {
    opening = undefined;
  });
  return opening;
}

/**
 * Waits for a transaction to commit. A full disk is reported only here: each request succeeds, and
 * then the transaction is aborted.
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
function completed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}
