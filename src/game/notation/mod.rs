//! Reading boards, numbers and text as people write them, and writing them back.

mod board;
mod encoding;
mod game_state;
mod number;
mod text;

pub use board::{BOARD_ADVICE, NotationError, board_code, parse_board, parse_tile};
pub use encoding::decoded;
pub use game_state::is_game_state;
pub use number::{NumberError, parse_whole_number};
pub use text::{excerpt, grouped, tidied};
