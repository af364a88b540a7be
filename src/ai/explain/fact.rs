//! Finds a fact that sets the best move apart from a rival. Each fact can be checked on the boards
//! or in the risks; none is a guess at why the evaluator prefers the move.
//!
//! The rival is the one other move that the best is compared with. For a fact about risk it is the
//! safest or the riskiest of the others, and otherwise the highest ranked whose verdict is not "as
//! good".

use tilesaver_game::{Board, CELLS, Direction, Rank, Slide};

use super::{Analysis, Candidate, Verdict, percent};

const CORNERS: [usize; 4] = [0, 3, 12, 15];
/// The rank of the smallest tile whose place is worth a mention: 32 in 2048, and 12 in Threes.
const SMALLEST_PLACED: Rank = 5;
/// The rank of the smallest tile whose making is worth a mention: 8 in 2048, and 3 in Threes.
/// Smaller merges come with nearly every move.
const SMALLEST_MERGED: Rank = 3;
/// The least difference between two risks, in percent, that is a reason to prefer a move.
const RISK_THAT_MATTERS: u32 = 3;

/// What the best move does and its rival does not. Risks are in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The best move makes the tile that ends a game of Threes.
    Wins(Rank),
    /// No other move is legal.
    OnlyMove { risk: u32 },
    /// Every move has this risk.
    NoWayOut { risk: u32 },
    /// The best move has less risk than the riskiest move, which is the rival.
    Safer { risk: u32, rival_risk: u32 },
    /// The best move has more risk than the safest move, which is the rival.
    Riskier { risk: u32, rival_risk: u32 },
    /// The largest tile stays in its corner. `given_up` is the tile that the rival would make, if
    /// that is larger than any that the best move makes.
    KeepsCorner { tile: Rank, given_up: Option<Rank> },
    /// The largest tile ends up in a corner where it was not before.
    TakesCorner(Rank),
    /// The best move makes a larger tile than the rival does.
    Merges { tile: Rank, rival_tile: Option<Rank> },
    /// Two equal tiles end up side by side. `given_up` is as in [`Fact::KeepsCorner`].
    Pairs { tile: Rank, given_up: Option<Rank> },
    /// The two largest tiles end up side by side.
    Neighbours(Rank, Rank),
    /// The best move leaves more cells empty.
    Room { cells: usize, rival_cells: usize },
    /// No other fact holds: the search just values the best move more.
    RatesHigher,
    /// All the other moves are nearly as good.
    Tie,
}

/// Why the best move won: a fact, and the moves and tiles that it concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    pub fact: Fact,
    /// The move that the best one is compared with.
    pub rival: Option<Direction>,
    /// A move whose verdict is "as good", unless that move is the rival.
    pub twin: Option<Direction>,
    /// The tiles that the fact is about, by their cells after the move.
    pub cells: [bool; CELLS],
}

/// A fact, and the cells that it is about after the move.
type Found = (Fact, Vec<usize>);

impl Analysis {
    /// The most telling fact about the best move. A fact about risk comes before one about the
    /// board.
    pub fn reason(&self) -> Reason {
        let (best, others) = (self.best(), &self.candidates[1..]);
        let is_twin = |other: &&Candidate| self.verdict(other.direction()) == Verdict::AsGood;
        // The runner-up is the best move that is not a twin. A fact that set the best move apart
        // only from weaker moves would not say why it won.
        let runner_up = others.iter().find(|other| !is_twin(other));
        let ((fact, cells), rival) = match (self.risk_fact(), runner_up) {
            (Some((fact, rival)), _) => ((fact, Vec::new()), rival),
            (None, Some(rival)) => (board_fact(&best.slide, &rival.slide), runner_up),
            (None, None) => ((Fact::Tie, Vec::new()), None),
        };
        let rival = rival.map(Candidate::direction);
        Reason {
            fact,
            rival,
            twin: others
                .iter()
                .find(is_twin)
                .map(Candidate::direction)
                .filter(|&twin| Some(twin) != rival),
            cells: std::array::from_fn(|cell| cells.contains(&cell)),
        }
    }

    /// A fact about winning or losing, if there is one, and the rival that it concerns.
    fn risk_fact(&self) -> Option<(Fact, Option<&Candidate>)> {
        let (after, others) = (&self.best().slide.after, &self.candidates[1..]);
        if self.rules.ends_at_once(after) {
            return Some((Fact::Wins(after.top_rank()), None));
        }
        let risk_of = |candidate: &&Candidate| percent(self.risk_of_losing(candidate));
        let risk = risk_of(&self.best());
        let (Some(safest), Some(riskiest)) =
            (others.iter().min_by_key(risk_of), others.iter().max_by_key(risk_of))
        else {
            return Some((Fact::OnlyMove { risk }, None));
        };
        let (least, most) = (risk_of(&safest), risk_of(&riskiest));
        if risk >= least + RISK_THAT_MATTERS {
            Some((Fact::Riskier { risk, rival_risk: least }, Some(safest)))
        } else if most >= risk + RISK_THAT_MATTERS {
            Some((Fact::Safer { risk, rival_risk: most }, Some(riskiest)))
        } else {
            (risk > 0 && [least, most] == [risk; 2]).then_some((Fact::NoWayOut { risk }, None))
        }
    }
}

