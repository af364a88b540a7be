//! What a network is shown of each game, and what the outputs of a neural network stand for there.

use tilesaver_game::{ClassicTree, Packed, ThreesNode, ThreesTree, Tree};

use super::neural::{Chance, Input, Outputs, SURE, Symmetry, sigmoid};
use crate::eval::Value;

/// A game that a network can learn. What it shows a network must be free of anything that the
/// player will only find out later.
pub trait Learnable: Tree {
    /// The equally likely boards that stand for an afterstate. Its value is the mean of theirs.
    fn boards_after(afterstate: Self::Node) -> impl Iterator<Item = Packed>;

    /// The one of [`Self::boards_after`] that led to `outcome`.
    fn board_between(afterstate: Self::Node, outcome: Self::Node) -> Packed;

    /// The outcomes at the deepest level of a search, where rare ones may be lumped together.
    #[inline(always)]
    fn last_outcomes(self, afterstate: Self::Node) -> (Self::Outcomes, u32) {
        self.outcomes(afterstate)
    }

    /// What the player knows besides the board, as two numbers of 8 bits.
    fn context(afterstate: Self::Node) -> u32;

    /// The index of the output that values `outcome`, given the best reply to it. `symmetry` is how
    /// [`Self::board_between`] was turned for the network.
    fn output(afterstate: Self::Node, outcome: Self::Node, symmetry: Symmetry) -> usize;

    /// The index of the first of four outputs that value a reply to `outcome` in each direction of
    /// the turned board. `None` if the game has no such outputs.
    fn first_reply_output(outcome: Self::Node) -> Option<usize>;

    /// The chance that the game goes on from the board in `input`: the mean of the outputs for all
    /// that may be dealt next, at their exact odds.
    fn chance(afterstate: Self::Node, input: &Input, outputs: &Outputs) -> Chance;
}

/// The mean value of the boards that stand for an afterstate. It is kept above `dead`, so that only
/// a lost game has that value.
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

/// In 2048 the network sees the afterstate itself. It has an output for a new 2 and for a new 4 in
/// each cell.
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

/// The index of the output for a new tile, from a board that holds nothing but that tile.
#[inline(always)]
fn spawn_output(tile: Packed) -> usize {
    let bit = tile.0.trailing_zeros() as usize;
    (bit / 4 * 2 + bit % 2) % 32
}

/// In Threes, the outputs for the best reply start here, after those for the single replies.
const FIRST_DRAW_OUTPUT: usize = 4 * 4;

/// In Threes the network sees the previewed tile in place, so even depth 1 takes the preview into
/// account. The next draw is of four kinds: a 1, a 2, a 3 or a bonus tile. Each kind has an output
/// for each of the four replies, and one for the best reply.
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
