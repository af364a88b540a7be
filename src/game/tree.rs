//! A game as the search walks it.

use super::{Position, Rank};

/// A game tree for expectimax. Its levels alternate: at a max node the player picks a slide, which
/// gives an afterstate, and at that chance node the game deals an outcome.
pub trait Tree: Copy + 'static {
    /// A position or an afterstate.
    type Node: Copy + Default;

    /// An iterator over the positions that can follow an afterstate, each with its weight.
    type Outcomes: Iterator<Item = (Self::Node, u32)> + Clone;

    /// The node of a position, with big tiles renumbered to at most `ceiling` where they can be.
    fn root(self, position: &Position, ceiling: Rank) -> Self::Node;

    /// The afterstate of each direction, and a bit for each direction that is legal.
    fn slides(self, node: Self::Node) -> ([Self::Node; 4], u32);

    /// The outcomes of an afterstate, and the sum of their weights.
    fn outcomes(self, afterstate: Self::Node) -> (Self::Outcomes, u32);

    /// An afterstate's key in the transposition table: the board, and at most 25 bits for whatever
    /// else tells two nodes apart.
    fn key(afterstate: Self::Node) -> (u64, u32);
}
