// The entry of pkg/gallery.js: previews that go fullscreen, and the embed snippet.
import { SETTINGS } from '#built/settings.js';
import { SHOWS_WARNINGS } from '../element/attributes.js';
import { RUN } from '../element/internals.js';
import { find } from './dom.js';
import { fieldsFor } from './fields.js';
import { readQuery, writeQuery } from './query.js';
import { Stage } from './stage.js';
import { usePageTheme } from './theme.js';

/** @import { Run } from '../element/run.js' */
/** @import { TileSaverElement } from '../../tilesaver.d.ts' */

/**
 * The settings in the form. `wake` and `exit` are left out, since a preview should not keep the
 * screen awake and only index.html exits.
 */
const OFFERED = SETTINGS.map(({ name }) => name).filter((name) => !['wake', 'exit'].includes(name));

/** The style that the snippet gives the element. */
const SIZE = 'width: 100%; max-width: 960px; height: auto; aspect-ratio: 16 / 9';

/**
 * The preview that the form controls.
 * @type {TileSaverElement}
 */
const custom = find('#custom tile-saver');
/** @type {HTMLTextAreaElement} */
const snippet = find('#snippet');

/** @type {(saver: Element) => Run | undefined} */
const runOf = (saver) => Reflect.get(saver, RUN);

/**
 * The name and the value of each of a saver's settings that is not at its default, in the order of
 * the settings table.
 * @param {Element} saver
 * @returns {[string, string][]}
 */
function changedSettings(saver) {
  return SETTINGS.flatMap(({ name, default: usual }) => {
    const value = saver.getAttribute(name) ?? saver.getAttribute(`data-${name}`) ?? usual;
    return value === usual ? [] : [[name, value]];
  });
}

/**
 * The address of index.html with a saver's settings.
 * @param {Element} saver
 * @returns {string}
 */
function pageFor(saver) {
  return `index.html${writeQuery(changedSettings(saver))}`;
}

/**
 * Copies the form into the custom preview, and shows which values were refused. It reads every
 * field each time, since a browser may refill the form without any event.
 */
function followForm() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const controls = find('#fields').querySelectorAll('[name]');
  for (const { name, value } of controls) {
    // Writing `paused` again would end a pause that the viewer has made in the preview.
    if (custom.getAttribute(name) !== value.trim()) custom.setAttribute(name, value.trim());
  }
  for (const { type, value, previousElementSibling: reading } of controls) {
    if (type === 'range' && reading) reading.textContent = value;
  }
  const { state } = custom;
  // Text that the saver could not use leaves its setting empty.
  const refused = [...controls].filter(
    ({ name, value }) => state && value.trim() && Reflect.get(state.settings, name) === null,
  );
  const objections = (runOf(custom)?.warnings.problems ?? [])
    .filter((problem) => refused.some(({ name }) => name === problem.name))
    .map(({ name, cause }) => `${name}: ${cause}`);
  for (const control of controls)
    control.setAttribute('aria-invalid', String(refused.includes(control)));
  find('#objection').textContent = objections.join('\n');
  refused[0]?.parentElement?.after(find('#objection'));
  find('#copy').toggleAttribute('disabled', objections.length > 0);
  describeCustom();
}

/** Updates the snippet and the links to match the custom preview's settings. */
function describeCustom() {
  // The snippet is all ASCII, so that it means the same in a page of any encoding.
  const escaped = (/** @type {string} */ text) =>
    text.replace(/[&<>"]|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);
  const attributes = changedSettings(custom).map(([name, value]) => ` ${name}="${escaped(value)}"`);
  snippet.value = `<script src="tilesaver.js"></script>\n<tile-saver${attributes.join('')} style="${SIZE}"></tile-saver>`;
  for (const link of [find('#custom'), find('#link')]) link.setAttribute('href', pageFor(custom));
  const network = `net-${custom.getAttribute('game')}.js`;
  find('#network').hidden = custom.getAttribute('player') !== 'learned';
  Object.assign(find('#network a'), { href: `pkg/${network}`, textContent: network });
  find('#copied').textContent = '';
}

/** @returns {Promise<void>} */
async function copySnippet() {
  snippet.select();
  try {
    await navigator.clipboard.writeText(snippet.value);
    find('#copied').textContent = 'Copied';
  } catch {
    find('#copied').textContent = 'Selected: copy it with your keyboard';
  }
}

/**
 * Says under a preview that the heuristic plays in place of the learned player, for as long as it
 * does.
 * @param {TileSaverElement} saver
 */
function noteStandIn(saver) {
  const note = saver.parentElement?.querySelector('.stand-in');
  const state = note && saver.state;
  if (state) note.toggleAttribute('hidden', state.player === state.settings.player);
}

/**
 * Sets every preview up for the one that is on the stage, if one is.
 * @param {TileSaverElement | undefined} shown
 */
function followStage(shown) {
  for (const saver of document.querySelectorAll('tile-saver')) {
    // Previews behind the stage still count as on screen, so they are paused here.
    if (shown && shown !== saver) saver.pause();
    else if (saver.paused === 'off') saver.play();
    // A phone has no ESC, so a preview on the stage gets its buttons.
    const wantsControls =
      saver === custom && /** @type {HTMLSelectElement} */ (find('[name=controls]')).value === 'on';
    saver.controls = saver === shown || wantsControls ? 'on' : 'off';
    // The note under a preview cannot be seen from the stage.
    saver.toggleAttribute(SHOWS_WARNINGS, saver === shown);
    // A preview can take the focus only once it has its controls.
    runOf(saver)?.flush();
  }
  shown?.focus();
}

const stage = new Stage(followStage);
const theme = readQuery(location).get('theme');
usePageTheme(theme);
for (const saver of theme ? document.querySelectorAll('.presets tile-saver:not([theme])') : []) {
  saver.setAttribute('theme', theme ?? '');
}

for (const preview of document.querySelectorAll('a')) {
  const saver = preview.querySelector('tile-saver');
  if (!saver) continue;
  preview.href = pageFor(saver);
  preview.addEventListener('click', (event) => {
    // For a new tab or window, the link does the job.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    stage.show(saver);
  });
  for (const type of ['ready', 'move']) saver.addEventListener(type, () => noteStandIn(saver));
}

// A network is megabytes, so a preset asks for it only once it is seen.
const visibility = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    target.setAttribute('player', target.getAttribute('data-player') ?? '');
    visibility.unobserve(target);
  }
});
for (const saver of document.querySelectorAll('[data-player]')) visibility.observe(saver);

find('#fields').append(...fieldsFor(OFFERED, {}, () => {}));
for (const type of ['input', 'change']) find('#fields').addEventListener(type, followForm);
custom.addEventListener('ready', followForm);
// The browser's Back button refills the form just after this event.
window.addEventListener('pageshow', () => setTimeout(followForm));
find('#copy').addEventListener('click', copySnippet);
followForm();
