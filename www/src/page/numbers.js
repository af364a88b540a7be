/**
 * @param {number} number
 * @returns {string} As the engine writes it, with commas between the thousands.
 */
export function grouped(number) {
  return number.toLocaleString('en');
}
