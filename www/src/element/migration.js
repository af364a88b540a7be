// Brings saves that an earlier release stored into today's arrangement, before any is opened.
import { readAll, replace } from './database.js';
import { readCopies, slotName, writeCopy } from './slots.js';

/**
 * Before there were slots, all windows wrote to the first, so this tab's copy may be of another
 * session than the save in its slot. Such a copy moves to an empty slot, and both games are kept.
 * @param {string} family
 * @param {(save: unknown) => string | undefined} seedOf It gives nothing for a damaged save.
 * @returns {Promise<void>}
 */
export async function separateSharedSlots(family, seedOf) {
  for (const [name, copy] of readCopies(family)) {
    const seeds = [copy, (await readAll(name)).get(name)].map(seedOf);
    if (seeds.includes(undefined) || seeds[0] === seeds[1]) continue;
    let index = 0;
    while (!(await replace(slotName(family, index), undefined, copy))) index += 1;
    writeCopy(slotName(family, index), copy);
    writeCopy(name, undefined);
  }
}
