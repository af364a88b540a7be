//! Checks that any query gives settings with which the show plays and can be drawn.
#![no_main]

use tilesaver_game::Seed;
use tilesaver_show::picture::{Picture, Viewport};
use tilesaver_show::{Command, STOPPED_CLOCK, Settings, Show};
use tilesaver_ai::search::Depth;

libfuzzer_sys::fuzz_target!(|query: &str| {
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    let (mut settings, problems) = Settings::parse(pairs, &|_| None);
    assert!(problems.iter().all(|problem| problem.to_string().len() < 400));
    // Deeper searches would take all the time.
    settings.depth = Depth::Fixed(1);
    let mut show = Show::new(settings, Seed(1));
    show.apply(Command::SupplyNetwork(None), STOPPED_CLOCK);
    for _ in 0..2 {
        show.advance(120.0, &|| 0.0);
        Picture::of(&show.scene(), Viewport { width: 960, height: 540, pixel_ratio: 1.0 });
    }
});
