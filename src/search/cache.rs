//! Values of boards already searched, shared by all root moves and kept between moves.

use crate::eval::Value;
use crate::prefetch::prefetch;

/// With pruning a cache changes play, so it has this size on every machine.
const INDEX_BITS: u32 = 16;
const SLOTS: usize = 1 << INDEX_BITS;

/// How far below a board a pruned search went: the log of its likelihood over the cut-off.
pub type Thoroughness = u32;
pub const EXACT: Thoroughness = 7;

#[derive(Clone, Copy)]
pub struct Key {
    board: u64,
    /// Context and plies, above three free bits.
    label: u32,
}

impl Key {
    #[inline(always)]
    pub fn new((board, context): (u64, u32), plies: u8) -> Key {
        Key { board, label: (context << 4 | u32::from(plies)) << 3 }
    }

    #[inline(always)]
    fn slot(self) -> usize {
        let spread = self.board ^ self.board >> 29 ^ u64::from(self.label) << 30;
        (spread.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - INDEX_BITS)) as usize
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    board: u64,
    /// The key's label, with the thoroughness in its free bits.
    label: u32,
    value: Value,
}

/// Takes no memory until a search is deep enough to use it.
#[derive(Default)]
pub struct Cache(Vec<Entry>);

impl Cache {
    pub fn allocate(&mut self) {
        self.0.resize(SLOTS, Entry::default());
    }

    pub fn clear(&mut self) {
        self.0.fill(Entry::default());
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.0, key.slot());
    }

    #[inline(always)]
    pub fn get(&self, key: Key, at_least: Thoroughness) -> Option<Value> {
        let entry = &self.0[key.slot()];
        let found =
            entry.board == key.board && (at_least..=EXACT).contains(&(entry.label ^ key.label));
        found.then_some(entry.value)
    }

    #[inline(always)]
    pub fn put(&mut self, key: Key, thoroughness: Thoroughness, value: Value) {
        self.0[key.slot()] = Entry { board: key.board, label: key.label | thoroughness, value };
    }
}
