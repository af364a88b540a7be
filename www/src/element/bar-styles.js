// The styles of the bar and its panel. They follow those of view.js.
//
// No button's size depends on its label. The groups wrap away from the bar's edge, so the group for
// Game Over, which is the first, moves no other when it appears. A test holds the colours to the
// themes'.

const PAPER = '--face: #e9e2d3; --edge: #d5cbb6; --ink: #26211a;';

export const BAR_STYLES = `
  .screen, .over { border: 0 solid transparent; }
  .controlled { touch-action: pan-y pinch-zoom; }
  .captive { touch-action: none; }
  .over { position: absolute; inset: 0; pointer-events: none; forced-color-adjust: none; }
  .bar, .over { --face: #0f141d; --edge: #2b3240; --ink: #e9eef7; direction: ltr; }
  [data-theme=black] { --face: #000; --ink: #a9aeb8; }
  [data-theme=paper] { ${PAPER} }
  @media (prefers-color-scheme: light) { [data-theme=auto] { ${PAPER} } }
  .bar { position: absolute; inset: 0 0 auto; display: flex; flex-wrap: wrap-reverse; gap: 4px;
    padding: 2px max(4px, 50% - 500px); opacity: 0; pointer-events: none;
    touch-action: manipulation; }
  .shown { opacity: 1; pointer-events: auto; transition: opacity 0.15s; }
  .bar div { display: flex; flex: auto; gap: 4px; justify-content: center; min-width: 0; }
  .bar .ending { width: 100%; }
  .bar [hidden] { display: none; }
  button, .over p { border: 1px solid var(--edge); border-radius: 10px; background: var(--face);
    color: var(--ink); }
  button { flex: auto; width: 54px; min-width: 0; max-width: 140px; height: 40px; padding: 0;
    font: 500 13px/1.1 'tilesaver Inter', system-ui, sans-serif; cursor: pointer;
    -webkit-user-select: none; user-select: none; }
  [name=fullscreen] { width: 70px; }
  .ending button { border-color: var(--ink); }
  @media (hover: hover) { button:hover { background: var(--edge); } }
  button[aria-disabled=true] { opacity: 0.4; background: var(--face); cursor: default; }
  button:focus-visible { outline: 2px solid var(--ink); outline-offset: -3px; }
  .bar[data-edge=Bottom] { inset: auto 0 0; flex-wrap: wrap; }
  .bar[data-edge=Right] { inset: 0 0 0 auto; flex-wrap: nowrap; padding: 4px; }
  .bar[data-edge=Right] div { flex-direction: column; width: 58px; }
  .bar[data-edge=Right] div:last-child { width: 70px; }
  [data-edge=Right] button { flex: 0 1 44px; width: auto; min-height: 0; }
  .over p { inset: 0; width: fit-content; height: fit-content; max-width: 100%; max-height: 100%;
    margin: auto; padding: 12px 20px; overflow: auto; text-align: left; pointer-events: auto; }
  .keys span { display: block; -webkit-user-select: all; user-select: all; }
`;
