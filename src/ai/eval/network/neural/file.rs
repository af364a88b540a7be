//! The neural network's section of a network file. docs/formats.md describes the format.

use tilesaver_game::GameKind;

use super::features::FEATURES;
use super::{Architecture, Block, LANES, Neural};
use crate::eval::network::coder::{Model, Reader, Writer};

/// A number here takes about this many times as long to read as one of an n-tuple network, where
/// most are 0.
const NUMBER_COST: usize = 4;

/// Encodes a neural network as its section of a file. No weight may be `i16::MIN`.
pub fn coded(neural: &Neural) -> Vec<u8> {
    let strips = neural.embeddings.chunks(FEATURES);
    let strips = strips.map(|strip| strip.iter().flat_map(|block| block.0).collect());
    let mut writer = Writer::default();
    for numbers in strips.chain(neural.layers.iter().map(|layer| layer.numbers())) {
        let mut model = Model::new(numbers.len());
        numbers.iter().for_each(|&number| model.code(&mut writer, number));
    }
    [
        &[neural.architecture.width as u8, neural.architecture.hidden as u8][..],
        &neural.horizon.to_le_bytes(),
        &neural.prior_weight.to_le_bytes(),
        &neural.experience.to_le_bytes(),
        &writer.finish(),
    ]
    .concat()
}

/// Decodes a neural network a little at a time.
pub struct NeuralLoader {
    neural: Neural,
    reader: Reader,
    /// The number of finished lists. Each strip of the embeddings is a list, and then each dense
    /// layer.
    lists_read: usize,
    model: Model,
}

impl NeuralLoader {
    /// Returns `None` if the section's sizes or its horizon are missing or impossible.
    #[inline(never)]
    pub fn new(game: GameKind, section: &[u8]) -> Option<NeuralLoader> {
        let (&[width, hidden], rest) = section.split_first_chunk()?;
        let (&horizon, rest) = rest.split_first_chunk()?;
        let (&prior_weight, rest) = rest.split_first_chunk()?;
        let (&experience, stream) = rest.split_first_chunk()?;
        let architecture = Architecture { width: width.into(), hidden: hidden.into() };
        let horizon = u16::from_le_bytes(horizon);
        (architecture.is_allowed() && horizon > 1).then(|| NeuralLoader {
            neural: Neural {
                prior_weight: i16::from_le_bytes(prior_weight),
                experience: u64::from_le_bytes(experience),
                ..Neural::empty(game, architecture, horizon)
            },
            reader: Reader::new(stream.into()),
            lists_read: 0,
            model: Model::new(FEATURES * LANES),
        })
    }

    /// Does about as much work as reading `count` numbers of an n-tuple network. Returns true once
    /// there are none left.
    pub fn advance(&mut self, count: usize) -> bool {
        let layer = match self.lists_read.checked_sub(self.neural.architecture.width) {
            None => None,
            Some(index @ 0..3) => Some(&mut self.neural.layers[index]),
            Some(_) => return true,
        };
        let size = layer.as_ref().map_or(FEATURES * LANES, |layer| layer.size());
        self.model.read(&mut self.reader, count.div_ceil(NUMBER_COST), size);
        if self.model.numbers.len() == size {
            let numbers = &self.model.numbers;
            match layer {
                Some(layer) => layer.set(numbers),
                None => {
                    self.neural.embeddings.extend(numbers.as_chunks().0.iter().copied().map(Block))
                }
            }
            (self.lists_read, self.model) = (self.lists_read + 1, Model::new(FEATURES * LANES));
        }
        false
    }

    #[inline(never)]
    pub fn finish(mut self) -> Neural {
        while !self.advance(usize::MAX) {}
        self.neural
    }
}
