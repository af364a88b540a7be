// Compiled by types.test.js, with each framework's JSX.
import type {} from '../../../www/tilesaver.d.ts';

export const saver = <tile-saver speed={8} depth="3" panel={false} game="threes" key="a" />;
// @ts-expect-error There is no such game.
export const wrong = <tile-saver game="chess" />;

customElements.get('tile-saver').findNetwork = (game) => `/assets/net-${game}.js`;
