// Decides which of an element's attributes are meant as settings, and which warnings to show.
import { SETTINGS } from '#built/settings.js';

/**
 * The attribute in which the page lists, as a query string, its URL's parameters that are not
 * settings. Their names are not safe to set as attributes.
 */
export const UNKNOWN_NAMES = 'data-unknown-settings';
/**
 * The attribute that puts warnings on screen. The page sets it where the viewer wrote the settings,
 * and so can mend them.
 */
export const SHOWS_WARNINGS = 'data-show-warnings';

/**
 * Names that are never meant as settings: HTML's own attributes, those that authors give any embed,
 * and the parameters that trackers add to a link.
 */
const FOREIGN_NAMES = `accesskey autocapitalize autocorrect autofocus class contenteditable dir
  draggable enterkeyhint exportparts hidden id inert inputmode is itemid itemprop itemref itemscope
  itemtype key lang nonce part popover ref role slot spellcheck style tabindex title translate
  writingsuggestions align allow allowfullscreen alt border frameborder height loading name width
  dclid fbclid gclid igshid msclkid si source twclid`.split(/\s+/);

/**
 * The attributes that are meant as settings. Any plain word that is not known to be something else
 * counts, so that a misspelt setting gets its warning.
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
 * Whether a warning should be shown on screen. Every warning goes to the console and to `state`.
 * @param {Element} element
 * @param {string} name The setting that the warning is about, as it was typed.
 * @returns {boolean}
 */
export function isForViewer(element, name) {
  // A name that is nothing like a setting's was put into the address by someone else.
  const isMeant = SETTINGS.some((setting) => isTypoOf(name, setting.name));
  return isMeant && element.hasAttribute(SHOWS_WARNINGS);
}

/**
 * Whether `typed` is `name` or a typo of it: the two are equal once each has lost at most one
 * letter.
 * @param {string} typed
 * @param {string} name
 * @returns {boolean}
 */
function isTypoOf(typed, name) {
  /** @param {string} word */
  const shortened = (word) => [
    word,
    ...[...word].map((_, at) => word.slice(0, at) + word.slice(at + 1)),
  ];
  return shortened(typed).some((word) => shortened(name).includes(word));
}
