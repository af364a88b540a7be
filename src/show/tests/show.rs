//! The show's timing, phases and tally, on simulated clocks.

use std::cell::Cell;
use std::collections::HashSet;

use test_support::{moves, play, send, settings, show};
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Classic, GameKind, Seed};
use tilesaver_lab::Batch;
use tilesaver_show::{Cadence, Command, Event, Phase, Preferences, Status};

#[test]
fn speed_and_game_are_the_same_at_any_frame_rate() {
    for speed in [1.0, 2.5, 4.0, 25.0, 60.0] {
        let query = format!("speed={speed}&pace=steady&seed=pace&depth=3");
        let games = [10.0, 30.0, 60.0, 144.0, 240.0]
            .map(|hertz| moves(&play(&mut show(&query), 10.0, hertz)));
        for game in &games {
            assert_eq!(game.len() as f64, 10.0 * speed);
            assert_eq!(game, &games[0]);
        }
    }
}

#[test]
fn a_long_pause_is_not_caught_up_on() {
    for speed in [1, 4, 60] {
        let mut show = show(&format!("speed={speed}"));
        play(&mut show, 1.0, 60.0);
        show.advance(3_600_000.0, &|| 0.0);
        assert!(moves(&show.take_events()).len() <= 1);
        assert_eq!(moves(&play(&mut show, 1.0, 60.0)).len(), speed);
    }
}

#[test]
fn raising_the_speed_brings_no_burst() {
    let mut show = show("speed=1");
    play(&mut show, 0.5, 60.0);
    send(&mut show, Command::Configure(settings("speed=60")));
    assert!(moves(&play(&mut show, 1.0 / 60.0, 60.0)).len() <= 2);
}

/// How long the search runs in each of 400 frames on a simulated device. That device searches for
/// `chunk_ms` between looks at its clock, and the clock moves in steps of `clock_step_ms`.
fn slice_times(chunk_ms: f64, clock_step_ms: f64, hertz: f64) -> Vec<f64> {
    let mut show = show("depth=6&speed=60&seed=slices");
    let slice = |frame: u32| {
        let start = f64::from(frame) * 1000.0 / hertz + f64::from(frame * 37 % 101);
        let now = Cell::new(start - chunk_ms);
        show.advance(1000.0 / hertz, &|| {
            now.set(now.get() + chunk_ms);
            (now.get() / clock_step_ms).floor() * clock_step_ms
        });
        now.get() - start
    };
    (0..400).map(slice).collect()
}

#[test]
fn a_frame_searches_for_about_3_ms_on_any_device_and_clock() {
    for (chunk_ms, clock_step_ms) in
        [(0.05, 0.1), (0.4, 0.1), (0.05, 1.0), (0.4, 1.0), (0.05, 16.0), (0.6, 16.0), (0.6, 100.0)]
    {
        let settled = &slice_times(chunk_ms, clock_step_ms, 60.0)[200..];
        let mean = settled.iter().sum::<f64>() / settled.len() as f64;
        assert!((1.0..4.5).contains(&mean), "{mean} ms with {chunk_ms} and {clock_step_ms}");
    }
}

#[test]
fn a_fast_display_gets_no_more_search_a_second() {
    let [slow, fast] =
        [60.0, 240.0].map(|hertz| hertz * slice_times(0.05, 0.01, hertz).iter().sum::<f64>());
    assert!(fast <= 1.1 * slow, "{fast} against {slow}");
}

#[test]
fn a_search_that_cannot_keep_up_slows_the_game_without_changing_it() {
    let query = "depth=5&speed=60&seed=slow";
    let (mut slow, now) = (show(query), Cell::new(0.0));
    for _ in 0..120 {
        slow.advance(1000.0 / 60.0, &|| now.replace(now.get() + 1.0));
    }
    let (slow, quick) = (moves(&slow.take_events()), moves(&play(&mut show(query), 2.0, 60.0)));
    assert!(!slow.is_empty() && slow.len() < quick.len() / 2);
    assert_eq!(slow, quick[..slow.len()]);
}

