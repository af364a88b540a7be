//! The animation of the tiles: where each one is at any instant of a move.
//!
//! In a move the tiles travel to their new cells, and then each merged tile swells: it grows and
//! shrinks back. A new largest tile can also get a flourish, which is a longer celebration. A ghost
//! is a tile of a move that a tour is only trying.

use tilesaver_game::{Board, CELLS, Rank, Slide, Spawn, Turn};

use super::tempo::Tempo;

/// How much a merged tile grows at the height of its swell, as a share of its side.
const SWELL: f32 = 0.11;

/// How much larger a falling tile is as it comes into view.
const FALL: f32 = 0.55;

/// How far from its cell a new tile starts when it slides in, in cells. The board's margin has room
/// for little more.
const ENTRY_DISTANCE: f32 = 0.4;

/// A tile as it is drawn at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub rank: Rank,
    /// The place in cells from the left edge. It has a fraction while the tile travels, as has
    /// `row`.
    pub column: f32,
    pub row: f32,
    pub scale: f32,
    pub opacity: f32,
    /// Whether the tile belongs to a move that is only being tried.
    pub is_ghost: bool,
    /// Whether the tile stands back, because the scene is about others.
    pub is_dim: bool,
}

impl Tile {
    fn resting(rank: Rank, cell: usize) -> Tile {
        Tile {
            rank,
            column: (cell % 4) as f32,
            row: (cell / 4) as f32,
            scale: 1.0,
            opacity: 1.0,
            is_ghost: false,
            is_dim: false,
        }
    }

    /// The cell that the tile is nearest to.
    pub fn cell(&self) -> usize {
        4 * (self.row + 0.5) as usize + (self.column + 0.5) as usize
    }
}

/// How long a milestone's tile is celebrated.
const FLOURISH_MS: f64 = 1500.0;

/// The animations that the last move set going on the board.
#[derive(Default)]
pub struct BoardMotion {
    /// The last move, if there is one to animate.
    pub turn: Option<Turn>,
    pub tempo: Tempo,
    /// When the last move's tiles began to travel.
    pub began_ms: f64,
    flourish_began_ms: Option<f64>,
}

impl BoardMotion {
    /// Starts to animate `turn`, in place of the move before it.
    pub fn follow(&mut self, turn: Option<Turn>, tempo: Tempo, now_ms: f64) {
        (self.turn, self.tempo, self.began_ms) = (turn, tempo, now_ms);
    }

    /// Starts the flourish that celebrates the largest tile, from when the last move's tiles
    /// arrive.
    pub fn begin_flourish(&mut self) {
        self.flourish_began_ms = Some(self.began_ms + self.tempo.travel);
    }

    /// How far the flourish has come, from 0 to 1, or `None` if there is none. It is below 0 while
    /// the tiles are still travelling.
    pub fn flourish(&self, now_ms: f64) -> Option<f32> {
        Some(((now_ms - self.flourish_began_ms?) / FLOURISH_MS) as f32).filter(|&time| time < 1.0)
    }

    /// Whether the last move's tiles are still on their way to their cells.
    pub fn is_travelling(&self, now_ms: f64) -> bool {
        self.turn.is_some() && now_ms - self.began_ms < self.tempo.travel
    }

    pub fn is_moving(&self, now_ms: f64) -> bool {
        self.moving_turn(now_ms).is_some() || self.flourish(now_ms).is_some()
    }

    /// The tiles as they look at `now_ms`. `board` is the board that the last move led to.
    pub fn tiles(&self, board: &Board, now_ms: f64) -> Vec<Tile> {
        match self.moving_turn(now_ms) {
            Some(turn) => animate(board, turn, now_ms - self.began_ms, self.tempo),
            None => resting(board),
        }
    }

    fn moving_turn(&self, now_ms: f64) -> Option<&Turn> {
        self.turn.as_ref().filter(|_| now_ms - self.began_ms < self.tempo.travel + self.tempo.swell)
    }
}

/// The tiles of a board on which nothing moves.
pub fn resting(board: &Board) -> Vec<Tile> {
    filled_cells(*board).map(|(cell, rank)| Tile::resting(rank, cell)).collect()
}

