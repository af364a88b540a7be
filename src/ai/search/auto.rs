//! `depth=auto`: deeper and deeper probes, until the next would overspend the board's budget.

use tilesaver_game::Board;

use super::Branch;
use super::depth::{CERTAIN, Pass, Reach};
use crate::eval::{AutoPlan, Danger, Focus, LogOddsMargin, Value};

const DEEPEST: u8 = 10;
/// A board with this many sizes of tile gets the usual budget. Each size more doubles it and each
/// size fewer halves it, up to eight times as much and down to an eighth.
const USUAL_TILE_SIZES: u32 = 9;
const FEWEST_TILE_SIZES: u32 = USUAL_TILE_SIZES - 3;
const MOST_TILE_SIZES: u32 = USUAL_TILE_SIZES + 3;
/// The unrest is how far the last probe moved the two best values. A lead of this many times the
/// unrest is hardly ever overturned by a deeper search.
const SAFE_LEAD: u64 = 8;

#[derive(Default)]
pub struct Auto {
    tile_sizes: u32,
    /// What the probe before found.
    values: Option<[Option<Value>; 4]>,
}

impl Auto {
    pub fn new(board: &Board) -> Auto {
        Auto { tile_sizes: board.ranks_present().count_ones(), values: None }
    }

    /// What follows a probe. In the end that is the same pass again, for the bars to show: the
    /// cache has nearly all of it.
    pub fn next_pass(
        &mut self,
        probe: Pass,
        found: &[Option<Branch>; 4],
        slides: u64,
        plan: AutoPlan,
    ) -> Pass {
        let values = found.map(|branch| branch?.value());
        let budget = self.budget(values, plan);
        self.values = Some(values);
        let plies = probe.reach.plies;
        let slides = match plan.focus {
            // The move before often leaves a whole probe in the cache, but not the next one.
            Focus::Danger(danger) => {
                slides.max(danger.first_slides * plan.growth.pow(u32::from(plies) - 2))
            }
            _ => slides,
        };
        if plies == DEEPEST || slides * plan.growth > budget {
            return Pass { is_last: true, ..probe };
        }
        let halvings = plan.first_halvings + plan.halvings_a_ply * (plies - 2);
        Pass {
            reach: Reach { plies: plies + 1, cut_off: CERTAIN >> halvings },
            is_last: false,
            dropped: dropped(values, plan.focus),
        }
    }

    fn budget(&self, values: [Option<Value>; 4], plan: AutoPlan) -> u64 {
        let best_except =
            |taken| (0..4).filter(|&index| index != taken).max_by_key(|&index| values[index]);
        let first = best_except(4).unwrap_or(0);
        let order = [first, best_except(first).unwrap_or(0)];
        let [Some(best), Some(second)] = [values[order[0]], values[order[1]]] else {
            // A forced move is not worth a deep search.
            return 0;
        };
        match (plan.focus, self.values) {
            (Focus::TileSizes, _) => {
                let doublings = self.tile_sizes.clamp(FEWEST_TILE_SIZES, MOST_TILE_SIZES);
                (plan.usual_slides << doublings) >> USUAL_TILE_SIZES
            }
            (Focus::Danger(danger), _) => {
                if second < least_contending(best, danger) {
                    return 0;
                }
                let square = |gap: Value| u64::from(gap.unsigned_abs()).pow(2);
                plan.usual_slides * square((danger.top - best).min(danger.most))
                    / square(danger.usual)
            }
            (Focus::Unrest { .. }, None) => 4 * plan.usual_slides,
            (Focus::Unrest { usual }, Some(earlier)) => {
                let change =
                    |place: usize, now: Value| now.abs_diff(earlier[order[place]].unwrap_or(now));
                let unrest = u64::from(change(0, best).max(change(1, second)));
                if best < plan.trusted_from || u64::from(best.abs_diff(second)) > SAFE_LEAD * unrest
                {
                    return 0;
                }
                plan.usual_slides * unrest.min(16 * usual) / usual
            }
        }
    }
}

/// A bit for each root move that the next pass need not search any deeper.
fn dropped(values: [Option<Value>; 4], focus: Focus) -> u32 {
    let (Focus::Danger(danger), Some(best)) = (focus, values.into_iter().flatten().max()) else {
        return 0;
    };
    (0..4)
        .filter(|&index| values[index] < Some(least_contending(best, danger)))
        .map(|index| 1 << index)
        .sum()
}

fn least_contending(best: Value, danger: Danger) -> Value {
    LogOddsMargin::one_over(danger.contending_parts).below(best, danger.top)
}
