// Downloads a game's network when it is first asked for, and unpacks it between frames.
import { NetworkLoader } from '#built/engine.js';
import { bytesOf } from './base64.js';
import { nextTask } from './next-task.js';

/** @import { LoadedNetwork } from '#built/engine.js' */

/** The time for which unpacking runs before it lets a frame in. */
const SLICE_MS = 3;
/** A limit on the steps of a slice, for browsers whose clock is too coarse to end it on time. */
const MOST_STEPS_A_SLICE = 24;
/** The timeout of a download. Play waits for the network, so a download that hangs must end. */
const PATIENCE_MS = 90_000;

/**
 * This script's element. The networks are looked for beside its URL, or beside the page if the
 * script is inlined or bundled as a module.
 */
const ownScript = globalThis.document?.currentScript;
const ownUrl = ownScript && 'src' in ownScript ? ownScript.src : '';

/**
 * Holds the page author's function for finding a network, if the author has given one.
 * @type {{ find?: import('../../tilesaver.d.ts').NetworkFinder }}
 */
export const networkFinder = {};

/**
 * The Trusted Types policy for the URL of a network's script.
 * @type {{ createScriptURL(url: string): string } | undefined}
 */
let urlPolicy;

/** @type {Map<string, Promise<LoadedNetwork>>} */
const networks = new Map();

/**
 * Loads a game's network, once for all elements. After a failure, the next call tries again.
 * @param {string} game
 * @returns {Promise<LoadedNetwork>}
 */
export function loadNetwork(game) {
  let network = networks.get(game);
  if (!network) {
    network = piecesOf(game).then((pieces) => unpack(pieces, game));
    networks.set(game, network);
    network.catch(() => networks.delete(game));
  }
  return network;
}

/**
 * Gets a network's file, in pieces of base64. The network's script leaves the pieces in a global,
 * and is run here unless the page has run it already.
 * @param {string} game
 * @returns {Promise<string[]>}
 */
async function piecesOf(game) {
  const [name, key] = [`net-${game}.js`, Symbol.for(`tilesaver network ${game}`)];
  const found =
    key in globalThis
      ? undefined
      : await networkFinder.find?.(/** @type {'2048' | 'threes'} */ (game));
  const isUrl = typeof found === 'string' || found instanceof URL;
  if (!(key in globalThis))
    await runScript(name, isUrl ? String(found) : ownUrl ? new URL(name, ownUrl).href : name);
  const pieces = Reflect.get(globalThis, key);
  Reflect.deleteProperty(globalThis, key);
  // Many servers answer for any missing file with their index page.
  if (!Array.isArray(pieces)) throw new Error(`${name} is missing: something else came instead`);
  return pieces;
}

/**
 * Downloads and runs a script. Networks come as scripts because `file://` allows no fetch.
 * @param {string} name
 * @param {string} url
 * @returns {Promise<void>}
 */
function runScript(name, url) {
  const script = document.createElement('script');
  let timer = 0;
  /** @type {Promise<void>} */
  const running = new Promise((resolve, reject) => {
    script.onload = () => resolve();
    script.onerror = () => reject(new Error(`${name} is missing or blocked`));
    timer = window.setTimeout(() => reject(new Error(`${name} took too long`)), PATIENCE_MS);
    script.nonce = ownScript?.nonce ?? '';
    // Trusted Types want a named policy. The address is ours or the page author's, never a visitor's.
    urlPolicy ??= Reflect.get(window, 'trustedTypes')?.createPolicy('tilesaver', {
      createScriptURL: String,
    });
    script.src = urlPolicy?.createScriptURL(url) ?? url;
    document.head.append(script);
  });
  return running.finally(() => {
    clearTimeout(timer);
    script.remove();
  });
}

/**
 * Decodes and unpacks a network's file, in slices that are short enough not to delay a frame.
 * @param {string[]} pieces
 * @param {string} game
 * @returns {Promise<LoadedNetwork>}
 */
async function unpack(pieces, game) {
  if (!NetworkLoader)
    throw new Error('this file has only the heuristic; tilesaver-learned.html has both');
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const chunks = [];
  for (const piece of pieces) {
    chunks.push(bytesOf(piece));
    await nextTask();
  }
  const file = new Uint8Array(await new Blob(chunks).arrayBuffer());
  const loader = new NetworkLoader(file, game);
  for (;;) {
    await nextTask();
    const deadline = performance.now() + SLICE_MS;
    for (let steps = 0; steps < MOST_STEPS_A_SLICE && performance.now() < deadline; steps += 1) {
      if (loader.step()) return loader.finish();
    }
  }
}