/// The tiles of a slide that is being tried, with `progress` from 0 to 1. The tiles that the slide
/// moves or merges are ghosts.
pub fn tried(slide: &Slide, progress: f32) -> Vec<Tile> {
    let has_moved =
        |cell: usize| slide.before.0[cell] != 0 && usize::from(slide.destinations[cell]) != cell;
    if progress < 1.0 {
        let ghost = |(cell, rank)| Tile {
            is_ghost: progress > 0.0 && has_moved(cell),
            ..travelling(slide, cell, rank, progress)
        };
        return filled_cells(slide.before).map(ghost).collect();
    }
    let is_reached = |cell: usize| {
        (0..CELLS).any(|from| has_moved(from) && usize::from(slide.destinations[from]) == cell)
    };
    filled_cells(slide.after)
        .map(|(cell, rank)| Tile { is_ghost: is_reached(cell), ..Tile::resting(rank, cell) })
        .collect()
}

/// The tiles of a slide that is really played, with `progress` from 0 to 1.
pub fn sliding(slide: &Slide, progress: f32) -> Vec<Tile> {
    tried(slide, progress).into_iter().map(|tile| Tile { is_ghost: false, ..tile }).collect()
}

/// A new tile that falls onto the board from above, with `progress` from 0 to 1.
pub fn falling(spawn: Spawn, progress: f32) -> Tile {
    let scale = 1.0 + FALL * (1.0 - progress * progress);
    Tile { scale, opacity: progress, ..Tile::resting(spawn.rank, spawn.cell) }
}

fn filled_cells(board: Board) -> impl Iterator<Item = (usize, Rank)> {
    board.0.into_iter().enumerate().filter(|&(_, rank)| rank != 0)
}

fn travelling(slide: &Slide, cell: usize, rank: Rank, progress: f32) -> Tile {
    let from = Tile::resting(rank, cell);
    let to = Tile::resting(rank, slide.destinations[cell].into());
    let column = from.column + (to.column - from.column) * progress;
    Tile { column, row: from.row + (to.row - from.row) * progress, ..from }
}

/// The tiles `since_ms` into a move that led to `board`. They travel first, and then swell.
fn animate(board: &Board, Turn { slide, spawn }: &Turn, since_ms: f64, tempo: Tempo) -> Vec<Tile> {
    if since_ms < tempo.travel {
        let progress = ease_out((since_ms / tempo.travel) as f32);
        let entering = spawn.slides_in.then(|| {
            let (to, (right, down)) =
                (Tile::resting(spawn.rank, spawn.cell), slide.direction.step());
            let behind = ENTRY_DISTANCE * (1.0 - progress);
            Tile {
                column: to.column - right * behind,
                row: to.row - down * behind,
                opacity: progress,
                ..to
            }
        });
        let others =
            filled_cells(slide.before).map(|(cell, rank)| travelling(slide, cell, rank, progress));
        return entering.into_iter().chain(others).collect();
    }
    let time = ((since_ms - tempo.travel) / tempo.swell) as f32;
    let scale = |cell: usize| match cell {
        _ if cell == spawn.cell && !spawn.slides_in => 0.3 + 0.7 * ease_out(time),
        _ if slide.merged[cell] => 1.0 + SWELL * pulse(time),
        _ => 1.0,
    };
    filled_cells(*board)
        .map(|(cell, rank)| Tile {
            scale: scale(cell),
            opacity: scale(cell).min(1.0),
            ..Tile::resting(rank, cell)
        })
        .collect()
}

/// The cubic ease-out curve, which goes from 0 to 1 quickly at first and then slowly.
pub fn ease_out(time: f32) -> f32 {
    let left = 1.0 - time.clamp(0.0, 1.0);
    1.0 - left * left * left
}

/// A curve from 0 to 1 that starts and ends gently.
pub fn smoothstep(time: f32) -> f32 {
    time * time * (3.0 - 2.0 * time)
}

/// A curve that rises from 0 to 1 in the first third of the time, and falls back to 0 by its end.
pub fn pulse(time: f32) -> f32 {
    // The height of t(1 - t)² at its peak, t = 1/3.
    const PEAK: f32 = 4.0 / 27.0;
    let time = time.clamp(0.0, 1.0);
    time * (1.0 - time) * (1.0 - time) / PEAK
}
