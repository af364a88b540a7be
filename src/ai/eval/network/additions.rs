//! The additions: what a file of format 4 gives an alternating network, each part optional.

use std::sync::Arc;

use tilesaver_game::GameKind;

use super::Forecast;
use super::endgame::Table;
use super::endgame::file::TableLoader;
use super::file::Sections;
use super::neural::Neural;
use super::neural::file::NeuralLoader;

/// The most tables in a file.
pub const MOST_TABLES: usize = 4;

/// The parts that play the end of a game of 2048, and forecast it. A clone shares them.
#[derive(Clone)]
pub struct Additions {
    /// The neural network that builds and plays the [block](super::block).
    pub block: Option<Arc<Neural>>,
    pub tables: Arc<Vec<Table>>,
    pub forecast: Forecast,
}

impl Default for Additions {
    fn default() -> Self {
        Additions { block: None, tables: Vec::new().into(), forecast: Forecast::UNFITTED }
    }
}

/// Decodes the additions a little at a time.
pub(super) struct AdditionsLoader {
    /// The block network, whose embeddings are stored as their differences from the tight network's.
    block: Option<NeuralLoader>,
    tables: Vec<TableLoader>,
    forecast: Forecast,
}

impl AdditionsLoader {
    /// Returns `None` if a section is impossible. Without any such section it does nothing.
    pub fn new(sections: &Sections) -> Option<AdditionsLoader> {
        let block = match sections.block {
            [] => None,
            // The first byte of either section is the size of an embedding.
            block if block.first() != sections.neural?.first() => return None,
            block => Some(NeuralLoader::new(GameKind::Classic, block)?),
        };
        let forecast = match sections.forecast {
            [] => Forecast::UNFITTED,
            section => Forecast::read(section)?,
        };
        let mut tables = Vec::new();
        for section in &sections.tables {
            tables.push(TableLoader::new(section)?);
        }
        Some(AdditionsLoader { block, tables, forecast })
    }

    /// Does about as much work as reading `count` numbers of an n-tuple network. Returns true once
    /// there is none left.
    pub fn advance(&mut self, count: usize) -> bool {
        self.block.as_mut().is_none_or(|block| block.advance(count))
            && self.tables.iter_mut().all(|table| table.advance(count))
    }

    pub fn finish(self, tight: &Neural) -> Additions {
        let block = self.block.map(|loader| {
            let mut block = loader.finish();
            for (own, base) in block.embeddings.iter_mut().zip(&tight.embeddings) {
                for (number, &base) in own.0.iter_mut().zip(&base.0) {
                    *number = number.wrapping_add(base);
                }
            }
            block.into()
        });
        let mut tables = Vec::new();
        for loader in self.tables {
            tables.push(loader.finish());
        }
        Additions { block, tables: tables.into(), forecast: self.forecast }
    }
}
