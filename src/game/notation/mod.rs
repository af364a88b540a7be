//! Reading boards, numbers and text as people write them, and writing them back.
//!
//! An error's message has no mark at its end, since callers add advice or a remedy to it.

mod board;
mod encoding;
mod game_state;
mod number;
mod preview;
mod saved;
mod text;

pub use board::{
    BOARD_ADVICE, MAX_BOARD_BYTES, NotationError, board_code, parse_board, parse_tile,
};
pub use encoding::decoded;
pub use game_state::is_game_state;
pub use number::{NumberError, parse_whole_number};
pub use preview::parse_preview;
pub use saved::{is_empty_row, is_note, is_title, parse_saved_board};
pub use text::{counted, excerpt, grouped, tidied, with_article};
