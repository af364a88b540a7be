// Small helpers for the DOM.

/**
 * The first element that matches a selector. It throws if there is none.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * Sets an attribute or removes it.
 * @param {Element} element
 * @param {string} name
 * @param {string | null | undefined} value Without one, the attribute is removed.
 */
export function setAttribute(element, name, value) {
  if (typeof value === 'string') element.setAttribute(name, value);
  else element.removeAttribute(name);
}
