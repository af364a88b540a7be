//! What a network sees of each game, and what searching with it costs.

use super::UNITS_PER_MOVE;
use super::evaluator::VALUE_PER_UNIT;
use crate::eval::{AutoPlan, Focus, Margins, Value};
use crate::game::{ClassicTree, Packed, ThreesNode, ThreesTree, Tree};

/// One move of a game's length, in a network's values.
pub const MOVE: Value = VALUE_PER_UNIT * UNITS_PER_MOVE as Value;
const USUAL_UNREST: u64 = 4 * MOVE as u64;

/// The boards shown must be free of anything that the player will only learn later.
pub trait Learnable: Tree {
    /// See [`crate::eval::Evaluator`].
    const COST: u32;
    const AUTO: AutoPlan;
    const MARGINS: Margins;
    const DEAD: Value;
    /// For a network with no endgame part.
    const TRUSTED_FROM: Value = Value::MIN;

    /// The equally likely boards that stand for a slide.
    fn boards_after(slid: Self::Node) -> impl Iterator<Item = Packed>;

    /// Of those, the one that came true.
    fn board_between(slid: Self::Node, outcome: Self::Node) -> Packed;

    /// The outcomes at the deepest level of a search, where rare ones may be lumped together.
    #[inline(always)]
    fn last_outcomes(self, slid: Self::Node) -> (Self::Outcomes, u32) {
        self.outcomes(slid)
    }
}

impl Learnable for ClassicTree {
    const COST: u32 = 8;
    const MARGINS: Margins = Margins { slight: MOVE as u32, serious: 200 * MOVE as u32 };
    /// Estimates of live boards in deep trouble go well below 0, and must still be told apart.
    const DEAD: Value = -3000 * MOVE;
    /// Shared weights value the endgame so unevenly that a deeper search plays it worse.
    const TRUSTED_FROM: Value = 2500 * MOVE;
    const AUTO: AutoPlan = AutoPlan {
        usual_slides: 6_000,
        focus: Focus::Unrest { usual: USUAL_UNREST },
        first_halvings: 6,
        halvings_a_ply: 1,
        growth: 6,
    };

    #[inline(always)]
    fn boards_after(slid: Packed) -> impl Iterator<Item = Packed> {
        std::iter::once(slid)
    }

    #[inline(always)]
    fn board_between(slid: Packed, _: Packed) -> Packed {
        slid
    }
}

/// The network sees the previewed tile in place, so even depth 1 takes the preview into account.
impl Learnable for ThreesTree {
    const COST: u32 = 18;
    const MARGINS: Margins = Margins { slight: MOVE as u32, serious: 15 * MOVE as u32 };
    const DEAD: Value = 0;
    const AUTO: AutoPlan = AutoPlan {
        usual_slides: 12_000,
        focus: Focus::Unrest { usual: USUAL_UNREST },
        first_halvings: 5,
        halvings_a_ply: 1,
        growth: 12,
    };

    #[inline(always)]
    fn boards_after(slid: ThreesNode) -> impl Iterator<Item = Packed> {
        slid.landings()
    }

    #[inline(always)]
    fn board_between(_: ThreesNode, outcome: ThreesNode) -> Packed {
        outcome.board
    }

    #[inline(always)]
    fn last_outcomes(self, slid: ThreesNode) -> (Self::Outcomes, u32) {
        let (deals, total) = self.outcomes(slid);
        (deals.abridged(), total)
    }
}
