//! A finished search, told again job by job.
//!
//! Whether a move is worth a moment is known only once its search is done. The tour and the tree
//! therefore replay the search's own results, in the order in which they came.

use tilesaver_ai::search::{Branch, Thinker, Thoughts};
use tilesaver_explain::Analysis;
use tilesaver_game::Direction;

use crate::bars::Weighing;
use crate::{Caption, Tone};

pub struct Retelling {
    pub analysis: Analysis,
    /// The search as it ended.
    finished: Thoughts,
    /// Each legal move with its running average: first with no new tile counted, and then after each
    /// one. A search of one ply looks at no new tile, and has only the first.
    pub moves: Vec<(Direction, Vec<Branch>)>,
}

impl Retelling {
    pub fn new(analysis: &Analysis, thinker: &dyn Thinker) -> Retelling {
        let (finished, mut results, mut moves) =
            (*thinker.thoughts(), thinker.job_results(), Vec::new());
        for candidate in
            Direction::ALL.into_iter().filter_map(|direction| analysis.candidate(direction))
        {
            let jobs =
                finished.branches[candidate.direction() as usize].map_or(0, |branch| branch.jobs);
            let (own, mut running) =
                (results.split_off(..jobs as usize).unwrap_or_default(), Branch::new(jobs));
            let mut averages = vec![running];
            // In Threes a new tile has a job for each preview that can follow it.
            for jobs in own
                .chunks((own.len() / candidate.outcomes.len()).max(1))
                .filter(|_| analysis.plies > 1)
            {
                jobs.iter().for_each(|job| running.finish_job(job.value, job.weight));
                averages.push(running);
            }
            moves.push((candidate.direction(), averages));
        }
        Retelling { analysis: analysis.clone(), finished, moves }
    }

    /// How many new tiles the search looked at after the move with this index.
    pub fn tile_count(&self, index: usize) -> usize {
        self.moves[index].1.len() - 1
    }

    /// Winds the search back to where it had counted `shown` new tiles of the move `current`.
    pub fn wind_back(&self, current: usize, shown: usize, weighing: &mut Weighing) {
        (weighing.highlighted, weighing.outlined) = (Some(self.moves[current].0), None);
        for (index, (direction, averages)) in self.moves.iter().enumerate() {
            let direction = *direction as usize;
            let is_done = index < current || index == current && shown + 1 == averages.len();
            let counted = if index == current { shown } else { 0 };
            weighing.thoughts.branches[direction] =
                if is_done { self.finished.branches[direction] } else { Some(averages[counted]) };
            // A verdict compares the moves, and so must wait for all of them.
            weighing.verdicts[direction] = None;
        }
    }

    /// The caption while the move with this index is being weighed.
    pub fn caption(&self, index: usize) -> Caption {
        let rest = match self.tile_count(index) {
            0 => String::new(),
            1 => "with the one new tile that can follow".into(),
            count => format!("with the {count} ways a new tile can land"),
        };
        Caption::new(&format!("Trying {}", self.moves[index].0.title()), &rest, Tone::Accent)
    }
}
