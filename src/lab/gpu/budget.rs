//! Sizes each dispatch so that it ends long before the 2 s after which a desktop resets its GPU. A
//! dispatch is one launch of the shader, and its budget is the work that it may hold, counted in
//! slides.

use std::time::Duration;

/// How long a dispatch should take.
const TARGET_TIME: Duration = Duration::from_millis(40);
/// The budget before any dispatch has been timed. A software device takes some tens of milliseconds
/// for this many slides.
const FIRST_BUDGET: f64 = 4e6;

/// How much work one dispatch may hold. The budget adapts to the device's measured speed.
pub struct DispatchBudget {
    /// The number of slides that the device is expected to do in [`TARGET_TIME`].
    slides: f64,
    /// The device's limit on the workgroups of one dispatch.
    most_workgroups: usize,
}

impl DispatchBudget {
    pub fn new(most_workgroups: u32) -> DispatchBudget {
        DispatchBudget { slides: FIRST_BUDGET, most_workgroups: most_workgroups as usize }
    }

    /// Given the estimated slides of each waiting workgroup, returns how many workgroups the next
    /// dispatch takes and their total cost. It takes the first even if that is over the budget.
    pub fn next_dispatch(&self, costs: impl Iterator<Item = f64>) -> (usize, f64) {
        let (mut count, mut total) = (0, 0.0);
        for cost in costs.take(self.most_workgroups) {
            if count > 0 && total + cost > self.slides {
                break;
            }
            (count, total) = (count + 1, total + cost);
        }
        (count, total)
    }

    /// Adapts the budget to the time that a dispatch of `cost` slides took. The budget can fall by
    /// any amount, but at most doubles. A quick dispatch that used under half of the budget is
    /// ignored, since its time is mostly overhead.
    pub fn record(&mut self, cost: f64, took: Duration) {
        if took > TARGET_TIME || cost > self.slides / 2.0 {
            self.slides = cost * (TARGET_TIME.as_secs_f64() / took.as_secs_f64()).min(2.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dispatches_settle_near_the_target_time_and_within_the_limit_on_any_device() {
        for slides_a_second in [1e6, 1e8, 1e10, 1e12] {
            let (mut budget, mut took) = (DispatchBudget::new(65_535), Duration::ZERO);
            let mut count = 0;
            for round in 0..30 {
                let cost;
                (count, cost) = budget.next_dispatch(std::iter::repeat(10_000.0));
                took = Duration::from_secs_f64(cost / slides_a_second);
                assert!((1..=65_535).contains(&count) && (round == 0 || took <= 2 * TARGET_TIME));
                budget.record(cost, took);
            }
            assert!(took >= TARGET_TIME / 2 || count == 65_535);
        }
    }
}
