//! Deals the games of self-play, and sends a lost one back to an earlier position.

use rand::RngExt;

use crate::eval::network::Learnable;
use crate::game::{GameKind, Packed, Random, draw_weighted};

/// A game keeps a position every this many moves, to go back to.
const MOVES_BETWEEN_MARKS: usize = 16;
/// Bounds the time and memory of a game that never ends.
const MOST_MARKS: usize = 4096;
/// A lost game goes back by 8 moves up to this many times its length, evenly on a log scale. So
/// hard places are practised most, and about one loss in five starts a new game.
const FURTHEST_BACK: f32 = 4.0;

/// A slide, and what was dealt after it.
#[derive(Clone, Copy)]
pub struct Place<Node> {
    pub slid: Node,
    pub dealt: Node,
}

pub struct Game<Node> {
    /// There is always a legal move here.
    pub place: Place<Node>,
    pub moves: usize,
    marks: Vec<Place<Node>>,
}

pub struct Dealer<T> {
    pub tree: T,
    pub game: GameKind,
    pub random: Random,
}

impl<T: Learnable> Dealer<T> {
    pub fn new_game(&mut self) -> Game<T::Node> {
        loop {
            let opening = self.game.rules().opening(None, &mut self.random);
            let (options, legal) = self.tree.slides(self.tree.root(&opening, Packed::TOP_RANK));
            let direction = self.random.random_range(0..4);
            if legal >> direction & 1 == 1
                && let Some(place) = self.deal(options[direction])
            {
                return Game { place, moves: 0, marks: vec![place] };
            }
        }
    }

    /// `None` if that ends the game.
    fn deal(&mut self, slid: T::Node) -> Option<Place<T::Node>> {
        let (outcomes, total) = self.tree.outcomes(slid);
        let dealt = draw_weighted(outcomes, total, &mut self.random);
        let board = T::board_between(slid, dealt).unpacked();
        let goes_on = self.tree.slides(dealt).1 != 0 && !self.game.rules().ends_at_once(&board);
        goes_on.then_some(Place { slid, dealt })
    }

    /// Returns false, and changes nothing, if that ends the game.
    pub fn follow(&mut self, game: &mut Game<T::Node>, slid: T::Node) -> bool {
        let Some(place) = self.deal(slid).filter(|_| game.marks.len() < MOST_MARKS) else {
            return false;
        };
        (game.place, game.moves) = (place, game.moves + 1);
        if game.moves.is_multiple_of(MOVES_BETWEEN_MARKS) {
            game.marks.push(place);
        }
        true
    }

    pub fn go_back(&mut self, game: &mut Game<T::Node>) {
        let furthest = FURTHEST_BACK * game.moves.max(8) as f32;
        let distance = 8.0 * (furthest / 8.0).powf(self.random.random());
        *game = match game.moves.checked_sub(distance as usize) {
            Some(moves) => game.as_it_was(moves),
            None => self.new_game(),
        };
    }
}

impl<Node: Copy> Game<Node> {
    /// At the last mark up to that move.
    pub fn as_it_was(&self, moves: usize) -> Game<Node> {
        let mark = moves / MOVES_BETWEEN_MARKS;
        Game {
            place: self.marks[mark],
            moves: mark * MOVES_BETWEEN_MARKS,
            marks: self.marks[..=mark].into(),
        }
    }
}
