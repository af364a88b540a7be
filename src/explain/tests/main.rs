//! Checks the explainer against a plain second implementation, over the positions of real games.

mod claims;
mod plain;
mod review;

use std::collections::BTreeMap;

use claims::Comparison;
use plain::{Means, ROUNDING, TERMS};
use proptest::prelude::*;
use test_support::{cases, heuristic_thinker, learned, position};
use tilesaver_ai::search::{Depth, Player};
use tilesaver_explain::{Analysis, Candidate, Damage, Fact, Reason, damages};
use tilesaver_game::{Board, Classic, Direction, Game, GameKind, Position, Seed};

/// The terms as a sentence names them, in the order of [`Reason::leads`].
const TERM_WORDS: [[&str; 2]; 5] = [
    ["wins on order", "on order"],
    ["wins on pairs", "on pairs"],
    ["wins on merges", "on merges"],
    ["wins on room", "on room"],
    ["wins on safety", "on risk"],
];

/// Asserts that a reason's leads are the plain ones, and that it names the largest.
fn check_terms(reason: &Reason, sentence: &str, [winner, rival]: [Means; 2], context: &str) {
    let least = |term: usize| winner.least[TERMS + term] - rival.most[TERMS + term] - ROUNDING;
    let most = |term: usize| winner.most[TERMS + term] - rival.least[TERMS + term] + ROUNDING;
    let leads = reason.leads.unwrap();
    let named = reason.term.unwrap() as usize;
    for (term, lead) in leads.into_iter().enumerate() {
        assert!((least(term)..=most(term)).contains(&lead), "term {term} of {leads:?}: {context}");
        assert!(lead <= leads[named], "{leads:?}: {context}");
    }
    let has_no_term = ["nothing simple", "both lose", "nearly equal."]
        .iter()
        .any(|words| sentence.contains(words));
    assert!(
        has_no_term || TERM_WORDS[named].iter().any(|words| sentence.contains(words)),
        "{context}"
    );
}

/// Asserts that the search values the reason's new tile below every new tile after the winner, or,
/// if the sentence is about risk, that the tile can lose the game.
fn check_new_tile(analysis: &Analysis, rival: &Candidate, reason: &Reason, sentence: &str) {
    let Some(tile) = reason.new_tile else { return assert!(!sentence.contains("a new")) };
    assert!(rival.outcomes.contains(&tile), "{sentence}");
    if sentence.contains("wins on safety") {
        return assert!(tile.risk > 0.0, "{sentence}");
    }
    let is_better = |other: &_| tile.value.unwrap() + (analysis.margins.slight as i32) < *other;
    assert!(
        analysis.best().outcomes.iter().all(|other| is_better(&other.value.unwrap())),
        "{sentence}"
    );
}

/// Asserts that what a reason holds against the rival is not just as true of the winner's board.
fn check_contrast(analysis: &Analysis, rival: &Candidate, reason: &Reason, context: &str) {
    let [own, rivals] = [analysis.best(), rival].map(|each| each.slide.after);
    if let Fact::Punished(damage) = reason.fact {
        for outcome in &analysis.best().outcomes {
            let own = damages(analysis.rules, &analysis.best().slide, outcome.spawn);
            assert!(own.iter().all(|(own, _)| *own != damage), "{context}");
        }
    }
    if let Some(made) = reason.passed_up.filter(|_| reason.fact.is_about_rival()) {
        let mut namesakes = reason.cells.iter().filter(|&&cell| rivals.0[cell] == made);
        assert!(namesakes.all(|&cell| rival.slide.merged[cell]), "{context}");
    }
    match reason.fact {
        Fact::MorePairs { rival_count, .. } => {
            assert!(own.empty_cells().count() >= rivals.empty_cells().count(), "{context}");
            assert_eq!(analysis.illustration(reason, rival).1.len(), 2 * rival_count, "{context}");
        }
        Fact::Punished(Damage::Wedged([_, beside]) | Damage::Buried(beside)) => {
            let in_cell = own.0[reason.new_tile.unwrap().spawn.cell];
            assert!(in_cell == 0 || in_cell >= beside, "{context}");
        }
        Fact::Buries { tile, .. } => {
            let [first, second] = [0, 1].map(|index| reason.cells[index]);
            let mut beside = plain::lines().into_iter().flat_map(|line| {
                (0..3)
                    .map(move |step| [line[step], line[step + 1]])
                    .filter(|two| two.contains(&first))
            });
            assert!(beside.all(|two| two.iter().all(|&cell| rivals.0[cell] > 0)), "{context}");
            assert!(own.0[first] != tile || own.0[second] <= tile, "{context}");
            let (start, step) = (first.min(second), first.abs_diff(second));
            for cell in (0..16 - step).filter(|cell| step == 4 || cell % 4 < 3) {
                let pair = |board: Board, cell| [board.0[cell], board.0[cell + step]];
                assert_ne!(pair(own, cell), pair(rivals, start), "{context}");
            }
        }
        _ => {}
    }
}

