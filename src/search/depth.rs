//! How far a search looks.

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

impl Depth {
    pub fn reach(self) -> Reach {
        match self {
            Depth::Fixed(plies) if plies > EXACT_PLIES => Reach { plies, cut_off: CUT_OFF },
            Depth::Fixed(plies) | Depth::Unpruned(plies) => Reach { plies, cut_off: 0 },
        }
    }
}
