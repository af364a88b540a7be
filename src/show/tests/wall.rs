//! The wall: it fills any screen, it is calm, and it leaves the session's game alone.

use std::collections::HashSet;

use proptest::prelude::*;
use test_support::{CLOSE_CALL, cases, moves, play, send, settings, show, show_on, viewport};
use tilesaver_game::{Board, Direction};
use tilesaver_show::picture::{Item, Picture, Rect, Shape, Sprite, Viewport};
use tilesaver_show::theme::contrast;
use tilesaver_show::{Command, STOPPED_CLOCK, SceneKind, Show};

fn wall(query: &str) -> Show {
    show_on(&format!("view=wall&seed=wall&{query}"), viewport(1920, 1080))
}

fn picture(show: &Show) -> Picture {
    Picture::of(&show.scene(), show.viewport().unwrap())
}

/// The board and the count of moves of each of the other games.
fn others(show: &Show) -> Vec<(Board, u32)> {
    let games = show.scene().wall.unwrap().games.iter();
    games.map(|small| (*small.game.board(), small.game.moves)).collect()
}

fn other_moves(show: &Show) -> u32 {
    others(show).iter().map(|(_, moves)| moves).sum()
}

/// The items of a picture's panes. Unlike the drift, they stay the same during a rest.
fn items(show: &Show) -> Vec<Item> {
    picture(show).items().cloned().collect()
}

#[test]
fn the_wall_never_changes_a_move_even_if_the_view_and_the_size_change() {
    for player in ["depth=4", "game=threes", "player=learned", "game=threes&player=learned"] {
        let query = format!("seed=wall&speed=20&{player}");
        let expected = moves(&play(&mut show(&query), 12.0, 60.0));
        let (mut show, mut played) = (show_on(&query, viewport(800, 600)), vec![]);
        for (view, width) in [("wall", 1920), ("wall", 375), ("board", 375), ("wall", 5120)] {
            send(&mut show, Command::Configure(settings(&format!("{query}&view={view}"))));
            send(&mut show, Command::SetViewport(viewport(width, 1080)));
            assert_eq!(show.scene().kind.name(), view);
            played.extend(moves(&play(&mut show, 3.0, 60.0)));
            assert!(view == "board" || other_moves(&show) > 5, "{player}");
        }
        let both = played.len().min(expected.len());
        assert!(both > 50 && played[..both] == expected[..both], "{player}");
    }
    assert_eq!(show("view=wall").scene().kind, SceneKind::Board, "a terminal has no viewport");
}

#[test]
fn it_opens_in_colour_and_a_glance_finds_a_few_boards_moving() {
    for (width, height) in [(375, 667), (1920, 1080), (5120, 1440)] {
        let mut show = show_on("view=wall&pace=steady", viewport(width, height));
        assert!(others(&show).iter().all(|(board, _)| board.top_rank() >= 8));
        let (count, mut moving) = (others(&show).len(), vec![]);
        for _ in 0..600 {
            let before = picture(&show);
            play(&mut show, 0.05, 60.0);
            let after = picture(&show);
            moving
                .push((1..=count).filter(|&pane| before.panes[pane] != after.panes[pane]).count());
        }
        let mean = moving.iter().sum::<usize>() as f64 / 600.0;
        assert!((1.5..4.5).contains(&mean) && moving.iter().all(|&boards| boards <= 6), "{mean}");
        let games = &show.scene().wall.unwrap().games;
        assert!(games.iter().all(|small| small.is_covered || small.game.moves > 0));
    }
}

#[test]
fn in_an_hour_boards_light_up_lost_games_begin_again_and_the_large_board_goes_round() {
    let mut show = wall("speed=1&depth=1");
    let (mut places, mut lights, mut restarts) = (HashSet::new(), HashSet::new(), 0);
    for _ in 0..3600 {
        let before = others(&show);
        play(&mut show, 1.0, 6.0);
        restarts += before.iter().zip(others(&show)).filter(|(old, new)| new.1 < old.1).count();
        lights.extend(show.scene().wall.unwrap().light.map(|light| light.slot));
        let board = picture(&show).layout.board;
        places.insert((board.x, board.y));
    }
    assert!(places.len() >= 10 && lights.len() >= 15, "{places:?} {lights:?}");
    assert!(restarts >= 10, "{restarts}");
}

#[test]
fn the_others_play_on_beside_a_person_whose_board_keeps_its_place() {
    let mut show = wall("");
    let board = picture(&show).layout.board;
    for direction in Direction::ALL.repeat(3) {
        send(&mut show, Command::Move(direction));
        send(&mut show, Command::Press(tilesaver_show::controls::Control::ToggleAdvice));
        let before = other_moves(&show);
        play(&mut show, 20.0, 10.0);
        assert!(other_moves(&show) > before);
        assert_eq!(picture(&show).layout.board, board);
    }
}

#[test]
fn a_pause_at_any_time_needs_no_frames_and_leaves_nothing_half_way() {
    // The large board first moves within these seconds.
    let mut show = wall("pace=steady&speed=0.5");
    play(&mut show, 149.0, 10.0);
    let first_place = picture(&show).layout.board;
    for _ in 0..40 {
        play(&mut show, 0.2, 60.0);
        send(&mut show, Command::Pause);
        assert_eq!(show.rest_ms(), f64::INFINITY);
        let picture = picture(&show);
        assert!(picture.items().all(|item| item.opacity == Item::OPAQUE));
        assert!(picture.items().any(|item| item.area == picture.layout.board));
        send(&mut show, Command::Resume);
    }
    assert_ne!(picture(&show).layout.board, first_place);
}

