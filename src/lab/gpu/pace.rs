//! Keeps each dispatch far shorter than the 2 s after which a desktop resets its GPU.

use std::time::Duration;

const AIM: Duration = Duration::from_millis(40);
/// Some tens of milliseconds on a software device.
const FIRST_BUDGET: f64 = 4e6;

/// Counts work in estimated slides, and learns how many the device does in the time aimed for.
pub struct Pace {
    budget: f64,
    most_workgroups: usize,
}

impl Pace {
    pub fn new(most_workgroups: u32) -> Pace {
        Pace { budget: FIRST_BUDGET, most_workgroups: most_workgroups as usize }
    }

    /// How many workgroups of these costs the next dispatch takes, at least one, and their cost.
    pub fn take(&self, costs: impl Iterator<Item = f64>) -> (usize, f64) {
        let (mut count, mut total) = (0, 0.0);
        for cost in costs.take(self.most_workgroups) {
            if count > 0 && total + cost > self.budget {
                break;
            }
            (count, total) = (count + 1, total + cost);
        }
        (count, total)
    }

    /// The budget falls at once, but at most doubles. A small, quick dispatch says nothing.
    pub fn note(&mut self, cost: f64, took: Duration) {
        if took > AIM || cost > self.budget / 2.0 {
            self.budget = cost * (AIM.as_secs_f64() / took.as_secs_f64()).min(2.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dispatches_settle_near_the_aim_and_within_the_limit_on_any_device() {
        for slides_a_second in [1e6, 1e8, 1e10, 1e12] {
            let (mut pace, mut took) = (Pace::new(65_535), Duration::ZERO);
            let mut count = 0;
            for round in 0..30 {
                let cost;
                (count, cost) = pace.take(std::iter::repeat(10_000.0));
                took = Duration::from_secs_f64(cost / slides_a_second);
                assert!((1..=65_535).contains(&count) && (round == 0 || took <= 2 * AIM));
                pace.note(cost, took);
            }
            assert!(took >= AIM / 2 || count == 65_535);
        }
    }
}
