//! The panel's bars, one for each direction, which ease towards what the search has found.
//!
//! A bar's aim is the length that it is easing towards. The aim depends on how far the move's value
//! is behind the best, measured against the evaluator's two [`Margins`].

use tilesaver_ai::eval::{Margins, Value};
use tilesaver_ai::search::Thoughts;
use tilesaver_explain::Verdict;
use tilesaver_game::Direction;

/// The length that a bar approaches as its move falls far behind. It is above 0, so that the bar
/// still shows.
const SHORTEST: f32 = 0.05;
/// The length of a bar whose move is behind the best one by the evaluator's slight margin.
const SLIGHTLY_BEHIND: f32 = 0.88;
/// The same for the serious margin.
const SERIOUSLY_BEHIND: f32 = 0.3;
/// The distance from its aim within which a bar stops slowing down, so that it soon comes to rest.
const SETTLING: f32 = 0.25;

/// What the panel's rows say about a search. Each array is in the order of the directions.
pub struct Weighing {
    pub thoughts: Thoughts,
    /// The best move's final value, once the search is done. A tour shows a finished search again,
    /// one direction at a time, and measures against this value. Otherwise the first direction's
    /// bar would be full only because no other has a value yet.
    pub final_best: Option<Value>,
    pub verdicts: [Option<Verdict>; 4],
    /// The direction that is being weighed.
    pub highlighted: Option<Direction>,
    /// The direction that has won.
    pub outlined: Option<Direction>,
}

/// The four bars, in the order of the directions. Every length is from 0 to 1.
#[derive(Default)]
pub struct Bars {
    pub lengths: [f32; 4],
    /// The lengths that the bars are easing towards.
    aims: [f32; 4],
}

impl Bars {
    /// Aims each bar by how far its value is behind the best one, and a blocked move's bar at 0.
    /// A bar with no value yet keeps its aim.
    pub fn aim(&mut self, Weighing { thoughts, final_best, .. }: &Weighing, margins: Margins) {
        let best = final_best.or_else(|| thoughts.value(thoughts.best()?));
        for (aim, branch) in self.aims.iter_mut().zip(thoughts.branches) {
            match (branch.map(|branch| branch.value()), best) {
                (None, _) => *aim = 0.0,
                (Some(Some(value)), Some(best)) => {
                    *aim = length(best.abs_diff(value.min(best)), margins)
                }
                _ => {}
            }
        }
    }

    /// Puts the chosen bars at their aims at once, since a bar that has a verdict beside it must
    /// not lag.
    pub fn snap(&mut self, chosen: [bool; 4]) {
        for index in (0..4).filter(|&index| chosen[index]) {
            self.lengths[index] = self.aims[index];
        }
    }

    /// Moves each bar towards its aim. A bar covers about two thirds of a long distance in
    /// `lag_ms`.
    pub fn ease(&mut self, elapsed_ms: f64, lag_ms: f64) {
        let share = (elapsed_ms / (lag_ms + elapsed_ms / 2.0)) as f32;
        for (length, aim) in self.lengths.iter_mut().zip(self.aims) {
            let step = share * (aim - *length).abs().max(SETTLING);
            *length = aim.max(*length - step).min(*length + step);
        }
    }

    pub fn is_moving(&self) -> bool {
        self.lengths != self.aims
    }
}

/// The length of the bar for a move whose value is `gap` behind the best. A larger gap always gives
/// a shorter bar, so the bars are in the same order as the values.
fn length(gap: u32, Margins { slight, serious }: Margins) -> f32 {
    let [gap, slight, serious] = [gap, slight, serious].map(|gap| gap as f32);
    if gap <= slight {
        1.0 - (1.0 - SLIGHTLY_BEHIND) * gap / slight
    } else if gap <= serious {
        // Most gaps lie near the slight end, and the square root spreads them out.
        let share = ((gap - slight) / (serious - slight)).sqrt();
        SLIGHTLY_BEHIND - (SLIGHTLY_BEHIND - SERIOUSLY_BEHIND) * share
    } else {
        SHORTEST + (SERIOUSLY_BEHIND - SHORTEST) * serious / gap
    }
}
