//! The director, which spaces moments out, varies them, and makes up the time that they take.
//!
//! It only advises. The tour's offer asks it whether a move should be explained as a decision, while
//! gambles and milestones come when the game brings them.
//!
//! A hold is a time in which play stands still, for any moment or for Game Over. Most of its length
//! is then owed, and play runs faster until that time is made up.
//!
//! A decision is due once the last hold is long enough ago and little time is owed. The director
//! then waits for a move that is worth explaining. It gives each move an interest from 0 to 4, by
//! the [`Fact`] that explains it, and asks for less interest the longer it has waited.
//!
//! The director counts moves and the lengths of holds, and never looks at a clock, so a seed gives
//! the same moments on every machine. Its seconds are moves divided by the `speed` setting.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use tilesaver_explain::{Analysis, Damage, Fact, Reason, cornered_tile};
use tilesaver_game::Rank;

use super::Settings;
use super::cascade::Cascade;
use super::settings::{Pace, View};

/// The highest speed, in moves a second, at which every move gets a moment. A move then lasts long
/// enough for its moment to fit inside it.
const EVERY_MOVE_SPEED: f64 = 0.3;
/// The highest speed at which play ever holds for a moment.
const FASTEST_HOLDING_SPEED: f64 = 12.0;
/// The time of a move in the tree at a speed of 1, and the least and the most that it may be.
const TREE_MS_AT_SPEED_1: f64 = 20_000.0;
const TREE_MS: (f64, f64) = (3000.0, 8300.0);
/// The factor by which play speeds up while it makes up for a hold.
const HURRY: f64 = 1.3;
/// The share of a hold that is made up. To make up all of it would leave time for too few moments.
const SHARE_MADE_UP: f64 = 0.87;

/// A decision is due after this much play since the last hold, if no more than this is owed.
const QUIET_SECONDS: f64 = 10.5;
const MOST_OWED_MS: f64 = 4500.0;
/// Where games are short, their ends alone keep time owed. A decision is then due all the same once
/// this much play has had none, unless more than this is owed.
const LONGEST_UNEXPLAINED_SECONDS: f64 = 70.0;
const MOST_OWED_IN_SHORT_GAMES_MS: f64 = 14_000.0;
/// The most time that may be owed when a flashback begins. Only games that are lost every minute or
/// so run up more.
const MOST_OWED_FOR_FLASHBACK_MS: f64 = 30_000.0;
/// The times, from when a decision becomes due, at which the interest that it needs falls from 4 to
/// 3, to 2, to 1 and to 0.
const PATIENCE_SECONDS: [f64; 4] = [4.0, 10.0, 17.0, 24.0];
/// The same for a show's first decision, which a new viewer should not have to wait for.
const FIRST_PATIENCE_SECONDS: [f64; 4] = [1.0, 3.0, 7.0, 10.0];
/// How many other decisions come before a kind of fact is told again. No kind can then have more
/// than a seventh of them, unless the game offers nothing else.
const VARIETY: usize = 6;
/// How long a decision waits for a fresh kind of fact, before it makes do with a recent one.
const REPEATING_SECONDS: f64 = 26.0;
/// A first board is dangerous if one of its moves has at least this risk.
const OPENING_RISK: f64 = 0.1;

/// A kind of fact. Each kind of damage is a kind of its own.
type Topic = (Discriminant<Fact>, Option<Discriminant<Damage>>);

/// When a move that is explained is shown as the tree.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum TreeUse {
    #[default]
    Never,
    /// Every other decision is.
    ByTurns,
    Always,
}

