//! How far a search looks.

use crate::eval::strategy::Strategy;

/// A likelihood of 1 in fixed point. A line of play's likelihood is the product of its tiles' odds.
pub const CERTAIN: u32 = 1 << 30;

/// The deepest fixed depth that is not pruned.
const EXACT_PLIES: u8 = 3;

/// The cut-off of the fixed depths beyond [`EXACT_PLIES`].
const CUT_OFF: u32 = CERTAIN / 10_000;

/// How deep to search, in plies. A ply is one of the player's own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// This many plies. Beyond three, unlikely lines of play are cut short.
    Fixed(u8),
    /// As deep as a budget of slides allows, with more of them for a harder board.
    Auto,
    /// This many plies, with no line of play cut short.
    Unpruned(u8),
}

/// The limits of one pass over the tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    pub plies: u8,
    /// A line of play that is less likely than this, out of [`CERTAIN`], is evaluated without
    /// further search. 0 prunes nothing.
    pub cut_off: u32,
}

/// One pass over the tree.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pass {
    pub reach: Reach,
    /// Whether the pass gives the values to play by. Any other pass is one of `auto`'s probes.
    pub is_last: bool,
    /// A bit for each root move that is too far behind to matter. Such a move keeps the reach that
    /// it had in the pass before.
    pub dropped: u32,
}

impl Depth {
    /// The pass that a search starts with: its only one at a fixed depth, and a probe for `Auto`.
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
