//! A game as the search walks it.

use super::{Position, Rank};

/// Levels alternate: the player picks a slide, then chance picks an outcome.
pub trait Tree: Copy + 'static {
    type Node: Copy + Default;

    /// The nodes that can follow a slide, each with its weight.
    type Outcomes: Iterator<Item = (Self::Node, u32)> + Clone;

    /// The node of a position, with big tiles renumbered to at most `ceiling` where they can be.
    fn root(self, position: &Position, ceiling: Rank) -> Self::Node;

    /// The node after each direction's slide, and a bit for each direction that is legal.
    fn slides(self, node: Self::Node) -> ([Self::Node; 4], u32);

    /// The outcomes and the sum of their weights.
    fn outcomes(self, afterstate: Self::Node) -> (Self::Outcomes, u32);

    /// The board, and at most 25 bits for whatever else tells two nodes apart.
    fn key(afterstate: Self::Node) -> (u64, u32);
}
