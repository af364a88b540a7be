// Which of an element's attributes are meant as settings.
import { SETTINGS } from '#built/settings.js';

/** The page lists its URL's unknown names here, since they are not safe to set as attributes. */
export const UNKNOWN_NAMES = 'data-unknown-settings';
/** The page sets this where its viewer wrote the settings, and so can mend them. */
export const SHOWS_WARNINGS = 'data-show-warnings';

/** HTML's own attributes, those that authors give any embed, and what trackers add to a link. */
const FOREIGN_NAMES = `accesskey autocapitalize autocorrect autofocus class contenteditable dir
  draggable enterkeyhint exportparts hidden id inert inputmode is itemid itemprop itemref itemscope
  itemtype key lang nonce part popover ref role slot spellcheck style tabindex title translate
  writingsuggestions align allow allowfullscreen alt border frameborder height loading name width
  dclid fbclid gclid igshid msclkid si source twclid`.split(/\s+/);

/**
 * Any other plain word counts, so that a misspelt setting gets its warning.
 * @param {Element} element
 * @returns {{ name: string, value: string }[]}
 */
export function settingsOf(element) {
  const settings = [...element.attributes].flatMap(({ name, value }) => {
    if (name === UNKNOWN_NAMES) return [...new URLSearchParams(value)];
    return /^(?!on)[a-z]+$/.test(name) ? [[name, value]] : [];
  });
  return settings
    .filter(([name]) => !FOREIGN_NAMES.includes(name) && !name.includes('_'))
    .map(([name, value]) => ({ name, value }));
}

/**
 * Whether a warning is for whoever looks at the screen. All go to the console and to `state`.
 * @param {Element} element
 * @param {string} name The setting that the warning is about, as it was typed.
 * @returns {boolean}
 */
export function isForViewer(element, name) {
  // A name that is nothing like a setting's was put into the address by someone else.
  const isMeant = SETTINGS.some((setting) => isSlipFor(name, setting.name));
  return isMeant && element.hasAttribute(SHOWS_WARNINGS);
}

/**
 * @param {string} typed
 * @param {string} name
 * @returns {boolean} Whether the two are equal once each has lost at most one letter.
 */
function isSlipFor(typed, name) {
  /** @param {string} word */
  const shortened = (word) => [
    word,
    ...[...word].map((_, at) => word.slice(0, at) + word.slice(at + 1)),
  ];
  return shortened(typed).some((word) => shortened(name).includes(word));
}
