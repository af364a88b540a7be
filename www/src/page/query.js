// Reads and writes the settings in a URL.

/**
 * Reads an address's parameters, including those in its fragment. An unescaped `accent=#ff8800`
 * starts the fragment, which then holds every later parameter too.
 * @param {{ search: string, hash: string }} address
 * @returns {Map<string, string>} By name in lower case. Of two values, the later counts.
 */
export function readQuery({ search, hash }) {
  const isCutShort = /=(%20|\+)*$/.test(search);
  const fragment = isCutShort
    ? hash
    : hash.includes('=')
      ? `&${hash.slice(1).replace(/^\?/, '')}`
      : '';
  // Addresses copied from HTML source keep their escaped ampersands.
  const pairs = [...new URLSearchParams((search + fragment).replaceAll('&amp;', '&'))];
  const named = pairs.filter(([name, value]) => name.trim() || value);
  return new Map(named.map(([name, value]) => [name.trim().toLowerCase(), value]));
}

/**
 * Writes settings as a query string, which starts with `?` unless it is empty.
 * @param {Iterable<[string, string]>} settings
 * @returns {string}
 */
export function writeQuery(settings) {
  const query = new URLSearchParams([...settings]).toString();
  // Forums take a mark at the end of a link for punctuation, and cut it off.
  const escaped = (/** @type {string} */ mark) =>
    mark === '+' ? '%20' : `%${mark.charCodeAt(0).toString(16)}`;
  return query && `?${query.replace(/[-.*_+]$/, escaped)}`;
}
