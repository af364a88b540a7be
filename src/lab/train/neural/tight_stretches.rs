//! The curriculum of a coached network: short games, most of them where big tiles leave little room.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use tilesaver_ai::eval::network::Stretch;
use tilesaver_game::{ClassicTree, Packed, Random, draw_weighted};

use super::coach::{Coach, STRETCHES};
use super::environment::{Curriculum, Environment, Transition};
use super::schedule::GROUP_SIZE;

/// For each stretch, this many places where games entered it are kept to start from.
const KEPT_ENTRIES: usize = 8;
/// The coach brings fresh ones after this many moves of the group.
const MOVES_BETWEEN_SCOUTS: usize = 2048 * GROUP_SIZE;
/// The other games start where the pupil's own led, so that it meets what its habits cost later.
const COACHED_SHARE: f64 = 0.2;
/// A stretch is practised this many times as much for each cell more that big tiles take up.
const PRACTICE_A_CELL: u32 = 4;
/// Stretches after 32768 look like those before it, and get this many times less.
const LATE_DISCOUNT: u32 = 16;
/// A game goes on into the next stretch by that one's share of practice, within these bounds.
const CHANCES_OF_GOING_ON: (f64, f64) = (0.1, 0.7);

fn practice(stretch: usize) -> u32 {
    let cells = Stretch(stretch % Stretch::TO_32768).cells_taken();
    let amount = PRACTICE_A_CELL.pow(cells.max(2));
    if stretch < Stretch::TO_32768 { amount } else { amount / LATE_DISCOUNT }
}

#[derive(Clone, Default)]
struct Entries(Vec<Transition<Packed>>);

impl Entries {
    fn keep(&mut self, transition: Transition<Packed>, random: &mut Random) {
        match self.0.len() < KEPT_ENTRIES {
            true => self.0.push(transition),
            false => self.0[random.random_range(0..KEPT_ENTRIES)] = transition,
        }
    }
}

pub struct TightStretches {
    environment: Environment<ClassicTree>,
    coach: Arc<Coach>,
    /// For each stretch, as far as the coach has come.
    coached_entries: Vec<Entries>,
    own_entries: Vec<Entries>,
    games: Vec<(Stretch, Transition<Packed>)>,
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
        let transitions = self.coach.scout(&mut self.environment, STRETCHES, |_| {});
        let reached = transitions.len().max(self.coached_entries.len());
        self.coached_entries.resize_with(reached, Entries::default);
        for (entries, transition) in self.coached_entries.iter_mut().zip(transitions) {
            entries.keep(transition, &mut self.environment.random);
        }
    }

    fn start(&mut self) -> (Stretch, Transition<Packed>) {
        let random = &mut self.environment.random;
        let stretches = (0..self.coached_entries.len()).map(|stretch| (stretch, practice(stretch)));
        let total = stretches.clone().map(|(_, amount)| amount).sum();
        let stretch = draw_weighted(stretches, total, random);
        // In play, the n-tuple part leads up to every stretch that follows a roomy one.
        let follows_tight = stretch > 0 && Stretch(stretch - 1).is_tight();
        let entries = match &self.own_entries[stretch] {
            own if follows_tight && !own.0.is_empty() && !random.random_bool(COACHED_SHARE) => own,
            _ => &self.coached_entries[stretch],
        };
        (Stretch(stretch), *entries.0.choose(random).expect("the coach has been here"))
    }

    /// `None` if the game stops here.
    fn arrive(
        &mut self,
        from: Stretch,
        transition: Transition<Packed>,
    ) -> Option<(Stretch, Transition<Packed>)> {
        let stretch = Stretch::of(&transition.afterstate.unpacked());
        if stretch == from {
            return Some((stretch, transition));
        }
        // Two 32768s merge into one, since no more fits, and the sum falls.
        let entries = self.own_entries.get_mut(stretch.0).filter(|_| stretch > from)?;
        entries.keep(transition, &mut self.environment.random);
        let (least, most) = CHANCES_OF_GOING_ON;
        let chance = f64::from(practice(stretch.0)) / f64::from(practice(from.0));
        self.environment
            .random
            .random_bool(chance.clamp(least, most))
            .then_some((stretch, transition))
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
        let next = self
            .environment
            .deal(afterstate)
            .and_then(|transition| self.arrive(self.games[game].0, transition));
        self.games[game] = next.unwrap_or_else(|| self.start());
    }

    fn reward(&self, board: Packed) -> f32 {
        self.coach.reward(board)
    }
}
