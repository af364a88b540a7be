// Each setting as a property of the element, which writes its attribute.
import { SETTINGS } from '#built/settings.js';

/** @param {object} prototype */
export function defineProperties(prototype) {
  for (const { name, default: usual, range } of SETTINGS) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      /** The value in force; until the element is ready, the one that was asked for. */
      get() {
        const { state } = this;
        if (state) return state.settings[name];
        const text = this.getAttribute(name) ?? (usual || null);
        return range && Number(text) ? Number(text) : text;
      },
      set(value) {
        if (value === null || value === undefined) this.removeAttribute(name);
        else this.setAttribute(name, value);
      },
    });
  }
}

/**
 * A property that was set before the element was defined hides the prototype's.
 * @param {HTMLElement} element
 */
export function adoptEarlyProperties(element) {
  for (const { name } of SETTINGS.filter(({ name }) => Object.hasOwn(element, name))) {
    const value = Reflect.get(element, name);
    Reflect.deleteProperty(element, name);
    Reflect.set(element, name, value);
  }
}
