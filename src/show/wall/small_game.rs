//! One of the wall's other games, and the board part-way through a game that it starts from.

use tilesaver_game::{Board, Game, Rules, Seed, draw_one};

use super::Fade;
use crate::tiles::BoardMotion;

/// The ranks of a first board's largest tile: 256 to 4096, and in Threes 96 to 1536.
pub const TOP_RANKS: std::ops::Range<u8> = 8..13;
/// The smallest rank in a first board's chain. The ranks below it are strewn over the other cells.
const CHAIN_END: u8 = 3;

/// A game on a small board.
pub struct SmallGame {
    pub game: Game,
    pub(crate) motion: BoardMotion,
    pub(crate) fade: Fade,
    /// Whether something of the session's is in this game's slot. The game then waits, unseen.
    pub is_covered: bool,
}

impl SmallGame {
    /// Whether the game is over, and is fading out.
    pub(crate) fn is_lost(&self) -> bool {
        self.fade.gone_ms.is_finite() && self.game.is_over()
    }

    /// A game that starts part-way, with a chain that snakes from one of the corners. The board is
    /// dealt, since playing up to it would take some thousand searches for each slot.
    pub(super) fn new(rules: &'static dyn Rules, seed: Seed) -> SmallGame {
        let random = &mut seed.random();
        let (mut rank, mirror) = (draw_one(TOP_RANKS, random), draw_one(0..8_u8, random));
        let mut board = Board::default();
        for link in 0..12_u8 {
            let line = link / 4;
            let along = (link % 4) ^ (3 * ((line ^ mirror) & 1));
            let across = line ^ (3 * (mirror >> 1 & 1));
            let cell = if mirror < 4 { 4 * across + along } else { 4 * along + across };
            board.0[usize::from(cell)] = rank;
            rank = rank.saturating_sub([1, 1, 1, 2][usize::from(draw_one(0..4_u8, random))]);
            if rank < CHAIN_END {
                break;
            }
        }
        for rank in 1..=CHAIN_END {
            board.0[draw_one(board.empty_cells(), random)] = rank;
        }
        SmallGame {
            game: Game::new(rules, seed, Some(board)),
            motion: BoardMotion::default(),
            fade: Fade::SHOWN,
            is_covered: false,
        }
    }
}
