// Sends commands from a page's script to an element.
import { SEND } from '../element/internals.js';

/**
 * Sends an element's engine a command. It waits if the element's script is still on its way.
 * @param {HTMLElement} saver
 * @param {import('#built/engine.js').CommandName} command
 */
export function send(saver, command) {
  const deliver = () => Reflect.get(saver, SEND).call(saver, command);
  if (customElements.get('tile-saver')) deliver();
  else customElements.whenDefined('tile-saver').then(deliver);
}
