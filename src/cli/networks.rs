//! The networks that are built into the command. The page downloads them instead.

use tilesaver_game::GameKind;

/// The file of the network that ships for a game.
pub fn built_in(game: GameKind) -> &'static [u8] {
    match game {
        GameKind::Classic => include_bytes!("../../nets/2048.net"),
        GameKind::Threes => include_bytes!("../../nets/threes.net"),
    }
}
