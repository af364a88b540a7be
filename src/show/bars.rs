//! A row for each direction, with a bar that eases towards what the search has found.

use tilesaver_ai::eval::{Margins, Value};
use tilesaver_ai::explain::Verdict;
use tilesaver_ai::search::Thoughts;
use tilesaver_game::Direction;

/// The length of the worst possible bar, so that it still shows.
const SHORTEST: f32 = 0.05;
/// The lengths of bars that are behind by a slight gap, and by a serious one.
const SLIGHTLY_BEHIND: f32 = 0.88;
const SERIOUSLY_BEHIND: f32 = 0.3;
/// Nearer to its aim than this, a bar moves at an even pace, so that it soon comes to rest.
const SETTLING: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Blocked,
    Waiting,
    Thinking,
    Done,
    Chosen,
}

impl Status {
    pub fn of(direction: Direction, thoughts: &Thoughts, chosen: Option<Direction>) -> Status {
        match thoughts.branches[direction as usize] {
            None => Status::Blocked,
            Some(_) if chosen == Some(direction) => Status::Chosen,
            Some(branch) if branch.is_done() => Status::Done,
            Some(_) if thoughts.current() == Some(direction) => Status::Thinking,
            Some(_) => Status::Waiting,
        }
    }

    pub fn name(self) -> &'static str {
        ["blocked", "waiting", "thinking", "done", "chosen"][self as usize]
    }
}

/// One direction as the panel shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub direction: Direction,
    pub is_highlighted: bool,
    pub is_outlined: bool,
    pub verdict: Option<Verdict>,
    /// From 0 to 1.
    pub length: f32,
    /// The length is still that of the move before.
    pub is_stale: bool,
}

#[derive(Default)]
pub struct Bars {
    pub lengths: [f32; 4],
    aims: [f32; 4],
}

impl Bars {
    /// Aims each bar that has a value by its gap to `best`, and each blocked one at nothing.
    pub fn aim(&mut self, thoughts: &Thoughts, best: Option<Value>, margins: Margins) {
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

    /// A word about a bar is true at once, so the bar must not lag behind it.
    pub fn snap(&mut self, direction: Direction) {
        self.lengths[direction as usize] = self.aims[direction as usize];
    }

    /// Moves each bar about two thirds of the way to its aim in `lag_ms`.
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

/// Falls all the way with the gap, so the order of the bars is the order of the values.
fn length(gap: u32, Margins { slight, serious }: Margins) -> f32 {
    let [gap, slight, serious] = [gap, slight, serious].map(|gap| gap as f32);
    if gap <= slight {
        1.0 - (1.0 - SLIGHTLY_BEHIND) * gap / slight
    } else if gap <= serious {
        // Most gaps lie near the slight end, and the square root spreads them out.
        let way = ((gap - slight) / (serious - slight)).sqrt();
        SLIGHTLY_BEHIND - (SLIGHTLY_BEHIND - SERIOUSLY_BEHIND) * way
    } else {
        SHORTEST + (SERIOUSLY_BEHIND - SHORTEST) * serious / gap
    }
}
