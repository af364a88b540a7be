//! The tree: a finished search as the scene shows it, and the lesson that it becomes in a pause.
//!
//! Its root is the board. Each legal move is a limb, and each new tile that can follow the move is a
//! branch, which ends in the board after the best reply.

use tilesaver_ai::eval::Value;
use tilesaver_explain::{Analysis, Candidate};
use tilesaver_game::Direction;
use tilesaver_game::notation::grouped;

use crate::caption::counted;
use crate::{Caption, Tone};

/// A branch, as its move and the index of its new tile among that move's outcomes.
pub type BranchId = (Direction, usize);

/// The tree at one instant. Each share is from 0 to 1.
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub analysis: &'a Analysis,
    /// How far the board has drawn back and the limbs have slid out.
    pub opened: f32,
    /// How many of each move's new tiles have had their jobs.
    pub counted: [usize; 4],
    /// How far the winner and its rival have come forward, to stand side by side.
    pub compared: f32,
    /// How far the winner has grown into the next board.
    pub closed: f32,
    /// Where the viewer is in the lesson, if the show is paused.
    pub lesson: Option<Lesson>,
}

/// What a viewer has chosen to look at in a paused tree.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Lesson {
    /// The move that is being weighed, whose branches then have the screen to themselves.
    pub weighed: Option<Direction>,
    pub pointed: Option<BranchId>,
}

impl<'a> Tree<'a> {
    /// The whole tree, standing still.
    pub fn of(analysis: &'a Analysis, lesson: Option<Lesson>) -> Tree<'a> {
        Tree { analysis, opened: 1.0, counted: [usize::MAX; 4], compared: 0.0, closed: 0.0, lesson }
    }

    /// How much of the screen the tree has taken from the board and the panel.
    pub fn spread(&self) -> f32 {
        self.opened.min(1.0 - self.closed)
    }
}

impl Lesson {
    /// The lesson after one step, or `None` once every move has been weighed.
    pub fn next(self, analysis: &Analysis) -> Option<Lesson> {
        let first = self.weighed.map_or(0, |direction| direction as usize + 1);
        let weighed = Direction::ALL[first..]
            .iter()
            .copied()
            .find(|&direction| analysis.candidate(direction).is_some());
        weighed.map(|direction| Lesson { weighed: Some(direction), pointed: None })
    }

    /// The caption that does the sums for the branch or the move, or else gives the reason.
    pub fn caption(self, analysis: &Analysis) -> Caption {
        let sums = || {
            let direction = self.pointed.map(|(direction, _)| direction).or(self.weighed)?;
            let candidate = analysis.candidate(direction)?;
            let (name, average) = (direction.title(), figure(value_of(analysis, candidate)));
            let Some((_, index)) = self.pointed else {
                let rest = match analysis.plies {
                    1 => {
                        format!("is worth {average}. At depth 1, the search looks at no new tile.")
                    }
                    _ => format!(
                        "is worth {average}: the average over {}, each by its chance.",
                        counted(candidate.outcomes.len() as u32, "new tile")
                    ),
                };
                return Some(Caption::new(name, &rest, Tone::Accent));
            };
            let outcome = candidate.outcomes.get(index)?;
            let (value, tile) = (outcome.value?, analysis.rules.tile_value(outcome.spawn.rank));
            let share = figure((outcome.chance * f64::from(value)) as Value);
            let rest = format!(
                "has a chance of {} and is worth {}, so it adds {share} to {name}'s {average}.",
                tenths_of_percent(outcome.chance),
                figure(value)
            );
            Some(Caption::new(&format!("This {tile}"), &rest, Tone::Accent))
        };
        sums().unwrap_or_else(|| Caption::for_reason(analysis, analysis.reason()))
    }
}

pub fn value_of(analysis: &Analysis, candidate: &Candidate) -> Value {
    analysis.best_value.wrapping_sub_unsigned(candidate.gap)
}

/// A value with its sign, and with commas between the thousands.
pub fn figure(value: Value) -> String {
    format!("{}{}", if value < 0 { "-" } else { "" }, grouped(value.unsigned_abs()))
}

/// A chance such as "12.9%".
pub fn tenths_of_percent(chance: f64) -> String {
    let tenths = (1000.0 * chance + 0.5) as u32;
    format!("{}.{}%", tenths / 10, tenths % 10)
}
