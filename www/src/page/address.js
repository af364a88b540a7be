// index.html's address, which gives the show its settings and records the menu's choices.
import { SETTINGS } from '#built/settings.js';
import { UNKNOWN_NAMES } from '../element/attributes.js';
import { meaningOf } from '../element/spelling.js';
import { setAttribute } from './dom.js';
import { readQuery, writeQuery } from './query.js';

/** @param {string} name */
const isSetting = (name) => SETTINGS.some((setting) => setting.name === name);

export class Address {
  #saver;
  /** @type {Map<string, string>} */
  #query = new Map();

  /** @param {HTMLElement} saver */
  constructor(saver) {
    this.#saver = saver;
    // An unescaped `accent=#...` is the address's fragment, so editing it reloads nothing.
    window.addEventListener('hashchange', () => this.apply());
    // The element removes its `paused` attribute when the viewer ends the pause.
    const followPause = () => saver.hasAttribute('paused') || this.#dropPause();
    new MutationObserver(followPause).observe(saver, { attributeFilter: ['paused'] });
    saver.addEventListener('move', () => this.#query.has('board') && this.#dropPause());
  }

  /** Gives the element the address's settings, in place of those that the address had before. */
  apply() {
    const saver = this.#saver;
    for (const name of [...this.#query.keys()].filter(isSetting)) saver.removeAttribute(name);
    this.#query = readQuery(location);
    for (const [name, value] of this.#query) if (isSetting(name)) saver.setAttribute(name, value);
    const unknown = [...this.#query.keys()].filter((name) => !isSetting(name));
    setAttribute(saver, UNKNOWN_NAMES, writeQuery(unknown.map((name) => [name, ''])) || null);
  }

  /**
   * Writes changes of settings into the address, without a new entry in the history.
   * @param {Iterable<[string, string | null]>} changes `null` removes a setting.
   */
  record(changes) {
    const before = writeQuery(this.#query);
    for (const [name, value] of changes) {
      if (value === null) this.#query.delete(name);
      else this.#query.set(name, value);
    }
    const after = writeQuery(this.#query);
    try {
      if (after !== before) history.replaceState(null, '', after || location.pathname);
    } catch {
      // A sandboxed frame may not change its address.
    }
  }

  /**
   * Takes a pause that is over out of the address, with the position that it asked about. With
   * `resume` the position stays, because the game's save is found by it.
   */
  #dropPause() {
    if (meaningOf('paused', this.#query.get('paused')) !== 'on') return;
    const resumes = meaningOf('resume', this.#saver.getAttribute('resume')) === 'on';
    this.record((resumes ? ['paused'] : ['paused', 'board', 'next']).map((name) => [name, null]));
  }
}
