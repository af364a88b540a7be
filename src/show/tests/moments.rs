//! When play holds, and what a moment shows.

use std::collections::{HashMap, HashSet};

use test_support::{CLOSE_CALL, moves, play, show};
use tilesaver_game::Direction;
use tilesaver_show::{MomentKind, Phase, SceneKind, Show};

/// One moment as a viewer sees it. Its times are in seconds.
struct Hold {
    moment: MomentKind,
    at_move: u32,
    began: f64,
    ended: f64,
    last_caption: String,
}

/// Plays a show frame by frame. Returns its holds, and the time of each move in seconds.
fn watch(show: &mut Show, seconds: u32, hertz: u32) -> (Vec<Hold>, Vec<f64>) {
    let (mut holds, mut times) = (Vec::<Hold>::new(), Vec::new());
    for frame in 1..=seconds * hertz {
        let now = f64::from(frame) / f64::from(hertz);
        times.extend(moves(&play(show, 1.0 / f64::from(hertz), hertz.into())).iter().map(|_| now));
        let Some(moment) = show.scene().moment else { continue };
        assert_eq!(show.scene().phase, Phase::Thinking);
        let (at_move, last_caption) = (times.len() as u32, show.scene().caption.unwrap().text());
        let is_in_cascade = show.scene().kind == SceneKind::Cascade;
        let goes_on = |hold: &mut Hold| {
            hold.at_move == at_move || is_in_cascade && now - hold.ended < 1.5 / f64::from(hertz)
        };
        let earlier = holds.pop_if(|hold| hold.moment == moment && goes_on(hold));
        let began = earlier.map_or(now, |hold| hold.began);
        holds.push(Hold { moment, at_move, began, ended: now, last_caption });
    }
    (holds, times)
}

#[test]
fn ten_minutes_at_default_settings_tell_a_story() {
    for seed in 0..40 {
        let (holds, times) = watch(&mut show(&format!("seed={seed}")), 600, 20);
        assert!((10.0..25.0).contains(&holds[0].began), "seed {seed}: {}", holds[0].began);
        assert!((15..=40).contains(&holds.len()), "seed {seed}: {}", holds.len());
        assert!((2112..=2688).contains(&times.len()), "seed {seed}: {} moves", times.len());
        assert!(times.windows(11).all(|run| run[10] - run[0] >= 10.0 / (1.35 * 4.0)));
        let whole = &holds[..holds.len() - 1];
        // A milestone can be a whole cascade, which goes on for as long as its chain.
        let longest = |hold: &Hold| if hold.moment == MomentKind::Milestone { 20.0 } else { 8.0 };
        assert!(whole.iter().all(|hold| (1.5..longest(hold)).contains(&(hold.ended - hold.began))));
        let kinds: HashSet<_> = holds.iter().map(|hold| hold.moment.name()).collect();
        assert!(kinds.contains("decision") && kinds.contains("milestone"), "seed {seed}");
        let wording = |hold: &Hold| {
            let is_fixed = |word: &&str| word.starts_with(char::is_lowercase) && word.len() > 2;
            hold.last_caption.split(' ').filter(is_fixed).collect::<String>()
        };
        assert!(holds.iter().map(wording).collect::<HashSet<_>>().len() >= 6, "seed {seed}");
    }
}

#[test]
fn every_game_player_and_speed_has_moments_and_keeps_to_its_speed() {
    for (query, speed) in [
        ("game=threes", 4.0),
        ("player=learned", 4.0),
        ("game=threes&player=learned", 4.0),
        ("panel=off&motion=reduced", 0.5),
        ("depth=1", 1.0),
        ("depth=3", 12.0),
    ] {
        let (holds, times) = watch(&mut show(&format!("{query}&speed={speed}")), 600, 20);
        assert!(holds.len() >= 15, "{query}: {}", holds.len());
        assert!(
            (times.len() as f64 / 600.0 / speed - 1.0).abs() <= 0.12,
            "{query}: {}",
            times.len()
        );
    }
}

#[test]
fn in_an_hour_no_one_sentence_closes_more_than_a_fifth_of_the_decisions() {
    for query in ["", "player=learned", "game=threes", "game=threes&player=learned"] {
        let (holds, mut counts) =
            (watch(&mut show(&format!("seed=hour&{query}")), 3600, 6).0, HashMap::new());
        for hold in holds.iter().filter(|hold| hold.moment == MomentKind::Decision) {
            // What is left is the kind of fact, without its term, its line or a merge that is passed up.
            let fact = hold.last_caption.rsplit([':', ',']).next().unwrap();
            let is_fixed = |word: &&str| {
                word.starts_with(char::is_lowercase)
                    && word.len() > 3
                    && !"first second third last bottom column row. column. would could then"
                        .contains(word)
            };
            *counts.entry(fact.split(' ').filter(is_fixed).collect::<String>()).or_insert(0) += 1;
            assert!(
                !hold.last_caption.contains("nothing simple")
                    && !hold.last_caption.contains("nearly equal")
            );
        }
        let total: u32 = counts.values().sum();
        assert!(
            total >= 15 && counts.values().all(|count| 5 * count <= total),
            "{query}: {counts:#?}"
        );
    }
}

#[test]
fn moments_depend_on_the_game_and_the_game_not_on_them() {
    let [slow, fast] = [15, 144].map(|hertz| {
        let holds = watch(&mut show("seed=same"), 200, hertz).0;
        holds.into_iter().take(6).map(|hold| (hold.at_move, hold.last_caption)).collect::<Vec<_>>()
    });
    assert_eq!((slow.len(), &slow), (6, &fast));
    for game in ["2048&depth=4", "threes&depth=auto"] {
        let played = |pace: &str, seconds| {
            moves(&play(&mut show(&format!("seed=1&game={game}&{pace}")), seconds, 10.0))
        };
        let steady = played("pace=steady", 30.0);
        assert_eq!(played("pace=story", 60.0)[..120], steady);
        assert_eq!(played("speed=0.3", 420.0)[..120], steady);
    }
}

