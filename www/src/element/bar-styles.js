// The styles of what controls.js adds to the shadow tree. They follow those of view.js.

export const BAR_STYLES = `
  .controlled { touch-action: none; border: 0 solid transparent; }
  .bar { position: absolute; inset: 6px 6px auto; display: flex; flex-wrap: wrap; gap: 4px;
    justify-content: center; width: fit-content; margin: auto; opacity: 0; pointer-events: none;
    transition: opacity 0.3s; }
  .bar.shown, .bar:focus-within, .played ~ .bar { opacity: 1; pointer-events: auto; }
  .played { border-top-width: 44px; }
  @media (orientation: portrait) {
    .bar { inset: auto 6px 6px; }
    .played { border-width: 0 0 48px; }
  }
  button, .keys { border: 1px solid #485470; border-radius: 10px; background: #1b2231;
    color: #e9eef7; }
  button { min-height: 40px; padding: 0 12px; cursor: pointer;
    font: 500 14px 'tilesaver Inter', system-ui, sans-serif; }
  button:hover { background: #2b384f; }
  button:focus-visible { outline: 3px solid #e9eef7; box-shadow: 0 0 0 5px #07090d; }
  .keys { inset: 0; width: fit-content; height: fit-content; margin: auto; padding: 12px 20px;
    box-sizing: border-box; max-width: 100%; max-height: 100%; overflow: auto; pointer-events: auto;
    line-height: 1.55; text-align: left; }
`;
