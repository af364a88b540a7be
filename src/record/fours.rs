//! How many of the tiles dealt in a game of 2048 were 4s.

use tilesaver_game::{FOUR_WEIGHT, TWO_WEIGHT};

/// The chance that a new tile is a 4.
pub const CHANCE_OF_FOUR: f64 = FOUR_WEIGHT as f64 / (FOUR_WEIGHT + TWO_WEIGHT) as f64;

/// The distribution of the number of dealt 4s: the probability of each count, from 0 up.
pub struct Fours(Vec<f64>);

impl Fours {
    /// The distribution among dealt tiles that add up to `sum`, where one more 4 means two 2s
    /// fewer.
    pub fn given_sum(sum: u32) -> Fours {
        let four_to_two_twos = CHANCE_OF_FOUR / (1.0 - CHANCE_OF_FOUR).powi(2);
        Fours::from_ratios(sum / 4, |fours| {
            let twos = f64::from(sum / 2) - 2.0 * fours;
            four_to_two_twos * twos * (twos - 1.0) / ((fours + 1.0) * (twos + fours))
        })
    }

    /// The binomial distribution among `count` dealt tiles.
    pub fn given_count(count: u32) -> Fours {
        let odds = CHANCE_OF_FOUR / (1.0 - CHANCE_OF_FOUR);
        Fours::from_ratios(count, |fours| odds * (f64::from(count) - fours) / (fours + 1.0))
    }

    /// Builds a distribution over `0..=most` from `ratio`, which gives how much likelier the next
    /// count is than a given one. That ratio only falls, so the work goes outwards from the
    /// likeliest count, and nothing overflows.
    fn from_ratios(most: u32, ratio: impl Fn(f64) -> f64) -> Fours {
        let most = most as usize;
        let likeliest = (0..most).find(|&fours| ratio(fours as f64) < 1.0).unwrap_or(most);
        let mut weights = vec![0.0; most + 1];
        weights[likeliest] = 1.0;
        let is_worth_keeping = |weight: f64| weight > 1e-30;
        for fours in likeliest..most {
            weights[fours + 1] = weights[fours] * ratio(fours as f64);
            if !is_worth_keeping(weights[fours + 1]) {
                weights.truncate(fours + 2);
                break;
            }
        }
        for fours in (0..likeliest).rev() {
            weights[fours] = weights[fours + 1] / ratio(fours as f64);
            if !is_worth_keeping(weights[fours]) {
                break;
            }
        }
        let total: f64 = weights.iter().sum();
        Fours(weights.into_iter().map(|weight| weight / total).collect())
    }

    /// The chance of this many 4s or fewer.
    pub fn at_most(&self, fours: u32) -> f64 {
        self.0.iter().take(fours as usize + 1).sum()
    }

    /// The chance of this many 4s or more.
    pub fn at_least(&self, fours: u32) -> f64 {
        self.0.iter().skip(fours as usize).sum()
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().enumerate().map(|(fours, chance)| fours as f64 * chance).sum()
    }

    /// The least count that this share of games stay at or under.
    pub fn quantile(&self, share: f64) -> u32 {
        let mut left = share;
        let counts = self.0.iter().take_while(|&chance| {
            left -= chance;
            left > 0.0
        });
        counts.count() as u32
    }
}
