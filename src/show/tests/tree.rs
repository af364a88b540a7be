//! The tree: when it is shown, what its branches hold, and its lesson.

use proptest::prelude::*;
use test_support::{cases, moves, plain, play, send, settings, show, show_on, viewport};
use tilesaver_game::Direction;
use tilesaver_show::controls::Control;
use tilesaver_show::picture::{Item, Picture, Shape, Sprite};
use tilesaver_show::{Command, MomentKind, SceneKind, Show};

/// What each decision of the first minutes was shown as.
fn decisions(mut show: Show, seconds: u32) -> Vec<(u32, SceneKind)> {
    let mut seen = vec![];
    for _ in 0..10 * seconds {
        play(&mut show, 0.1, 10.0);
        let scene = show.scene();
        seen.extend(
            (scene.moment == Some(MomentKind::Decision)).then_some((scene.game.moves, scene.kind)),
        );
    }
    seen.dedup();
    seen
}

#[test]
fn the_default_show_takes_turns_with_the_tree_where_there_is_room() {
    let large = decisions(show_on("seed=a", viewport(1920, 1080)), 300);
    let by_turns = [SceneKind::Tree, SceneKind::Board].into_iter().cycle();
    assert!(large.len() >= 6 && large.iter().zip(by_turns).all(|(seen, kind)| seen.1 == kind));
    for small in [show_on("seed=a", viewport(480, 270)), show("seed=a")] {
        assert!(decisions(small, 100).iter().all(|&(_, kind)| kind == SceneKind::Board));
    }
}

#[test]
fn the_tree_view_shows_every_move_at_any_speed_and_changes_none() {
    for query in [
        "speed=60&pace=steady",
        "game=threes&motion=reduced",
        "player=learned&depth=auto",
        "depth=1",
        "depth=4",
    ] {
        let on_phone = |view| show_on(&format!("seed=a&view={view}&{query}"), viewport(375, 667));
        let seen = decisions(on_phone("tree"), 60);
        assert!((10..=21).contains(&seen.len()), "{query}: {seen:?}");
        assert!(
            (0..).zip(&seen).all(|(number, &seen)| seen == (number, SceneKind::Tree)),
            "{query}"
        );

        let (mut switched, mut played) = (on_phone("tree"), vec![]);
        for view in ["tree", "board", "tree", "board"] {
            send(
                &mut switched,
                Command::Configure(settings(&format!("seed=a&view={view}&{query}"))),
            );
            played.extend(moves(&play(&mut switched, 7.0, 10.0)));
        }
        assert_eq!(played[..40], moves(&play(&mut on_phone("board"), 30.0, 10.0))[..40], "{query}");
    }
}

#[test]
fn a_tree_that_loses_its_room_gives_way_to_the_board() {
    let mut show = show_on("seed=a&view=tree", viewport(1920, 1080));
    play(&mut show, 2.0, 30.0);
    assert!(show.scene().tree.is_some());
    send(&mut show, Command::SetViewport(viewport(200, 200)));
    assert_eq!((show.scene().kind, show.scene().tree.is_some()), (SceneKind::Board, false));
}

#[test]
fn a_branch_holds_the_best_reply_and_its_value() {
    for depth in [2, 3] {
        let mut show = show_on(
            &format!("seed=a&view=tree&paused=on&depth={depth}&board=9876001200010000"),
            viewport(1920, 1080),
        );
        for _ in 0..5 {
            play(&mut show, 1.0, 30.0);
            for candidate in &show.scene().tree.unwrap().analysis.candidates {
                for outcome in &candidate.outcomes {
                    let dealt = outcome.spawn.onto(&candidate.slide.after);
                    let value = |reply| {
                        Some(plain::expectimax(plain::slide(dealt, reply)?.0, depth - 2, f64::MIN))
                    };
                    let best =
                        Direction::ALL.into_iter().filter_map(value).fold(f64::MIN, f64::max);
                    assert!(best - value(outcome.reply.unwrap()).unwrap() < 8.0);
                    assert!((best - f64::from(outcome.value.unwrap())).abs() < 8.0);
                }
            }
            send(&mut show, Command::OneMove { is_explained: false });
        }
    }
}

