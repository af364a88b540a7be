//! The export of a neural run as a network file.

use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::{Sections, without_endgame};
use tilesaver_ai::eval::network::neural::Neural;
use tilesaver_ai::eval::network::neural::file::coded;

use super::companion::Companion;
use super::{NeuralTraining, block_export};

/// The most bytes of a file without additions. The rest of the size limit is left for those.
const BASE_BYTES: usize = 6_000_000;

impl NeuralTraining {
    /// The run's network as a file. The file is exact if that fits the size limit. Otherwise the
    /// embeddings lose as few of their lowest bits as it takes, and the coder skips those.
    pub fn export(&self) -> Vec<u8> {
        let game = self.neural.game;
        if let Companion::Block(Network::Alternating { tight, .. }) = &self.companion {
            return self.with_block(tight);
        }
        // The neural network plays the whole endgame, so the coach's endgame stage would only make
        // the file larger and slower to load.
        let tuple_file = match self.companion {
            Companion::Coach(_) => {
                without_endgame(&self.companion_file, game).expect("the run has loaded it")
            }
            _ => self.companion_file.clone(),
        };
        let file_without = |bits: u32| {
            let mut neural = self.neural().clone();
            for number in neural.embeddings.iter_mut().flat_map(|block| &mut block.0) {
                let grain = (1 << bits) as f32;
                let rounded = (f32::from(*number) / grain).round_ties_even() * grain;
                *number = (rounded as i16).max(-i16::MAX);
            }
            let neural = coded(&neural);
            Sections { tuple_file: &tuple_file, neural: Some(&neural), ..Sections::default() }
                .joined(game)
        };
        let mut files = (0..=i16::BITS).map(file_without);
        files.find(|file| file.len() <= BASE_BYTES).expect("embeddings of zeros fit")
    }

    /// The file that the run started from, with the run's network as its block network.
    fn with_block(&self, tight: &Neural) -> Vec<u8> {
        let game = self.neural.game;
        let sections = Sections::of(&self.companion_file, game).expect("the run has loaded it");
        let block = block_export::section(
            &self.neural,
            tight,
            block_export::room(&self.companion_file, &sections),
        );
        Sections { block: &block, ..sections }.joined(game)
    }
}
