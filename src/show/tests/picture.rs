//! The picture: its layout, its drift, its patches, and the rests in which it does not change.

use std::collections::HashSet;

use proptest::prelude::*;
use test_support::{CLOSE_CALL, cases, play, settings, show, viewport};
use tilesaver_game::Seed;
use tilesaver_show::Show;
use tilesaver_show::picture::{Item, Layout, Picture, Rect, Shape, Sprite, Viewport};

/// Sizes of screen, from phones and small windows up to an ultrawide monitor.
const SIZES: [(u32, u32); 10] = [
    (375, 553),
    (390, 664),
    (750, 342),
    (844, 390),
    (863, 312),
    (480, 270),
    (640, 360),
    (1080, 1920),
    (1920, 1080),
    (3440, 1440),
];

fn layout(width: u32, height: u32) -> Layout {
    Layout::new(viewport(width, height), true, false)
}

/// The picture's items, with each sprite replaced by the items that it is made of.
fn all_items(picture: &Picture) -> Vec<Item> {
    let unpacked = |item: &Item| match item.shape {
        Shape::Sprite(sprite) => sprite.items(),
        _ => vec![item.clone()],
    };
    picture.items().flat_map(unpacked).collect()
}

fn texts(picture: &Picture) -> Vec<String> {
    let text =
        |item: Item| if let Shape::Text { text, .. } = item.shape { Some(text) } else { None };
    all_items(picture).into_iter().filter_map(text).collect()
}

#[test]
fn the_panel_is_beside_the_board_or_under_it_or_gone() {
    for wide in [layout(1920, 1080), layout(480, 270), layout(5120, 1440)] {
        assert!(wide.panel.unwrap().score.x > wide.board.right());
    }
    for tall in [layout(1080, 1920), layout(375, 553)] {
        assert!(tall.panel.unwrap().score.y > tall.board.bottom());
    }
    for large in [layout(960, 540), layout(1080, 1920), layout(1920, 1080), layout(3440, 1440)] {
        assert!(large.panel.unwrap().tally.is_some());
    }
    let split = layout(3440, 1440).panel.unwrap();
    assert!(split.score.right() - split.timeline.unwrap().x > 3440 * 3 / 4);
    assert!(layout(160, 160).panel.is_none() && layout(160, 160).board.width > 144);
    assert!(Layout::new(viewport(1920, 1080), false, false).panel.is_none());
}

