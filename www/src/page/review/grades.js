// How the review shows a grade: as a word, a colour, and the sign that chess writes after such a move.

/** @type {Record<string, string | undefined>} */
const SIGNS = { blunder: '??', mistake: '?', inaccuracy: '?!' };

/**
 * Makes an element whose colour is a grade's.
 * @param {string} tag
 * @param {string} grade
 * @param {(string | Node)[]} children
 * @returns {HTMLElement}
 */
export function graded(tag, grade, ...children) {
  const element = document.createElement(tag);
  element.dataset.grade = grade;
  element.append(...children);
  return element;
}

/**
 * Makes a grade's badge, which a screen reader passes over.
 * @param {string} grade
 * @returns {HTMLElement}
 */
export function badge(grade) {
  const sign = graded('span', grade, SIGNS[grade] ?? '');
  sign.setAttribute('aria-hidden', 'true');
  return Object.assign(sign, { className: 'badge' });
}
