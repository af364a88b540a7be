//! The curriculum of a coached network: short episodes, most of them in the stretches where big
//! tiles leave little room.
//!
//! An episode starts from an entry, which is the transition by which an earlier game came into a
//! stretch. Entries come from the [`Coach`]'s scouting games, and from the episodes of the learner,
//! which is the neural network. A stretch's practice is its weight in the draw of where an episode
//! starts.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use tilesaver_ai::eval::network::Stretch;
use tilesaver_game::{ClassicTree, Packed, Random, draw_weighted};

use super::coach::{Coach, STRETCHES};
use super::environment::{Curriculum, Environment, Transition};
use super::schedule::GROUP_SIZE;

/// How many of the coach's entries each stretch keeps, and how many of the learner's.
const KEPT_ENTRIES: usize = 8;
/// The coach plays a scouting game for fresh entries after every this many moves of the group.
const MOVES_BETWEEN_SCOUTS: usize = 2048 * GROUP_SIZE;
/// After a tight stretch, this share of the episodes start from the coach's entries. The others
/// start from the learner's own, so that it also learns from the boards that its own play leads to.
const COACHED_SHARE: f64 = 0.2;
/// A stretch is practised this many times as much for each cell more that big tiles take up.
const PRACTICE_A_CELL: u32 = 4;
/// Stretches after 32768 look like those before it, and get this many times less practice.
const LATE_DISCOUNT: u32 = 16;
/// The bounds of the chance that an episode goes on into the next stretch. Within them, that chance
/// is the ratio of the next stretch's practice to the last one's.
const CHANCES_OF_GOING_ON: (f64, f64) = (0.1, 0.7);

/// The weight of a stretch in the draw of where an episode starts.
fn practice(stretch: usize) -> u32 {
    let cells = Stretch(stretch % Stretch::TO_32768).cells_taken();
    let amount = PRACTICE_A_CELL.pow(cells.max(2));
    if stretch < Stretch::TO_32768 { amount } else { amount / LATE_DISCOUNT }
}

/// Where an episode stands, and the stretch that it is in.
pub type Episode = (Stretch, Transition<Packed>);

/// The entries kept for one stretch. Once it is full, a new entry replaces a random one.
#[derive(Clone, Default)]
pub struct Entries(pub Vec<Transition<Packed>>);

impl Entries {
    pub fn keep(&mut self, entry: Transition<Packed>, random: &mut Random) {
        match self.0.len() < KEPT_ENTRIES {
            true => self.0.push(entry),
            false => self.0[random.random_range(0..KEPT_ENTRIES)] = entry,
        }
    }
}

/// The episodes of one group, and the entries that they start from.
pub struct TightStretches {
    environment: Environment<ClassicTree>,
    coach: Arc<Coach>,
    /// The coach's entries into each stretch, as far as the coach has come.
    coached_entries: Vec<Entries>,
    /// The learner's own entries into each stretch.
    own_entries: Vec<Entries>,
    games: Vec<Episode>,
    moves: usize,
}

impl TightStretches {
    pub fn new(environment: Environment<ClassicTree>, coach: Arc<Coach>) -> TightStretches {
        let mut curriculum = TightStretches {
            environment,
            coach,
            coached_entries: Vec::new(),
            own_entries: vec![Entries::default(); STRETCHES],
            games: Vec::new(),
            moves: 0,
        };
        (0..KEPT_ENTRIES / 2).for_each(|_| curriculum.scout());
        curriculum.games = (0..GROUP_SIZE).map(|_| curriculum.start()).collect();
        curriculum
    }

    fn scout(&mut self) {
        let found = self.coach.scout(&mut self.environment, STRETCHES, |_| {});
        let reached = found.len().max(self.coached_entries.len());
        self.coached_entries.resize_with(reached, Entries::default);
        for (entries, entry) in self.coached_entries.iter_mut().zip(found) {
            entries.keep(entry, &mut self.environment.random);
        }
    }

    /// Draws a stretch, and starts an episode at one of its entries.
    fn start(&mut self) -> Episode {
        let random = &mut self.environment.random;
        let stretches = (0..self.coached_entries.len()).map(|stretch| (stretch, practice(stretch)));
        let total = stretches.clone().map(|(_, amount)| amount).sum();
        let stretch = draw_weighted(stretches, total, random);
        // In a real game the n-tuple network plays the stretches that are not tight. So a stretch
        // that follows one of those always starts from the coach's entries.
        let follows_tight = stretch > 0 && Stretch(stretch - 1).is_tight();
        let entries = match &self.own_entries[stretch] {
            own if follows_tight && !own.0.is_empty() && !random.random_bool(COACHED_SHARE) => own,
            _ => &self.coached_entries[stretch],
        };
        (Stretch(stretch), *entries.0.choose(random).expect("the coach has been here"))
    }

    /// The episode after a move from the stretch `from` to `next`, or `None` if it stops there.
    fn arrive(&mut self, from: Stretch, next: Transition<Packed>) -> Option<Episode> {
        let stretch = Stretch::of(&next.afterstate.unpacked());
        if stretch == from {
            return Some((stretch, next));
        }
        // The sum falls when two 32768s merge, since a packed board holds the result as a 32768.
        // The episode then ends.
        let entries = self.own_entries.get_mut(stretch.0).filter(|_| stretch > from)?;
        entries.keep(next, &mut self.environment.random);
        let (least, most) = CHANCES_OF_GOING_ON;
        let chance = f64::from(practice(stretch.0)) / f64::from(practice(from.0));
        self.environment.random.random_bool(chance.clamp(least, most)).then_some((stretch, next))
    }
}

impl Curriculum<ClassicTree> for TightStretches {
    fn random(&mut self) -> &mut Random {
        &mut self.environment.random
    }

    fn transition(&self, game: usize) -> Transition<Packed> {
        self.games[game].1
    }

    fn follow(&mut self, game: usize, afterstate: Packed) {
        self.moves += 1;
        if self.moves.is_multiple_of(MOVES_BETWEEN_SCOUTS) {
            self.scout();
        }
        let (from, next) = (self.games[game].0, self.environment.deal(afterstate));
        let episode = next.and_then(|next| self.arrive(from, next));
        self.games[game] = episode.unwrap_or_else(|| self.start());
    }

    fn reward(&self, board: Packed) -> f32 {
        self.coach.reward(board)
    }
}
