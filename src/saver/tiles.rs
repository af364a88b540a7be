//! Where the tiles are, part-way through a move.

use super::tempo::Tempo;
use crate::game::{Board, CELLS, Rank, Turn};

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
}

impl Tile {
    fn resting(rank: Rank, cell: usize) -> Tile {
        Tile { rank, column: (cell % 4) as f32, row: (cell / 4) as f32, scale: 1.0, opacity: 1.0 }
    }
}

const RECORD_GLOW_MS: f64 = 1600.0;
/// Smaller tiles are a game's best for only a few moves.
const SMALLEST_RECORD: Rank = 6;

/// What the last move set going on the board.
#[derive(Default)]
pub struct BoardMotion {
    pub turn: Option<Turn>,
    pub began_ms: f64,
    record_made_ms: Option<f64>,
}

impl BoardMotion {
    pub fn follow(&mut self, turn: Option<Turn>, now_ms: f64) {
        (self.turn, self.began_ms) = (turn, now_ms);
        let is_record = |Turn { slide, spawn }: Turn| {
            slide.after.top_rank().max(spawn.rank)
                > slide.before.top_rank().max(SMALLEST_RECORD - 1)
        };
        if turn.is_some_and(is_record) {
            self.record_made_ms = Some(now_ms);
        }
    }

    pub fn tiles(&self, board: &Board, now_ms: f64, tempo: Tempo) -> Vec<Tile> {
        animate(board, self.turn.as_ref(), now_ms - self.began_ms, tempo)
    }

    pub fn record_glow(&self, now_ms: f64) -> f32 {
        self.record_made_ms
            .map_or(0.0, |made_ms| pulse(((now_ms - made_ms) / RECORD_GLOW_MS) as f32))
    }
}

/// The tiles of `board`, `since_ms` after `turn` led to it.
fn animate(board: &Board, turn: Option<&Turn>, since_ms: f64, tempo: Tempo) -> Vec<Tile> {
    let cells = |board: Board| {
        (0..CELLS).map(move |cell| (cell, board.0[cell])).filter(|&(_, rank)| rank != 0)
    };
    let Some(Turn { slide, spawn }) = turn.filter(|_| since_ms < tempo.travel + tempo.swell) else {
        return cells(*board).map(|(cell, rank)| Tile::resting(rank, cell)).collect();
    };
    if since_ms < tempo.travel {
        let way = ease_out((since_ms / tempo.travel) as f32);
        let travelling = |(cell, rank)| {
            let from = Tile::resting(rank, cell);
            let to = Tile::resting(rank, slide.destinations[cell].into());
            let column = from.column + (to.column - from.column) * way;
            Tile { column, row: from.row + (to.row - from.row) * way, ..from }
        };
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
        return entering.into_iter().chain(cells(slide.before).map(travelling)).collect();
    }
    let time = ((since_ms - tempo.travel) / tempo.swell) as f32;
    let scale = |cell: usize| match cell {
        _ if cell == spawn.cell && !spawn.slides_in => 0.3 + 0.7 * ease_out(time),
        _ if slide.merged[cell] => 1.0 + SWELL * pulse(time),
        _ => 1.0,
    };
    cells(*board)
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
