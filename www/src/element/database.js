// A key-value store in IndexedDB. Each write replaces a whole value in one transaction.

const STORE = 'saves';
/** Some WebKit versions never answer. */
const PATIENCE_MS = 3000;

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/**
 * @param {string} key
 * @returns {Promise<unknown>} `undefined` when nothing is stored.
 */
export async function readStored(key) {
  const database = await open();
  return answerTo(database.transaction(STORE).objectStore(STORE).get(key));
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {Promise<void>}
 */
export async function writeStored(key, value) {
  const database = await open();
  // "Relaxed" survives a killed browser, and does not wake the disk for every save.
  const transaction = database.transaction(STORE, 'readwrite', { durability: 'relaxed' });
  await answerTo(transaction.objectStore(STORE).put(value, key));
}

/** @returns {Promise<IDBDatabase>} */
async function open() {
  if (!opening) {
    const request = indexedDB.open('tilesaver', 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    opening = answerTo(request);
  }
  try {
    const database = await opening;
    database.onclose = database.onversionchange = () => {
      database.close();
      opening = undefined;
    };
    return database;
  } catch (error) {
    opening = undefined;
    throw error;
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('IndexedDB did not answer')), PATIENCE_MS);
    request.onsuccess = request.onerror = () => {
      clearTimeout(timer);
      if (request.error) reject(request.error);
      else resolve(request.result);
    };
  });
}
