//! The rules of Threes.

use super::seed::{draw_one, draw_weighted};
use super::{
    Board, GameKind, Line, LineSlide, Outlook, Position, Random, Rank, Rules, Slide, Spawn,
};

/// How many tiles are on the board when a game starts.
const OPENING_CARDS: u8 = 9;
/// How many draws of a game are never a bonus tile: the opening preview and the 21 after it.
const DRAWS_WITHOUT_BONUS: u8 = 22;

/// The [`Rules`] of Threes. A line moves by one cell, a 1 merges with a 2, and equal tiles merge
/// from 3 up. Ranks 1 to 3 are those tiles, and each further rank doubles.
///
/// ```
/// # use tilesaver_game::{Rules, Threes};
/// assert_eq!(Threes.slide_line([1, 2, 0, 3]).after, [3, 0, 3, 0]);
/// assert_eq!(Threes.tile_value(5), 12);
/// ```
pub struct Threes;

impl Rules for Threes {
    fn kind(&self) -> GameKind {
        GameKind::Threes
    }

    fn name(&self) -> &'static str {
        "threes"
    }

    fn tile_value(&self, rank: Rank) -> u32 {
        if rank < 3 { rank.into() } else { 3 << (rank - 3) }
    }

    fn top_rank(&self) -> Rank {
        15
    }

    fn winning_rank(&self) -> Rank {
        13
    }

    fn merge_gain(&self, rank: Rank) -> u32 {
        self.dealt_points(rank) - 2 * self.dealt_points(rank - 1)
    }

    fn dealt_points(&self, rank: Rank) -> u32 {
        if rank < 3 { 0 } else { 3_u32.saturating_pow(u32::from(rank) - 2) }
    }

    fn has_outlook(&self) -> bool {
        true
    }

    fn ends_at_once(&self, board: &Board) -> bool {
        board.top_rank() >= self.top_rank()
    }

    fn slide_line(&self, line: Line) -> LineSlide {
        let mut slide = LineSlide { after: line, destinations: [0, 1, 2, 3] };
        let landing = |step: usize| match (line[step - 1], line[step]) {
            (0, rank @ 1..) => Some((step, rank)),
            (1, 2) | (2, 1) => Some((step, 3)),
            (ahead, rank @ 3..) if ahead == rank => Some((step, rank + 1)),
            _ => None,
        };
        if let Some((first, rank)) = (1..4).find_map(landing) {
            slide.after.copy_within(first.., first - 1);
            (slide.after[first - 1], slide.after[3]) = (rank, 0);
            slide.destinations[first..].iter_mut().for_each(|destination| *destination -= 1);
        }
        slide
    }

    fn opening(&self, board: Option<Board>, random: &mut Random) -> Position {
        let cards = if board.is_some() { 0 } else { OPENING_CARDS };
        let mut board = board.unwrap_or_default();
        let mut outlook = draw(Outlook::fresh(cards + DRAWS_WITHOUT_BONUS), &board, random);
        for _ in 0..cards {
            board.0[draw_one(board.empty_cells(), random)] = *outlook.preview().start();
            outlook = draw(outlook, &board, random);
        }
        Position { board, outlook: Some(outlook) }
    }

    fn new_tiles(&self, outlook: Option<Outlook>, slide: &Slide) -> Vec<(Spawn, u32)> {
        let ranks = outlook.expect("every position of Threes has one").preview();
        let in_cell =
            |cell| ranks.clone().map(move |rank| (Spawn { cell, rank, slides_in: true }, 1));
        slide.far_ends().flat_map(in_cell).collect()
    }

    fn deal(&self, position: &mut Position, slide: &Slide, random: &mut Random) -> Spawn {
        let outlook = position.outlook.expect("every position of Threes has one");
        let cell = draw_one(slide.far_ends(), random);
        let rank = draw_one(outlook.preview(), random);
        position.board = slide.after;
        position.board.0[cell] = rank;
        position.outlook = Some(draw(outlook, &position.board, random));
        Spawn { cell, rank, slides_in: true }
    }
}

/// Draws the next preview.
fn draw(outlook: Outlook, board: &Board, random: &mut Random) -> Outlook {
    let draws = outlook.draws(board.top_rank());
    draw_weighted(draws, draws.total_weight(), random)
}
