//! Many games on all cores.

use std::time::{Duration, Instant};

use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::game::{Board, Direction, Game, Rules, Seed};
use crate::search::{Depth, Player, Playout, Thinker};

/// The games of a session with the same seed, whatever the number of threads.
#[derive(Clone, Copy)]
pub struct Batch {
    pub rules: &'static dyn Rules,
    pub seed: Seed,
    /// Where the first game starts.
    pub board: Option<Board>,
    pub games: u32,
    pub depth: Depth,
}

/// Gets each game as it ends: its index in the batch, and its moves.
pub type OnGame<'a> = &'a (dyn Fn(u32, &[Direction]) + Sync);

pub struct Played {
    /// In the order of their seeds.
    pub playouts: Vec<Playout>,
    /// Added up over the threads.
    pub thinking: Duration,
    pub elapsed: Duration,
}

impl Batch {
    pub fn game(&self, index: u32) -> Game {
        Game::new(self.rules, self.seed.child(index.into()), self.board.filter(|_| index == 0))
    }

    /// Runs in the current rayon pool.
    pub fn play(&self, player: &Player, on_game: OnGame) -> Played {
        let started = Instant::now();
        // Games differ a lot in length, so threads take them one at a time.
        let queue = (0..self.games).par_bridge();
        let mut results: Vec<_> = queue
            .map_init(
                || player.thinker(),
                |thinker, index| {
                    let (playout, thinking) = self.play_one(index, &mut **thinker, on_game);
                    (index, playout, thinking)
                },
            )
            .collect();
        results.sort_unstable_by_key(|&(index, ..)| index);
        Played {
            thinking: results.iter().map(|&(.., thinking)| thinking).sum(),
            playouts: results.into_iter().map(|(_, playout, _)| playout).collect(),
            elapsed: started.elapsed(),
        }
    }

    fn play_one(
        &self,
        index: u32,
        thinker: &mut dyn Thinker,
        on_game: OnGame,
    ) -> (Playout, Duration) {
        let mut playout = Playout::new(self.game(index));
        let (mut thinking, mut directions) = (Duration::ZERO, Vec::new());
        thinker.forget();
        loop {
            let started = Instant::now();
            let thoughts = thinker.think(&playout.game.position, self.depth);
            thinking += started.elapsed();
            let Some(turn) = playout.follow(thoughts) else {
                on_game(index, &directions);
                return (playout, thinking);
            };
            directions.push(turn.slide.direction);
        }
    }
}
