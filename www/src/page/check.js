// The entry of pkg/check.js: check.html's fields, files and URL.
import { checkClaim, checkReplay, init, longestReplay } from '#built/checker.js';
import { WASM } from '#built/checker-wasm.js';
import { unpacked } from '../element/base64.js';
import { loadFont } from '../element/font.js';
import { showAnswer, showMessage } from './answer.js';
import { find } from './dom.js';
import { readQuery, writeQuery } from './query.js';
import { usePageTheme } from './theme.js';

/** @type {HTMLInputElement[]} */
const claim = [find('#score'), find('#tile'), find('#board')];
const [score, tile, board] = claim;
/** @type {HTMLTextAreaElement} */
const pasted = find('#replay');
/** @type {HTMLInputElement} */
const chooser = find('#file');
/** @type {Uint8Array | undefined} */
let file;

function check() {
  const replay = file ?? (pasted.value.trim() ? new TextEncoder().encode(pasted.value) : undefined);
  // A replay holds its own tiles.
  for (const field of [tile, board]) field.disabled = replay !== undefined;
  if (!replay && !score.value.trim()) {
    showMessage('Enter a score', 'The best tile narrows the range, and the whole board far more.');
    return;
  }
  try {
    const answer = replay
      ? checkReplay(replay.subarray(0, longestReplay() + 1), score.value)
      : checkClaim(score.value, tile.value, board.value);
    showAnswer(answer);
    answer.free();
  } catch (error) {
    showError(error);
  }
}

/** @param {unknown} error */
function showError(error) {
  showMessage('That could not be read', error instanceof Error ? error.message : String(error));
}

function keepClaimInUrl() {
  const given = claim.filter((field) => field.value.trim());
  try {
    const kept = [...query].filter(([name]) => name === 'theme');
    for (const field of given) kept.push([field.id, field.value]);
    history.replaceState(null, '', writeQuery(kept) || location.pathname);
  } catch {
    // A sandboxed frame may not change its address.
  }
}

/** @returns {Promise<void>} */
async function readChosenFile() {
  const chosen = chooser.files?.[0];
  file = chosen && new Uint8Array(await chosen.slice(0, longestReplay() + 1).arrayBuffer());
  pasted.value = '';
  check();
}

function forgetFile() {
  file = undefined;
  chooser.value = '';
}

function start() {
  pasted.addEventListener('input', forgetFile);
  for (const field of [...claim, pasted]) field.addEventListener('input', check);
  for (const field of claim) field.addEventListener('input', keepClaimInUrl);
  chooser.addEventListener('change', () => readChosenFile().catch(showError));
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    chooser.files = event.dataTransfer.files;
    readChosenFile().catch(showError);
  });
  find('#clear').addEventListener('click', () => {
    for (const field of [...claim, pasted]) field.value = '';
    forgetFile();
    keepClaimInUrl();
    check();
  });
  check();
}

const query = readQuery(location);
for (const field of claim) field.value = query.get(field.id) ?? '';
usePageTheme(query.get('theme'));
loadFont();
unpacked(WASM)
  .then((module) => init({ module_or_path: module }))
  .then(start, (error) => showMessage('This page needs WebAssembly', String(error)));
