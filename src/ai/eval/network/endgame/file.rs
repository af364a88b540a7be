//! A table's section of a network file. docs/formats.md describes the format.

use super::table::entry;
use super::{Endgame, FREE_CELLS, Formation, Key, Odds, Table};
use crate::eval::network::coder::{BitCoder, Model, Reader, Writer, adaptive};

/// The most afterstates in a table. Each takes 8 bytes of memory.
pub const MOST_AFTERSTATES: usize = 1_000_000;
/// An entry takes about this many times as long to read as a number of an n-tuple network.
const ENTRY_COST: usize = 16;
/// The number of ranks that a free cell can hold, with 0 for none.
const RANKS: usize = *Endgame::GOALS.end() as usize + 1;

/// The context model for the keys of a table, which it codes in order. This is front coding: a key
/// is the number of cells that it shares with the key before, and then its other cells.
struct KeyModel {
    /// A probability for each question about a cell, by the cell, the rank in the cell before it,
    /// and a rank. The questions are whether the cell differs from that rank in the key before, and
    /// whether it is above that rank, as the first cell that differs or as a later one.
    chances: Vec<u16>,
    /// The ranks of the key before.
    ranks: [usize; FREE_CELLS],
}

impl KeyModel {
    fn new() -> KeyModel {
        KeyModel { chances: vec![1 << 15; 3 * FREE_CELLS * RANKS * RANKS], ranks: [0; FREE_CELLS] }
    }

    /// Writes a key, or ignores it and reads one. Returns the key that is in the stream.
    fn code(&mut self, coder: &mut impl BitCoder, written: Key) -> Key {
        let (mut key, mut before, mut has_differed): (Key, _, _) = (0, 0, false);
        for (cell, rank) in self.ranks.iter_mut().enumerate() {
            let wanted = (written >> (4 * (FREE_CELLS - 1 - cell))) as usize & 15;
            let mut ask = |question: usize, rank: usize, answer: bool| {
                let context = ((question * FREE_CELLS + cell) * RANKS + before) * RANKS + rank;
                answered(coder, &mut self.chances[context], answer)
            };
            let is_first = !has_differed && ask(0, *rank, wanted != *rank);
            has_differed |= is_first;
            if has_differed {
                *rank = if is_first { (*rank + 1).min(RANKS - 1) } else { 0 };
                while *rank < RANKS - 1 && ask(1 + usize::from(is_first), *rank, wanted > *rank) {
                    *rank += 1;
                }
            }
            (key, before) = (key << 4 | *rank as Key, *rank);
        }
        key
    }
}

/// Codes one bit. It is kept out of line, since a copy at each use would enlarge the page.
#[inline(never)]
fn answered(coder: &mut impl BitCoder, chance: &mut u16, answer: bool) -> bool {
    adaptive(coder, chance, answer)
}

/// Encodes a table as its section of a file.
pub fn coded(table: &Table) -> Vec<u8> {
    let (mut writer, mut keys, mut steps) =
        (Writer::default(), KeyModel::new(), Model::new(table.size()));
    let mut odds_before = 0;
    for &entry in &table.entries {
        keys.code(&mut writer, entry >> 16);
        steps.code(&mut writer, entry as i16 - odds_before);
        odds_before = entry as i16;
    }
    let endgame = [table.endgame.formation() as u8, table.endgame.goal()];
    [&endgame[..], &(table.size() as u32).to_le_bytes(), &writer.finish()].concat()
}

/// The endgame that a table's section is for, or `None` if it names no possible one.
pub fn endgame_of(section: &[u8]) -> Option<Endgame> {
    let &[formation, goal] = section.first_chunk()?;
    Endgame::new(*Formation::ALL.get(usize::from(formation))?, goal)
}

/// Decodes a table a little at a time.
pub struct TableLoader {
    table: Table,
    size: usize,
    reader: Reader,
    keys: KeyModel,
    /// The model for the step from one entry's odds to the next's.
    steps: Model,
}

impl TableLoader {
    /// Returns `None` if the section's endgame or its size is missing or impossible.
    pub fn new(section: &[u8]) -> Option<TableLoader> {
        let endgame = endgame_of(section)?;
        let (&size, stream) = section[2..].split_first_chunk()?;
        let size = u32::from_le_bytes(size) as usize;
        (size <= MOST_AFTERSTATES).then(|| TableLoader {
            table: Table { endgame, entries: Vec::with_capacity(size) },
            size,
            reader: Reader::new(stream.into()),
            keys: KeyModel::new(),
            steps: Model::new(size),
        })
    }

    /// Does about as much work as reading `count` numbers of an n-tuple network. Returns true once
    /// there is none left.
    pub fn advance(&mut self, count: usize) -> bool {
        let left = self.size - self.table.size();
        for _ in 0..count.div_ceil(ENTRY_COST).min(left) {
            let key = self.keys.code(&mut self.reader, 0);
            self.steps.read(&mut self.reader, 1, self.size);
            let before = self.table.entries.last().map_or(0, |&entry| entry as u16);
            let odds = before.saturating_add_signed(self.steps.numbers[self.table.size()]);
            self.table.entries.push(entry(key, Odds(odds.min(Odds::HOPELESS.0))));
        }
        left == 0
    }

    pub fn finish(mut self) -> Table {
        self.advance(usize::MAX);
        self.table
    }
}