/// The record of recent holds, by which moments are spaced out and varied.
#[derive(Default)]
pub struct Director {
    /// The cascade that is under way.
    pub cascade: Option<Cascade>,
    /// The goal of this game's last cascade that failed, and the merges that were left.
    pub failed_cascade: Option<(Rank, Rank)>,
    pub tree_use: TreeUse,
    /// Whether the last decision that could have been the tree was.
    had_tree: bool,
    /// The time that was lost to holds and has not yet been made up.
    owed_ms: f64,
    /// Whether [`Self::note_hold`] has counted a hold, which may have been Game Over. The show
    /// makes a new director whenever it starts or restores a session.
    has_held: bool,
    /// How long the current move lasts at the `speed` setting, or `None` if moves are not being
    /// paced, because each has a moment anyway.
    move_seconds: Option<f64>,
    /// The time of play since the last hold.
    quiet_seconds: f64,
    /// The time of play since the last decision.
    unexplained_seconds: f64,
    /// How long a decision has been due.
    waited_seconds: f64,
    /// The topics of the last decisions, newest first.
    recent_topics: VecDeque<Topic>,
}

/// Whether play ever holds for a moment under these settings.
pub fn has_moments(settings: &Settings) -> bool {
    settings.view == View::Tree
        || settings.pace == Pace::Story && settings.speed <= FASTEST_HOLDING_SPEED
}

/// Whether every move gets a moment, because play is so slow or because the view is the tree.
pub fn explains_every_move(settings: &Settings) -> bool {
    settings.view == View::Tree || has_moments(settings) && settings.speed <= EVERY_MOVE_SPEED
}

/// The time of one move with its moment, where every move gets one. In the tree, the `speed` setting
/// counts only within the range that can be followed.
pub fn explained_move_ms(settings: &Settings) -> f64 {
    match settings.view {
        View::Tree => (TREE_MS_AT_SPEED_1 / settings.speed).clamp(TREE_MS.0, TREE_MS.1),
        _ => 1000.0 / settings.speed,
    }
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
        self.move_seconds = (!explains_every_move(settings)).then_some(1.0 / settings.speed);
        let seconds = self.move_seconds.unwrap_or(0.0);
        self.owed_ms = (self.owed_ms - 1000.0 * seconds * (1.0 - 1.0 / HURRY)).max(0.0);
        self.quiet_seconds += seconds;
        self.unexplained_seconds += seconds;
    }

    /// Takes note that the current move is to last `length_ms`, which may be longer than its due.
    pub fn note_slow_move(&mut self, length_ms: f64) {
        let delay_ms =
            self.move_seconds.map_or(0.0, |seconds| length_ms - 1000.0 * seconds / HURRY);
        self.owed_ms += SHARE_MADE_UP * delay_ms.max(0.0);
    }

    /// Takes note of a hold of `length_ms`, most of which must now be made up. It does nothing
    /// under settings that give a moment to no move, or to every move.
    pub fn note_hold(&mut self, length_ms: f64, settings: &Settings) {
        if has_moments(settings) && !explains_every_move(settings) {
            self.owed_ms += SHARE_MADE_UP * length_ms;
            (self.has_held, self.quiet_seconds, self.waited_seconds) = (true, 0.0, 0.0);
        }
    }

    /// Whether to explain a move by the tree. `takes_turns` says that it is a decision with branches.
    pub fn wants_tree(&mut self, takes_turns: bool) -> bool {
        self.had_tree ^= takes_turns;
        self.tree_use == TreeUse::Always
            || self.tree_use == TreeUse::ByTurns && takes_turns && self.had_tree
    }

    pub fn has_time_for_flashback(&self) -> bool {
        self.owed_ms <= MOST_OWED_FOR_FLASHBACK_MS
    }

    /// Whether play should hold to explain this move as a decision. Call this once a move: while a
    /// decision is due, each call adds a move's time to the wait. If the answer is yes, the move's
    /// topic is remembered as recent.
    pub fn wants_decision(&mut self, analysis: &Analysis) -> bool {
        let Some(move_seconds) = self.move_seconds.filter(|_| self.cascade.is_none()) else {
            return false;
        };
        let is_overdue = self.unexplained_seconds >= LONGEST_UNEXPLAINED_SECONDS;
        let most_owed_ms = if is_overdue { MOST_OWED_IN_SHORT_GAMES_MS } else { MOST_OWED_MS };
        let is_due = self.quiet_seconds >= QUIET_SECONDS && self.owed_ms <= most_owed_ms;
        // A show that is started on a dangerous board explains it at once.
        let is_first_move = !self.has_held && self.quiet_seconds <= move_seconds;
        let opens_in_danger = is_first_move
            && analysis.candidates.iter().any(|candidate| candidate.risk >= OPENING_RISK);
        if !is_due && !opens_in_danger {
            return false;
        }
        self.waited_seconds += move_seconds;
        let reason = analysis.reason();
        let damage = if let Fact::Punished(damage) = &reason.fact {
            Some(discriminant(damage))
        } else {
            None
        };
        let topic = (discriminant(&reason.fact), damage);
        let patience = if self.has_held { PATIENCE_SECONDS } else { FIRST_PATIENCE_SECONDS };
        let needed = patience.iter().filter(|&&limit| self.waited_seconds < limit).count();
        let is_fresh =
            !self.recent_topics.contains(&topic) || self.waited_seconds >= REPEATING_SECONDS;
        let is_wanted =
            !is_due || is_fresh && interest(analysis, reason).is_some_and(|worth| worth >= needed);
        if is_wanted {
            self.unexplained_seconds = 0.0;
            self.recent_topics.push_front(topic);
            self.recent_topics.truncate(VARIETY);
        }
        is_wanted
    }
}

