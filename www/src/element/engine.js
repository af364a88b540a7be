// Starts the WebAssembly module and the font, once for all elements.
import { FONT, WASM } from '#built/assets.js';
import { init, onPanic } from '#built/engine.js';
import { bytesOf } from './base64.js';

/** @type {Promise<void> | undefined} */
let loading;
/** @type {Error | undefined} */
let crash;

/**
 * Told when the engine panics, which ends it for every element.
 * @type {Set<(error: Error) => void>}
 */
export const crashListeners = new Set();

/** @returns {Promise<void>} Rejects with an error that a viewer can read. */
export async function loadEngine() {
  loading ??= Promise.all([loadModule(), loadFont()]).then(() => {});
  await loading;
  if (crash) throw crash;
}

/** @returns {boolean} */
export function hasCrashed() {
  return crash !== undefined;
}

/** @returns {Promise<void>} */
async function loadModule() {
  if (typeof WebAssembly !== 'object') {
    throw new Error('tilesaver needs WebAssembly, which this browser lacks or has switched off.');
  }
  try {
    const packed = new Blob([bytesOf(WASM)]).stream();
    const unpacked = new Response(packed.pipeThrough(new DecompressionStream('gzip')));
    await init({ module_or_path: await unpacked.arrayBuffer() });
  } catch (cause) {
    const advice = "It needs a browser from 2023 or later, and 'wasm-unsafe-eval' under a CSP.";
    throw new Error(`tilesaver could not start its WebAssembly. ${advice} (${cause})`, { cause });
  }
  onPanic((message) => {
    const error = new Error(
      `tilesaver stopped after an internal error. Reload to go on. (${message})`,
    );
    crash = error;
    // The panicking call is still on the stack, and listeners may reach for the engine.
    queueMicrotask(() => {
      for (const listener of [...crashListeners]) listener(error);
    });
  });
}

/** @returns {Promise<void>} */
async function loadFont() {
  try {
    const faces = [
      new FontFace('tilesaver Inter', bytesOf(FONT), { weight: '500 700' }),
      new FontFace('tilesaver Inter Tabular', bytesOf(FONT), {
        weight: '500 700',
        featureSettings: '"tnum"',
      }),
    ];
    for (const face of await Promise.all(faces.map((each) => each.load())))
      document.fonts.add(face);
  } catch {
    // Web fonts are blocked here, and the system's font will do.
  }
}
