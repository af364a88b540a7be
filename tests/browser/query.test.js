// The page's URL parser, which needs no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readQuery, writeQuery } from '../../www/src/page/query.js';

const read = (query) => Object.fromEntries(readQuery(new URL(query, 'file:///index.html')));

test('parameters in the fragment are read too', () => {
  for (const query of [
    '?accent=#ff8800&speed=3',
    '?Accent=%23ff8800&amp;speed=3&',
    '?speed=3#accent=#ff8800',
    '#?accent=#ff8800&speed=3',
  ]) {
    assert.deepEqual(read(query), { accent: '#ff8800', speed: '3' }, query);
  }
  assert.deepEqual(read('?speed=3#top'), { speed: '3' });
});

test('any text survives being written and read', () => {
  const pieces = ['#', '&', '=', '+', ' ', '%', '%2', '&amp;', '?', 'é', '😀', '<', 'a', '\n'];
  let state = 2048;
  const random = (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
  const text = () =>
    Array.from({ length: random(8) }, () => pieces[random(pieces.length)]).join('');
  for (let round = 0; round < 2000; round += 1) {
    const settings = { seed: text(), board: text() };
    assert.deepEqual(read(writeQuery(Object.entries(settings))), settings);
  }
});
