//! `depth=auto`: iterative deepening. It makes deeper and deeper probes, until the next would
//! overspend the budget that the evaluator's strategy gives the board.

use tilesaver_game::Board;

use super::Branch;
use super::depth::{CERTAIN, Pass, Reach};
use crate::eval::strategy::{Findings, Strategy};
use crate::eval::{Deepening, Tuning, Value};

const MOST_PLIES: u8 = 10;

/// The state of the iterative deepening for one move.
#[derive(Default)]
pub struct Auto {
    tile_sizes: u32,
    /// The value of each root move in the last probe that has finished.
    values: [Option<Value>; 4],
}

impl Auto {
    pub fn new(board: &Board) -> Auto {
        Auto { tile_sizes: board.ranks_present().count_ones(), values: [None; 4] }
    }

    /// The pass that follows a finished probe, when the search has taken `slides` so far.
    ///
    /// That is a deeper probe if the budget allows one. Otherwise it is the same pass again, as the
    /// last, so that the show can follow its jobs. The repeat is cheap, because the transposition
    /// table has nearly all of it.
    pub fn next_pass(
        &mut self,
        probe: Pass,
        found: &[Option<Branch>; 4],
        slides: u64,
        tuning: &Tuning,
    ) -> Pass {
        let Deepening { three_ply_halvings, halvings_a_ply, growth } = tuning.deepening;
        let (strategy, plies) = (&*tuning.strategy, probe.reach.plies);
        let last = Pass { is_last: true, ..probe };
        // A forced move is not worth a deep search.
        let Some(findings) = self.record(found) else { return last };
        let least_slides = strategy.first_probe_slides() * growth.pow(u32::from(plies) - 2);
        if plies == MOST_PLIES || slides.max(least_slides) * growth > strategy.budget(&findings) {
            return last;
        }
        let halvings = three_ply_halvings + halvings_a_ply * (plies - 2);
        Pass {
            reach: Reach { plies: plies + 1, cut_off: CERTAIN >> halvings },
            is_last: false,
            dropped: self.out_of_contention(strategy, findings.leaders[0]),
        }
    }

    /// Keeps a probe's values, and sums them up. Returns `None` with fewer than two legal moves.
    fn record(&mut self, found: &[Option<Branch>; 4]) -> Option<Findings> {
        let values = found.map(|branch| branch?.value());
        let earlier = std::mem::replace(&mut self.values, values);
        let best_except =
            |taken| (0..4).filter(|&index| Some(index) != taken).max_by_key(|&index| values[index]);
        let best = best_except(None)?;
        let second = best_except(Some(best))?;
        let of_leaders = |values: [Option<Value>; 4]| Some([values[best]?, values[second]?]);
        let (leaders, earlier) = (of_leaders(values)?, of_leaders(earlier));
        Some(Findings { tile_sizes: self.tile_sizes, leaders, earlier })
    }

    /// A bit for each root move that is too far behind the best to be searched any deeper.
    fn out_of_contention(&self, strategy: &dyn Strategy, best: Value) -> u32 {
        let threshold = Some(strategy.contention_threshold(best));
        (0..4).filter(|&index| self.values[index] < threshold).map(|index| 1 << index).sum()
    }
}
