//! The transposition table: the values of afterstates that were already searched. All root moves
//! share it, and it is kept from one move to the next.

use tilesaver_game::Packed;

use super::Reach;
use crate::eval::Value;
use crate::prefetch::prefetch;

/// In a pruned search the table's contents change play, so it has this size on every machine.
const INDEX_BITS: u32 = 16;
const SLOTS: usize = 1 << INDEX_BITS;
/// An exact search of three plies uses only this many slots. It meets few boards, and is faster if
/// they stay in the processor's cache.
const FEW_SLOTS: usize = 1 << 12;

/// How thoroughly a pruned search looked below an afterstate: the logarithm of the afterstate's
/// likelihood over the cut-off. A stored value serves only a search that asks for no more.
pub type Thoroughness = u32;
/// The thoroughness of a value that was found without pruning.
pub const EXACT: Thoroughness = 7;

/// What a value is stored under: an afterstate, and the number of plies searched below it.
#[derive(Clone, Copy)]
pub struct Key {
    board: Packed,
    /// The afterstate's context and the plies, above three bits that are 0.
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
    /// The key's label, with the thoroughness in its lowest three bits.
    label: u32,
    value: Value,
}

/// A hash table in which a new entry always replaces the old one. It takes no memory until a search
/// is deep enough to use it.
#[derive(Default)]
pub struct TranspositionTable {
    entries: Vec<Entry>,
    /// A fingerprint of each entry's key: eight more bits of its hash. These fit in the processor's
    /// cache, which the entries do not, so most lookups that fail need not wait for memory.
    fingerprints: Vec<u8>,
    /// One less than the number of slots in use.
    last_slot: usize,
}

impl TranspositionTable {
    /// Sizes the table for a pass. This must come before any lookup in that pass.
    pub fn prepare_for(&mut self, reach: Reach) {
        if reach.plies > 2 {
            self.entries.resize(SLOTS, Entry::default());
            self.fingerprints.resize(SLOTS, 0);
        }
        let is_small = reach == Reach { plies: 3, cut_off: 0 };
        self.last_slot = if is_small { FEW_SLOTS } else { SLOTS } - 1;
    }

    pub fn clear(&mut self) {
        self.entries.fill(Entry::default());
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        let (slot, _) = self.slot_and_fingerprint(key);
        prefetch(&self.fingerprints, slot);
        prefetch(&self.entries, slot);
    }

    /// The value stored under `key`, if its search was at least this thorough.
    #[inline(always)]
    pub fn get(&self, key: Key, at_least: Thoroughness) -> Option<Value> {
        let (slot, fingerprint) = self.slot_and_fingerprint(key);
        if self.fingerprints[slot] != fingerprint {
            return None;
        }
        let entry = &self.entries[slot];
        let found =
            entry.board == key.board && (at_least..=EXACT).contains(&(entry.label ^ key.label));
        found.then_some(entry.value)
    }

    #[inline(always)]
    pub fn put(&mut self, key: Key, thoroughness: Thoroughness, value: Value) {
        let (slot, fingerprint) = self.slot_and_fingerprint(key);
        self.fingerprints[slot] = fingerprint;
        self.entries[slot] = Entry { board: key.board, label: key.label | thoroughness, value };
    }

    #[inline(always)]
    fn slot_and_fingerprint(&self, key: Key) -> (usize, u8) {
        let hash = key.board.slot(key.label, INDEX_BITS + u8::BITS);
        (hash >> u8::BITS & self.last_slot, hash as u8)
    }
}
