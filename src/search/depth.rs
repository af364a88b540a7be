//! How far a search looks.

use crate::eval::AutoPlan;
use crate::game::Board;

/// A probability of 1 in fixed point.
pub const CERTAIN: u32 = 1 << 30;

/// The deepest search that never prunes.
const EXACT_PLIES: u8 = 3;

/// Deeper searches stop at a branch less likely than this.
const CUT_OFF: u32 = CERTAIN / 10_000;

const DEEPEST_AUTO: u8 = 10;

/// Counted in the player's own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Fixed(u8),
    /// As deep as a budget of slides allows, with more of them for a harder board.
    Auto,
    /// Full width at any depth.
    Unpruned(u8),
}

/// The limits of one pass over the tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    pub plies: u8,
    /// Out of [`CERTAIN`]; 0 prunes nothing.
    pub cut_off: u32,
}

/// A pass over the tree, and whether its values are the ones to play by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pass {
    pub reach: Reach,
    pub is_last: bool,
}

impl Depth {
    /// `Auto` starts with probes, which find out what the board costs to search.
    pub fn first_pass(self) -> Pass {
        let reach = match self {
            Depth::Auto => Reach { plies: 2, cut_off: 0 },
            Depth::Fixed(plies) if plies > EXACT_PLIES => Reach { plies, cut_off: CUT_OFF },
            Depth::Fixed(plies) | Depth::Unpruned(plies) => Reach { plies, cut_off: 0 },
        };
        Pass { reach, is_last: self != Depth::Auto }
    }
}

impl Pass {
    /// The pass after a probe that took `slides`. It is the last if one more would overspend.
    pub fn deeper(self, slides: u64, budget: u64, plan: AutoPlan) -> Pass {
        let plies = self.reach.plies + 1;
        let halvings =
            plan.first_halvings + plan.halvings_a_ply * plies.saturating_sub(plan.exact_plies + 1);
        let (cut_off, growth) = match plies > plan.exact_plies {
            true => ((CERTAIN >> halvings).max(1), plan.growth),
            false => (0, 3 * plan.growth),
        };
        let is_last = plies == DEEPEST_AUTO || slides * growth * plan.growth > budget;
        Pass { reach: Reach { plies, cut_off }, is_last }
    }
}

/// The slides that `Auto` may spend. Each further size of tile takes up a cell for a long time,
/// and games are lost when those run out, so each doubles the `usual` budget of nine sizes.
pub fn auto_budget(board: &Board, usual: u64) -> u64 {
    usual << board.ranks_present().count_ones().clamp(6, 12) >> 9
}
