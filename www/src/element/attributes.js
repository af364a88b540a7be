// Which of an element's attributes are meant as settings.

/** The page lists its URL's unknown names here, since they are not safe to set as attributes. */
export const UNKNOWN_NAMES = 'data-unknown-settings';

const HTML_ATTRIBUTES = `accesskey autocapitalize autocorrect autofocus class contenteditable dir
  draggable enterkeyhint exportparts hidden id inert inputmode is itemid itemprop itemref itemscope
  itemtype key lang nonce part popover ref role slot spellcheck style tabindex title translate
  writingsuggestions`.split(/\s+/);

/**
 * Any plain word that HTML does not use counts, so that a misspelt setting gets its warning.
 * @param {Element} element
 * @returns {[name: string, value: string][]}
 */
export function settingsOf(element) {
  /** @type {[string, string][]} */
  const pairs = [];
  for (const { name, value } of element.attributes) {
    if (name === UNKNOWN_NAMES) {
      pairs.push(...new URLSearchParams(value));
    } else if (/^(?!on)[a-z]+$/.test(name) && !HTML_ATTRIBUTES.includes(name)) {
      pairs.push([name, value]);
    }
  }
  return pairs;
}
