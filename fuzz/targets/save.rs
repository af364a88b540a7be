//! Checks that any save is either refused, or plays on and can be drawn. The input is given a
//! correct checksum, since a fuzzer would never guess one.
#![no_main]

use tilesaver_game::{Digest, Seed};
use tilesaver_show::picture::{Picture, Viewport};
use tilesaver_show::{Command, STOPPED_CLOCK, Session, Settings, Show};

libfuzzer_sys::fuzz_target!(|body: &str| {
    let save = format!("{body} {}", Digest::of(body.as_bytes()));
    for game in ["2048", "threes"] {
        let (settings, _) = Settings::parse([("game", game), ("speed", "8")], &|_| None);
        let rules = settings.rules();
        let Ok(session) = Session::from_save(&save, rules) else { continue };
        let mut show = Show::new(settings, Seed(1));
        show.apply(Command::Restore(session), STOPPED_CLOCK);
        for _ in 0..3 {
            show.advance(200.0, &|| 0.0);
            Picture::of(&show.scene(), Viewport { width: 960, height: 540, pixel_ratio: 1.0 });
        }
    }
});