/// Asserts that a move's outcomes have the plain chances, and values that add up to the move's. With
/// `is_exact`, each value is also the plain heuristic's.
fn check_outcomes(from: &Position, analysis: &Analysis, candidate: &Candidate, is_exact: bool) {
    let all = plain::outcomes(from, candidate.direction()).unwrap();
    let risk = plain::risk(from, candidate.direction(), 2).unwrap();
    assert!((candidate.risk - risk).abs() < 1e-9, "{from:?}");
    let mut mean = 0.0;
    for outcome in &candidate.outcomes {
        let own = || {
            all.iter().filter(|(next, _)| next.board == outcome.spawn.onto(&candidate.slide.after))
        };
        assert!((own().map(|(_, chance)| chance).sum::<f64>() - outcome.chance).abs() < 1e-9);
        assert_eq!(outcome.value.is_some(), analysis.plies > 1);
        let value = f64::from(outcome.value.unwrap_or(0));
        mean += outcome.chance * value;
        if is_exact && analysis.plies == 2 {
            let sum: f64 = own().map(|(next, chance)| chance * plain::best_value(next, 1)).sum();
            assert!((sum / outcome.chance - value).abs() <= ROUNDING, "{from:?}");
        }
    }
    let value = f64::from(analysis.best_value) - f64::from(candidate.gap);
    // When every move loses, the search ranks them by how late.
    assert!(analysis.plies == 1 || risk > 0.0 || (mean - value).abs() <= ROUNDING, "{from:?}");
}

/// Checks the reason against each rival, or against none if there is only one move. Returns the
/// main clause of each sentence, the runner-up's first.
fn check_position(from: &Position, analysis: &Analysis, is_heuristic: bool) -> Vec<String> {
    let winner = analysis.best().direction();
    let means_of = |way| is_heuristic.then(|| plain::means(from, way, analysis.plies.min(3)));
    let (winners_means, mut clauses) = (means_of(winner), Vec::new());
    for candidate in &analysis.candidates {
        check_outcomes(from, analysis, candidate, is_heuristic);
    }
    for rival in analysis.candidates.iter().skip(usize::from(analysis.candidates.len() > 1)) {
        let reason = match clauses.len() {
            0 => analysis.reason().clone(),
            _ => analysis.reason_against(rival.direction()),
        };
        let sentence = analysis.sentence(&reason).text();
        let context = format!("depth {}, {sentence} {:?} {from:?}", analysis.plies, reason.cells);
        let comparison = Comparison {
            position: *from,
            winner,
            rival: rival.direction(),
            cells: reason.cells.iter().copied().collect(),
            new_tile: reason.new_tile.map(|tile| (tile.spawn.cell, tile.spawn.rank)),
            means: winners_means.zip(means_of(rival.direction())).map(Into::into),
            is_close: rival.gap <= analysis.margins.slight,
        };
        // A third direction, or any other unknown words, would fit no pattern.
        let clause = comparison.check(&sentence).unwrap_or_else(|| panic!("false: {context}"));
        // A warning of risk may follow as a second sentence.
        assert!(sentence.split_inclusive(". ").all(|part| part.trim().len() <= 98), "{context}");
        let looks_ahead = ["new", "average", "soon", "ends up", "search"]
            .iter()
            .any(|word| sentence.contains(word));
        assert!(analysis.plies > 1 || !looks_ahead, "{context}");
        match comparison.means {
            Some(means) if reason.leads.is_some() => {
                check_terms(&reason, &sentence, means, &context)
            }
            Some(_) => assert!(
                analysis.plies > 3
                    || f64::from(rival.gap) <= ROUNDING
                    || analysis.best().risk == 1.0,
                "no term: {context}"
            ),
            None => assert!(reason.leads.is_none(), "{context}"),
        }
        check_new_tile(analysis, rival, &reason, &sentence);
        check_contrast(analysis, rival, &reason, &context);
        clauses.push(clause);
    }
    clauses
}

