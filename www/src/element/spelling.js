// Reads a setting for a page that must act on it before the engine has started, or without one.
import { SPELLINGS } from '#built/settings.js';

/**
 * The value that a word stands for. The words come from the engine's own table.
 * @param {keyof typeof SPELLINGS} name A setting that is a toggle or a choice.
 * @param {string | null | undefined} text
 * @returns {string | undefined} Nothing if the text is missing or is no such word.
 */
export function meaningOf(name, text) {
  const word = text?.trim().toLowerCase();
  return Object.entries(SPELLINGS[name]).find(([spelling]) => spelling === word)?.[1];
}
