//! The shape of one game: its danger over time, and where its big tiles were made.

use tilesaver_ai::explain::{CLOSE_CALL_RISK, Hazard, PROSPECT_TILE, cornered_tile};
use tilesaver_game::{Board, CELLS, Game, Rank, Rules};

/// A close call this soon after another belongs to the same tight spot, and is not counted again.
const CLOSE_CALL_GAP: u32 = 40;
/// A board with this many empty cells is not crowded.
const ROOMY_CELLS: usize = 4;

/// The danger of a move runs to 100. Below this level it says how full the board is, or the chance
/// of missing 32768.
pub const CLOSE_CALL_DANGER: u32 = 50;
/// From here up, the move that was played had a risk itself.
pub const GAMBLE_DANGER: u32 = 80;

/// The danger of a run of moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Column {
    pub sum: u32,
    pub peak: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Milestone {
    pub tile: Rank,
    pub moves: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    /// The moves before it began: more than 0 only after a save that had no timeline.
    pub first_move: u32,
    /// It doubles whenever the columns run out.
    pub moves_per_column: u32,
    pub columns: Vec<Column>,
    pub milestones: Vec<Milestone>,
    pub close_calls: u32,
    /// These three are numbers of moves, and 0 for never.
    pub last_close_call: u32,
    pub last_roomy: u32,
    pub last_cornered: u32,
    /// The chance of making 32768 at the last move, in percent. A save leaves it out.
    pub prospect: Option<u32>,
}

impl Timeline {
    pub const COLUMNS: usize = 64;

    pub fn starting_at(first_move: u32) -> Timeline {
        Timeline {
            first_move,
            moves_per_column: 8,
            columns: Vec::new(),
            milestones: Vec::new(),
            close_calls: 0,
            last_close_call: 0,
            last_roomy: 0,
            last_cornered: 0,
            prospect: None,
        }
    }

    /// Takes in the move that led from `before` to `game`. Returns the milestone, if it made one.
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

    /// Where a move lies along the whole width, from 0 to 1.
    pub fn place_of(&self, moves: u32) -> f32 {
        moves.saturating_sub(self.first_move) as f32
            / self.moves_per_column as f32
            / Self::COLUMNS as f32
    }

    /// From 0 to 1. A close call stands out however calm the rest of its column was.
    pub fn height_of(&self, column: Column) -> f32 {
        let mean = column.sum as f32 / self.moves_per_column as f32;
        let spike = if column.peak >= CLOSE_CALL_DANGER { 0.6 * column.peak as f32 } else { 0.0 };
        ((mean + spike) / 100.0).min(1.0)
    }

    fn add_danger(&mut self, moves: u32, danger: u32) {
        let offset = moves.saturating_sub(self.first_move + 1);
        while (offset / self.moves_per_column) as usize >= Self::COLUMNS {
            let joined =
                |pair: &[Column]| pair.iter().copied().fold(Column::default(), Column::joined);
            self.columns = self.columns.chunks(2).map(joined).collect();
            self.moves_per_column *= 2;
        }
        let index = (offset / self.moves_per_column) as usize;
        self.columns.resize(index + 1, Column::default());
        self.columns[index] = self.columns[index].joined(Column { sum: danger, peak: danger });
    }
}

impl Column {
    fn joined(self, other: Column) -> Column {
        Column { sum: self.sum.saturating_add(other.sum), peak: self.peak.max(other.peak) }
    }
}

/// 256 in 2048, and 384 in Threes. Smaller tiles are a game's best for only a few moves.
fn first_milestone(rules: &dyn Rules) -> Rank {
    rules.winning_rank() - 3
}

fn danger(before: &Board, hazard: Hazard) -> u32 {
    let within = |low: u32, high: u32, risk: f64| low + (risk * f64::from(high - low)) as u32;
    match (hazard.taken, hazard.worst, hazard.prospect) {
        (taken @ CLOSE_CALL_RISK.., ..) => within(GAMBLE_DANGER, 100, taken),
        (_, worst @ CLOSE_CALL_RISK.., _) => within(CLOSE_CALL_DANGER, GAMBLE_DANGER - 1, worst),
        (.., Some(prospect)) => within(0, 100, 1.0 - prospect).min(CLOSE_CALL_DANGER - 1),
        _ => {
            let empty = before.empty_cells().count();
            5 * (CELLS / 2).saturating_sub(empty) as u32
        }
    }
}

/// In steps of 5, since an estimate is good to a few points and never certain.
fn rough_percent(chance: f64) -> u32 {
    5 * ((20.0 * chance + 0.5) as u32).clamp(1, 19)
}
