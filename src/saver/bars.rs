//! A bar for each direction, easing towards what the search has found.

use crate::game::Direction;
use crate::notation::grouped;
use crate::search::Thoughts;

/// The length of the worst possible bar, so that it still shows.
const SHORTEST: f32 = 0.05;
const SETTLING: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    Blocked,
    #[default]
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

/// The fractions run from 0 to 1, and are eased.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bar {
    pub status: Status,
    /// How far the running average is behind the best one.
    pub gap: Option<u32>,
    pub length: f32,
    pub highlight: f32,
    pub outline: f32,
    /// Low for a blocked direction.
    pub presence: f32,
    /// Low while the length is still that of the previous move.
    pub freshness: f32,
}

impl Bar {
    pub fn label(&self) -> String {
        match (self.status, self.gap) {
            (Status::Blocked, _) => "blocked".into(),
            (_, None) => "…".into(),
            (_, Some(0)) => "best".into(),
            (_, Some(gap)) => format!("−{}", grouped(gap)),
        }
    }
}

#[derive(Default)]
pub struct Bars {
    pub bars: [Bar; 4],
    /// A slow mean of the gaps' bit lengths. It sets the scale, which no evaluator need state.
    usual_gap_bits: Option<f32>,
}

impl Bars {
    pub fn aim(&mut self, thoughts: &Thoughts, chosen: Option<Direction>) {
        let best = thoughts.best().and_then(|best| thoughts.value(best));
        for (bar, direction) in self.bars.iter_mut().zip(Direction::ALL) {
            bar.status = Status::of(direction, thoughts, chosen);
            bar.gap = thoughts.value(direction).zip(best).map(|(value, best)| best.abs_diff(value));
            if let Some(gap @ 1..) = bar.gap {
                let bits = gap.ilog2() as f32;
                let usual = self.usual_gap_bits.get_or_insert(bits);
                *usual += 0.02 * (bits - *usual);
            }
        }
    }

    /// Moves each fraction about two thirds of the way to its aim in `lag_ms`.
    pub fn ease(&mut self, elapsed_ms: f64, lag_ms: f64) {
        let share = (elapsed_ms / (lag_ms + elapsed_ms / 2.0)).min(1.0) as f32;
        // The last stretch is taken at an even pace, so that a bar comes to rest and is not painted.
        let approach = |value: &mut f32, aim: f32| {
            let distance = (aim - *value).abs();
            *value += (share * distance.max(SETTLING)).min(distance).copysign(aim - *value);
        };
        let bits = self.usual_gap_bits.unwrap_or(0.0);
        let half_length_gap = 2.0 * (1_u64 << bits as u32) as f32 * (1.0 + bits.fract());
        for bar in &mut self.bars {
            let is = |status| f32::from(bar.status == status);
            let length = match bar.gap {
                Some(gap) => {
                    SHORTEST + (1.0 - SHORTEST) * half_length_gap / (half_length_gap + gap as f32)
                }
                None => bar.length * (1.0 - is(Status::Blocked)),
            };
            let (highlight, outline, presence) =
                (is(Status::Thinking), is(Status::Chosen), 1.0 - is(Status::Blocked));
            approach(&mut bar.length, length);
            // Twice, since the highlight visits every direction within one move.
            approach(&mut bar.highlight, highlight);
            approach(&mut bar.highlight, highlight);
            approach(&mut bar.outline, outline);
            approach(&mut bar.presence, presence);
            approach(&mut bar.freshness, bar.gap.is_some().into());
        }
    }
}