#[test]
fn the_frame_cap_holds_on_any_display() {
    for (hertz, cap, expected) in [
        (60.0, 60.0, 600),
        (60.3, 60.0, 603),
        (144.0, 60.0, 600),
        (240.0, 60.0, 600),
        (75.0, 60.0, 600),
        (60.0, 24.0, 240),
        (30.0, 60.0, 300),
    ] {
        let mut cadence = Cadence::default();
        let times =
            (0..(10.0 * hertz) as u32).map(|frame| (f64::from(frame) * 1e4 / hertz).round() / 10.0);
        let used = times.filter_map(|now| cadence.admit(now, cap)).count() as i32;
        assert!((used - expected).abs() <= 1, "{used} frames at {hertz} Hz under {cap}");
    }
}

#[test]
fn the_bars_take_at_least_three_states_a_move() {
    let mut show = show("seed=bars&pace=steady");
    let (mut states, mut statuses) = (HashSet::new(), HashSet::new());
    while show.session().game.moves < 300 {
        states.insert(show.scene().rows.map(|row| row.value));
        statuses.extend(show.scene().rows.map(|row| row.status.name()));
        if let [(direction, _)] = moves(&play(&mut show, 1.0 / 60.0, 60.0))[..] {
            assert!(states.len() >= 3, "{states:?}");
            assert_eq!(show.scene().rows[direction as usize].status, Status::Chosen);
            states.clear();
        }
    }
    assert_eq!(statuses.len(), 5);
}

#[test]
fn nothing_strobes_at_full_speed() {
    let mut show = show("speed=60");
    for _ in 0..600 {
        let before = show.scene().rows;
        play(&mut show, 1.0 / 60.0, 60.0);
        for (before, after) in before.iter().zip(show.scene().rows) {
            assert!((before.length - after.length).abs() < 0.02);
            assert!(!after.is_highlighted && !after.is_outlined && after.verdict.is_none());
        }
    }
}

#[test]
fn a_lost_game_is_shown_for_a_few_seconds_and_then_a_new_one_starts() {
    let mut show = show("board=0789234567892345&pace=steady");
    let events = play(&mut show, 0.5, 60.0);
    assert!(matches!(events[..], [Event::Move(..), Event::GameOver(_)]));
    assert!(play(&mut show, 3.0, 60.0).is_empty());
    assert_eq!(show.scene().phase, Phase::GameOver);
    assert!(show.scene().caption.unwrap().text().starts_with("Game Over with a 512 after 1 move."));
    play(&mut show, 2.5, 60.0);
    assert!(show.session().game.moves > 0 && show.session().game.board().top_rank() < 5);
    assert_eq!(show.session().tally.games, 1);
}

#[test]
fn ten_minutes_of_show_are_the_games_of_a_batch() {
    let mut show = show("speed=60&seed=Long");
    let events = play(&mut show, 600.0, 30.0);
    let (tally, in_play) = (&show.session().tally, show.session().game);
    let batch = Batch::new(&Classic, Seed::from_text("long"), tally.games, Depth::Fixed(2));
    let mut games: Vec<_> = batch
        .play(&Player::Heuristic(GameKind::Classic), &|_, _, _| {})
        .playouts
        .iter()
        .map(|playout| playout.game)
        .collect();
    assert!(tally.games > 15 && tally.recent.len() == 15);
    assert!(
        tally
            .recent
            .iter()
            .rev()
            .zip(games.iter().rev())
            .all(|(recent, game)| recent.score == game.score)
    );

    games.extend(Some(in_play).filter(|game| !game.is_over()));
    let wins = games.iter().filter(|game| game.board().top_rank() >= 11).count();
    assert_eq!(tally.wins as usize, wins);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Win(_))).count(), wins);
    assert_eq!(Some(tally.best_score), games.iter().map(|game| game.score).max());
    assert_eq!(Some(tally.best_rank), games.iter().map(|game| game.board().top_rank()).max());
}

