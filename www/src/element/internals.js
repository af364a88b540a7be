// What our own pages ask of the element beyond its public interface. They are separate scripts, so
// the names are symbols from the global registry.

/** On the element: its current Run. */
export const RUN = Symbol.for('tilesaver run');
/** On the element's class: reads a board, once an element is ready. */
export const READ_BOARD = Symbol.for('tilesaver read board');
/** An attribute: the element is the whole page, which has a menu and gives it every key. */
export const IS_PAGE = 'data-page';
/** An event that the page cancels to say that it has dealt with a button itself. */
export const BUTTON_EVENT = 'tilesaver-button';
