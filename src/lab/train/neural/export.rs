//! The export of a neural run as a network file.

use tilesaver_ai::eval::network::file::{MAX_BYTES, Sections, without_endgame};
use tilesaver_ai::eval::network::neural::file::coded;

use super::NeuralTraining;
use super::companion::Companion;

impl NeuralTraining {
    /// The run's network as a file. The file is exact if that fits the size limit. Otherwise the
    /// embeddings lose as few of their lowest bits as it takes, and the coder skips those.
    pub fn export(&self) -> Vec<u8> {
        let game = self.neural.game;
        // The neural network plays the whole endgame, so the coach's endgame stage would only make
        // the file larger and slower to load.
        let tuple_file = match self.companion {
            Companion::Coach(_) => {
                without_endgame(&self.tuple_file, game).expect("the run has loaded it")
            }
            _ => self.tuple_file.clone(),
        };
        let file_without = |bits: u32| {
            let mut neural = self.neural().clone();
            for number in neural.embeddings.iter_mut().flat_map(|block| &mut block.0) {
                let grain = (1 << bits) as f32;
                let rounded = (f32::from(*number) / grain).round_ties_even() * grain;
                *number = (rounded as i16).max(-i16::MAX);
            }
            let neural = coded(&neural);
            Sections { tuple_file: &tuple_file, neural: Some(&neural) }.joined(game)
        };
        let mut files = (0..=i16::BITS).map(file_without);
        files.find(|file| file.len() <= MAX_BYTES).expect("embeddings of zeros fit")
    }
}
