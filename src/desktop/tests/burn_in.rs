//! Burn-in: how bright the screen's most worn pixels are, on average over an hour.

use test_support::{play, send, settings, viewport};
use tilesaver_desktop::raster::Painter;
use tilesaver_show::picture::Picture;
use tilesaver_show::{Command, Show};

/// Averages a frame of each minute of an hour at 1080p, in linear light. Returns the mean luminance
/// of the brightest thousandth of that average, as a share of white's.
fn wear(query: &str) -> f32 {
    let (settings, viewport) = (settings(query), viewport(1920, 1080));
    let seed = settings.seed.unwrap();
    let mut show = Show::new(settings, seed);
    send(&mut show, Command::SetViewport(viewport));
    send(&mut show, Command::WanderAfter(Some(0.0)));
    let linear: [f32; 256] = std::array::from_fn(|level| match level as f32 / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    });
    let (mut painter, mut pixels) = (Painter::default(), vec![0; 1920 * 1080]);
    let mut average = vec![0.0; pixels.len()];
    for _ in 0..60 {
        play(&mut show, 60.0, 20.0);
        let picture = Picture::of(&show.scene(), viewport);
        painter.paint(&picture, picture.layout.screen, &mut pixels);
        for (sum, pixel) in average.iter_mut().zip(&pixels) {
            let [_, red, green, blue] = pixel.to_be_bytes().map(|level| linear[usize::from(level)]);
            *sum += (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 60.0;
        }
    }
    let count = average.len() / 1000;
    let (brightest, ..) = average.select_nth_unstable_by(count, |one, other| other.total_cmp(one));
    brightest.iter().sum::<f32>() / count as f32
}

#[test]
#[ignore = "slow: run by `cargo xtask statistics`"]
fn the_brightest_thousandth_of_an_hour_is_dim() {
    let cases = [("night", 0.21), ("black", 0.12)].map(|(theme, most)| {
        let wears = [1, 2, 3, 4, 5].map(|seed| wear(&format!("theme={theme}&seed={seed}")));
        println!("{theme}: {wears:.3?}");
        wears.iter().all(|&wear| wear <= most)
    });
    assert_eq!(cases, [true; 2]);
}
