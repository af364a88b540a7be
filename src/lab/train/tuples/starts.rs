//! Where episodes begin. From the opening alone, play would seldom get to the hard endgames.

use rand::RngExt;
use tilesaver_game::Random;

use super::syllabus::Syllabus;

const KEPT_PER_STAGE: usize = 2048;
/// Every stage's weight before its death rate is added.
const BASE_WEIGHT: f32 = 0.3;
const DEATH_RATE_MEMORY: f32 = 0.995;

/// For each stretch of a game, recent positions that entered it, and how often it kills.
pub struct Starts<Node> {
    syllabus: Syllabus,
    positions: Vec<Vec<Node>>,
    death_rates: Vec<f32>,
}

impl<Node: Copy> Starts<Node> {
    pub fn new(syllabus: Syllabus) -> Self {
        let stages = syllabus.stages;
        Starts { syllabus, positions: vec![Vec::new(); stages], death_rates: vec![0.0; stages] }
    }

    /// The share of the episodes in a stage that lately ended there.
    pub fn death_rate(&self, stage: usize) -> f32 {
        self.death_rates.get(stage).copied().unwrap_or(0.0)
    }

    /// A stage and a position in it. `None` asks for a new game.
    pub fn pick(&self, random: &mut Random) -> Option<(usize, Node)> {
        let open = 1 + self.positions[1..].iter().take_while(|kept| !kept.is_empty()).count();
        let weights = (0..open)
            .map(|stage| (self.death_rates[stage] + BASE_WEIGHT) * self.syllabus.practice(stage));
        let mut left = random.random::<f32>() * weights.clone().sum::<f32>();
        let stage = weights.into_iter().position(|weight| {
            left -= weight;
            left <= 0.0
        });
        let stage = stage.filter(|&stage| stage > 0)?;
        Some((stage, self.positions[stage][random.random_range(0..self.positions[stage].len())]))
    }

    /// An episode from `stage` entered each of the following stages at these positions.
    pub fn record(&mut self, stage: usize, entries: &[Node], has_died: bool, random: &mut Random) {
        for (kept, &node) in self.positions.iter_mut().skip(stage + 1).zip(entries) {
            match kept.len() {
                KEPT_PER_STAGE => kept[random.random_range(0..KEPT_PER_STAGE)] = node,
                _ => kept.push(node),
            }
        }
        let deaths = entries.iter().map(|_| 0.0).chain(has_died.then_some(1.0));
        for (rate, death) in self.death_rates.iter_mut().skip(stage).zip(deaths) {
            *rate = DEATH_RATE_MEMORY * *rate + (1.0 - DEATH_RATE_MEMORY) * death;
        }
    }
}
