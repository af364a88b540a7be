//! A game played without a show, and the signature of its moves.

use tilesaver_game::{Digest, Game, Turn};

use super::{Depth, Thinker, Thoughts};

/// A game in which each move follows a search.
#[derive(Clone, Copy)]
pub struct Playout {
    pub game: Game,
    /// The slides that its searches have tried.
    pub slides: u64,
    /// A digest of every move and new tile so far.
    digest: Digest,
}

impl Playout {
    pub fn new(game: Game) -> Playout {
        Playout { game, slides: 0, digest: Digest::default() }
    }

    /// Plays the game to its end.
    pub fn finished(mut self, thinker: &mut dyn Thinker, depth: Depth) -> Playout {
        thinker.forget();
        while self.follow(thinker.think(&self.game.position, depth)).is_some() {}
        self
    }

    /// Plays the best move of a finished search. Returns `None` when the game is over.
    pub fn follow(&mut self, thoughts: &Thoughts) -> Option<Turn> {
        let turn = self.game.play(thoughts.best()?)?;
        self.slides += thoughts.slides;
        self.digest.add(&[turn.slide.direction as u8, turn.spawn.cell as u8, turn.spawn.rank]);
        Some(turn)
    }
}

/// A digest of every move of these games, in order. Any change that alters play alters it.
pub fn signature(playouts: &[Playout]) -> String {
    let mut digest = Digest::default();
    for playout in playouts {
        digest.add(&playout.digest.value().to_le_bytes());
    }
    format!("{:016x}", digest.value())
}
