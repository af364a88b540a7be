// Form fields made from the settings table, for the menu and the gallery.
import { SETTINGS } from '#built/settings.js';

/** @type {Record<string, string>} */
const PLACEHOLDERS = { background: "the theme's", from: 'such as 1024' };

/** @typedef {(typeof SETTINGS)[number]} Setting */

/**
 * Makes a labelled field for each of the named settings.
 * @param {string[]} names
 * @param {Record<string, string | number | null>} values Defaults stand in for those missing.
 * @param {(name: string, value: string) => void} onChange
 * @returns {HTMLLabelElement[]}
 */
export function fieldsFor(names, values, onChange) {
  const settings = names.flatMap((name) => SETTINGS.filter((setting) => setting.name === name));
  return settings.map((setting) => {
    const value = String(values[setting.name] ?? setting.default);
    const control = controlFor(setting, value);
    control.name = setting.name;
    const label = Object.assign(document.createElement('label'), { className: 'field' });
    const reading = Object.assign(document.createElement('span'), {
      className: 'reading',
      ariaHidden: 'true',
    });
    reading.textContent = control.type === 'range' ? value : '';
    label.append(
      Object.assign(document.createElement('span'), { textContent: setting.label }),
      reading,
      control,
    );
    // Half-typed text would raise a warning at every key.
    for (const type of control.type === 'text' ? ['change'] : ['input', 'change']) {
      control.addEventListener(type, () => {
        if (control.type === 'range') {
          control.value = String(snapped(Number(control.value), Number(reading.textContent)));
          reading.textContent = control.value;
        }
        onChange(setting.name, control.value);
      });
    }
    return label;
  });
}

/**
 * Snaps a slider's new value. A slider moves in tenths up to 2 and in whole numbers above that,
 * where one step of an arrow key goes to the next whole number in its direction.
 * @param {number} value
 * @param {number} before
 * @returns {number}
 */
function snapped(value, before) {
  if (value <= 2) return value;
  if (Math.abs(value - before) > 0.15) return Math.round(value);
  return value > before ? Math.ceil(value) : Math.floor(value);
}

/**
 * Makes the control that suits a setting: a menu, a slider, a colour picker or a text box.
 * @param {Setting} setting
 * @param {string} value
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function controlFor(setting, value) {
  if (setting.options) {
    const select = document.createElement('select');
    select.append(
      ...setting.options.map((option) => new Option(option, option, false, option === value)),
    );
    return select;
  }
  const input = document.createElement('input');
  if (setting.range)
    return Object.assign(
      input,
      { type: 'range', min: setting.range[0], max: setting.range[1], step: '0.1' },
      { value },
    );
  if (setting.isColour)
    return Object.assign(input, { type: 'color', value: asHex(value) ?? setting.default });
  return Object.assign(input, {
    type: 'text',
    value,
    spellcheck: false,
    placeholder: PLACEHOLDERS[setting.name] ?? '',
  });
}

/**
 * Converts any CSS colour to `#rrggbb`, which is the only form that a colour input takes.
 * @param {string} colour
 * @returns {string | undefined}
 */
function asHex(colour) {
  const context = document.createElement('canvas').getContext('2d');
  if (!context) return undefined;
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  return hexOf([...context.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
}

/**
 * Writes a colour as `#rrggbb`.
 * @param {number[]} channels Red, green and blue, from 0 to 255.
 * @returns {string}
 */
export function hexOf(channels) {
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;
}