#[test]
fn a_small_screen_has_the_score_the_bars_and_whole_captions_at_their_own_width() {
    for (width, height) in SIZES {
        for query in ["seed=sizes&from=1024&speed=0.3", "game=threes&from=384&speed=0.3"] {
            let mut show = show(query);
            for _ in 0..300 {
                play(&mut show, 0.4, 5.0);
                let picture = Picture::of(&show.scene(), viewport(width, height));
                let texts = texts(&picture);
                let caption =
                    show.scene().caption.map(|caption| caption.text()).unwrap_or_default();
                assert!(texts.join(" ").contains(&caption), "{caption} at {width}x{height}");
                assert!(
                    texts.contains(&"Down".into())
                        && texts.iter().any(|text| text.ends_with("SCORE"))
                );
                for item in picture.panes[1..].iter().flat_map(|pane| pane.items()) {
                    if let Shape::Text { text, font, .. } = &item.shape {
                        assert_eq!(
                            item.area.width,
                            font.width_of(text),
                            "{text} at {width}x{height}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn game_over_leaves_the_board_in_view_and_loading_is_told_without_a_panel() {
    let mut over = show("board=0789234567892345&pace=steady");
    play(&mut over, 2.0, 60.0);
    for (width, height) in SIZES {
        let picture = Picture::of(&over.scene(), viewport(width, height));
        assert!(texts(&picture).join(" ").contains("Game Over"));
        let board = picture.layout.board;
        assert!(
            picture.panes[1..]
                .iter()
                .flat_map(|pane| pane.items())
                .all(|item| !item.area.overlaps(board))
        );
    }
    let loading = Show::new(settings("player=learned&panel=off"), Seed(1));
    for side in [120, 800] {
        assert!(
            texts(&Picture::of(&loading.scene(), viewport(side, side))).contains(&"Loading".into())
        );
    }
}

#[test]
fn a_thumbnail_leaves_out_captions_that_stay_for_minutes() {
    let queries =
        [("player=learned&board=edcb012a00000000", "chance"), ("game=threes&depth=6", "Slow")];
    for (query, word) in queries {
        let mut show = show(&format!("seed=a&pace=steady&{query}"));
        play(&mut show, 1.0, 60.0);
        let says_it =
            |side| texts(&Picture::of(&show.scene(), viewport(side, side))).concat().contains(word);
        assert_eq!([800, 160].map(says_it), [true, false], "{query}");
    }
}

#[test]
fn the_picture_drifts_a_pixel_at_a_time_over_3_percent() {
    let drifts = |layout: Layout| {
        (0..20_000).map(|second| layout.drift(f64::from(second) * 1000.0)).collect::<Vec<_>>()
    };
    let path = drifts(layout(1920, 1080));
    assert!(
        path.windows(2)
            .all(|pair| (pair[0].0 - pair[1].0).abs() + (pair[0].1 - pair[1].1).abs() <= 1)
    );
    assert!(path.windows(5).all(|seconds| seconds[0] != seconds[4] || seconds[0] != seconds[2]));
    let columns: HashSet<_> = path.iter().map(|corner| corner.0).collect();
    assert_eq!(columns.len(), 33);
    assert!(path.iter().collect::<HashSet<_>>().len() > 500);
    assert_eq!(drifts(layout(160, 160)).iter().collect::<HashSet<_>>().len(), 1);
}

#[test]
fn nothing_changes_during_a_rest_and_a_still_picture_rests() {
    for query in [
        "seed=rest",
        "speed=0.2",
        "speed=1&game=threes",
        "motion=reduced",
        "speed=1&board=0789234567892345&pace=steady",
    ] {
        let mut show = show(query);
        let (mut rested_ms, mut idle_frames, mut frames) = (0.0, 0, 0);
        while show.scene().age_ms < 60_000.0 {
            let (before, rest_ms) =
                (Picture::of(&show.scene(), viewport(960, 540)), show.rest_ms());
            let is_rest = rest_ms > 17.0;
            show.advance(if is_rest { rest_ms - 1.0 } else { 1000.0 / 60.0 }, &|| 0.0);
            let after = Picture::of(&show.scene(), viewport(960, 540));
            let is_still = after
                .panes
                .iter()
                .zip(&before.panes)
                .all(|(now, then)| now.patches_since(then).is_empty());
            assert!(is_still || !is_rest, "{query} changed at {} ms", show.scene().age_ms);
            rested_ms += if is_rest { rest_ms } else { 0.0 };
            (idle_frames, frames) = (idle_frames + u32::from(is_still && !is_rest), frames + 1);
        }
        // The default settings rest least, for 7.4 s of the minute: at 4 moves a second the tiles
        // or the bars are nearly always moving. The other queries rest for 14 s or more.
        assert!(rested_ms > 7000.0, "{query} rested {rested_ms} ms");
        assert!(
            idle_frames < frames / 4,
            "{query}: {idle_frames} of {frames} frames changed nothing"
        );
    }
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn everything_fits_and_no_text_is_under_11_pixels(
        width in prop_oneof![40..1000_u32, 40..6000_u32],
        height in prop_oneof![40..1000_u32, 40..4000_u32],
        ratio in prop_oneof![Just(1.0), 0.5..4_f32],
        tenths in 0..90,
        start in 0..4_usize,
        panel: bool,
    ) {
        let start = [&format!("board={CLOSE_CALL}"), "game=threes&from=192&speed=0.3", "board=hgg8765432100000", "board=0789234567892345"][start].to_owned();
        let mut show = show(&format!("{start}&panel={panel}"));
        play(&mut show, f64::from(tenths) / 10.0, 10.0);
        let picture = Picture::of(&show.scene(), Viewport { width, height, pixel_ratio: ratio });
        let Layout { screen, is_thumbnail, .. } = picture.layout;
        let may_be_cut = |item: &Item| item.opacity < Item::OPAQUE || matches!(item.shape, Shape::Sprite(Sprite::Glow { .. }) | Shape::Halo { .. });
        for pane in picture.panes.iter().filter(|_| !is_thumbnail) {
            for item in pane.items().filter(|item| !may_be_cut(item)) {
                let drifted = Rect { x: item.area.x + picture.drift.0, y: item.area.y + picture.drift.1, ..item.area };
                prop_assert_eq!(drifted.union(screen), screen, "{:?}", item);
                prop_assert_eq!(item.area.union(pane.area), pane.area, "{:?}", item);
            }
        }
        prop_assert_eq!(picture.layout.board.union(screen), screen);
        for item in all_items(&picture) {
            if let Shape::Text { font, .. } = item.shape {
                prop_assert!(font.size as f32 >= 11.0 * ratio, "{:?}", item);
            }
        }
    }

    #[test]
    fn tiny_boxes_get_no_negative_areas(width in 0..40_u32, height in 0..40_u32) {
        let picture = Picture::of(&show("").scene(), viewport(width, height));
        prop_assert!(picture.items().all(|item| item.area.width > 0 && item.area.height > 0));
    }
}
