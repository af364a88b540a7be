//! Being kind to the screen: the wander, the centred picture, and the clock.

use proptest::prelude::*;
use test_support::{CLOSE_CALL, cases, moves, play, send, settings, show, viewport};
use tilesaver_game::Seed;
use tilesaver_show::picture::{Item, Picture, Rect, Shape, Viewport};
use tilesaver_show::{Command, Scene, Show};

/// A show that may wander at once, on the path that `path` picks.
fn wandering(query: &str, path: u64) -> Show {
    let mut show = Show::new(settings(&format!("seed=a&depth=1&{query}")), Seed(path));
    send(&mut show, Command::WanderAfter(Some(0.0)));
    show
}

fn picture(show: &Show) -> Picture {
    Picture::of(&show.scene(), viewport(1920, 1080))
}

fn on_screen(area: Rect, picture: &Picture) -> Rect {
    Rect { x: area.x + picture.drift.0, y: area.y + picture.drift.1, ..area }
}

fn board(show: &Show) -> Rect {
    let picture = picture(show);
    on_screen(picture.layout.board, &picture)
}

fn distance(one: Rect, other: Rect) -> i32 {
    (one.x - other.x).abs().max((one.y - other.y).abs())
}

fn is_swapped(show: &Show) -> bool {
    let layout = picture(show).layout;
    layout.panel.unwrap().score.x < layout.board.x
}

#[test]
fn the_picture_is_centred_without_its_caption() {
    for (width, height) in [(1280, 720), (1920, 1080), (3440, 1440), (3840, 2160)] {
        for query in ["", "panel=off", "clock=on"] {
            let board = Picture::of(&show(query).scene(), viewport(width, height)).layout.board;
            assert!((board.y + board.bottom() - height as i32).abs() <= 2, "{height} {query}");
        }
    }
}

#[test]
fn an_hour_takes_the_picture_to_every_edge_and_changes_sides_every_few_minutes() {
    let mut show = wandering("pace=steady&speed=1", 1);
    let (mut covered, mut sides) = (board(&show), vec![]);
    for _ in 0..720 {
        play(&mut show, 5.0, 4.0);
        covered = covered.union(board(&show));
        sides.push(is_swapped(&show));
    }
    // The edges keep room for the drift and a glow, and the bottom for a caption.
    assert!(covered.x < 80 && covered.right() > 1840 && covered.y < 80, "{covered:?}");
    assert!(covered.bottom() > 930, "{covered:?}");
    assert!((18..=22).contains(&sides.windows(2).filter(|pair| pair[0] != pair[1]).count()));
}

#[test]
fn a_crossing_glides_between_moves_and_changes_none_of_them() {
    for (motion, longest_step) in [("full", 0..50), ("reduced", 100..1100)] {
        let query = format!("pace=steady&motion={motion}");
        let (mut show, mut played) = (wandering(&query, 1), vec![]);
        played.extend(moves(&play(&mut show, 168.0, 10.0)));
        let (side, mut longest) = (is_swapped(&show), 0);
        for _ in 0..600 {
            let before = board(&show);
            let new = moves(&play(&mut show, 1.0 / 60.0, 60.0));
            longest = longest.max(distance(before, board(&show)));
            assert!(new.is_empty() || distance(before, board(&show)) <= 2);
            played.extend(new);
        }
        assert!(is_swapped(&show) != side && longest_step.contains(&longest), "{longest}");
        let mut still = test_support::show(&format!("seed=a&depth=1&{query}"));
        assert!(moves(&play(&mut still, 180.0, 10.0)).starts_with(&played));
    }
}

#[test]
fn input_holds_the_picture_where_it_is_and_a_smaller_box_brings_it_back() {
    let (mut show, mut still) = (wandering("pace=steady", 1), show("seed=a&pace=steady&depth=1"));
    play(&mut show, 20.0, 10.0);
    let held = board(&show);
    for _ in 0..8 {
        let before = board(&show);
        send(&mut show, Command::WanderAfter(Some(60_000.0)));
        assert_eq!(board(&show), before);
        play(&mut show, 50.0, 10.0);
        assert!(distance(held, board(&show)) <= 32);
    }
    send(&mut show, Command::WanderAfter(None));
    play(&mut still, 420.0, 10.0);
    assert_eq!(board(&show), board(&still));
}

