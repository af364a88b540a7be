//! Checks the explainer's risks against a plain count, and its sentences against their boards.

use std::collections::HashSet;

use proptest::prelude::*;
use test_support::{cases, heuristic_thinker, learned, position};
use tilesaver_ai::explain::Analysis;
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Board, Classic, Direction, Game, GameKind, Position, Rules, Seed};

/// The positions that can follow a move, with their chances, or `None` if the move is blocked.
fn outcomes(
    rules: &dyn Rules,
    from: &Position,
    direction: Direction,
) -> Option<Vec<(Position, f64)>> {
    let slide = rules.slide(&from.board, direction)?;
    let (cells, ranks): (Vec<usize>, Vec<(u8, f64)>) = match from.outlook {
        None => (slide.after.empty_cells().collect(), vec![(1, 0.9), (2, 0.1)]),
        Some(outlook) => {
            let each = 1.0 / outlook.preview().len() as f64;
            (slide.far_ends().collect(), outlook.preview().map(|rank| (rank, each)).collect())
        }
    };
    let mut all = Vec::new();
    for (&cell, &(rank, chance)) in
        cells.iter().flat_map(|cell| ranks.iter().map(move |rank| (cell, rank)))
    {
        let (mut board, chance) = (slide.after, chance / cells.len() as f64);
        board.0[cell] = rank;
        match from.outlook.map(|outlook| outlook.draws(board.top_rank())) {
            None => all.push((position(board), chance)),
            Some(draws) => all.extend(draws.map(|(outlook, weight)| {
                let share = f64::from(weight) / f64::from(draws.total_weight());
                (Position { board, outlook: Some(outlook) }, chance * share)
            })),
        }
    }
    Some(all)
}

/// The chance that the game ends within `moves` moves, by trying every new tile and reply.
fn plain_risk(rules: &dyn Rules, from: &Position, direction: Direction, moves: u32) -> Option<f64> {
    let of_outcome = |(next, chance): (Position, f64)| match moves {
        1 => chance * f64::from(u8::from(!rules.can_move(&next.board))),
        _ => {
            let replies =
                Direction::ALL.into_iter().filter_map(|reply| plain_risk(rules, &next, reply, 1));
            chance * replies.fold(1.0, f64::min)
        }
    };
    Some(outcomes(rules, from, direction)?.into_iter().map(of_outcome).sum())
}

/// What can be seen of one move, in tile values.
#[derive(Clone, Copy)]
struct MoveFacts {
    before: [u32; 16],
    after: [u32; 16],
    made: u32,
    risk: f64,
    gap: u32,
}

impl MoveFacts {
    fn has_in_corner(&self, tile: u32) -> bool {
        tile == *self.after.iter().max().unwrap()
            && [0, 3, 12, 15].iter().any(|&cell| self.after[cell] == tile)
    }

    fn keeps_in_corner(&self, tile: u32) -> bool {
        self.has_in_corner(tile)
            && [0, 3, 12, 15].iter().any(|&cell| [self.before[cell], self.after[cell]] == [tile; 2])
    }

    fn has_side_by_side(&self, one: u32, other: u32) -> bool {
        let touch = |a: usize, b: usize| (a % 4).abs_diff(b % 4) + (a / 4).abs_diff(b / 4) == 1;
        (0..256).any(|pair| {
            touch(pair / 16, pair % 16)
                && [self.after[pair / 16], self.after[pair % 16]] == [one, other]
        })
    }

    fn free(&self) -> u32 {
        self.after.iter().filter(|&&tile| tile == 0).count() as u32
    }

    fn has_risk(&self, percent: u32) -> bool {
        (100.0 * self.risk - f64::from(percent)).abs() < 1.0 && (percent == 0) == (self.risk == 0.0)
    }
}

