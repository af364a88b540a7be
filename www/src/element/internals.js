// What our own pages use of the element beyond its public interface. The pages and the element are
// separate scripts, so the keys are symbols from the global registry.

/** A property of the element: its current Run, if it has one. */
export const RUN = Symbol.for('tilesaver run');
/** A method of the element that sends the engine a command, at once or as soon as it is ready. */
export const SEND = Symbol.for('tilesaver send');
/** A function on the element's class that parses a board. It works once an element is ready. */
export const READ_BOARD = Symbol.for('tilesaver read board');
/**
 * An attribute that marks the element as the whole page. Such a page has a menu, and gives the
 * element every key.
 */
export const IS_PAGE = 'data-page';
/** An attribute with the address of the page that reviews a replay, where there is such a page. */
export const REVIEW_PAGE = 'data-review';
/**
 * The event that the element fires for each key or button. The page cancels the event when it has
 * handled that key or button itself.
 */
export const BUTTON_EVENT = 'tilesaver-button';
