// Gives a page's own text and controls the colours of a theme. theme.css holds them.
import { meaningOf } from '../element/spelling.js';

const prefersLight = matchMedia('(prefers-color-scheme: light)');
let choice = '';

/**
 * Sets the page's theme. With `auto`, the page follows the system's preference from then on.
 * @param {string | null | undefined} theme A value of the `theme` setting.
 */
export function usePageTheme(theme) {
  choice = meaningOf('theme', theme) ?? '';
  const isPaper = choice === 'paper' || (choice === 'auto' && prefersLight.matches);
  const dark = choice === 'black' ? 'black' : 'night';
  document.documentElement.dataset.theme = isPaper ? 'paper' : dark;
}

prefersLight.addEventListener('change', () => usePageTheme(choice));