/// Checks `count` positions of a player's games, `stride` moves apart and wherever the board is
/// crowded enough to be lost. Returns how often each clause was said of the runner-up.
fn check_games(
    player: &Player,
    kind: GameKind,
    depth: Depth,
    stride: u32,
    count: usize,
) -> BTreeMap<String, usize> {
    let (mut thinker, mut clauses, mut checked) = (player.thinker(), BTreeMap::new(), 0);
    let is_heuristic = matches!(player, Player::Heuristic(_));
    // The moves between the checks are searched less deeply, to save time.
    let quick = if depth == Depth::Fixed(1) { depth } else { Depth::Fixed(2) };
    let mut games = (0..).map(|seed| Game::new(kind.rules(), Seed(seed), None));
    let mut game = games.next().unwrap();
    while checked < count {
        if game.is_over() || game.moves > 6000 {
            game = games.next().unwrap();
        }
        let best = thinker.think(&game.position, quick).best().unwrap();
        if game.moves.is_multiple_of(stride) || plain::risk(&game.position, best, 2) > Some(0.0) {
            let best = thinker.think(&game.position, depth).best();
            let analysis = Analysis::new(game.rules, &game.position, &*thinker).unwrap();
            assert_eq!(Some(analysis.best().direction()), best);
            let clause = check_position(&game.position, &analysis, is_heuristic).swap_remove(0);
            *clauses.entry(clause).or_default() += 1;
            checked += 1;
        }
        game.play(best);
    }
    clauses
}

#[test]
fn a_heuristic_names_the_term_that_decided_and_says_only_what_is_true() {
    for kind in GameKind::ALL {
        for (plies, stride, count, kinds) in [(1, 1, 2500, 15), (2, 2, 2000, 25), (3, 23, 100, 12)]
        {
            let clauses =
                check_games(&Player::Heuristic(kind), kind, Depth::Fixed(plies), stride, count);
            assert!(clauses.len() >= kinds, "{kind:?} at depth {plies}: {clauses:#?}");
        }
    }
}

#[test]
fn a_deep_search_says_only_what_is_true() {
    for kind in GameKind::ALL {
        for (depth, count) in [(Depth::Fixed(4), 25), (Depth::Auto, 15)] {
            let clauses = check_games(&Player::Heuristic(kind), kind, depth, 31, count);
            assert!(clauses.len() >= 5, "{kind:?}: {clauses:#?}");
        }
    }
}

#[test]
fn a_learned_player_says_only_what_is_true() {
    for kind in GameKind::ALL {
        for (plies, stride, count) in [(1, 3, 700), (2, 3, 1500), (3, 11, 100)] {
            let clauses = check_games(&learned(kind), kind, Depth::Fixed(plies), stride, count);
            assert!(clauses.len() >= 8, "{kind:?} at depth {plies}: {clauses:#?}");
        }
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn the_risks_and_reasons_on_a_crowded_board_are_true(ranks in prop::array::uniform16(0..9_u8), plies in 1..=2_u8) {
        let (position, mut thinker) = (position(Board(ranks)), heuristic_thinker());
        thinker.think(&position, Depth::Fixed(plies));
        let analysis = Analysis::new(&Classic, &position, &*thinker);
        for direction in Direction::ALL {
            let candidate = analysis.as_ref().and_then(|analysis| analysis.candidate(direction));
            prop_assert_eq!(candidate.is_some(), plain::risk(&position, direction, 1).is_some());
        }
        if let Some(analysis) = analysis {
            check_position(&position, &analysis, true);
        }
    }
}

#[test]
fn a_network_names_no_small_difference_against_a_rival_that_lines_up_the_largest_tiles() {
    let (mut thinker, mut found) = (learned(GameKind::Classic).thinker(), 0);
    let mut game = Game::new(&Classic, Seed(1), None);
    while game.moves < 3000 {
        let best = thinker.think(&game.position, Depth::Fixed(1)).best().unwrap();
        let analysis = Analysis::new(game.rules, &game.position, &*thinker).unwrap();
        let top = game.board().top_rank();
        let can_double = |board: Board| {
            Direction::ALL
                .into_iter()
                .filter_map(|way| plain::slide(GameKind::Classic, board, way))
                .any(|(after, _)| after.top_rank() > top)
        };
        let winner = analysis.best().slide.after;
        for rival in &analysis.candidates[1..] {
            let after = rival.slide.after;
            if winner.top_rank().max(after.top_rank()) == top
                && can_double(after)
                && !can_double(winner)
            {
                let fact = analysis.reason_against(rival.direction()).fact;
                assert!(
                    matches!(fact, Fact::NothingSimple | Fact::NearlyEqual),
                    "{fact:?} {after:?}"
                );
                found += 1;
            }
        }
        game.play(best);
    }
    assert!(found > 0);
}
