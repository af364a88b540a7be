//! What a network sees of each game, and what the outputs of its neural part stand for.

use tilesaver_game::{ClassicTree, Packed, ThreesNode, ThreesTree, Tree};

use super::neural::{Chance, Input, Outputs, SURE, Symmetry, sigmoid};
use crate::eval::Value;

/// The boards shown must be free of anything that the player will only learn later.
pub trait Learnable: Tree {
    /// The equally likely boards that stand for a slide.
    fn boards_after(afterstate: Self::Node) -> impl Iterator<Item = Packed>;

    /// Of those, the one that came true.
    fn board_between(afterstate: Self::Node, outcome: Self::Node) -> Packed;

    /// The outcomes at the deepest level of a search, where rare ones may be lumped together.
    #[inline(always)]
    fn last_outcomes(self, afterstate: Self::Node) -> (Self::Outcomes, u32) {
        self.outcomes(afterstate)
    }

    /// What the player knows besides the board, as two digits of 8 bits.
    fn context(afterstate: Self::Node) -> u32;

    /// The output for how well the game goes on from `outcome`, with the best reply. `symmetry`
    /// is how the board before it was turned.
    fn output(afterstate: Self::Node, outcome: Self::Node, symmetry: Symmetry) -> usize;

    /// The first of four outputs, for a reply in each direction of the turned board, if the game
    /// has such outputs.
    fn first_reply_output(outcome: Self::Node) -> Option<usize>;

    /// The chance that the game goes on from the board in `input`: the mean over what may be
    /// dealt next, with the best answer to each.
    fn chance(afterstate: Self::Node, input: &Input, outputs: &Outputs) -> Chance;
}

/// The mean value of the boards that stand for a slide. Only a lost game is as low as `dead`.
#[inline(always)]
pub fn mean_after<T: Learnable>(
    afterstate: T::Node,
    dead: Value,
    value: impl Fn(Packed) -> Value,
) -> Value {
    let (mut sum, mut count) = (0, 0);
    for board in T::boards_after(afterstate) {
        (sum, count) = (sum + value(board), count + 1);
    }
    (sum / count).max(dead + 1)
}

/// There is an output for a 2 and for a 4 in each cell.
impl Learnable for ClassicTree {
    #[inline(always)]
    fn boards_after(afterstate: Packed) -> impl Iterator<Item = Packed> {
        std::iter::once(afterstate)
    }

    #[inline(always)]
    fn board_between(afterstate: Packed, _: Packed) -> Packed {
        afterstate
    }

    #[inline(always)]
    fn context(_: Packed) -> u32 {
        0
    }

    #[inline(always)]
    fn output(afterstate: Packed, outcome: Packed, symmetry: Symmetry) -> usize {
        spawn_output(symmetry.board(Packed(afterstate.0 ^ outcome.0)))
    }

    #[inline(always)]
    fn first_reply_output(_: Packed) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn chance(_: Packed, input: &Input, outputs: &Outputs) -> Chance {
        let tree = ClassicTree::shared();
        let (spawns, total) = tree.outcomes(input.board);
        let has_room = input.board.empty_bits().count_ones() > 1;
        let mut sum = 0;
        for (board, weight) in spawns {
            if has_room || tree.slides(board).1 != 0 {
                sum += weight * sigmoid(outputs[spawn_output(Packed(board.0 ^ input.board.0))]);
            }
        }
        sum / total.max(1)
    }
}

/// For a board that holds nothing but the new tile.
#[inline(always)]
fn spawn_output(tile: Packed) -> usize {
    let bit = tile.0.trailing_zeros() as usize;
    (bit / 4 * 2 + bit % 2) % 32
}

const FIRST_DRAW_OUTPUT: usize = 4 * 4;

/// The network sees the previewed tile in place, so even depth 1 takes the preview into account.
/// There are four kinds of draw: a 1, a 2, a 3 and a bonus tile. Each has an output for each reply,
/// and after all those, one for the best reply.
impl Learnable for ThreesTree {
    #[inline(always)]
    fn boards_after(afterstate: ThreesNode) -> impl Iterator<Item = Packed> {
        afterstate.landings()
    }

    #[inline(always)]
    fn board_between(_: ThreesNode, outcome: ThreesNode) -> Packed {
        outcome.board
    }

    #[inline(always)]
    fn last_outcomes(self, afterstate: ThreesNode) -> (Self::Outcomes, u32) {
        let (deals, total) = self.outcomes(afterstate);
        (deals.abridged(), total)
    }

    #[inline(always)]
    fn context(afterstate: ThreesNode) -> u32 {
        afterstate.outlook.deck_index() | afterstate.outlook.bonus_index() << 8
    }

    #[inline(always)]
    fn output(_: ThreesNode, outcome: ThreesNode, _: Symmetry) -> usize {
        FIRST_DRAW_OUTPUT + outcome.outlook.previewed_kind()
    }

    #[inline(always)]
    fn first_reply_output(outcome: ThreesNode) -> Option<usize> {
        Some(4 * outcome.outlook.previewed_kind())
    }

    #[inline(always)]
    fn chance(afterstate: ThreesNode, input: &Input, outputs: &Outputs) -> Chance {
        let top_rank = input.board.top_rank();
        if top_rank == Packed::TOP_RANK {
            return SURE;
        }
        if input.legal == 0 {
            return 0;
        }
        let draws = afterstate.outlook.draws(top_rank);
        let mut sum = 0;
        for (weight, &output) in
            draws.weights_by_kind().into_iter().zip(&outputs[FIRST_DRAW_OUTPUT..])
        {
            sum += u64::from(weight) * u64::from(sigmoid(output));
        }
        (sum / u64::from(draws.total_weight())) as Chance
    }
}
