//! Where episodes begin. From the opening alone, play would seldom get to the hard endgames, so
//! episodes restart from stored positions of every stretch. A stretch is drawn more often the
//! higher its death rate, which is the share of its recent episodes that were lost in it.

use rand::RngExt;
use tilesaver_game::Random;

use super::curriculum::Curriculum;

/// How many positions are stored for each stretch.
const KEPT_PER_STRETCH: usize = 2048;
/// A stretch's weight in the draw of a start, before its death rate is added.
const BASE_WEIGHT: f32 = 0.3;
/// The decay of the exponential moving average of each death rate.
const DEATH_RATE_MEMORY: f32 = 0.995;

/// For each stretch of a game, recent positions that entered it, and how often games die there.
pub struct StartPool<Node> {
    curriculum: Curriculum,
    positions: Vec<Vec<Node>>,
    death_rates: Vec<f32>,
}

impl<Node: Copy> StartPool<Node> {
    pub fn new(curriculum: Curriculum) -> Self {
        let stretches = curriculum.stretches;
        StartPool {
            curriculum,
            positions: vec![Vec::new(); stretches],
            death_rates: vec![0.0; stretches],
        }
    }

    /// The share of the recent episodes in a stretch that died there.
    pub fn death_rate(&self, stretch: usize) -> f32 {
        self.death_rates.get(stretch).copied().unwrap_or(0.0)
    }

    /// Draws a stretch and a position at its start. `None` asks for a new game.
    pub fn pick(&self, random: &mut Random) -> Option<(usize, Node)> {
        let open = 1 + self.positions[1..].iter().take_while(|kept| !kept.is_empty()).count();
        let weights = (0..open).map(|stretch| {
            (self.death_rates[stretch] + BASE_WEIGHT) * self.curriculum.practice(stretch)
        });
        let mut left = random.random::<f32>() * weights.clone().sum::<f32>();
        let stretch = weights.into_iter().position(|weight| {
            left -= weight;
            left <= 0.0
        });
        let stretch = stretch.filter(|&stretch| stretch > 0)?;
        Some((
            stretch,
            self.positions[stretch][random.random_range(0..self.positions[stretch].len())],
        ))
    }

    /// Takes in an episode that started in `stretch`, and entered each of the following stretches
    /// at the positions in `entries`.
    pub fn record(
        &mut self,
        stretch: usize,
        entries: &[Node],
        has_died: bool,
        random: &mut Random,
    ) {
        for (kept, &node) in self.positions.iter_mut().skip(stretch + 1).zip(entries) {
            match kept.len() {
                KEPT_PER_STRETCH => kept[random.random_range(0..KEPT_PER_STRETCH)] = node,
                _ => kept.push(node),
            }
        }
        let deaths = entries.iter().map(|_| 0.0).chain(has_died.then_some(1.0));
        for (rate, death) in self.death_rates.iter_mut().skip(stretch).zip(deaths) {
            *rate = DEATH_RATE_MEMORY * *rate + (1.0 - DEATH_RATE_MEMORY) * death;
        }
    }
}
