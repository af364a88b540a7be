//! What the opinions of a review add up to: its worst mistakes, and a few figures.

use std::cmp::Reverse;

use tilesaver_game::notation::grouped;

use super::{Grade, Opinion};

/// How many of the worst mistakes a review keeps.
const MOST_MISTAKES: usize = 10;
/// How many moves before and after a mistake belong to its run. One neglected threat is charged to
/// every move until it is met, and would otherwise fill the list.
const RUN_REACH: usize = 12;

/// The worst move of a run of mistakes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The move's number in the game, counted from 1.
    pub number: u32,
    pub opinion: Opinion,
    /// The numbers of this move and of the run's other moves that are at least inaccuracies, in order.
    pub run: Vec<u32>,
}

/// The worst moves that lose at least one move of the game's expected length, worst first. Each takes
/// the lesser ones around it into its run, which is non-maximum suppression.
pub fn worst_mistakes(opinions: &[Opinion]) -> Vec<Mistake> {
    let is_fault = |&index: &usize| opinions[index].loss() > 0 && !opinions[index].saves_corner;
    let mut order: Vec<_> = (0..opinions.len()).filter(is_fault).collect();
    order.sort_by_key(|&index| Reverse(opinions[index].loss()));
    let (mut mistakes, mut is_taken) = (Vec::new(), vec![false; opinions.len()]);
    for worst in order {
        if is_taken[worst] || mistakes.len() == MOST_MISTAKES {
            continue;
        }
        let near = worst.saturating_sub(RUN_REACH)..opinions.len().min(worst + RUN_REACH + 1);
        let belongs = |&index: &usize| {
            index == worst || !is_taken[index] && opinions[index].grade() >= Grade::Inaccuracy
        };
        let run = near.clone().filter(belongs).map(|index| index as u32 + 1).collect();
        is_taken[near].fill(true);
        mistakes.push(Mistake { number: worst as u32 + 1, opinion: opinions[worst], run });
    }
    mistakes
}

impl Mistake {
    /// Whether it is bad enough to show to a player. The worst moves of a sound game are not.
    pub fn matters(&self) -> bool {
        self.opinion.grade() >= Grade::Inaccuracy
    }

    /// A sentence on the run, unless this move stands alone.
    pub fn run_in_words(&self) -> Option<String> {
        let [first, .., last] = self.run[..] else { return None };
        Some(format!(
            "The worst of {} in moves {} to {}.",
            self.run.len(),
            grouped(first),
            grouped(last)
        ))
    }
}

/// The share of moves that were the best, or exactly as good. It is 1 for a game with no moves.
pub fn share_agreed(opinions: &[Opinion]) -> f64 {
    let agreed = opinions.iter().filter(|opinion| opinion.grade() == Grade::Best).count();
    if opinions.is_empty() { 1.0 } else { agreed as f64 / opinions.len() as f64 }
}

/// How many moves have each of the three bad grades, worst first and in words such as "2 blunders".
pub fn grade_counts(opinions: &[Opinion]) -> [(Grade, String); 3] {
    let plurals = [
        (Grade::Blunder, "blunders"),
        (Grade::Mistake, "mistakes"),
        (Grade::Inaccuracy, "inaccuracies"),
    ];
    plurals.map(|(grade, plural)| {
        let count = opinions.iter().filter(|opinion| opinion.grade() == grade).count() as u32;
        (grade, format!("{} {}", grouped(count), if count == 1 { grade.name() } else { plural }))
    })
}
