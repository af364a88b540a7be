//! Any file is refused or decoded. The input is tried as a file, and as a body under a right
//! header. Only the start of a body is decoded, since a whole network takes a second.
#![no_main]

use tilesaver::eval::network::Layout;
use tilesaver::eval::network::file::{Loader, sealed};
use tilesaver::game::GameKind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let layout = Layout { game: GameKind::Classic, has_endgame: bytes.len() % 2 == 0 };
    let as_body = Loader::new(sealed(layout, bytes), layout.game).expect("the header is right");
    for mut loader in Loader::new(bytes.into(), layout.game).into_iter().chain([as_body]) {
        (0..2).for_each(|_| assert!(!loader.advance(21_000)));
    }
});