#[test]
fn slow_play_explains_every_move_and_fast_or_steady_play_never_holds() {
    for (speed, count) in [(0.2, 20), (0.3, 30)] {
        let (holds, times) = watch(&mut show(&format!("speed={speed}")), 100, 30);
        assert_eq!((holds.len(), times.len()), (count, count));
    }
    for query in ["speed=12.1", "pace=steady", "pace=steady&speed=0.2"] {
        let mut show = show(&format!("{query}&board=aa00000000000000&depth=1"));
        while show.session().tally.wins == 0 {
            assert!(watch(&mut show, 1, 30).0.is_empty());
        }
        assert!(show.scene().caption.unwrap().text().starts_with("2048 in "));
        assert!(watch(&mut show, 200, 30).0.is_empty());
    }
}

#[test]
fn a_moment_tries_each_direction_with_its_new_tiles_and_its_bar_is_their_average() {
    for motion in ["full", "reduced"] {
        let mut show = show(&format!("board={CLOSE_CALL}&motion={motion}"));
        let (mut captions, mut chips, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_slid = false;
        while show.session().game.moves == 0 {
            captions.extend(show.scene().caption.map(|caption| caption.text()));
            has_slid |=
                show.scene().tiles.iter().any(|tile| tile.row.fract() + tile.column.fract() > 0.0);
            let scene = show.scene();
            if let (Some((Direction::Down, _)), tiles @ [_, ..]) =
                (scene.pointer, &scene.new_tiles[..])
            {
                assert!(
                    scene
                        .tiles
                        .iter()
                        .any(|tile| (tile.rank, tile.row, tile.is_ghost) == (10, 1.0, true))
                );
                chips = tiles.iter().map(|tile| (tile.spawn.cell, tile.spawn.rank)).collect();
                values.push(scene.rows[Direction::Down as usize].value.unwrap());
            }
            play(&mut show, 1.0 / 60.0, 60.0);
        }
        captions.dedup();
        values.dedup();
        assert_eq!(has_slid, motion == "full");
        let sentence = &captions[3].as_str();
        assert!(sentence.starts_with("Up wins on order: "));
        assert_eq!(
            captions,
            [
                "Trying Up with the 4 ways a new tile can land",
                "Trying Down with the 4 ways a new tile can land",
                "Trying Left with the 2 ways a new tile can land",
                *sentence
            ]
        );
        assert_eq!(chips, [(0, 1), (0, 2), (1, 1), (1, 2)]);
        // With reduced motion the tiles come all at once.
        let steps = if motion == "full" { 4 } else { 1 };
        assert_eq!(
            (values.len(), values.last().copied()),
            (steps, show.scene().rows[Direction::Down as usize].value)
        );
    }
}

#[test]
fn a_decision_drops_the_tile_that_punishes_the_rival_and_points_at_the_damage() {
    for player in ["heuristic", "learned"] {
        let mut show = show(&format!("seed=1&player={player}"));
        while !show.scene().caption.is_some_and(|caption| caption.rest.contains("could shut"))
            || show.scene().focus.is_none()
        {
            play(&mut show, 0.1, 10.0);
        }
        let scene = show.scene();
        let (board, tile, (rival, _)) =
            (scene.game.board(), &scene.new_tiles[0], scene.pointer.unwrap());
        let after = scene.game.rules.slide(board, rival).unwrap().after;
        assert_eq!([board.0[tile.spawn.cell], after.0[tile.spawn.cell]], [board.top_rank(), 0]);
        let chance =
            [0.0, 90.0, 10.0][usize::from(tile.spawn.rank)] / after.empty_cells().count() as f64;
        assert_eq!(tile.note, format!("{}% chance", chance.round()));
        assert!(scene.tiles.iter().all(|tile| tile.is_dim != (tile.rank == board.top_rank())));
        assert_eq!(scene.aside.is_some(), player == "heuristic");
    }
}

#[test]
fn the_timeline_holds_a_whole_game_and_game_over_says_where_it_turned() {
    for seed in 0..12 {
        let mut show = show(&format!("speed=60&seed={seed}"));
        let mut boards = Vec::new();
        while show.scene().phase != Phase::GameOver {
            boards.extend(moves(&play(&mut show, 0.1, 10.0)).into_iter().map(|(_, board)| board));
        }
        let (timeline, last) = (&show.session().timeline, boards[boards.len() - 1]);
        assert_eq!(timeline.bins.len(), boards.len().div_ceil(timeline.moves_per_bin as usize));
        assert!(timeline.bins.len() <= 64 && timeline.bins.last().unwrap().has_gamble());
        let made = |rank| {
            (rank, boards.iter().position(|board| board.top_rank() == rank).unwrap() as u32 + 1)
        };
        let milestones = timeline.milestones.iter().map(|made| (made.tile, made.moves));
        assert!(milestones.eq((8..=last.top_rank()).map(made)));

        let caption = show.scene().caption.unwrap().text().replace([',', '.'], "");
        let numbers: Vec<usize> = caption.split(' ').filter_map(|word| word.parse().ok()).collect();
        assert_eq!(numbers[..2], [1 << last.top_rank(), boards.len()]);
        let is_well = |board: &tilesaver_game::Board| match caption.contains("corner") {
            true => [0, 3, 12, 15].iter().any(|&cell| board.0[cell] == board.top_rank()),
            false => board.empty_cells().count() >= 4,
        };
        assert_eq!(boards.iter().rposition(is_well), Some(numbers[2] - 2), "{caption}");
    }
}
