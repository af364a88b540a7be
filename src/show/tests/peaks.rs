//! The peaks of a game: gambles, cascades and the flashback.

use test_support::{moves, play, send, show, viewport};
use tilesaver_show::picture::{Picture, Shape};
use tilesaver_show::{Command, Event, MomentKind, Phase, SceneKind, Show, Tone};

const HERTZ: f64 = 20.0;
/// A board on which a chain of twelve merges leads to 32768.
const CHAIN: &str = "board=edcb789a65430003&seed=a";

fn frame(show: &mut Show) -> Vec<Event> {
    play(show, 1.0 / HERTZ, HERTZ)
}

fn caption(show: &Show) -> String {
    show.scene().caption.map(|caption| caption.text()).unwrap_or_default()
}

#[test]
fn every_lost_game_has_its_last_move_held_with_the_tile_that_ends_it_marked() {
    for query in [
        "depth=1&speed=12",
        "depth=1&speed=12&game=threes&motion=reduced",
        "depth=1&speed=12&game=threes&player=learned&board=bcd98a7600000000",
        "speed=0.3&board=6789543267800000",
    ] {
        let (mut show, mut games, mut marked) = (show(&format!("seed=peaks&{query}")), 0, vec![]);
        let wanted = if query.contains("board=") { 1 } else { 8 };
        while games < wanted {
            let scene = show.scene();
            if scene.moment == Some(MomentKind::CloseCall) {
                let direction = scene.rows.iter().find(|row| row.is_outlined).unwrap();
                assert!(direction.risk.unwrap() >= 0.05, "{query}");
                let has_odds = scene.heading.title.contains("gambl");
                assert_eq!(has_odds, direction.risk.unwrap() < 1.0, "{query}");
                let fatal = scene.new_tiles.iter().filter(|tile| tile.note == "fatal");
                marked.extend(fatal.map(|tile| (scene.game.moves + 1, tile.spawn)));
            }
            for event in frame(&mut show) {
                if let Event::GameOver(game) = event {
                    let is_last = |(number, spawn): &(u32, tilesaver_game::Spawn)| {
                        *number == game.moves && game.board().0[spawn.cell] == spawn.rank
                    };
                    assert!(marked.iter().any(is_last), "{query}, game {games}");
                    games += 1;
                    marked.clear();
                }
            }
        }
    }
}

#[test]
fn a_flashback_replays_a_real_move_of_the_game_and_leaves_the_game_as_it_ended() {
    let mut verdicts = vec![];
    for query in [
        "depth=1",
        "game=threes",
        "game=threes&motion=reduced&depth=auto&board=bcd98a7600000000",
        "player=learned&board=edcb789a65430012",
    ] {
        let (mut show, mut boards) = (show(&format!("seed=a&speed=12&{query}")), vec![]);
        boards.push(*show.scene().game.board());
        while show.scene().kind != SceneKind::Flashback {
            boards.extend(moves(&frame(&mut show)).into_iter().map(|(_, board)| board));
            assert!(show.session().tally.games <= 1, "{query} had no flashback");
        }
        let (mut shown, mut verdict, mut rewound) = (vec![], String::new(), vec![]);
        while show.scene().kind == SceneKind::Flashback {
            let scene = show.scene();
            assert_eq!((scene.phase, scene.moment), (Phase::GameOver, None));
            let is_rewinding = scene.banner.as_ref().unwrap().0 == "Rewinding";
            assert!(is_rewinding || scene.move_number == scene.game.moves);
            assert_eq!(show.session().game.board(), boards.last().unwrap());
            let mut board = tilesaver_game::Board::default();
            scene.tiles.iter().for_each(|tile| board.0[tile.cell()] = tile.rank);
            if is_rewinding {
                rewound.push(scene.move_number as usize);
            } else if !caption(&show).contains("was better") {
                // A poor choice ends on the move that was not played, which is left out here.
                shown.push((scene.game.moves as usize, board));
                verdict = caption(&show);
            }
            assert!(frame(&mut show).is_empty() || show.scene().kind == SceneKind::Board);
        }
        let (number, last) = shown[shown.len() - 1];
        assert_eq!([shown[0].1, last], boards[number..number + 2], "{query}");
        assert_eq!(rewound.is_empty(), query.contains("reduced"), "{query}");
        assert!(rewound.is_sorted_by(|earlier, later| earlier >= later), "{query}");
        assert!(rewound.last().is_none_or(|&last| last == number), "{query}");
        verdicts.push(verdict.split(':').next().unwrap().to_owned());
    }
    verdicts.sort();
    verdicts.dedup();
    assert_eq!(verdicts, ["A poor choice", "Bad luck"]);
}

