//! The rules of 2048.

use rand::RngExt;

use super::seed::draw_one;
use super::{Board, FOUR_WEIGHT, GameKind, TWO_WEIGHT};
use super::{Line, LineSlide, Outlook, Position, Random, Rank, Rules, Slide, Spawn};

/// The [`Rules`] of 2048. Tiles slide as far as they can, equal neighbours merge, and then a 2 or a
/// 4 appears in an empty cell.
///
/// ```
/// # use tilesaver_game::{Classic, Rules};
/// // 2 2 2 4 becomes 4 2 4: a tile merges at most once in a move.
/// assert_eq!(Classic.slide_line([1, 1, 1, 2]).after, [2, 1, 2, 0]);
/// ```
pub struct Classic;

impl Rules for Classic {
    fn kind(&self) -> GameKind {
        GameKind::Classic
    }

    fn name(&self) -> &'static str {
        "2048"
    }

    fn tile_value(&self, rank: Rank) -> u32 {
        (1 << rank) & !1
    }

    fn top_rank(&self) -> Rank {
        17
    }

    fn winning_rank(&self) -> Rank {
        11
    }

    fn merge_gain(&self, rank: Rank) -> u32 {
        self.tile_value(rank)
    }

    fn slide_line(&self, line: Line) -> LineSlide {
        let mut slide = LineSlide { after: [0; 4], destinations: [0, 1, 2, 3] };
        let mut filled = 0;
        let mut open_to_merge = 0;
        for (step, rank) in line.into_iter().enumerate().filter(|&(_, rank)| rank != 0) {
            if rank == open_to_merge {
                slide.after[filled - 1] += 1;
                open_to_merge = 0;
            } else {
                slide.after[filled] = rank;
                filled += 1;
                open_to_merge = rank;
            }
            slide.destinations[step] = filled - 1;
        }
        slide
    }

    fn opening(&self, board: Option<Board>, random: &mut Random) -> Position {
        let board = board.unwrap_or_else(|| {
            let mut board = Board::default();
            add_tile(&mut board, random);
            add_tile(&mut board, random);
            board
        });
        Position { board, outlook: None }
    }

    fn new_tiles(&self, _: Option<Outlook>, slide: &Slide) -> Vec<(Spawn, u32)> {
        let in_cell = |cell| {
            [(1, TWO_WEIGHT), (2, FOUR_WEIGHT)]
                .map(|(rank, weight)| (Spawn { cell, rank, slides_in: false }, weight))
        };
        slide.after.empty_cells().flat_map(in_cell).collect()
    }

    fn deal(&self, position: &mut Position, slide: &Slide, random: &mut Random) -> Spawn {
        position.board = slide.after;
        add_tile(&mut position.board, random)
    }
}

/// Puts a 2 or a 4 into a random empty cell.
fn add_tile(board: &mut Board, random: &mut Random) -> Spawn {
    let cell = draw_one(board.empty_cells(), random);
    let is_four = random.random_range(0..TWO_WEIGHT + FOUR_WEIGHT) < FOUR_WEIGHT;
    let rank = if is_four { 2 } else { 1 };
    board.0[cell] = rank;
    Spawn { cell, rank, slides_in: false }
}
