//! Games as people write them down.

mod encoding;
mod notation;
mod number;
mod text;

pub use encoding::decoded;
pub use notation::{NotationError, board_code, parse_board, parse_tile};
pub use number::{NumberError, parse_whole_number};
pub use text::{excerpt, grouped, tidied};
