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

/// The tiles of `board`, `since_ms` after `turn` led to it.
pub fn animate(board: &Board, turn: Option<&Turn>, since_ms: f64, tempo: Tempo) -> Vec<Tile> {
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
        _ if slide.merged[cell] => 1.0 + SWELL * 6.75 * time * (1.0 - time) * (1.0 - time),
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
