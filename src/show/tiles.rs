//! Where the tiles are, part-way through a move.

use tilesaver_game::{Board, CELLS, Rank, Slide, Turn};

use super::tempo::Tempo;

/// How much a merged tile grows at the height of its swell.
const SWELL: f32 = 0.11;

/// How many cells away a tile that slides in starts: about as far as the margin allows.
const ENTRY_DISTANCE: f32 = 0.4;

/// Placed in cells from the top left; fractions are on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub rank: Rank,
    pub column: f32,
    pub row: f32,
    pub scale: f32,
    pub opacity: f32,
    /// It is only being tried in this place.
    pub is_ghost: bool,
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
        }
    }
}

/// How long a milestone's tile is celebrated.
const FLOURISH_MS: f64 = 1500.0;

/// What the last move set going on the board.
#[derive(Default)]
pub struct BoardMotion {
    pub turn: Option<Turn>,
    pub tempo: Tempo,
    pub began_ms: f64,
    flourish_began_ms: Option<f64>,
}

impl BoardMotion {
    pub fn follow(&mut self, turn: Option<Turn>, tempo: Tempo, now_ms: f64) {
        (self.turn, self.tempo, self.began_ms) = (turn, tempo, now_ms);
    }

    /// Celebrates the largest tile, from when the last move's tiles arrive.
    pub fn begin_flourish(&mut self) {
        self.flourish_began_ms = Some(self.began_ms + self.tempo.travel);
    }

    /// How far the celebration has come, from 0 to 1. It is below 0 just before.
    pub fn flourish(&self, now_ms: f64) -> Option<f32> {
        Some(((now_ms - self.flourish_began_ms?) / FLOURISH_MS) as f32).filter(|&time| time < 1.0)
    }

    pub fn is_moving(&self, now_ms: f64) -> bool {
        self.moving_turn(now_ms).is_some() || self.flourish(now_ms).is_some()
    }

    /// The tiles of `board`, which the last move led to.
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

pub fn resting(board: &Board) -> Vec<Tile> {
    filled_cells(*board).map(|(cell, rank)| Tile::resting(rank, cell)).collect()
}

/// The tiles of a slide that is being tried, `way` from 0 to 1. Those that it changes are ghosts.
pub fn tried(slide: &Slide, way: f32) -> Vec<Tile> {
    let has_moved =
        |cell: usize| slide.before.0[cell] != 0 && usize::from(slide.destinations[cell]) != cell;
    if way < 1.0 {
        let ghost = |(cell, rank)| Tile {
            is_ghost: way > 0.0 && has_moved(cell),
            ..travelling(slide, cell, rank, way)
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

fn filled_cells(board: Board) -> impl Iterator<Item = (usize, Rank)> {
    board.0.into_iter().enumerate().filter(|&(_, rank)| rank != 0)
}

fn travelling(slide: &Slide, cell: usize, rank: Rank, way: f32) -> Tile {
    let from = Tile::resting(rank, cell);
    let to = Tile::resting(rank, slide.destinations[cell].into());
    let column = from.column + (to.column - from.column) * way;
    Tile { column, row: from.row + (to.row - from.row) * way, ..from }
}

fn animate(board: &Board, Turn { slide, spawn }: &Turn, since_ms: f64, tempo: Tempo) -> Vec<Tile> {
    if since_ms < tempo.travel {
        let way = ease_out((since_ms / tempo.travel) as f32);
        let entering = spawn.slides_in.then(|| {
            let (to, (right, down)) =
                (Tile::resting(spawn.rank, spawn.cell), slide.direction.step());
            let behind = ENTRY_DISTANCE * (1.0 - way);
            Tile {
                column: to.column - right * behind,
                row: to.row - down * behind,
                opacity: way,
                ..to
            }
        });
        let others =
            filled_cells(slide.before).map(|(cell, rank)| travelling(slide, cell, rank, way));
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

pub fn ease_out(time: f32) -> f32 {
    let left = 1.0 - time.clamp(0.0, 1.0);
    1.0 - left * left * left
}

/// Rises from 0 to 1 in the first third of the time, and falls back to 0 by its end.
pub fn pulse(time: f32) -> f32 {
    // The height of t(1 - t)² at its peak, t = 1/3.
    const PEAK: f32 = 4.0 / 27.0;
    let time = time.clamp(0.0, 1.0);
    time * (1.0 - time) * (1.0 - time) / PEAK
}
