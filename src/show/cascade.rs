//! A cascade: a run of merges along a chain, which ends in a new largest tile of 1024 or more.
//!
//! Unlike a moment, a cascade goes on over several moves. Those are the AI's own moves, played
//! slowly, so no one knows beforehand that the chain will hold. Moments open the cascade
//! (`moments/chain.rs`) and close it (the same file, or `moments/milestone.rs`).

use tilesaver_explain::ripe_chain;
use tilesaver_game::{Board, Game, Rank, Rules};

use crate::tempo::Tempo;
use crate::{Caption, Scene, SceneKind, Tone};

/// The value of the smallest tile that gets a cascade.
const SMALLEST_GOAL: u32 = 1024;
/// The time of one move towards the smallest goal, and what each doubling of the goal adds.
const MOVE_MS: (f64, f64) = (700.0, 60.0);
/// The time of a move while the AI is busy with other tiles.
const DETOUR_MS: f64 = 350.0;

/// A cascade that has been announced, and has neither ended nor failed.
#[derive(Clone, Copy)]
pub struct Cascade {
    /// The rank of the tile that it is to make.
    pub goal: Rank,
    /// The moves in a row that have not brought the goal nearer.
    pub detours: u32,
}

/// How large an event a new largest tile is: 0 for the smallest that gets a cascade, and 1 more for
/// each doubling. It is `None` for a smaller tile.
pub fn grandeur(rules: &dyn Rules, tile: Rank) -> Option<u32> {
    (rules.tile_value(tile) / SMALLEST_GOAL).checked_ilog2()
}

/// The merges that would make `goal` from the tiles on a board, if every one of those tiles is there.
pub fn merges_left(board: &Board, goal: Rank) -> Option<Rank> {
    let count = |rank| board.0.iter().filter(|&&tile| tile == rank).count();
    if board.top_rank() >= goal {
        return Some(0);
    }
    let first_pair =
        (1..goal).rev().take_while(|&rank| count(rank) > 0).find(|&rank| count(rank) > 1);
    first_pair.map(|rank| goal - rank)
}

impl Cascade {
    pub fn tempo(self, rules: &dyn Rules) -> Tempo {
        let merge_ms = MOVE_MS.0 + MOVE_MS.1 * f64::from(grandeur(rules, self.goal).unwrap_or(0));
        Tempo::for_cascade(if self.detours > 1 { DETOUR_MS } else { merge_ms })
    }

    /// Gives the chain the stage: the panel is gone, the smaller tiles are dim, and the caption counts
    /// down. `is_still` says that the tiles are in their cells, so that arrows can lie between them.
    pub fn edit_scene(self, scene: &mut Scene, is_still: bool) {
        let Game { rules, position, .. } = scene.game;
        // The count is that of the tiles on screen, which lag behind the game while they travel.
        let mut on_screen = Board::default();
        on_screen.0.iter_mut().zip(&scene.tiles).for_each(|(rank, tile)| *rank = tile.rank);
        let left = merges_left(&on_screen, self.goal).unwrap_or(self.goal);
        for tile in &mut scene.tiles {
            tile.is_dim = tile.rank + left < self.goal;
        }
        if is_still && left > 0 {
            scene.chain = ripe_chain(*rules, &position.board).unwrap_or_default();
        }
        (scene.kind, scene.spotlight) = (SceneKind::Cascade, 1.0);
        scene.light = Some((Tone::Tile(self.goal), 1.0));
        let goal = rules.tile_value(self.goal).to_string();
        let rest = match left {
            // The milestone's own caption has come.
            0 => return,
            1 => "is one merge away".into(),
            _ => format!("is {left} merges away"),
        };
        scene.caption = Some(Caption::new(&goal, &rest, Tone::Tile(self.goal)));
    }
}
