//! Batches of 2048 games with the search on a GPU. The rules and the random numbers stay on the
//! CPU.

mod budget;
mod device;
mod search;

use std::time::{Duration, Instant};

pub use device::{Gpu, GpuError};
pub use search::GpuSearch;
use tilesaver_ai::search::{Depth, Playout};
use tilesaver_game::{Direction, GameKind};

use super::batch::OnGame;
use super::{Batch, Played};

/// A game in progress, with its index in the batch and its moves so far.
struct RunningGame {
    index: u32,
    playout: Playout,
    directions: Vec<Direction>,
}

/// The depth at which the GPU would play the batch, or the reason why it cannot play it.
pub fn supported_depth(batch: &Batch) -> Result<u8, GpuError> {
    match batch.depth {
        _ if batch.rules.kind() != GameKind::Classic => {
            Err(GpuError::Unsupported(batch.rules.name()))
        }
        Depth::Auto => Err(GpuError::Unsupported("depth auto")),
        Depth::Fixed(depth) | Depth::Unpruned(depth) if depth <= search::MAX_DEPTH => Ok(depth),
        _ => Err(GpuError::Unsupported("any deeper")),
    }
}

/// Plays a batch, with the same games as the CPU's unpruned search would play. Many games advance
/// in lockstep, and when one ends a waiting game takes its place.
pub fn play(gpu: &Gpu, batch: &Batch, on_game: OnGame) -> Result<Played, GpuError> {
    let mut search = GpuSearch::new(gpu, supported_depth(batch)?, batch.games as usize)?;
    let (started, mut thinking) = (Instant::now(), Duration::ZERO);
    let mut playouts: Vec<_> =
        (0..batch.games).map(|index| Playout::new(batch.game(index))).collect();
    let (mut waiting, mut running) = (0..batch.games, Vec::new());
    loop {
        let start = |index| RunningGame {
            index,
            playout: playouts[index as usize],
            directions: Vec::new(),
        };
        running.extend(waiting.by_ref().take(search.capacity - running.len()).map(start));
        if running.is_empty() {
            return Ok(Played { playouts, thinking, elapsed: started.elapsed() });
        }
        let positions: Vec<_> = running.iter().map(|game| game.playout.game.position).collect();
        let asked = Instant::now();
        let mut thoughts = search.think(&positions)?.into_iter();
        thinking += asked.elapsed();
        running.retain_mut(|game| {
            let thoughts = thoughts.next().filter(|_| !batch.has_arrived(&game.playout.game));
            let turn = thoughts.and_then(|thoughts| game.playout.follow(&thoughts));
            game.directions.extend(turn.map(|turn| turn.slide.direction));
            if turn.is_none() {
                on_game(game.index, &game.playout.game, &game.directions);
                playouts[game.index as usize] = game.playout;
            }
            turn.is_some()
        });
    }
}
