//! The director, which spaces moments out and makes up the time that they take.
//!
//! It only advises. The tour's offer asks it whether a move should get a moment, and a milestone's
//! offer does not ask. A tour is a close call if some legal move has a high risk of losing, and is
//! otherwise a decision: an ordinary move that is explained.
//!
//! A hold is a time in which play stands still, for any moment or for Game Over. Most of its length
//! is then owed, and play runs faster until that time is made up.
//!
//! A decision is due once the last hold is long enough ago and little time is owed. The director
//! then waits for a move that is worth explaining. It gives each move an interest from 0 to 3, by
//! the [`Fact`] that explains it, and asks for less interest the longer it has waited.
//!
//! The director counts moves and the lengths of holds, and never looks at a clock, so a seed gives
//! the same moments on every machine. Its seconds are moves divided by the `speed` setting.

use std::mem::{Discriminant, discriminant};

use tilesaver_ai::explain::{Analysis, Fact};
use tilesaver_game::Rank;

use super::Settings;
use super::settings::Pace;

/// The highest speed, in moves a second, at which every move gets a moment. A move then lasts long
/// enough for its moment to fit inside it.
const EVERY_MOVE_SPEED: f64 = 0.3;
/// The highest speed at which play ever holds for a moment.
const FASTEST_HOLDING_SPEED: f64 = 12.0;
/// The factor by which play speeds up while it makes up for a hold.
const HURRY: f64 = 1.3;
/// The share of a hold that is made up. To make up all of it would leave time for too few moments.
const SHARE_MADE_UP: f64 = 0.85;

/// The spacing of close calls, which may follow a hold sooner than decisions may.
const CLOSE_CALL_SPACING: Spacing = Spacing { quiet_seconds: 8.0, most_owed_ms: 7000.0 };
/// The spacing of decisions. A decision is due while this spacing is met.
const DECISION_SPACING: Spacing = Spacing { quiet_seconds: 11.0, most_owed_ms: 1500.0 };
/// The times, from when a decision becomes due, at which the interest that it needs falls from 3 to
/// 2, to 1 and to 0.
const PATIENCE_SECONDS: [f64; 3] = [5.0, 8.0, 10.0];
/// A tile counts as big if it is at most this many ranks below the largest on the board.
const BIG_TILE_RANKS: Rank = 3;

/// What must be true before a moment of some kind may begin.
pub struct Spacing {
    /// The least time of play since the last hold.
    pub quiet_seconds: f64,
    /// The most time that may still have to be made up for earlier holds.
    pub most_owed_ms: f64,
}

/// The record of recent holds, by which moments are spaced out and varied.
#[derive(Default)]
pub struct Director {
    /// The time that was lost to holds and has not yet been made up.
    owed_ms: f64,
    /// Whether [`Self::note_hold`] has counted a hold, which may have been Game Over. The show
    /// makes a new director whenever it starts or restores a session.
    has_held: bool,
    /// How long the current move lasts at the `speed` setting.
    move_seconds: f64,
    /// The time of play since the last hold.
    quiet_seconds: f64,
    /// How long a decision has been due.
    waited_seconds: f64,
    /// The variants of [`Fact`] that explained the last three decisions, newest first.
    recent_facts: [Option<Discriminant<Fact>>; 3],
}

/// Whether play ever holds for a moment under these settings.
pub fn has_moments(settings: &Settings) -> bool {
    settings.pace == Pace::Story && settings.speed <= FASTEST_HOLDING_SPEED
}

/// Whether play is so slow that every move gets a moment.
pub fn explains_every_move(settings: &Settings) -> bool {
    has_moments(settings) && settings.speed <= EVERY_MOVE_SPEED
}

impl Director {
    /// The moves a second between moments: the `speed` setting, or more while time is being made
    /// up.
    pub fn speed(&self, settings: &Settings) -> f64 {
        let hurries = self.owed_ms > 0.0 && has_moments(settings) && !explains_every_move(settings);
        settings.speed * if hurries { HURRY } else { 1.0 }
    }

    /// Takes note of a move that could get a moment, before any moment is offered for it. The time
    /// that hurrying saves on that move is taken off the time owed.
    pub fn note_move(&mut self, settings: &Settings) {
        self.move_seconds = 1.0 / settings.speed;
        self.owed_ms = (self.owed_ms - 1000.0 * self.move_seconds * (1.0 - 1.0 / HURRY)).max(0.0);
        self.quiet_seconds += self.move_seconds;
    }

    /// Whether play should hold for a close call now. Before the first hold the answer is always
    /// yes.
    pub fn wants_close_call(&self) -> bool {
        !self.has_held || self.allows(CLOSE_CALL_SPACING)
    }

    /// Whether play should hold to explain this move as a decision. Call this once a move: while a
    /// decision is due, each call adds a move's time to the wait. If the answer is yes, the move's
    /// variant of [`Fact`] is remembered as recent.
    pub fn wants_decision(&mut self, analysis: &Analysis) -> bool {
        if !self.allows(DECISION_SPACING) {
            return false;
        }
        self.waited_seconds += self.move_seconds;
        self.is_worth_showing(analysis)
    }

    /// Takes note of a hold of `length_ms`, most of which must now be made up. It does nothing
    /// under settings that give a moment to no move, or to every move.
    pub fn note_hold(&mut self, length_ms: f64, settings: &Settings) {
        if has_moments(settings) && !explains_every_move(settings) {
            self.owed_ms += SHARE_MADE_UP * length_ms;
            (self.has_held, self.quiet_seconds, self.waited_seconds) = (true, 0.0, 0.0);
        }
    }

    /// Whether a moment that needs this spacing may begin now.
    pub fn allows(&self, spacing: Spacing) -> bool {
        self.quiet_seconds >= spacing.quiet_seconds && self.owed_ms <= spacing.most_owed_ms
    }

    /// Whether the fact that explains this move is interesting enough for the time waited so far.
    /// If it is, its variant is remembered as recent.
    fn is_worth_showing(&mut self, analysis: &Analysis) -> bool {
        let reason = analysis.reason();
        let variant = Some(discriminant(&reason.fact));
        let is_big = |tile| tile + BIG_TILE_RANKS >= analysis.best().slide.before.top_rank();
        let interest: usize = match reason.fact {
            // The best move passes up a larger merge that another move offers, which is surprising.
            Fact::KeepsCorner { given_up: Some(_), .. } | Fact::Pairs { given_up: Some(_), .. } => {
                3
            }
            Fact::Merges { tile, .. } | Fact::Pairs { tile, .. } if is_big(tile) => 3,
            Fact::KeepsCorner { .. } | Fact::TakesCorner(_) | Fact::Neighbours(..) => 2,
            Fact::Merges { .. } | Fact::Pairs { .. } | Fact::Room { .. } => 1,
            _ => 0,
        };
        // A repeated explanation is dull. So is a move with a twin, which is another move that is
        // nearly as good, since the choice then hardly matters.
        let dullness = 2 * usize::from(self.recent_facts.contains(&variant))
            + usize::from(reason.twin.is_some());
        let needed = PATIENCE_SECONDS.iter().filter(|&&limit| self.waited_seconds < limit).count();
        let is_worth_it = interest.saturating_sub(dullness) >= needed;
        if is_worth_it {
            self.recent_facts = [variant, self.recent_facts[0], self.recent_facts[1]];
        }
        is_worth_it
    }
}