#[test]
fn each_start_takes_another_path() {
    let places = (0..12).map(|path| {
        let mut show = wandering("", path);
        play(&mut show, 20.0, 10.0);
        (board(&show).x / 100, is_swapped(&show))
    });
    let places: std::collections::HashSet<_> = places.collect();
    assert!(places.len() >= 6, "{places:?}");
    assert!(places.iter().any(|place| place.1) && places.iter().any(|place| !place.1));
}

#[test]
fn a_cascade_ends_in_the_middle_wherever_the_picture_was() {
    let mut cascade = show("seed=a&board=a987000700000000");
    assert!((0..200).any(|_| {
        play(&mut cascade, 0.1, 10.0);
        cascade.scene().flood.is_some() && cascade.scene().spotlight == 1.0
    }));
    for path in 0..6 {
        let mut wandered = wandering("", path);
        play(&mut wandered, 20.0, 10.0);
        let scene = Scene { wander: wandered.scene().wander, ..cascade.scene() };
        assert!(scene.wander.places[1].is_on_path);
        let picture = Picture::of(&scene, viewport(1920, 1080));
        let (board, screen) = (on_screen(picture.layout.board, &picture), picture.layout.screen);
        assert!(distance(board, screen.centred(board.width, board.height)) <= 17, "{board:?}");
    }
}

#[test]
fn the_clock_is_drawn_only_if_it_is_on_and_covers_nothing() {
    for (width, height) in [(375, 667), (667, 375), (1080, 1920), (1920, 1080), (3440, 1440)] {
        for query in ["clock=on", "clock=on&panel=off", "clock=on&panel=off&game=threes", ""] {
            let mut show = show(&format!("paused=on&{query}"));
            send(&mut show, Command::SetTime("12:59 PM".into()));
            let picture = Picture::of(&show.scene(), viewport(width, height));
            let is_time = |item: &&Item| matches!(&item.shape, Shape::Text { text, .. } if text == "12:59 PM");
            let clock = picture.items().find(is_time);
            assert_eq!(clock.is_some(), !query.is_empty(), "{query} at {width}");
            let mut others = picture.items().filter(|item| !is_time(item));
            assert!(clock.is_none_or(|clock| others.all(|item| !item.area.overlaps(clock.area))));
        }
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn nothing_is_cut_off_wherever_the_picture_wanders(
        width in prop_oneof![220..1000_u32, 220..6000_u32],
        height in prop_oneof![220..1000_u32, 220..4000_u32],
        ratio in prop_oneof![Just(1.0), 1.0..3_f32],
        point in prop::array::uniform2(prop_oneof![Just(0.0), Just(1.0), 0.0..1_f32]),
        crossing in prop_oneof![Just(1.0), 0.0..1_f32],
        drift_ms in 0.0..1e7,
        tenths in 0..60,
        start in 0..3_usize,
        (panel, clock, is_swapped) in any::<(bool, bool, bool)>(),
    ) {
        let start = [&format!("board={CLOSE_CALL}"), "game=threes&speed=0.3", "board=0789234567892345"][start].to_owned();
        let mut show = show(&format!("{start}&panel={panel}&clock={clock}"));
        send(&mut show, Command::SetTime("12:59 PM".into()));
        play(&mut show, f64::from(tenths) / 10.0, 10.0);
        let mut scene = show.scene();
        (scene.age_ms, scene.wander.point, scene.wander.crossing) = (drift_ms, point, crossing);
        for (place, is_swapped) in scene.wander.places.iter_mut().zip([!is_swapped, is_swapped]) {
            (place.is_on_path, place.is_swapped) = (true, is_swapped);
        }
        let picture = Picture::of(&scene, Viewport { width, height, pixel_ratio: ratio });
        let screen = picture.layout.screen;
        // A new tile of Threes fades in from beyond the board, and a light has no edge.
        let is_solid = |item: &&Item| !matches!(item.shape, Shape::Halo { .. } | Shape::Sprite(_)) || item.opacity == Item::OPAQUE;
        for item in picture.items().filter(is_solid).filter(|_| !picture.layout.is_thumbnail) {
            prop_assert_eq!(on_screen(item.area, &picture).union(screen), screen, "{:?}", item);
            if let Shape::Text { font, .. } = item.shape {
                prop_assert!(font.size as f32 >= 11.0 * ratio, "{:?}", item);
            }
        }
    }
}
