// Reflects each setting as a property of the element. Setting the property writes the attribute.
import { SETTINGS } from '#built/settings.js';

/**
 * Defines a getter and a setter for each setting on the element's prototype.
 * @param {object} prototype
 */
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
 * Passes the properties that were set before the element was defined through their setters. They
 * would otherwise hide the prototype's accessors.
 * @param {HTMLElement} element
 */
export function adoptEarlyProperties(element) {
  for (const { name } of SETTINGS.filter(({ name }) => Object.hasOwn(element, name))) {
    const value = Reflect.get(element, name);
    Reflect.deleteProperty(element, name);
    Reflect.set(element, name, value);
  }
}
