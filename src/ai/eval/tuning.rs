//! What the search and the show must know of an evaluator, besides its values.

use super::Value;

/// What a gap between two moves' values means, since each evaluator has a scale of its own.
/// At depth 2, about a tenth of all gaps are slight and a third are serious.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margins {
    pub slight: u32,
    pub serious: u32,
}

/// How `depth=auto` searches with an evaluator.
#[derive(Clone, Copy)]
pub struct AutoPlan {
    /// The budget on a usual board, set so that a move averages under 3 ms in a desktop browser.
    pub usual_slides: u64,
    pub focus: Focus,
    /// The pass of three plies cuts off at a likelihood of 1, halved this often.
    pub first_halvings: u8,
    /// The same for the pass of two plies, if that is pruned too.
    pub two_ply_halvings: Option<u8>,
    pub halvings_a_ply: u8,
    /// About how many times more slides a pruned pass takes than the one before.
    pub growth: u64,
    /// Where the best value is under this, the search stops at three plies.
    pub trusted_from: Value,
}

/// Which boards get more than the usual budget.
#[derive(Clone, Copy)]
pub enum Focus {
    /// Each further size of tile takes up a cell for a long time, and games are lost when those
    /// run out. Nine sizes are usual, and each more doubles the budget.
    TileSizes,
    /// Those where the last probe moved the two best values most. For values that estimate the
    /// outcome, that foretells what a deeper search would correct.
    Unrest { usual: u64 },
    /// Those whose best value is far under the top one, and has a close rival. For values that
    /// stand for a chance of going on.
    Danger(Danger),
}

#[derive(Clone, Copy)]
pub struct Danger {
    pub top: Value,
    /// How far the best value is under the top one on a usual board.
    pub usual: Value,
    /// The budget grows with the square of that distance, up to this one.
    pub most: Value,
    /// A deeper search seldom picks a move whose log-odds trail the best one's by over 1 / this.
    pub contending_parts: i64,
    /// What a pass of two plies takes with nothing in the cache.
    pub first_slides: u64,
}

#[derive(Clone, Copy)]
pub struct Tuning {
    /// The time of one slide and its evaluation, in units of the 2048 heuristic's.
    pub cost: u32,
    pub margins: Margins,
    pub auto: AutoPlan,
}
