//! Plays many games on all cores.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::iter::{ParallelBridge, ParallelIterator};
use tilesaver_ai::search::{Depth, Player, Playout, Thinker};
use tilesaver_game::{Board, Direction, Game, Rank, Rules, Seed};

/// A set of games to play without a show. They are the games of a session with the same seed,
/// whatever the number of threads.
#[derive(Clone)]
pub struct Batch {
    pub rules: &'static dyn Rules,
    pub seed: Seed,
    pub starts: Starts,
    /// The rank at which a game stops early, once it holds a tile of that rank or above.
    pub until: Option<Rank>,
    /// The sum of the tiles at which a game of 2048 stops early.
    pub until_sum: Option<u32>,
    pub games: u32,
    pub depth: Depth,
}

/// Where a batch's games start.
#[derive(Clone)]
pub enum Starts {
    /// Every game starts from the rules' random opening.
    Dealt,
    /// The first game starts from this board, as in a session, and the others from the random
    /// opening.
    First(Board),
    /// The games take these boards in turn, starting over when the list ends. It must not be empty.
    InTurn(Arc<[Board]>),
}

/// A callback for each game as it ends, on any thread. It gets the game's index in the batch, the
/// game and its moves.
pub type OnGame<'a> = &'a (dyn Fn(u32, &Game, &[Direction]) + Sync);

/// The finished games of a batch, and the time that they took.
pub struct Played {
    /// The games, in the order of their indices.
    pub playouts: Vec<Playout>,
    /// The time spent in searches, added up over the threads.
    pub thinking: Duration,
    /// The time on the clock.
    pub elapsed: Duration,
}

impl Batch {
    /// A batch of whole games from the random opening.
    pub fn new(rules: &'static dyn Rules, seed: Seed, games: u32, depth: Depth) -> Batch {
        Batch { rules, seed, starts: Starts::Dealt, until: None, until_sum: None, games, depth }
    }

    /// The game with this index, before its first move.
    pub fn game(&self, index: u32) -> Game {
        let board = match &self.starts {
            Starts::Dealt => None,
            Starts::First(board) => (index == 0).then_some(*board),
            Starts::InTurn(boards) => Some(boards[index as usize % boards.len()]),
        };
        Game::new(self.rules, self.seed.child(index.into()), board)
    }

    /// Whether a game has made the tile of [`Self::until`], or the sum of [`Self::until_sum`].
    pub fn has_arrived(&self, game: &Game) -> bool {
        self.until.is_some_and(|rank| game.board().top_rank() >= rank)
            || self.until_sum.is_some_and(|sum| game.board().sum_of_powers() >= sum)
    }

    /// Plays all the games, in the current rayon pool.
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
        while !self.has_arrived(&playout.game) {
            let started = Instant::now();
            let thoughts = thinker.think(&playout.game.position, self.depth);
            thinking += started.elapsed();
            let Some(turn) = playout.follow(thoughts) else { break };
            directions.push(turn.slide.direction);
        }
        on_game(index, &playout.game, &directions);
        (playout, thinking)
    }
}