#[test]
fn a_cascade_ends_in_its_tile_or_says_that_it_has_failed() {
    let (mut made, mut failed) = (0, 0);
    for query in
        ["seed=2&from=512", "player=learned&from=512", "game=threes&player=learned&from=768"]
    {
        let mut show = show(&format!("speed=12&{query}"));
        let (mut goal, mut last_caption) = (None, String::new());
        for _ in 0..(600.0 * HERTZ) as u32 {
            let top_before = show.session().game.board().top_rank();
            frame(&mut show);
            let (scene, top) = (show.scene(), show.session().game.board().top_rank());
            let is_great = top > top_before && scene.game.rules.tile_value(top) >= 1024;
            assert!(!is_great || scene.kind == SceneKind::Cascade, "{query}");
            if scene.kind == SceneKind::Cascade {
                assert!(scene.moment.is_some() && scene.phase == Phase::Thinking);
                (goal, last_caption) = (Some(scene.light.unwrap().0), caption(&show));
            } else if let Some(goal) = goal.take().filter(|_| !scene.game.is_over()) {
                let has_failed = ["Not yet", "The chain has come apart"]
                    .iter()
                    .any(|words| last_caption.starts_with(words));
                assert!(has_failed != (Tone::Tile(top) == goal), "{query}: {last_caption}");
                *(if has_failed { &mut failed } else { &mut made }) += 1;
            }
        }
    }
    assert!(made >= 15 && 4 * failed <= made, "{made} made, {failed} failed");
}

#[test]
fn a_cascade_counts_its_merges_down_along_the_chain() {
    let (mut show, mut counts) = (show(&format!("player=learned&{CHAIN}")), vec![]);
    let mut longest = vec![];
    while show.scene().flood.is_none() {
        frame(&mut show);
        longest = std::cmp::max_by_key(longest, show.scene().chain, Vec::len);
        counts.extend(
            caption(&show)
                .strip_prefix("32768 is ")
                .map(|rest| rest.split(' ').next().unwrap().to_owned()),
        );
    }
    counts.dedup();
    assert_eq!(counts.join(" "), "12 11 10 9 8 7 6 5 4 3 2 one");
    assert_eq!(longest, [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15]);
}

#[test]
fn a_larger_tile_gets_a_longer_and_brighter_flood_which_reduced_motion_holds_still() {
    let flood = |query: String| {
        let (mut show, mut pictures) = (show(&query), vec![]);
        while show.scene().flood.is_some() || pictures.is_empty() {
            pictures.extend(
                show.scene().flood.map(|_| Picture::of(&show.scene(), viewport(640, 360)).panes),
            );
            frame(&mut show);
        }
        let lights = pictures
            .iter()
            .flat_map(|panes| panes[0].items())
            .filter(|item| matches!(item.shape, Shape::Halo { .. }));
        let brightest = lights.map(|item| item.opacity).max().unwrap();
        let length = pictures.len();
        // The backdrop stays over the screen as the picture drifts, so only its items are compared.
        pictures.dedup_by(|one, other| {
            one.iter().flat_map(|pane| pane.items()).eq(other.iter().flat_map(|pane| pane.items()))
        });
        (length, brightest, pictures.len())
    };
    let floods =
        ['9', 'a', 'c', 'e'].map(|rank| flood(format!("seed=a&board={rank}{rank}00000000000000")));
    assert!(
        floods.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 < pair[1].1),
        "{floods:?}"
    );
    assert_eq!(
        flood("seed=a&motion=reduced&board=ee00000000000000".into()),
        (floods[3].0, floods[3].1, 1)
    );
}

#[test]
fn a_pause_or_a_person_gets_the_plain_board_back_from_a_cascade() {
    for command in [Command::Pause, Command::Move(tilesaver_game::Direction::Down)] {
        let mut show = show(CHAIN);
        while show.scene().kind != SceneKind::Cascade || show.scene().game.moves < 3 {
            frame(&mut show);
        }
        assert!(send(&mut show, command));
        let scene = show.scene();
        assert_eq!((scene.kind, scene.moment, scene.spotlight), (SceneKind::Board, None, 0.0));
    }
}

#[test]
fn the_timeline_of_a_long_learned_game_has_a_shape_and_few_gambles() {
    let mut show = show("player=learned&seed=1&speed=60");
    play(&mut show, 220.0, 10.0);
    let timeline = &show.session().timeline;
    let heights = timeline.bins.iter().map(|&bin| (10.0 * timeline.height_of(bin)) as u32);
    assert!(show.session().game.moves > 13_000);
    assert!(heights.collect::<std::collections::HashSet<_>>().len() >= 5);
    assert!(8 * timeline.bins.iter().filter(|bin| bin.has_gamble()).count() < timeline.bins.len());
}

#[test]
fn the_tile_that_wins_threes_gets_its_flood_and_a_pause_then_shows_the_end() {
    let mut show = show("game=threes&seed=a&board=ee00000000000000");
    while show.scene().flood.is_none() {
        assert!(!frame(&mut show).iter().any(|event| matches!(event, Event::GameOver(_))));
    }
    send(&mut show, Command::Pause);
    assert!(matches!(show.take_events()[..], [Event::GameOver(_)]));
    assert!(caption(&show).starts_with("Game won") && show.scene().flood.is_none());
}
