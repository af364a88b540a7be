export type Direction = 'up' | 'right' | 'down' | 'left';

export interface GameSnapshot {
  /** 16 tile values in rows from the top left; 0 is an empty cell. */
  board: number[];
  score: number;
  moves: number;
}

export interface Weighing {
  status: 'blocked' | 'waiting' | 'thinking' | 'done' | 'chosen';
  /** The running average; `null` before there is one. Only differences mean anything. */
  value: number | null;
  /** The word in the direction's row, such as `best`, `worse` or `45% risk`. */
  verdict: string | null;
  /** The exact chance that the game is over within two moves. `null` if blocked or not yet known. */
  risk: number | null;
}

export interface Settings {
  speed: number;
  depth: number | 'auto';
  accent: string;
  seed: string | null;
  board: string | null;
  game: '2048' | 'threes';
  player: 'heuristic' | 'learned';
  fps: number;
  panel: 'on' | 'off';
  motion: 'auto' | 'full' | 'reduced';
  resume: 'on' | 'off';
  wake: 'on' | 'off';
  exit: 'menu' | 'close' | 'input';
  pace: 'story' | 'steady';
  from: number | null;
  theme: 'night' | 'paper' | 'auto' | 'black';
  background: string | null;
  paused: 'on' | 'off';
  controls: 'on' | 'off';
  view: 'board' | 'tree' | 'wall';
  clock: 'on' | 'off';
  next: string | null;
}

/** A person's move. `verdict` and `best` are `null` until the search has judged it. */
export interface LastMove {
  direction: Direction;
  verdict: 'best' | 'as good' | 'worse' | 'bad' | null;
  best: Direction | null;
}

export interface State extends GameSnapshot {
  phase: 'thinking' | 'sliding' | 'gameover' | 'paused';
  /** Only in Threes: the next tile, or the set that it comes from. */
  next?: number[];
  directions: Record<Direction, Weighing>;
  /** During a flashback the phase is `gameover`, and `board`, `score` and `moves` stay final. */
  scene: 'board' | 'tree' | 'wall' | 'cascade' | 'flashback';
  /**
   * During a moment the phase is `thinking`. `close-call` is a gamble. Play holds, except in a
   * cascade, which is one `milestone` over several moves.
   */
  moment: 'decision' | 'close-call' | 'milestone' | null;
  /** The sentence on screen. */
  caption: string | null;
  /** Whether a pause is in force. The phase is `thinking` while a step of it is explained. */
  paused: boolean;
  /** Who moves next. */
  driver: 'ai' | 'person' | 'replay';
  /** `null` unless a person drives and has moved since the last undo. */
  lastMove: LastMove | null;
  /** Who really plays: the heuristic stands in for a network that failed to load. */
  player: 'heuristic' | 'learned';
  /** `games` counts finished games; the rest includes the game in play. */
  tally: { games: number; wins: number; bestTile: number; bestScore: number };
  settings: Settings;
  warnings: string[];
}

/** None of them bubbles. */
export interface TileSaverEvents {
  ready: CustomEvent<null>;
  /** `undone` marks a move that was taken back; the snapshot is then of the game before it. */
  move: CustomEvent<GameSnapshot & { direction: Direction; undone?: true }>;
  win: CustomEvent<GameSnapshot>;
  gameover: CustomEvent<GameSnapshot>;
  exit: CustomEvent<null>;
  error: CustomEvent<{ message: string }>;
}

export type TileSaverElement = {
  /** `null` until `ready`, after removal and after an `error`. */
  readonly state: State | null;
  /** Ends a pause, and hands a person's game back to the AI. */
  play(): void;
  pause(): void;
  /** Plays the AI's next move, and stays paused. */
  step(): void;
  /** Plays a person's move. Returns `false` if it is blocked. */
  move(direction: Direction): boolean;
  /** Takes a move back. Returns `false` if there is none. */
  undo(): boolean;
  /**
   * The game so far, as text that `tilesaver check` and `review` read. It is `null` in Threes, and
   * for a game that began on a given board or before a reload.
   */
  replay(): string | null;
  addEventListener<Type extends keyof TileSaverEvents>(
    type: Type,
    listener: (event: TileSaverEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof TileSaverEvents>(
    type: Type,
    listener: (event: TileSaverEvents[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
} & Settings &
  HTMLElement;

/** Returns the URL of `net-GAME.js`, or imports that file and returns the promise. */
export type NetworkFinder = (game: Settings['game']) => string | URL | Promise<unknown>;

export interface TileSaverClass {
  new (): TileSaverElement;
  /** Asked when a game's network is first needed. */
  findNetwork?: NetworkFinder;
}

/** The settings as JSX attributes, beside whatever else a framework allows on an element. */
export type TileSaverAttributes = {
  [Name in keyof Settings]?: Settings[Name] extends 'on' | 'off'
    ? Settings[Name] | boolean
    :
        | Settings[Name]
        | `${Extract<Settings[Name], number>}`
        | (Name extends 'seed' | 'next' ? number : never);
} & Record<string, unknown>;

interface TileSaverTag {
  'tile-saver': TileSaverAttributes;
}

declare global {
  interface HTMLElementTagNameMap {
    'tile-saver': TileSaverElement;
  }
  interface CustomElementRegistry {
    get(name: 'tile-saver'): TileSaverClass;
  }
  namespace JSX {
    interface IntrinsicElements extends TileSaverTag {}
  }
}

// Each framework has a JSX namespace of its own. One that is not installed is passed over.
declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends TileSaverTag {}
  }
}

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements extends TileSaverTag {}
  }
}

declare module 'solid-js' {
  namespace JSX {
    interface IntrinsicElements extends TileSaverTag {}
  }
}
