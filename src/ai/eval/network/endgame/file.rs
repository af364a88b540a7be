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

/// The context model for the entries of a table, which it codes in order. This is front coding: a
/// key is the number of cells that it shares with the key before, and then its other cells.
struct EntryModel {
    /// The probability that a key differs from the one before in a cell, by the cell, and that key's
    /// rank there and in the cell before.
    differs: Vec<[[u16; RANKS]; RANKS]>,
    /// The probability that a cell's rank is above each rank, by the cell, whether it is the first
    /// that differs, and the rank in the cell before.
    above: Vec<[[[u16; RANKS]; RANKS]; 2]>,
    /// The model for the step from one entry's odds to the next's.
    steps: Model,
    ranks: [usize; FREE_CELLS],
    odds: Odds,
}

impl EntryModel {
    fn new(size: usize) -> EntryModel {
        EntryModel {
            differs: vec![[[1 << 15; RANKS]; RANKS]; FREE_CELLS],
            above: vec![[[[1 << 15; RANKS]; RANKS]; 2]; FREE_CELLS],
            steps: Model::new(size),
            ranks: [0; FREE_CELLS],
            odds: Odds(0),
        }
    }

    /// Writes an entry, or ignores it and reads one. Returns the entry that is in the stream.
    fn code(&mut self, coder: &mut impl BitCoder, written: u64) -> u64 {
        let (mut key, mut before, mut has_differed): (Key, _, _) = (0, 0, false);
        for (cell, rank) in self.ranks.iter_mut().enumerate() {
            let wanted = (written >> (16 + 4 * (FREE_CELLS - 1 - cell))) as usize & 15;
            let is_first = !has_differed
                && adaptive(coder, &mut self.differs[cell][*rank][before], wanted != *rank);
            has_differed |= is_first;
            if has_differed {
                let above = &mut self.above[cell][usize::from(is_first)][before];
                *rank = if is_first { (*rank + 1).min(RANKS - 1) } else { 0 };
                while *rank < RANKS - 1 && adaptive(coder, &mut above[*rank], wanted > *rank) {
                    *rank += 1;
                }
            }
            (key, before) = (key << 4 | *rank as Key, *rank);
        }
        self.steps.code(coder, written as i16 - self.odds.0 as i16);
        let step = self.steps.numbers[self.steps.numbers.len() - 1];
        self.odds = Odds(self.odds.0.saturating_add_signed(step).min(Odds::HOPELESS.0));
        entry(key, self.odds)
    }
}

/// Encodes a table as its section of a file.
pub fn coded(table: &Table) -> Vec<u8> {
    let (mut writer, mut model) = (Writer::default(), EntryModel::new(table.size()));
    for &entry in &table.entries {
        model.code(&mut writer, entry);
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
    model: EntryModel,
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
            model: EntryModel::new(size),
        })
    }

    /// Does about as much work as reading `count` numbers of an n-tuple network. Returns true once
    /// there is none left.
    pub fn advance(&mut self, count: usize) -> bool {
        let left = self.size - self.table.size();
        for _ in 0..count.div_ceil(ENTRY_COST).min(left) {
            self.table.entries.push(self.model.code(&mut self.reader, 0));
        }
        left == 0
    }

    pub fn finish(mut self) -> Table {
        self.advance(usize::MAX);
        self.table
    }
}