/// How much a viewer could learn from a reason, from 0 to 4, or `None` if it is not worth a hold.
fn interest(analysis: &Analysis, reason: &Reason) -> Option<usize> {
    let top = analysis.best().slide.before.top_rank();
    // A fact about tiles that are large for this game matters more than one about 4s and 8s.
    let size = |tile: Rank| usize::from(tile + 4 >= top) + usize::from(tile >= 6);
    // A rival that loses the corner would distract from any other fact.
    let is_about_corner = matches!(
        reason.fact,
        Fact::Punished(Damage::TakesCorner(_))
            | Fact::LeavesCorner(_)
            | Fact::TakesCorner(_)
            | Fact::Safer { .. }
    );
    let [own, rivals] = [analysis.best(), analysis.candidate(reason.rival?)?]
        .map(|candidate| cornered_tile(&candidate.slide.after).is_some());
    if own != rivals && !is_about_corner {
        return None;
    }
    let of_fact = match reason.fact {
        Fact::Punished(Damage::TakesCorner(_) | Damage::ForcesOut(_))
        | Fact::FillsLine(..)
        | Fact::TakesCorner(_) => 4,
        Fact::Punished(
            Damage::CutsChain([tile, _])
            | Damage::Wedged([tile, _])
            | Damage::Buried(tile)
            | Damage::SplitsPair(tile),
        )
        | Fact::Wedges { between: [tile, _], .. }
        | Fact::Buries { behind: tile, .. }
        | Fact::BreaksChain([_, tile])
        | Fact::ExtendsChain([_, tile]) => 2 + size(tile),
        Fact::Punished(Damage::ForcesMove | Damage::LeavesNoPair)
        | Fact::LeavesCorner(_)
        | Fact::Safer { .. } => 3,
        Fact::LinesUp(tile @ 5..) | Fact::LeavesWall(tile) => 1 + size(tile),
        Fact::Sorts(line) | Fact::Jumbles(line) => {
            1 + size(line.ranks(&analysis.best().slide.after).into_iter().max()?)
        }
        Fact::Punished(Damage::Stranded) => 2,
        Fact::Merges(tile) => size(tile),
        Fact::MorePairs { .. } | Fact::Room { .. } => 1,
        // The rest give no reason, or one that cannot be seen on the two boards.
        _ => return None,
    };
    // A merge that the winner passes up is surprising. A difference that is merely seen, as it is for
    // a network with no punishing tile, teaches less than a cause.
    let is_cause = reason.term.is_some() || reason.new_tile.is_some();
    Some(
        (of_fact + usize::from(reason.passed_up.is_some() && of_fact > 1))
            .saturating_sub(usize::from(!is_cause)),
    )
}