/// The first fact that holds about the two afterstates. The most telling kinds are tried first.
fn board_fact(best: &Slide, rival: &Slide) -> Found {
    let found =
        [corner, merge, pair, neighbours, room].into_iter().find_map(|find| find(best, rival));
    found.unwrap_or((Fact::RatesHigher, Vec::new()))
}

fn corner(best: &Slide, rival: &Slide) -> Option<Found> {
    let (cell, tile) = (cornered_tile(&best.after)?, best.after.top_rank());
    if tile < SMALLEST_PLACED
        || rival.after.top_rank() != tile
        || cornered_tile(&rival.after).is_some()
    {
        return None;
    }
    let fact = match best.before.0[cell] == tile {
        true => Fact::KeepsCorner { tile, given_up: merge_given_up(best, rival) },
        false => Fact::TakesCorner(tile),
    };
    Some((fact, vec![cell]))
}

fn merge(best: &Slide, rival: &Slide) -> Option<Found> {
    let (tile, rival_tile) = (largest_made(best)?, largest_made(rival));
    let cells = (0..CELLS).filter(|&cell| best.merged[cell] && best.after.0[cell] == tile);
    (tile >= SMALLEST_MERGED && Some(tile) > rival_tile)
        .then(|| (Fact::Merges { tile, rival_tile }, cells.collect()))
}

fn pair(best: &Slide, rival: &Slide) -> Option<Found> {
    let largest = |board: &Board| {
        let top = board.top_rank();
        (SMALLEST_MERGED..=top)
            .rev()
            .find_map(|tile| Some((tile, side_by_side(board, tile, tile)?)))
    };
    let (tile, cells) = largest(&best.after)?;
    // A rival that merges the two at once is not worse for having no pair.
    let is_ahead = largest(&rival.after).is_none_or(|(rival_tile, _)| rival_tile < tile)
        && largest_made(rival) <= Some(tile);
    is_ahead.then(|| (Fact::Pairs { tile, given_up: merge_given_up(best, rival) }, cells.into()))
}

fn neighbours(best: &Slide, rival: &Slide) -> Option<Found> {
    let two_largest = |board: &Board| {
        let top = board.top_rank();
        Some((top, board.0.into_iter().filter(|&rank| rank < top).max()?))
    };
    let (top, second) = two_largest(&best.after)?;
    let cells = side_by_side(&best.after, top, second)?;
    let is_parted = two_largest(&rival.after) == Some((top, second))
        && side_by_side(&rival.after, top, second).is_none();
    (second >= SMALLEST_MERGED && is_parted).then(|| (Fact::Neighbours(top, second), cells.into()))
}

fn room(best: &Slide, rival: &Slide) -> Option<Found> {
    let [cells, rival_cells] = [best, rival].map(|slide| slide.after.empty_cells().count());
    (cells > rival_cells).then_some((Fact::Room { cells, rival_cells }, Vec::new()))
}

/// The corner that holds a tile of the board's largest size, if any does.
pub fn cornered_tile(board: &Board) -> Option<usize> {
    CORNERS.into_iter().find(|&cell| board.0[cell] == board.top_rank())
}

/// The largest tile, if it stood in a corner and the slide leaves none of its size in one.
pub fn pulled_from_corner(slide: &Slide) -> Option<Rank> {
    let tile = slide.before.top_rank();
    let is_pulled = cornered_tile(&slide.before).is_some() && cornered_tile(&slide.after).is_none();
    (is_pulled && tile >= SMALLEST_PLACED && slide.after.top_rank() == tile).then_some(tile)
}

/// The largest tile that a slide makes by merging.
pub fn largest_made(slide: &Slide) -> Option<Rank> {
    (0..CELLS).filter(|&cell| slide.merged[cell]).map(|cell| slide.after.0[cell]).max()
}

/// The tile that the rival would make, if it is worth a mention and the best move makes none as
/// large.
fn merge_given_up(best: &Slide, rival: &Slide) -> Option<Rank> {
    largest_made(rival).filter(|&tile| tile >= SMALLEST_MERGED && Some(tile) > largest_made(best))
}

/// The first two neighbouring cells that hold these two ranks, in either order.
fn side_by_side(board: &Board, one: Rank, other: Rank) -> Option<[usize; 2]> {
    let across = (0..CELLS).filter(|cell| cell % 4 < 3).map(|cell| [cell, cell + 1]);
    let down = (0..CELLS - 4).map(|cell| [cell, cell + 4]);
    across
        .chain(down)
        .find(|cells| [[one, other], [other, one]].contains(&cells.map(|cell| board.0[cell])))
}
