// Formats numbers for the pages.

/**
 * Writes a number as the engine does, with commas between the thousands.
 * @param {number} number
 * @returns {string}
 */
export function grouped(number) {
  return number.toLocaleString('en');
}
