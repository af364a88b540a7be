//! The rules of 2048 and Threes, and the notation of their boards.
//!
//! The rules come in two forms. [`Rules`] plays exactly, on a [`Board`], and says where each tile
//! went. [`Tree`] plays fast, on a [`Packed`] board, for the search. The tree's lookup tables are
//! built from the rules, so the two slide alike. Start at [`Game`].
#![deny(unsafe_code)]

mod board;
mod classic;
mod classic_tree;
mod direction;
mod kind;
pub mod notation;
mod outlook;
mod packed;
mod play;
mod recording;
mod rules;
mod seed;
mod slid_rows;
mod threes;
mod threes_tree;
mod tree;

pub use board::{Board, CELLS, Line, Rank};
pub use classic::Classic;
pub use classic_tree::{ClassicTree, FOUR_WEIGHT, TWO_WEIGHT};
pub use direction::Direction;
pub use kind::GameKind;
pub use outlook::Outlook;
pub use packed::{Packed, Row, RowTable};
pub use play::{Game, Turn};
pub use recording::Recording;
pub use rules::{LineSlide, Position, Rules, Slide, Spawn};
pub use seed::{Digest, Random, Seed, draw_one, draw_weighted};
use slid_rows::SlidRows;
pub use threes::Threes;
pub use threes_tree::{ThreesNode, ThreesTree};
pub use tree::Tree;