#[test]
fn a_lesson_weighs_each_move_in_turn_and_its_figures_give_the_average() {
    for query in ["board=9876001200010000", "game=threes", "player=learned&board=9876001200010000"]
    {
        let mut show =
            show_on(&format!("seed=a&view=tree&paused=on&{query}"), viewport(1920, 1080));
        play(&mut show, 1.0, 30.0);
        for row in show.scene().rows.into_iter().filter(|row| row.value.is_some()) {
            send(&mut show, Command::Press(Control::ExplainOneMove));
            let picture = Picture::of(&show.scene(), viewport(1920, 1080));
            let number = |text: &str| text.replace([',', '%'], "").parse::<f64>().unwrap();
            let texts: Vec<_> = picture.panes[0]
                .items()
                .filter_map(|item| match &item.shape {
                    Shape::Text { text, .. } => Some(&**text),
                    _ => None,
                })
                .collect();
            let cards = texts
                .windows(2)
                .filter_map(|pair| Some((number(pair[0].split_once(": ")?.1), number(pair[1]))));
            let (sum, weight) = cards.fold((0.0, 0.0), |(sum, weight), (chance, value)| {
                (sum + chance * value, weight + chance)
            });
            let value = f64::from(row.value.unwrap());
            // The chances are rounded to a tenth of a percent.
            assert!(
                (weight - 100.0).abs() < 1.0 && (sum / weight / value - 1.0).abs() < 1e-3,
                "{query}"
            );
            let caption = show.scene().caption.unwrap().text().replace(',', "");
            assert!(
                caption.starts_with(&format!("{} is worth {value}:", row.direction.title())),
                "{caption}"
            );
            assert_eq!((show.session().game.moves, show.rest_ms()), (0, f64::INFINITY));
        }
        send(&mut show, Command::Press(Control::ExplainOneMove));
        assert_eq!(moves(&play(&mut show, 5.0, 30.0)).len(), 1);
    }
}

#[test]
fn nothing_in_the_tree_changes_during_a_rest() {
    for query in [
        "view=tree",
        "view=tree&motion=reduced",
        "board=1024 512 256 128 / 32 64 16 32 / 8 2 4 16 / 0 2 8 2",
    ] {
        let mut show = show_on(query, viewport(960, 540));
        while show.scene().age_ms < 15_000.0 {
            let items = |show: &Show| {
                Picture::of(&show.scene(), viewport(960, 540)).items().cloned().collect::<Vec<_>>()
            };
            let (before, rest_ms, drift_step) =
                (items(&show), show.rest_ms(), (show.scene().age_ms / 3000.0) as u32);
            show.advance(if rest_ms > 17.0 { rest_ms - 1.0 } else { 17.0 }, &|| 0.0);
            let has_drifted = (show.scene().age_ms / 3000.0) as u32 != drift_step;
            assert!(
                rest_ms <= 17.0 || has_drifted || before == items(&show),
                "{query} at {}",
                show.scene().age_ms
            );
        }
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn an_open_tree_fits_its_screen_and_none_of_its_boards_overlap(
        width in prop_oneof![320..1000_u32, 320..5200_u32],
        height in prop_oneof![320..1000_u32, 320..2600_u32],
        start in 0..4_usize,
        steps in 0..3,
    ) {
        let start = ["", "game=threes", "board=9876543212300000", "theme=paper&board=a876001200010000"][start];
        let mut show = show_on(&format!("seed=a&view=tree&paused=on&{start}"), viewport(width, height));
        play(&mut show, 0.2, 10.0);
        for _ in 0..steps {
            send(&mut show, Command::Press(Control::ExplainOneMove));
        }
        let picture = Picture::of(&show.scene(), viewport(width, height));
        let screen = picture.panes[0].area;
        let branches: Vec<&Item> = picture.items().filter(|item| matches!(item.shape, Shape::Sprite(Sprite::Board(..)))).collect();
        prop_assert!(!branches.is_empty());
        for item in picture.items() {
            prop_assert_eq!(item.area.union(screen), screen, "{:?}", item);
            if let Shape::Text { font, .. } = item.shape {
                prop_assert!(font.size >= 11);
                prop_assert!(branches.iter().all(|branch| !branch.area.overlaps(item.area.grown(-2))), "{:?}", item);
            }
        }
        for (index, branch) in branches.iter().enumerate() {
            prop_assert!(branches[..index].iter().all(|other| !other.area.overlaps(branch.area)));
            let middle = branch.area.centred(0, 0);
            prop_assert!(picture.branch_at(middle.x + picture.drift.0, middle.y + picture.drift.1).is_some());
        }
    }
}