#[test]
fn nothing_changes_during_a_rest_and_reduced_motion_rests_most_of_the_time() {
    for (query, least_ms) in [("speed=1&motion=reduced", 30_000.0), ("board=9876000500050000", 0.0)]
    {
        let (mut show, mut rested_ms) = (wall(query), 0.0);
        while show.scene().age_ms < 60_000.0 {
            let (before, rest_ms) = (items(&show), show.rest_ms());
            show.advance(if rest_ms > 17.0 { rest_ms - 1.0 } else { 17.0 }, STOPPED_CLOCK);
            if rest_ms > 17.0 {
                assert!(items(&show) == before, "{query} at {} ms", show.scene().age_ms);
                rested_ms += rest_ms;
            }
        }
        assert!(rested_ms > least_ms, "{query} rested {rested_ms} ms");
    }
}

#[test]
fn the_others_stop_for_a_cascade_and_its_flood_reaches_every_one_of_them() {
    let mut show = wall("board=a987000600060000");
    while show.scene().flood.is_none() {
        assert!(show.scene().age_ms < 60_000.0);
        play(&mut show, 0.1, 60.0);
    }
    let (before, scene, mut reached) = (others(&show), show.scene(), HashSet::new());
    let colour = scene.palette.theme.face(scene.flood.unwrap().rank, scene.game.rules).fill;
    // The panel has made way for two more, and only the board and its caption cover any.
    let shown = before.len() - 6;
    while show.scene().flood.is_some() {
        assert_eq!(others(&show), before);
        let is_flooded = |item: &Item| {
            matches!(item.shape, Shape::Sprite(Sprite::Tile { face, .. }) if face.fill == colour)
                && item.opacity > Item::OPAQUE / 2
        };
        let panes = picture(&show).panes;
        reached.extend((1..=before.len()).filter(|&pane| panes[pane].items().any(is_flooded)));
        play(&mut show, 0.1, 60.0);
    }
    assert_eq!(reached.len(), shown);
}

#[test]
fn common_screens_have_the_bars_the_clock_whole_captions_and_no_empty_strip() {
    let sizes = [(375, 667), (667, 375), (1024, 768), (1080, 1920), (1920, 1080), (5120, 1440)];
    for (width, height) in sizes {
        let mut show = show_on("view=wall&seed=sizes&clock=on", viewport(width, height));
        for _ in 0..200 {
            play(&mut show, 3.1, 10.0);
            let mut scene = show.scene();
            scene.clock = Some("21:47".into());
            let picture = Picture::of(&scene, viewport(width, height));
            if scene.kind != SceneKind::Wall
                || picture.items().all(|item| item.area != picture.layout.board)
            {
                continue;
            }
            let text = |item: &Item| match &item.shape {
                Shape::Text { text, .. } => format!("{text} "),
                _ => String::new(),
            };
            let texts: String = picture.items().map(text).collect();
            let caption = scene.caption.as_ref().map(|caption| caption.text()).unwrap_or_default();
            for wanted in ["SCORE", "21:47", &caption] {
                assert!(texts.contains(wanted), "{wanted} at {width}x{height}");
            }
            let areas = picture.panes.iter().map(|pane| pane.area).filter(|area| area.width > 0);
            let whole = areas.reduce(Rect::union).unwrap();
            let strip = (width as i32 - whole.width).max(height as i32 - whole.height) / 2;
            assert!(strip < width.min(height) as i32 / 20, "{strip} at {width}x{height}");
        }
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn everything_fits_any_screen_and_all_text_can_be_read(
        width in prop_oneof![0..40_u32, 40..1000_u32, 40..6000_u32],
        height in prop_oneof![0..40_u32, 40..1000_u32, 40..4000_u32],
        ratio in prop_oneof![Just(1.0), 0.5..4_f32],
        seconds in prop_oneof![0..9_u32, 150..400_u32],
        start in 0..3_usize,
        theme in prop::sample::select(vec!["night", "paper", "black"]),
        panel: bool,
        seed: u8,
    ) {
        let start = [&format!("board={CLOSE_CALL}"), "game=threes", "board=hgg8765432100000"][start].to_owned();
        let query = format!("view=wall&speed=1&seed={seed}&{start}&theme={theme}&panel={panel}&clock=on");
        let mut show = show_on(&query, Viewport { width, height, pixel_ratio: ratio });
        play(&mut show, seconds.into(), 2.0);
        let (picture, count) = (picture(&show), others(&show).len());
        let (layout, screen) = (picture.layout, picture.layout.screen);
        let mut taken = vec![layout.board];
        taken.extend(picture.panes[1..=count].iter().map(|pane| pane.area));
        let panel = layout.panel.filter(|_| show.scene().spotlight <= 0.5);
        taken.extend(panel.map(|panel| panel.score.union(panel.rows[3])));
        taken.extend(layout.preview);
        taken.retain(|area| area.width > 0 && width.min(height) >= 40);
        for (index, &area) in taken.iter().enumerate() {
            let drifted = Rect { x: area.x + picture.drift.0, y: area.y + picture.drift.1, ..area };
            prop_assert_eq!(drifted.union(screen), screen);
            prop_assert!(taken[..index].iter().all(|other| !other.overlaps(area)), "{:?}", area);
        }
        for item in picture.items() {
            let mut parts = vec![item.clone()];
            if let Shape::Sprite(sprite @ Sprite::Tile { face, .. }) = item.shape {
                prop_assert!(face.value == 0 || contrast(face.ink, face.fill) >= 4.5, "{:?}", face);
                parts = sprite.items();
            }
            for part in parts {
                if let Shape::Text { font, .. } = part.shape {
                    prop_assert!(font.size as f32 >= 11.0 * ratio, "{:?}", part);
                }
            }
        }
    }
}
