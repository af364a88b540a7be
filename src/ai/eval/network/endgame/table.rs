//! The table of a solved endgame: the exact chances of the afterstates that good play visits.

use tilesaver_game::{ClassicTree, Packed, Tree};

use super::{Endgame, Key, Slid};
use crate::eval::Value;
use crate::eval::network::TIGHT_TOP_VALUE;
use crate::eval::network::block::turned;

/// The bits that [`Odds`] keeps of a risk, after its leading 1.
const MANTISSA_BITS: u32 = 8;

/// A chance of success, stored as a small floating-point number for the risk of failure. So it is as
/// precise near certainty as the differences between moves are small there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds(pub(super) u16);

impl Odds {
    /// The odds of certain failure.
    pub(super) const HOPELESS: Odds = Odds::of_value(0);

    /// The odds nearest to a value from 0 to [`TIGHT_TOP_VALUE`].
    pub const fn of_value(value: Value) -> Odds {
        let risk = (TIGHT_TOP_VALUE - value) as u32;
        let exponent = (risk >> MANTISSA_BITS | 1).ilog2();
        Odds(((exponent << MANTISSA_BITS) + ((risk + (1 << exponent >> 1)) >> exponent)) as u16)
    }

    /// The chance, out of [`TIGHT_TOP_VALUE`].
    pub fn value(self) -> Value {
        let exponent = (self.0 >> MANTISSA_BITS).saturating_sub(1);
        TIGHT_TOP_VALUE - (Value::from(self.0 - (exponent << MANTISSA_BITS)) << exponent)
    }
}

/// The chances of some of an endgame's afterstates, with perfect play from there on.
#[derive(Debug, PartialEq, Eq)]
pub struct Table {
    pub endgame: Endgame,
    /// Each entry is a key, and then 16 bits of odds. They are in ascending order.
    pub(super) entries: Vec<u64>,
}

impl Table {
    /// A table of these afterstates, which must all differ.
    pub fn new(endgame: Endgame, afterstates: impl Iterator<Item = (Key, Odds)>) -> Table {
        let mut entries: Vec<_> = afterstates.map(|(key, odds)| entry(key, odds)).collect();
        entries.sort_unstable();
        Table { endgame, entries }
    }

    /// The number of afterstates in the table.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// An afterstate's chance, out of [`TIGHT_TOP_VALUE`], if the table has it. Only a slide that
    /// wins has the top value, so that a sure win is never put off.
    #[inline(never)]
    pub fn value(&self, slid: Slid) -> Option<Value> {
        match slid {
            Slid::Won => Some(TIGHT_TOP_VALUE),
            Slid::Broken => None,
            Slid::Kept(key) => {
                let index = self.entries.binary_search_by_key(&key, |entry| entry >> 16).ok()?;
                Some(Odds(self.entries[index] as u16).value().min(TIGHT_TOP_VALUE - 1))
            }
        }
    }

    /// The value of each move on a board, where the table has one. The board may be turned any way.
    pub fn values(&self, board: Packed) -> [Option<Value>; 4] {
        let Some(symmetry) = self.endgame.symmetry_for(board) else { return [None; 4] };
        let board = turned(board, symmetry);
        let (afterstates, legal) = ClassicTree::shared().slides(board);
        std::array::from_fn(|direction| {
            let way = Some(symmetry.direction(direction)).filter(|way| legal >> way & 1 == 1)?;
            self.value(self.endgame.slid(board, afterstates[way]))
        })
    }
}

pub(super) fn entry(key: Key, odds: Odds) -> u64 {
    key << 16 | u64::from(odds.0)
}
