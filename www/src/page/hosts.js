// The globals through which Lively and Wallpaper Engine send settings and pauses.
import { SETTINGS } from '#built/settings.js';
import { hexOf } from './fields.js';
import { send } from './send.js';

/** @import { TileSaverElement } from '../../tilesaver.d.ts' */

/** How long a host's text box must stay unchanged before its text is applied. */
const TYPING_MS = 1000;

/**
 * Defines the globals that wallpaper hosts call. A host may call before the engine is ready, so its
 * settings are written as attributes.
 * @param {TileSaverElement} saver
 * @param {() => void} onHosted Called when the first setting shows that there is a host.
 */
export function listenToHosts(saver, onHosted) {
  /** @type {Record<string, number>} */
  const typingTimers = {};
  /**
   * @param {string} name
   * @param {unknown} value
   */
  const apply = (name, value) => {
    if (!('hosted' in document.documentElement.dataset)) onHosted();
    document.documentElement.dataset.hosted = '';
    const [setting, text] = [settingNamed(name), String(value ?? '')];
    if (!setting) return;
    clearTimeout(typingTimers[name]);
    // A host sends a text box's contents at every key, and half-typed text is not valid.
    const isTyped = setting.default === '' && text !== '' && Boolean(saver.state);
    if (isTyped)
      typingTimers[name] = window.setTimeout(() => saver.setAttribute(name, text), TYPING_MS);
    else saver.setAttribute(name, text);
  };
  /** @param {boolean} isPaused */
  const setPaused = (isPaused) => send(saver, isPaused ? 'suspend' : 'unsuspend');

  Object.assign(window, {
    /**
     * @param {string} name
     * @param {unknown} value A dropdown sends its index.
     */
    livelyPropertyListener(name, value) {
      const options = settingNamed(name)?.options;
      apply(name, typeof value === 'number' && options ? (options[value] ?? value) : value);
    },
    /** @param {string} json */
    livelyWallpaperPlaybackChanged(json) {
      setPaused(JSON.parse(json).IsPaused);
    },
    wallpaperPropertyListener: {
      /** @param {Record<string, { value: unknown }>} changed */
      applyUserProperties(changed) {
        for (const [name, { value }] of Object.entries(changed)) {
          apply(name, settingNamed(name)?.isColour ? colourOf(String(value)) : value);
        }
      },
      /** @param {{ fps?: number }} changed */
      applyGeneralProperties({ fps }) {
        const [lowest, highest] = settingNamed('fps')?.range ?? [];
        // The host's frame limit is clamped, so that it gives no warning. 0 means no limit.
        if (fps !== undefined)
          apply(
            'fps',
            fps > 0 ? Math.max(lowest, Math.min(highest, fps)) : settingNamed('fps')?.default,
          );
      },
      setPaused,
    },
  });
}

/**
 * @param {string} name
 * @returns {(typeof SETTINGS)[number] | undefined}
 */
function settingNamed(name) {
  return SETTINGS.find((setting) => setting.name === name);
}

/**
 * Converts one of Wallpaper Engine's colours to `#rrggbb`. Any other text is returned unchanged.
 * @param {string} fractions Such as "1.0 0.1 0.25".
 * @returns {string}
 */
function colourOf(fractions) {
  const channels = fractions.trim().split(/\s+/).map(Number);
  const isValid =
    channels.length === 3 && channels.every((channel) => channel >= 0 && channel <= 1);
  return isValid ? hexOf(channels.map((channel) => 255 * channel)) : fractions;
}
