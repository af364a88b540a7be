//! Games as people write them down, and whether what they claim can be true.

mod bounds;
pub mod claim;
mod encoding;
mod fours;
mod luck;
mod notation;
mod number;
pub mod referee;
pub mod replay;
mod text;

pub use encoding::decoded;
pub use notation::{NotationError, board_code, parse_board, parse_tile};
pub use number::{NumberError, parse_whole_number};
pub use text::{excerpt, grouped, tidied};
