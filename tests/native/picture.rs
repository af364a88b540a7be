//! Layout, drift and patches.

use std::collections::HashSet;

use proptest::prelude::*;
use tilesaver::saver::picture::{Item, Layout, Picture, Rect, Shape, Sprite, Viewport};

use crate::support::{cases, play, show};

fn viewport(width: u32, height: u32) -> Viewport {
    Viewport { width, height, pixel_ratio: 1.0 }
}

#[test]
fn the_panel_is_beside_the_board_or_under_it_or_gone() {
    let layout = |width, height| Layout::new(viewport(width, height), true, 0.0);
    for wide in [layout(1920, 1080), layout(5120, 1440)] {
        assert!(wide.panel.unwrap().x > wide.board.right());
    }
    for tall in [layout(1080, 1920), layout(375, 667)] {
        assert!(tall.panel.unwrap().y > tall.board.bottom());
    }
    assert!(layout(160, 160).panel.is_none() && layout(160, 160).board.width > 144);
    assert!(Layout::new(viewport(1920, 1080), false, 0.0).panel.is_none());
}

#[test]
fn the_picture_drifts_a_pixel_at_a_time_over_3_percent() {
    let corners = |viewport| {
        let boards =
            (0..20_000).map(|second| Layout::new(viewport, true, f64::from(second) * 1000.0).board);
        boards.map(|board| (board.x, board.y)).collect::<Vec<_>>()
    };
    let path = corners(viewport(1920, 1080));
    assert!(
        path.windows(2)
            .all(|pair| (pair[0].0 - pair[1].0).abs() + (pair[0].1 - pair[1].1).abs() <= 1)
    );
    assert!(path.windows(5).all(|seconds| seconds[0] != seconds[4] || seconds[0] != seconds[2]));
    let columns: HashSet<_> = path.iter().map(|corner| corner.0).collect();
    assert_eq!(columns.len(), 33);
    assert!(path.iter().collect::<HashSet<_>>().len() > 500);
    assert_eq!(corners(viewport(160, 160)).iter().collect::<HashSet<_>>().len(), 1);
}

#[test]
fn nothing_is_painted_when_nothing_changes() {
    let mut show = show("board=0789234567892345");
    play(&mut show, 1.6, 60.0);
    let before = Picture::of(&show, viewport(1920, 1080), None);
    play(&mut show, 1.0, 60.0);
    assert_eq!(Picture::of(&show, viewport(1920, 1080), None).patches_since(&before), []);
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn everything_fits_at_any_size_and_drift(width in 40..6000_u32, height in 40..4000_u32, ratio in 0.5..4_f32, frames in 0..400, game in "2048|threes", panel: bool) {
        let mut show = show(&format!("speed=3&game={game}&panel={panel}"));
        play(&mut show, f64::from(frames) / 4.0, 4.0);
        let screen = Rect { x: 0, y: 0, width: width as i32, height: height as i32 };
        let picture = Picture::of(&show, Viewport { width, height, pixel_ratio: ratio }, None);
        let is_fading_in = |item: &Item| matches!(item.shape, Shape::Sprite(Sprite::Tile { .. })) && item.opacity < Item::OPAQUE;
        for item in picture.items().filter(|item| !matches!(item.shape, Shape::Sprite(Sprite::Glow { .. })) && !is_fading_in(item)) {
            prop_assert_eq!(item.area.union(screen), screen, "{:?}", item);
        }
    }

    #[test]
    fn tiny_boxes_get_no_negative_areas(width in 0..40_u32, height in 0..40_u32) {
        let picture = Picture::of(&show(""), viewport(width, height), None);
        prop_assert!(picture.items().all(|item| item.area.width > 0 && item.area.height > 0));
    }
}
