// The entry of pkg/tilesaver.js, which defines the <tile-saver> element.
import { TileSaver } from './tile-saver.js';

// A page may load the script twice, and a bundler may run it on a server.
if (globalThis.customElements && !customElements.get('tile-saver')) {
  customElements.define('tile-saver', TileSaver);
}
