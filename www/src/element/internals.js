// What our own pages ask of the element beyond its public interface. They are separate scripts, so
// the names are symbols from the global registry.

/** A property of the element: its current Run, if it has one. */
export const RUN = Symbol.for('tilesaver run');
/** A method of the element: sends the engine a command, at once or as soon as it is ready. */
export const SEND = Symbol.for('tilesaver send');
/** A function on the element's class: reads a board. It works once an element is ready. */
export const READ_BOARD = Symbol.for('tilesaver read board');
/** An attribute that says that the element is the whole page, which has a menu and gives it every key. */
export const IS_PAGE = 'data-page';
/** An event for each key or button. The page cancels it to say that it has dealt with that itself. */
export const BUTTON_EVENT = 'tilesaver-button';
