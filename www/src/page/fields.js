// Form fields made from the settings table, for the menu and the gallery.
import { SETTINGS } from '#built/settings.js';
import { logarithmicSlider } from './slider.js';

/** @type {Record<string, string>} */
const PLACEHOLDERS = { background: "the theme's", from: 'such as 1024' };

/** The tiles that Threes can show as its next. The sets of bonus tiles go up by doubling. */
const PREVIEWS = ['1', '2', '3', '6', '6,12'];
for (let tile = 6; tile <= 384; tile *= 2) PREVIEWS.push(`${tile},${2 * tile},${4 * tile}`);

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
    const reading = Object.assign(document.createElement('span'), { className: 'reading' });
    reading.setAttribute('aria-hidden', 'true');
    reading.textContent = control.type === 'range' ? value : '';
    label.append(
      Object.assign(document.createElement('span'), { textContent: setting.label }),
      reading,
      control,
    );
    // Half-typed text would raise a warning at every key.
    for (const type of control.type === 'text' ? ['change'] : ['input', 'change']) {
      control.addEventListener(type, () => {
        if (control.type === 'range') reading.textContent = control.value;
        onChange(setting.name, control.value);
      });
    }
    return label;
  });
}

/**
 * Makes the control that suits a setting: a menu, a slider, a colour picker or a text box.
 * @param {Setting} setting
 * @param {string} value
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function controlFor(setting, value) {
  const options =
    setting.name === 'next' ? [...new Set(['', ...PREVIEWS, value])] : setting.options;
  if (options) {
    const select = document.createElement('select');
    select.append(
      ...options.map((option) => new Option(option || 'drawn', option, false, option === value)),
    );
    return select;
  }
  if (setting.range) return logarithmicSlider(setting.range, value);
  const input = document.createElement('input');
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
