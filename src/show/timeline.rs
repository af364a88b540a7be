//! The timeline of one game: how crowded its board was, its gambles, and the moves that made its big
//! tiles.
//!
//! The moves are gathered into a limited number of bins, as in a histogram, so a game of any length
//! takes the same room in the panel and in a save.

use tilesaver_ai::prospect::PROSPECT_TILE;
use tilesaver_explain::{GAMBLE_RISK, Hazard, cornered_tile};
use tilesaver_game::{Board, CELLS, Game, Rank, Rules};

/// The most moves between two gambles of one run, which is counted as a single gamble.
const GAMBLE_GAP: u32 = 12;
/// The fewest empty cells of a board that is not crowded.
const ROOMY_CELLS: usize = 4;

/// The crowding that each tile beyond half a board adds, so that a full board has 40.
const CROWDING_A_TILE: u32 = 5;
/// The mean crowdings at the bottom and the top of the chart. Long games stay between them.
const CHARTED_CROWDING: (f32, f32) = (4.0, 30.0);
/// The peak of a bin that holds a gamble. It is above any crowding.
const GAMBLE_PEAK: u32 = 80;

/// The crowding over a run of consecutive moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bin {
    pub sum: u32,
    /// The highest crowding, or [`GAMBLE_PEAK`] and more if one of the moves was a gamble.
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
    /// The number of runs of gambles.
    pub gambles: u32,
    /// The number of the last move that was a gamble, or 0 if none was.
    pub last_gamble: u32,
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
            gambles: 0,
            last_gamble: 0,
            last_roomy: 0,
            last_cornered: 0,
            prospect: None,
        }
    }

    /// Records the move that led from `before` to `game`. Returns the milestone, if the move made
    /// one.
    pub fn note(&mut self, before: &Board, hazard: Hazard, game: &Game) -> Option<Milestone> {
        let (board, moves) = (game.board(), game.moves);
        let crowding =
            CROWDING_A_TILE * (CELLS / 2).saturating_sub(before.empty_cells().count()) as u32;
        let is_gamble = hazard.risk >= GAMBLE_RISK;
        self.add(
            moves,
            Bin { sum: crowding, peak: if is_gamble { GAMBLE_PEAK } else { crowding } },
        );
        if is_gamble {
            self.gambles += u32::from(!self.is_in_a_run_of_gambles(moves));
            self.last_gamble = moves;
        }
        if board.empty_cells().count() >= ROOMY_CELLS {
            self.last_roomy = moves;
        }
        if cornered_tile(board).is_some() {
            self.last_cornered = moves;
        }
        let tile = board.top_rank();
        let is_open = tile < PROSPECT_TILE && !game.is_over();
        self.prospect = hazard.prospect.filter(|_| is_open);
        let is_milestone = tile > before.top_rank() && tile >= first_milestone(game.rules);
        let milestone = is_milestone.then_some(Milestone { tile, moves });
        self.milestones.extend(milestone);
        milestone
    }

    /// Where a move lies along the width of all [`Timeline::BINS`] bins, from 0 to 1.
    pub fn place_of(&self, moves: u32) -> f32 {
        moves.saturating_sub(self.first_move) as f32 / self.moves_per_bin as f32 / Self::BINS as f32
    }

    /// Whether a gamble at the move with this number would belong to a run that has begun already.
    pub fn is_in_a_run_of_gambles(&self, moves: u32) -> bool {
        self.last_gamble > 0 && moves <= self.last_gamble + GAMBLE_GAP
    }

    /// The height at which a bin is drawn, from 0 to 1, which stands for its mean crowding.
    pub fn height_of(&self, bin: Bin) -> f32 {
        let (mean, (least, most)) = (bin.sum as f32 / self.moves_per_bin as f32, CHARTED_CROWDING);
        ((mean - least) / (most - least)).clamp(0.0, 1.0)
    }

    fn add(&mut self, moves: u32, bin: Bin) {
        let offset = moves.saturating_sub(self.first_move + 1);
        while (offset / self.moves_per_bin) as usize >= Self::BINS {
            let joined = |pair: &[Bin]| pair.iter().copied().fold(Bin::default(), Bin::joined);
            self.bins = self.bins.chunks(2).map(joined).collect();
            self.moves_per_bin *= 2;
        }
        let index = (offset / self.moves_per_bin) as usize;
        self.bins.resize(index + 1, Bin::default());
        self.bins[index] = self.bins[index].joined(bin);
    }
}

impl Bin {
    pub fn has_gamble(self) -> bool {
        self.peak >= GAMBLE_PEAK
    }

    fn joined(self, other: Bin) -> Bin {
        Bin { sum: self.sum.saturating_add(other.sum), peak: self.peak.max(other.peak) }
    }
}

/// The smallest tile that is a milestone: 256 in 2048, and 384 in Threes. Smaller tiles are a
/// game's largest for only a few moves.
fn first_milestone(rules: &dyn Rules) -> Rank {
    rules.winning_rank() - 3
}
