//! The curriculum of a block network: short episodes in the stretches where a block is built, with
//! rewards for keeping the big tiles in their homes.
//!
//! An episode starts from an entry, which is the transition by which an earlier episode came into a
//! stretch, or from a block that is laid out for it. The network learns to mend a block from the
//! ones that its own play breaks.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use tilesaver_ai::eval::network::Stretch;
use tilesaver_ai::eval::network::block::{
    Displacement, FIRST_FOUNDING, FIRST_HOMED, HOMES, cell_bits, disorder,
};
use tilesaver_game::{Board, ClassicTree, Packed, Random, Rank, draw_weighted};

use super::coach::{HEADROOM, STRETCHES};
use super::environment::{Curriculum, Environment, Transition};
use super::schedule::GROUP_SIZE;
use super::tight_stretches::{Entries, Episode};

/// The share of the episodes that start from a laid block although the stretch has entries.
const LAID_SHARE: f64 = 0.15;
/// The chance that an entry is kept if a tile of 512 or more is away from its home. A search breaks
/// far fewer blocks than the greedy play of training does.
const BROKEN_SHARE: f64 = 0.25;
/// The chance that an episode goes on into a stretch that is practised, and into any other.
/// The others are played only so that the values at the end of a block rest on something.
const CHANCES_OF_GOING_ON: (f64, f64) = (0.4, 0.2);
/// Most stretches after 32768 get this many times less practice, since earlier ones look like them.
const LATE_DISCOUNT: u32 = 12;
/// The stretches from this one on are like no others: six tiles from 1024 up fill the block, and no
/// table plays them. They lose more games than all other stretches after 32768 together.
const FIRST_OF_FULL_BLOCK: usize = STRETCHES - 4;

/// What a second 128 takes off each move's reward, in percent. If it were free, the network would
/// put off making a 256, which can be away from its home, and so never reach the table for one.
const SPARE_128_COST: u32 = 2;

/// What a tile away from its home takes off each move's reward, in percent. A large tile that has
/// left the block seldom comes back, and mostly loses the game long after the network's horizon. So
/// it must cost a good part of what a lost game does.
fn cost_away_from_home(rank: Rank, displacement: Displacement) -> u32 {
    let from_256_up = match displacement {
        Displacement::Near => [2, 3, 5, 7, 8],
        Displacement::Far => [2, 5, 12, 24, 32],
    };
    from_256_up[usize::from(rank - FIRST_HOMED).min(4)]
}

/// The weight of a stretch in the draw of where an episode starts. It is 0 for most.
fn practice(stretch: usize) -> u32 {
    let founding_tiles = (stretch >> (FIRST_FOUNDING - FIRST_HOMED)).count_ones();
    // With six cells or more taken, the tables play most moves.
    let amount = [0, 0, 0, 5, 10, 16, 14, 14, 14][Stretch(stretch).cells_taken() as usize];
    match stretch {
        _ if founding_tiles < 3 => 0,
        ..Stretch::TO_32768 | FIRST_OF_FULL_BLOCK.. => amount * LATE_DISCOUNT,
        _ => amount,
    }
}

/// The episodes of one group, and the entries that they start from.
pub struct BlockStretches {
    environment: Environment<ClassicTree>,
    entries: Vec<Entries>,
    games: Vec<Episode>,
}

impl BlockStretches {
    pub fn new(environment: Environment<ClassicTree>) -> BlockStretches {
        let entries = vec![Entries::default(); STRETCHES];
        let mut curriculum = BlockStretches { environment, entries, games: Vec::new() };
        curriculum.games = (0..GROUP_SIZE).map(|_| curriculum.start()).collect();
        curriculum
    }

    /// Draws a stretch, and starts an episode in it.
    fn start(&mut self) -> Episode {
        let stretches = (0..STRETCHES).map(|stretch| (stretch, practice(stretch)));
        let total = stretches.clone().map(|(_, amount)| amount).sum();
        loop {
            let random = &mut self.environment.random;
            let stretch = Stretch(draw_weighted(stretches.clone(), total, random));
            let entry = self.entries[stretch.0].0.choose(random).copied();
            let entry = entry.filter(|_| !random.random_bool(LAID_SHARE)).or_else(|| {
                let board = laid_block(stretch, &mut self.environment.random);
                self.environment.deal(board)
            });
            if let Some(entry) = entry {
                return (stretch, entry);
            }
        }
    }

    /// The episode after a move from the stretch `from` to `next`, or `None` if it stops there.
    fn arrive(&mut self, from: Stretch, next: Transition<Packed>) -> Option<Episode> {
        // A laid block starts a few moves before its stretch does.
        let stretch = Stretch::of(&next.afterstate.unpacked());
        if stretch <= from {
            return Some((from, next));
        }
        let entries = self.entries.get_mut(stretch.0)?;
        let random = &mut self.environment.random;
        let is_whole = disorder(next.afterstate, |rank, _| (rank > FIRST_HOMED).into()) == 0;
        if is_whole || random.random_bool(BROKEN_SHARE) {
            entries.keep(next, random);
        }
        let (inside, outside) = CHANCES_OF_GOING_ON;
        let chance = if practice(stretch.0) > 0 { inside } else { outside };
        random.random_bool(chance).then_some((stretch, next))
    }
}

/// An afterstate near the start of a stretch: the big tiles in their homes, and a few small ones
/// anywhere else. A seventh big tile goes beside the sixth, and an eighth above that.
fn laid_block(stretch: Stretch, random: &mut Random) -> Packed {
    let mut board = Board::default();
    let places = (0..8).rev().filter(|place| stretch.0 >> place & 1 == 1);
    for (place, home) in places.zip(HOMES.into_iter().chain([7, 3])) {
        board.0[home] = FIRST_HOMED + place;
    }
    for _ in 0..random.random_range(2..=5) {
        let cell = board.empty_cells().choose(random).expect("thirteen tiles leave room");
        board.0[cell] = random.random_range(1..=3);
    }
    Packed::new(&board)
}

impl Curriculum<ClassicTree> for BlockStretches {
    fn random(&mut self) -> &mut Random {
        &mut self.environment.random
    }

    fn transition(&self, game: usize) -> Transition<Packed> {
        self.games[game].1
    }

    fn follow(&mut self, game: usize, afterstate: Packed) {
        let (from, next) = (self.games[game].0, self.environment.deal(afterstate));
        let episode = next.and_then(|next| self.arrive(from, next));
        self.games[game] = episode.unwrap_or_else(|| self.start());
    }

    /// A whole block earns what a coach gives a usual board, so both kinds of network have values
    /// on one scale.
    fn reward(&self, board: Packed) -> f32 {
        let spare_128s = cell_bits(board, FIRST_HOMED - 1).count_ones().saturating_sub(1);
        let cost = disorder(board, cost_away_from_home) + spare_128s * SPARE_128_COST;
        1.0 / (1.0 + HEADROOM + cost as f32 / 100.0)
    }
}
