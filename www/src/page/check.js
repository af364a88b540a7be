// The entry of pkg/check.js: check.html's fields, files and URL.
import init, { checkForm, longestReplay, readBoard } from '#built/checker.js';
import { WASM } from '#built/checker-wasm.js';
import { unpacked } from '../element/base64.js';
import { loadFont } from '../element/font.js';
import { NOT_YET, showAnswer, showMessage } from './answer.js';
import { BoardGrid } from './board-grid.js';
import { find } from './dom.js';
import { readQuery, writeQuery } from './query.js';
import { linkedReplay, replayFragment } from './replay-link.js';
import { closeReview, openReview } from './review.js';
import { usePageTheme } from './theme.js';

/** @type {HTMLInputElement[]} */
const claim = [find('#score'), find('#tile'), find('#board')];
const [score, tile, board] = claim;
/** @type {HTMLTextAreaElement} */
const pasted = find('#replay');
/** @type {HTMLInputElement} */
const chooser = find('#file');
/**
 * The URL parameter that says that the sender's answer rested on a replay, which is too long to go
 * in a link.
 */
const LEFT_OUT = 'replay';
const query = readQuery(location);
/**
 * The bytes of the replay file that was chosen or dropped.
 * @type {Uint8Array | undefined}
 */
let file;
/** @type {Uint8Array} The replay, if it is legal, in the form that the saver watches. */
let recording = new Uint8Array();
/**
 * The ids of the fields that the person may still be adding to. The checker holds back a verdict
 * that more input there could overturn. The set outlasts a reload, but is no part of a link.
 * @type {Set<string>}
 */
const unfinished = new Set(history.state?.unfinished);
const grid = new BoardGrid(
  (text) => readBoard(text, '2048').tiles,
  (isWhole) => {
    board.value = grid.text.replaceAll(' / ', '\n');
    edited(board, isWhole);
  },
);
let isReplayMissing = query.has(LEFT_OUT);

/**
 * The replay from a file, or else the pasted one, if there is either.
 * @returns {Uint8Array | undefined}
 */
function givenReplay() {
  return file ?? (pasted.value.trim() ? new TextEncoder().encode(pasted.value) : undefined);
}

/**
 * Notes whether a field is finished after an edit, and checks the form.
 * @param {Element} field
 * @param {boolean} isFinished
 */
function edited({ id }, isFinished) {
  if (isFinished) unfinished.delete(id);
  else unfinished.add(id);
  check();
}

/** Checks the form as it stands, with nothing more to come. */
function finish() {
  unfinished.clear();
  check();
}

/**
 * Follows the typing in a field. It is finished by a paste, or by moving on to something else.
 * @param {HTMLElement} field
 */
function followTyping(field) {
  let hasTyped = false;
  field.addEventListener('input', (event) => {
    const isPasted = event instanceof InputEvent && event.inputType === 'insertFromPaste';
    hasTyped = field === document.activeElement && !isPasted;
    edited(field, !hasTyped);
  });
  field.addEventListener('blur', ({ relatedTarget }) => {
    // A field stays the active element during a look at another window.
    if (!hasTyped || field === document.activeElement || relatedTarget === find('#clear')) return;
    hasTyped = false;
    edited(field, true);
  });
}

/** Checks the claim or the replay in the form, and shows the answer. */
function check() {
  const replay = givenReplay();
  const watched = recording.join();
  recording = new Uint8Array();
  isReplayMissing &&= !replay;
  keepClaimInUrl();
  if (isReplayMissing) {
    showMessage(
      'The replay is not in this link',
      'This claim was checked against a replay. Paste it or choose its file to get the same verdict, or press Clear.',
    );
  } else if (!replay && !score.value.trim()) {
    showMessage('Enter a score', 'The best tile narrows the range, and the whole board far more.');
  } else {
    try {
      const start = replay?.subarray(0, longestReplay() + 1);
      const answer = checkForm(score.value, tile.value, board.value, start, unfinished);
      showAnswer(answer);
      recording = answer.recording ?? recording;
    } catch (error) {
      showError(error);
    }
  }
  find('#watch').hidden = recording.length === 0;
  if (recording.join() !== watched) closeReview();
}