/// A sentence's pattern, with `D` for each direction and `N` for each number, and the directions
/// and numbers that stood there.
fn parsed(sentence: &str) -> (String, Vec<Direction>, Vec<u32>) {
    let (mut directions, mut numbers) = (Vec::new(), Vec::<u32>::new());
    let mut pattern = |word: &str| {
        let stem = word.trim_end_matches([',', ';', '.', '%']);
        if let Ok(number) = stem.trim_end_matches('s').parse() {
            numbers.push(number);
            return word.replace(&number.to_string(), "N");
        }
        if ["Up", "Right", "Down", "Left"].contains(&stem) {
            directions.push(test_support::direction(&stem.to_lowercase()));
            return word.replace(stem, "D");
        }
        if word == "an" { "a" } else { word }.to_owned()
    };
    let words: Vec<String> = sentence.split(' ').map(&mut pattern).collect();
    let pattern = words.join(" ").replace("has a N% chance of losing within two moves", "RISKS");
    (pattern, directions, numbers)
}

/// Asserts that the sentence and the remarks of an analysis are true, and returns the sentence's
/// pattern.
fn check_sentence(game: &Game, analysis: &Analysis) -> String {
    let (rules, sentence) = (game.rules, analysis.sentence());
    let moves = Direction::ALL.map(|direction| {
        let slide = rules.slide(game.board(), direction)?;
        let after = rules.tile_values(&slide.after);
        Some(MoveFacts {
            before: rules.tile_values(game.board()),
            after,
            made: (0..16)
                .filter(|&cell| slide.merged[cell])
                .map(|cell| after[cell])
                .max()
                .unwrap_or(0),
            risk: plain_risk(rules, &game.position, direction, 2)?,
            gap: analysis.candidate(direction)?.gap,
        })
    });
    let seen = |direction: Direction| moves[direction as usize];
    let (pattern, mut directions, numbers) =
        parsed(&sentence.replace("loses within", "has a 100% chance of losing within"));
    let all = || Direction::ALL.into_iter().filter_map(seen);
    let best = seen(analysis.best().direction()).unwrap();
    assert!(
        directions.first().is_none_or(|&first| first == analysis.best().direction()),
        "{sentence}"
    );
    let is_tie = |other: &MoveFacts| other.gap <= analysis.margins.slight;
    if pattern.starts_with("D, nearly tied with D,") {
        assert!(is_tie(&seen(directions.remove(1)).unwrap()), "{sentence}");
    } else if all().filter(|other| is_tie(other) && other.risk == 0.0).count() > 1 {
        assert!(sentence.contains("nearly equal"), "{sentence}");
    }
    let pattern = pattern.replace(", nearly tied with D,", "");
    let rival = seen(*directions.last().unwrap_or(&analysis.best().direction())).unwrap();
    let is_ahead_of_rival = |other: &MoveFacts| !is_tie(other) && other.gap < rival.gap;
    assert!(
        pattern.contains("RISKS") || !all().any(|other| is_ahead_of_rival(&other)),
        "{sentence}"
    );
    let is_true = match (&*pattern, &numbers[..]) {
        ("D is the only move.", []) => all().count() == 1 && best.has_risk(0),
        ("D is the only move, and RISKS.", &[risk]) => all().count() == 1 && best.has_risk(risk),
        ("Every move RISKS.", &[risk]) => all().all(|each| each.has_risk(risk)),
        ("D is safe; D RISKS.", &[risk]) => best.has_risk(0) && rival.has_risk(risk),
        ("D risks N%; D RISKS.", &[own, risk]) => {
            best.has_risk(own) && rival.has_risk(risk) && own < risk
        }
        ("D rates highest, but RISKS; D is safer.", &[risk]) => {
            best.has_risk(risk) && rival.risk < best.risk
        }
        ("D keeps the N in its corner; D would pull it out.", &[top]) => {
            best.keeps_in_corner(top) && !rival.has_in_corner(top)
        }
        ("D keeps the N in its corner; D would make a N, but lose the corner.", &[top, made]) => {
            best.keeps_in_corner(top) && !rival.has_in_corner(top) && rival.made == made
        }
        ("D puts the N in a corner; D would not.", &[top]) => {
            best.has_in_corner(top) && !rival.has_in_corner(top)
        }
        ("D makes a N; D would merge nothing.", &[made]) => (best.made, rival.made) == (made, 0),
        ("D makes a N; D would make only a N.", &[made, less]) => {
            (best.made, rival.made) == (made, less) && less < made
        }
        ("D leaves two Ns side by side, ready to merge; D would not.", &[tile]) => {
            best.has_side_by_side(tile, tile) && !rival.has_side_by_side(tile, tile)
        }
        ("D leaves two Ns ready to merge; D would just make a N.", &[tile, made]) => {
            best.has_side_by_side(tile, tile) && rival.made == made && made <= tile
        }
        ("D leaves the N next to the N; D would not.", &[one, other]) => {
            best.has_side_by_side(one, other) && !rival.has_side_by_side(one, other)
        }
        ("D leaves N cells free; D would leave only N.", &[own, less]) => {
            (best.free(), rival.free()) == (own, less) && less < own
        }
        ("D rates higher than D, on average over the new tiles.", []) => rival.gap > 0,
        ("D and D are nearly equal.", []) => is_tie(&rival),
        _ => panic!("no check for: {sentence}"),
    };
    assert!(is_true, "{sentence} on {:?}", best.before);

    for candidate in &analysis.candidates {
        let (remark, tried) = (analysis.remark(candidate), seen(candidate.direction()).unwrap());
        assert!((candidate.risk - tried.risk).abs() < 1e-9, "{:?}", game.position);
        let (pattern, _, numbers) = parsed(&remark);
        let is_true = match (&*pattern, &numbers[..]) {
            ("loses within two moves", []) => tried.has_risk(100),
            ("N% chance of losing", &[risk]) => tried.has_risk(risk),
            ("safe", []) => tried.has_risk(0),
            ("the N leaves its corner", &[top]) => {
                !tried.has_in_corner(top)
                    && [0, 3, 12, 15].iter().any(|&cell| tried.before[cell] == top)
            }
            ("makes a N", &[made]) => tried.made == made,
            ("nothing merges", []) => tried.made == 0,
            _ => panic!("no check for: {remark}"),
        };
        assert!(is_true, "{remark} on {:?}", best.before);
    }
    pattern
}

