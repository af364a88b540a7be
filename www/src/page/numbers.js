// Formats numbers for the pages.

/**
 * Writes a number as the engine does, with commas between the thousands.
 * @param {number} number
 * @returns {string}
 */
export function grouped(number) {
  return number.toLocaleString('en');
}

/**
 * Writes a count with its noun, as in "1 move" and "1,200 moves".
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}
