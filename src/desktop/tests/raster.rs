//! The raster painter, which paints a picture into pixels in memory.

use proptest::prelude::*;
use test_support::{CLOSE_CALL, cases, play, show, viewport};
use tilesaver_desktop::raster::{Painter, Pixel, patches};
use tilesaver_show::picture::Picture;

/// Paints all of a picture as one patch, with a new painter.
fn whole(picture: &Picture) -> Vec<Pixel> {
    let screen = picture.layout.screen;
    let mut pixels = vec![0; (screen.width * screen.height) as usize];
    Painter::default().paint(picture, screen, &mut pixels);
    pixels
}

#[test]
fn painting_only_the_patches_gives_the_whole_picture() {
    for (query, width, height) in [
        (format!("board={CLOSE_CALL}"), 800, 450),
        ("board=aa00000000000012&theme=paper&background=transparent".into(), 360, 640),
        ("game=threes&speed=20".into(), 150, 150),
    ] {
        let (mut show, mut painter, mut shown) = (show(&query), Painter::default(), None);
        let (mut pixels, mut painted) = (vec![0; (width * height) as usize], 0);
        for frame in 0..240 {
            play(&mut show, 1.0 / 30.0, 30.0);
            let picture = Picture::of(&show.scene(), viewport(width, height));
            for patch in patches(shown.as_ref(), &picture) {
                painter.paint(&picture, patch, &mut pixels);
                painted += patch.width * patch.height;
            }
            if frame % 20 == 19 {
                // The anti-aliasing of a curve depends on where a patch clips it, by up to one of a
                // pixel's four rows of samples.
                let channels = |pixels: Vec<Pixel>| pixels.into_iter().flat_map(u32::to_le_bytes);
                let gaps = channels(whole(&picture)).zip(channels(pixels.clone()));
                let worst = gaps.map(|(one, other)| one.abs_diff(other)).max().unwrap();
                assert!(worst <= 64, "{query}, frame {frame}: {worst}");
            }
            shown = Some(picture);
        }
        // The other two repaint most of their screens: one has a flood, and one is all board.
        assert!(width < 800 || painted < 240 * (width * height) as i32 / 3, "{query}: {painted}");
    }
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn any_size_can_be_painted(width in 1..500_u32, height in prop_oneof![1..9_u32, 1..500_u32]) {
        let mut show = show("board=bb00000000000012");
        play(&mut show, 1.0, 30.0);
        let pixels = whole(&Picture::of(&show.scene(), viewport(width, height)));
        prop_assert!(pixels.iter().all(|pixel| pixel >> 24 == 255));
    }
}