/** Copies the board from its text field into the grid. */
function fillGrid() {
  try {
    grid.fill(board.value.trim() ? readBoard(board.value, '2048').tiles : []);
  } catch {
    // The text is half typed, and the answer says what is wrong with it.
  }
}

/** @param {unknown} error */
function showError(error) {
  const heading = unfinished.size > 0 ? NOT_YET : 'No verdict';
  showMessage(heading, error instanceof Error ? error.message : String(error));
}

/** Writes the claim into the page's address, so that the address can be shared as a link. */
function keepClaimInUrl() {
  const given = claim.filter((field) => field.value.trim());
  try {
    const kept = [...query].filter(([name]) => name === 'theme');
    for (const field of given) kept.push([field.id, field.value]);
    const fragment = replayFragment(pasted.value);
    if (!fragment && (isReplayMissing || givenReplay())) kept.push([LEFT_OUT, 'omitted']);
    history.replaceState({ unfinished }, '', (writeQuery(kept) || location.pathname) + fragment);
  } catch {
    // A sandboxed frame may not change its address.
  }
}

/**
 * Reads a chosen or dropped file as the replay, and checks it.
 * @param {File[]} files
 * @returns {Promise<void>}
 */
async function readFiles(files) {
  if (files.length > 1) throw new Error(`That is ${files.length} files; check one at a time.`);
  if (files.length === 0) return;
  const bytes = new Uint8Array(await files[0].slice(0, longestReplay() + 1).arrayBuffer());
  // This throws for a file that is no replay. If that were kept, it would block any typed claim.
  checkForm('', '', '', bytes, new Set());
  file = bytes;
  find('#chosen').textContent = files[0].name;
  pasted.value = '';
  check();
}

function forgetFile() {
  file = undefined;
  find('#chosen').textContent = '';
}

/** Checks the replay in the page's address, if it has one, and opens the review of a legal one. */
function followLink() {
  const replay = linkedReplay();
  if (replay === undefined) return;
  forgetFile();
  pasted.value = replay;
  check();
  if (recording.length > 0) openReview(recording);
}

/** Connects the form, once the checker's WebAssembly has started. */
function start() {
  pasted.addEventListener('input', forgetFile);
  for (const field of [...claim, pasted]) followTyping(field);
  find('#finish').addEventListener('click', finish);
  find('.inputs').addEventListener('keydown', ({ key, target }) => {
    if (key !== 'Enter' || !(target instanceof HTMLInputElement)) return;
    edited(grid.element.contains(target) ? board : target, true);
  });
  grid.offerTilesOf('2048');
  find('#own-board').append(grid.element);
  board.addEventListener('input', fillGrid);
  fillGrid();
  find('#watch').addEventListener('click', () => openReview(recording));
  find('#choose').addEventListener('click', () => chooser.click());
  chooser.addEventListener('change', () => {
    readFiles([...(chooser.files ?? [])]).catch(showError);
    // Otherwise choosing the same file again, perhaps changed, would be no change.
    chooser.value = '';
  });
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    readFiles([...event.dataTransfer.files]).catch(showError);
  });
  document.addEventListener('paste', (event) => {
    // A spreadsheet's cells are copied both as text and as a picture.
    if (event.clipboardData?.getData('text')) return;
    readFiles([...(event.clipboardData?.files ?? [])]).catch(showError);
  });
  find('#clear').addEventListener('click', () => {
    for (const field of [...claim, pasted]) field.value = '';
    isReplayMissing = false;
    fillGrid();
    forgetFile();
    finish();
  });
  window.addEventListener('hashchange', () => {
    // What was claimed about another game must not count against this one.
    if (linkedReplay() !== undefined) for (const field of claim) field.value = '';
    fillGrid();
    followLink();
  });
  followLink();
  check();
}

for (const field of claim) field.value = query.get(field.id) ?? '';
usePageTheme(query.get('theme'));
loadFont(document);
unpacked(WASM)
  .then((module) => init({ module_or_path: module }))
  .then(start, (error) => {
    console.error(error);
    showMessage('This page needs WebAssembly', 'This browser lacks it, or has it switched off.');
  });
