// An element's warnings, which go to `state.warnings`, to the console, and perhaps on screen.
import { isForViewer } from './attributes.js';

/** @import { Problem } from '#built/engine.js' */
/** @import { View } from './view.js' */

const MOST_WARNINGS = 100;

/** The warnings of one element. */
export class Warnings {
  /** @type {string[]} Every warning so far, each once, with the latest last. */
  texts = [];
  /** @type {Problem[]} What is wrong with the settings as they are now. */
  problems = [];
  #element;
  #view;

  /**
   * @param {Element} element
   * @param {View} view
   */
  constructor(element, view) {
    this.#element = element;
    this.#view = view;
  }

  /**
   * Records a warning, logs it, and shows it on screen if it is for the viewer.
   * @param {string} name The setting that the warning is about.
   * @param {string} message
   */
  add(name, message) {
    const text = `${name}: ${message}`;
    this.texts = [...this.texts.filter((earlier) => earlier !== text), text].slice(-MOST_WARNINGS);
    console.warn('tilesaver:', text);
    if (isForViewer(this.#element, name)) this.#view.notify(text);
  }

  /**
   * Warns unless the same warning has been given before.
   * @param {string} name
   * @param {string} message
   */
  addOnce(name, message) {
    if (!this.texts.includes(`${name}: ${message}`)) this.add(name, message);
  }

  /**
   * Warns of each problem that the settings did not have before their last change.
   * @param {Problem[]} problems
   */
  setProblems(problems) {
    const known = this.problems.map((problem) => JSON.stringify(problem));
    this.problems = problems;
    for (const problem of problems.filter((each) => !known.includes(JSON.stringify(each))))
      this.add(problem.name, `${problem.cause}; ${problem.remedy}`);
  }
}
