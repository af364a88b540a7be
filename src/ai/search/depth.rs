//! How far a search looks.

use crate::eval::strategy::Strategy;

/// A probability of 1 in fixed point.
pub const CERTAIN: u32 = 1 << 30;

/// The deepest search that never prunes.
const EXACT_PLIES: u8 = 3;

/// Deeper searches stop at a branch less likely than this.
const CUT_OFF: u32 = CERTAIN / 10_000;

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
    /// A bit for each root move that is too far behind to matter. It keeps the reach that it had.
    pub dropped: u32,
}

impl Depth {
    /// `Auto` starts with probes, which find out what the board costs to search.
    pub(super) fn first_pass(self, strategy: &dyn Strategy) -> Pass {
        let reach = match self {
            Depth::Auto => Reach {
                plies: 2,
                cut_off: strategy.first_probe_halvings().map_or(0, |halvings| CERTAIN >> halvings),
            },
            Depth::Fixed(plies) if plies > EXACT_PLIES => Reach { plies, cut_off: CUT_OFF },
            Depth::Fixed(plies) | Depth::Unpruned(plies) => Reach { plies, cut_off: 0 },
        };
        Pass { reach, is_last: self != Depth::Auto, dropped: 0 }
    }
}
