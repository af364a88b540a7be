//! Values of boards already searched, shared by all root moves and kept between moves.

use tilesaver_game::Packed;

use super::Reach;
use crate::eval::Value;
use crate::prefetch::prefetch;

/// With pruning a cache changes play, so it has this size on every machine.
const INDEX_BITS: u32 = 16;
const SLOTS: usize = 1 << INDEX_BITS;
/// An exact search of three plies meets few boards, and is faster if they stay near the processor.
const FEW_SLOTS: usize = 1 << 12;

/// How far below a board a pruned search went: the log of its likelihood over the cut-off.
pub type Thoroughness = u32;
pub const EXACT: Thoroughness = 7;

#[derive(Clone, Copy)]
pub struct Key {
    board: Packed,
    /// Context and plies, above three free bits.
    label: u32,
}

impl Key {
    #[inline(always)]
    pub fn new((board, context): (u64, u32), plies: u8) -> Key {
        Key { board: Packed(board), label: (context << 4 | u32::from(plies)) << 3 }
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    board: Packed,
    /// The key's label, with the thoroughness in its free bits.
    label: u32,
    value: Value,
}

/// Takes no memory until a search is deep enough to use it.
#[derive(Default)]
pub struct TranspositionTable {
    entries: Vec<Entry>,
    /// One less than the number of slots in use.
    last_slot: usize,
}

impl TranspositionTable {
    pub fn prepare_for(&mut self, reach: Reach) {
        if reach.plies > 2 {
            self.entries.resize(SLOTS, Entry::default());
        }
        let is_small = reach == Reach { plies: 3, cut_off: 0 };
        self.last_slot = if is_small { FEW_SLOTS } else { SLOTS } - 1;
    }

    pub fn clear(&mut self) {
        self.entries.fill(Entry::default());
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.entries, self.slot(key));
    }

    #[inline(always)]
    pub fn get(&self, key: Key, at_least: Thoroughness) -> Option<Value> {
        let entry = &self.entries[self.slot(key)];
        let found =
            entry.board == key.board && (at_least..=EXACT).contains(&(entry.label ^ key.label));
        found.then_some(entry.value)
    }

    #[inline(always)]
    pub fn put(&mut self, key: Key, thoroughness: Thoroughness, value: Value) {
        let slot = self.slot(key);
        self.entries[slot] = Entry { board: key.board, label: key.label | thoroughness, value };
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> usize {
        key.board.slot(key.label, INDEX_BITS) & self.last_slot
    }
}
