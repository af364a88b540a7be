// A replay in the fragment of check.html's address, which a browser never sends to a server.

const PREFIX = '#replay=';

/**
 * The replay in the page's address, if it has one.
 * @returns {string | undefined}
 */
export function linkedReplay() {
  if (!location.hash.startsWith(PREFIX)) return undefined;
  // This decoder, unlike decodeURIComponent, accepts a link that was cut off within an escape. It
  // would take `+` and `&` for its own syntax, though they are characters of a replay.
  const parameter = location.hash.slice(1).replace(/[+&]/g, encodeURIComponent);
  // A text area ends its lines in this way, and the two texts must compare equal.
  return new URLSearchParams(parameter).get('replay')?.replace(/\r\n?/g, '\n');
}

/**
 * The address's fragment if it holds this replay, and otherwise nothing. Keeping it lets the page be
 * reloaded or shared.
 * @param {string} replay
 * @returns {string}
 */
export function replayFragment(replay) {
  return replay && replay === linkedReplay() ? location.hash : '';
}
