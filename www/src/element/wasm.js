// Starts the engine, which is the saver's WebAssembly module, once for all elements.

import init, { onPanic } from '#built/engine.js';
import { WASM } from '#built/engine-wasm.js';
import { unpacked } from './base64.js';

/** @type {Promise<void> | undefined} */
let loading;
/** @type {Error | undefined} */
let crash;

/**
 * The functions to call when the engine panics. A panic ends the engine for every element.
 * @type {Set<(error: Error) => void>}
 */
export const crashListeners = new Set();

/**
 * Starts the engine, unless that has been done.
 * @returns {Promise<void>} Rejects with an error whose first sentence is for the viewer.
 */
export async function loadEngine() {
  loading ??= loadModule();
  await loading;
  if (crash) throw crash;
}

/**
 * Whether the engine has panicked.
 * @returns {boolean}
 */
export function hasCrashed() {
  return crash !== undefined;
}

/** @returns {Promise<void>} */
async function loadModule() {
  if (typeof WebAssembly !== 'object') {
    throw new Error('tilesaver needs WebAssembly, which this browser lacks or has switched off.');
  }
  try {
    await init({ module_or_path: await unpacked(WASM) });
  } catch (cause) {
    const advice = "It needs a browser from 2023 or later, and 'wasm-unsafe-eval' under a CSP.";
    throw new Error(`tilesaver could not start its WebAssembly. ${advice} (${cause})`, { cause });
  }
  onPanic((message) => {
    const error = new Error(
      `tilesaver stopped after an internal error; reload to go on. (${message})`,
    );
    crash = error;
    // The panicking call is still on the stack, and listeners may reach for the engine.
    queueMicrotask(() => {
      for (const listener of [...crashListeners]) listener(error);
    });
  });
}
