//! The timeline of one game: its danger over time, and the moves that made its big tiles.
//!
//! Each move has a danger from 0 to 100. The moves are gathered into a limited number of bins, as
//! in a histogram, so a game of any length takes the same room in the panel and in a save.
//!
//! A close call is a position in which some legal move has a risk of [`CLOSE_CALL_RISK`] or more.
//! The danger is a scale for the chart, and not a probability.

use tilesaver_ai::explain::{CLOSE_CALL_RISK, Hazard, PROSPECT_TILE, cornered_tile};
use tilesaver_game::{Board, CELLS, Game, Rank, Rules};

/// The most moves between two close calls that are counted as a single one.
const CLOSE_CALL_GAP: u32 = 40;
/// The fewest empty cells of a board that is not crowded.
const ROOMY_CELLS: usize = 4;

/// The least danger of a close call. A lower danger says how full the board is, or how likely the
/// game is to miss 32768.
pub const CLOSE_CALL_DANGER: u32 = 50;
/// The least danger of a gamble: a close call in which the move that was played was itself risky.
pub const GAMBLE_DANGER: u32 = 80;

/// The danger of a run of consecutive moves: its total, and its highest value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bin {
    pub sum: u32,
    pub peak: u32,
}

/// A new largest tile, and the number of the move that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Milestone {
    pub tile: Rank,
    pub moves: u32,
}

/// The history of one game, as the panel and the captions tell it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    /// How many moves were played before the timeline began. It is more than 0 only for a game from
    /// a save that had no timeline.
    pub first_move: u32,
    /// The width of a bin, which doubles whenever the game outgrows [`Timeline::BINS`] bins.
    pub moves_per_bin: u32,
    pub bins: Vec<Bin>,
    pub milestones: Vec<Milestone>,
    pub close_calls: u32,
    /// The number of the last move that was a close call, or 0 if none was.
    pub last_close_call: u32,
    /// The same for a move that left the board uncrowded.
    pub last_roomy: u32,
    /// The same for a move that left the largest tile in a corner.
    pub last_cornered: u32,
    /// The chance of making 32768 at the last move, in percent. A save leaves it out.
    pub prospect: Option<u32>,
}

impl Timeline {
    /// The most bins that a timeline has.
    pub const BINS: usize = 64;

    /// An empty timeline for a game that has already had `first_move` moves.
    pub fn starting_at(first_move: u32) -> Timeline {
        Timeline {
            first_move,
            moves_per_bin: 8,
            bins: Vec::new(),
            milestones: Vec::new(),
            close_calls: 0,
            last_close_call: 0,
            last_roomy: 0,
            last_cornered: 0,
            prospect: None,
        }
    }

    /// Records the move that led from `before` to `game`. Returns the milestone, if the move made
    /// one.
    pub fn note(&mut self, before: &Board, hazard: Hazard, game: &Game) -> Option<Milestone> {
        let (board, moves) = (game.board(), game.moves);
        self.add_danger(moves, danger(before, hazard));
        if hazard.worst >= CLOSE_CALL_RISK {
            let is_new = self.last_close_call == 0 || moves > self.last_close_call + CLOSE_CALL_GAP;
            self.close_calls += u32::from(is_new);
            self.last_close_call = moves;
        }
        if board.empty_cells().count() >= ROOMY_CELLS {
            self.last_roomy = moves;
        }
        if cornered_tile(board).is_some() {
            self.last_cornered = moves;
        }
        let tile = board.top_rank();
        let is_open = tile < PROSPECT_TILE && !game.is_over();
        self.prospect = hazard.prospect.filter(|_| is_open).map(rough_percent);
        let is_milestone = tile > before.top_rank() && tile >= first_milestone(game.rules);
        let milestone = is_milestone.then_some(Milestone { tile, moves });
        self.milestones.extend(milestone);
        milestone
    }

    /// Where a move lies along the width of all [`Timeline::BINS`] bins, from 0 to 1.
    pub fn place_of(&self, moves: u32) -> f32 {
        moves.saturating_sub(self.first_move) as f32 / self.moves_per_bin as f32 / Self::BINS as f32
    }

    /// The height at which a bin is drawn, from 0 to 1. It is the mean danger, with a spike that
    /// makes a close call stand out however calm the bin's other moves were.
    pub fn height_of(&self, bin: Bin) -> f32 {
        let mean = bin.sum as f32 / self.moves_per_bin as f32;
        let spike = if bin.peak >= CLOSE_CALL_DANGER { 0.6 * bin.peak as f32 } else { 0.0 };
        ((mean + spike) / 100.0).min(1.0)
    }

    fn add_danger(&mut self, moves: u32, danger: u32) {
        let offset = moves.saturating_sub(self.first_move + 1);
        while (offset / self.moves_per_bin) as usize >= Self::BINS {
            let joined = |pair: &[Bin]| pair.iter().copied().fold(Bin::default(), Bin::joined);
            self.bins = self.bins.chunks(2).map(joined).collect();
            self.moves_per_bin *= 2;
        }
        let index = (offset / self.moves_per_bin) as usize;
        self.bins.resize(index + 1, Bin::default());
        self.bins[index] = self.bins[index].joined(Bin { sum: danger, peak: danger });
    }
}

impl Bin {
    fn joined(self, other: Bin) -> Bin {
        Bin { sum: self.sum.saturating_add(other.sum), peak: self.peak.max(other.peak) }
    }
}

/// The smallest tile that is a milestone: 256 in 2048, and 384 in Threes. Smaller tiles are a
/// game's largest for only a few moves.
fn first_milestone(rules: &dyn Rules) -> Rank {
    rules.winning_rank() - 3
}

/// The danger of a move from the board `before`, from 0 to 100.
fn danger(before: &Board, hazard: Hazard) -> u32 {
    let within = |low: u32, high: u32, risk: f64| low + (risk * f64::from(high - low)) as u32;
    match (hazard.taken, hazard.worst, hazard.prospect) {
        (taken @ CLOSE_CALL_RISK.., ..) => within(GAMBLE_DANGER, 100, taken),
        (_, worst @ CLOSE_CALL_RISK.., _) => within(CLOSE_CALL_DANGER, GAMBLE_DANGER - 1, worst),
        (.., Some(prospect)) => within(0, 100, 1.0 - prospect).min(CLOSE_CALL_DANGER - 1),
        _ => {
            let empty = before.empty_cells().count();
            // Each tile beyond half a board adds 5, so a full board has 40 and stays below a close
            // call.
            5 * (CELLS / 2).saturating_sub(empty) as u32
        }
    }
}

/// A chance as a percentage from 5 to 95, in steps of 5. The estimate is good to only a few points,
/// and is never certain.
fn rough_percent(chance: f64) -> u32 {
    5 * ((20.0 * chance + 0.5) as u32).clamp(1, 19)
}
