//! Fuzzes the network loader, which must refuse or decode any file without a panic. The input is
//! tried as a file, and as a body under a correct header. Only the start of a body is decoded,
//! since a whole network takes a second.
#![no_main]

use tilesaver_ai::eval::network::file::{Loader, sealed};
use tilesaver_game::GameKind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (game, version) = (GameKind::Classic, 1 + (bytes.len() % 4) as u16);
    for file in [bytes, &sealed(version, game, bytes)] {
        if let Ok(mut loader) = Loader::new(file, game) {
            (0..2).for_each(|_| assert!(!loader.advance(21_000)));
        }
    }
});