#[test]
fn tiles_slide_swell_and_pop_unless_motion_is_reduced() {
    for (motion, system_reduces, is_animated) in [
        ("auto", false, true),
        ("auto", true, false),
        ("full", true, true),
        ("reduced", false, false),
    ] {
        let mut show = show(&format!("motion={motion}"));
        send(
            &mut show,
            Command::SetPreferences(Preferences { reduced_motion: system_reduces, light: false }),
        );
        let mut seen = [false; 3];
        for _ in 0..300 {
            play(&mut show, 1.0 / 60.0, 60.0);
            for tile in show.scene().tiles {
                seen[0] |= tile.column.fract() + tile.row.fract() > 0.0;
                seen[1] |= tile.scale > 1.0;
                seen[2] |= tile.scale < 1.0;
            }
        }
        assert_eq!(seen, [is_animated; 3], "{motion}");
    }
}

#[test]
fn a_pause_shows_the_move_finished() {
    for (board, top, is_over) in [("aa00000000000000", 11, false), ("0789234567892345", 9, true)] {
        let mut show = show(&format!("board={board}&pace=steady&depth=1"));
        while show.session().game.board().top_rank() < top
            || show.session().game.is_over() != is_over
        {
            play(&mut show, 1.0 / 60.0, 60.0);
        }
        send(&mut show, Command::Pause);
        let (tiles, game) = (show.scene().tiles, show.session().game);
        assert_eq!(tiles.len(), 16 - game.board().empty_cells().count());
        for tile in tiles {
            assert_eq!(
                (game.board().0[(4.0 * tile.row + tile.column) as usize], tile.scale),
                (tile.rank, 1.0)
            );
        }
        assert_eq!(show.scene().caption.unwrap().lead, if is_over { "Game Over" } else { "2048" });
    }
}

#[test]
fn the_tally_counts_the_game_in_play_and_the_heading_keeps_its_depth() {
    let mut show = show("board=b789234567892340&pace=steady");
    assert_eq!(show.session().figures().map(|(figure, _)| figure)[..2], ["1", "1"]);
    while show.scene().phase != Phase::GameOver {
        play(&mut show, 0.1, 60.0);
    }
    assert_eq!(show.session().figures()[0], ("1".into(), "game".into()));
    send(
        &mut show,
        Command::Configure(settings("board=b789234567892340&pace=steady&player=learned")),
    );
    send(&mut show, Command::SupplyNetwork(None));
    play(&mut show, 6.0, 60.0);
    let heading = show.scene().heading;
    assert_eq!((&*heading.title, &*heading.note), ("Looks 2 moves ahead", ""));
}

#[test]
fn from_runs_each_game_as_a_time_lapse_without_changing_it() {
    let mut lapse = show("from=512&seed=lapse&speed=30");
    let (mut boards, mut events) = (HashSet::new(), Vec::new());
    for _ in 0..30 {
        events.extend(play(&mut lapse, 1.0 / 60.0, 60.0));
        if lapse.scene().caption.is_some_and(|caption| caption.text() == "Fast-forward to 512…") {
            boards.insert(*lapse.scene().game.board());
        }
    }
    assert!((2..=4).contains(&boards.len()), "{} boards in half a second", boards.len());
    events.extend(play(&mut lapse, 0.5, 60.0));
    assert_eq!(lapse.session().game.board().top_rank(), 9);
    assert_eq!(moves(&play(&mut lapse, 1.0, 60.0)).len(), 30);
    let (lapsed, usual) =
        (moves(&events), moves(&play(&mut show("seed=lapse&speed=60"), 10.0, 60.0)));
    assert_eq!(lapsed, usual[..lapsed.len()]);
    while lapse.session().tally.games == 0 {
        play(&mut lapse, 0.1, 60.0);
    }
    play(&mut lapse, 6.5, 60.0);
    assert!(lapse.session().game.board().top_rank() >= 9 && lapse.session().game.moves < 400);
}