#[test]
fn every_sentence_is_true_of_its_board() {
    let (mut patterns, mut moves) = (HashSet::new(), 0);
    for kind in GameKind::ALL {
        for (player, depth, games) in [
            (Player::Heuristic(kind), 1, 10),
            (Player::Heuristic(kind), 2, 3),
            (learned(kind), 1, 1),
        ] {
            let mut thinker = player.thinker();
            for seed in 0..games {
                let mut game = Game::new(kind.rules(), Seed(seed), None);
                while !game.is_over() && game.moves < 2500 {
                    let thoughts = *thinker.think(&game.position, Depth::Fixed(depth));
                    let analysis =
                        Analysis::new(game.rules, &game.position, &thoughts, thinker.margins())
                            .unwrap();
                    assert_eq!(Some(analysis.best().direction()), thoughts.best());
                    patterns.insert(check_sentence(&game, &analysis));
                    game.play(analysis.best().direction());
                    moves += 1;
                }
            }
        }
    }
    assert!(moves > 10_000 && patterns.len() >= 16, "{moves} moves, {patterns:#?}");
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn the_risk_on_a_crowded_board_is_that_of_a_plain_count(ranks in prop::array::uniform16(0..9_u8)) {
        let (position, mut thinker) = (position(Board(ranks)), heuristic_thinker());
        let thoughts = *thinker.think(&position, Depth::Fixed(1));
        let analysis = Analysis::new(&Classic, &position, &thoughts, thinker.margins());
        for direction in Direction::ALL {
            let risk = analysis.as_ref().and_then(|analysis| Some(analysis.candidate(direction)?.risk));
            let plain = plain_risk(&Classic, &position, direction, 2);
            prop_assert!((risk.unwrap_or(-1.0) - plain.unwrap_or(-1.0)).abs() < 1e-9);
        }
    }
}
