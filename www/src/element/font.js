// Loads the font that is embedded in the script.
import { DIGITS, FONT } from '#built/font.js';
import { bytesOf } from './base64.js';

/** @type {WeakMap<Document, Promise<void>>} */
const loads = new WeakMap();

/**
 * Adds the font to a document, once. Each document has its own set of fonts.
 * @param {Document} document
 * @returns {Promise<void>}
 */
export function loadFont(document) {
  const load = loads.get(document) ?? addFaces(document);
  loads.set(document, load);
  return load;
}

/**
 * @param {Document} document
 * @returns {Promise<void>}
 */
async function addFaces(document) {
  const { FontFace } = document.defaultView ?? window;
  try {
    const faces = [
      new FontFace('tilesaver Inter', bytesOf(FONT), { weight: '500 700' }),
      // Tabular digits are a face of their own, since few browsers give a canvas font features.
      new FontFace('tilesaver Inter Digits', bytesOf(DIGITS), { weight: '500 700' }),
    ];
    for (const face of await Promise.all(faces.map((each) => each.load())))
      document.fonts.add(face);
  } catch {
    // Web fonts are blocked here, and the system's font will do.
  }
}
