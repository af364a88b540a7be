// Places: the identities that tell the savers of one page apart, the same way after a reload.
//
// A saver's place is its id, or else a number from the order in which the savers were put into the
// page. That order also spans shadow roots, and an element that is added later cannot change it.

/** @type {Map<Element, { number: number, id: string }>} */
const places = new Map();

/**
 * Gives an element the lowest free number, and a unique form of its id.
 * @param {Element} element
 */
export function takePlace(element) {
  const taken = [...places.values()];
  let [number, id] = [0, element.id];
  while (taken.some((place) => place.number === number)) number += 1;
  // Two shadow roots can hold the same id.
  while (id && taken.some((place) => place.id === id)) id += '+';
  places.set(element, { number, id });
}

/**
 * Frees an element's place for another element.
 * @param {Element} element
 */
export function leavePlace(element) {
  places.delete(element);
}

/**
 * An element's place: its id if it has one, and otherwise its number.
 * @param {Element} element
 * @returns {string | number | undefined}
 */
export function placeOf(element) {
  const place = places.get(element);
  return place?.id.startsWith(element.id) && element.id ? place.id : element.id || place?.number;
}
