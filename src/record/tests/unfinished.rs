//! Honest claims, at every point on the way to being entered.

use proptest::prelude::*;
use proptest::sample::Index;
use test_support::cases;
use tilesaver_game::notation::{board_code, grouped};
use tilesaver_game::{Board, CELLS, Classic, Direction, Game, Rules};
use tilesaver_record::claim::Plausibility;
use tilesaver_record::form::{Field, Form};
use tilesaver_record::replay::{self, Replay};

use crate::claims::played;

fn finished(text: &str) -> Field<'_> {
    Field { text, is_unfinished: false }
}

fn unfinished(text: &str) -> Field<'_> {
    Field { text, is_unfinished: true }
}

/// The verdict that the page shows, if it shows one.
fn verdict(form: Form) -> Option<Plausibility> {
    form.answer()
        .ok()
        .filter(|answer| answer.wait.is_none())
        .map(|answer| answer.finding.plausibility)
}

#[track_caller]
fn assert_unaccused(form: Form) {
    assert!(verdict(form).is_none_or(|verdict| verdict == Plausibility::Plausible), "{form:?}");
}

fn prefixes(text: &str) -> impl Iterator<Item = &str> {
    (0..=text.len()).filter_map(|end| text.get(..end))
}

/// The ways in which people write a score, a best tile and a board.
fn spellings(game: &Game) -> [Vec<String>; 3] {
    let tile = Classic.tile_value(game.board().top_rank());
    let mut tiles = vec![tile.to_string(), grouped(tile), grouped(tile).replace(',', ".")];
    tiles.extend((tile > 1000).then(|| format!("{}k", tile / 1024)));
    let boards = vec![
        written(game.board(), "0", " ", " / "),
        written(game.board(), ".", " ", " "),
        written(game.board(), "", ",", "\n"),
        format!("|{}|", written(game.board(), " ", "|", "|\n|")),
        board_code(game.board()),
    ];
    [vec![game.score.to_string(), grouped(game.score)], tiles, boards]
}

fn written(board: &Board, empty: &str, between_cells: &str, between_rows: &str) -> String {
    let cell = |&value: &u32| if value == 0 { empty.into() } else { value.to_string() };
    let row = |row: &[u32]| row.iter().map(cell).collect::<Vec<_>>().join(between_cells);
    Classic.tile_values(board).chunks(4).map(row).collect::<Vec<_>>().join(between_rows)
}

/// Enters a true claim key by key and tap by tap, in each field, beside whatever else is known.
fn enter_claim(game: &Game, replay: Option<&[u8]>) {
    let [scores, tiles, boards] = spellings(game);
    let base = Form { score: finished(&scores[0]), replay, ..Form::default() };
    let with_tile = Form { tile: finished(&tiles[0]), ..base };
    for form in [base, with_tile, Form { board: finished(&boards[0]), ..base }] {
        assert_eq!(verdict(form), Some(Plausibility::Plausible), "{form:?}");
        for text in scores.iter().flat_map(|text| prefixes(text)) {
            assert_unaccused(Form { score: unfinished(text), ..form });
        }
        for text in tiles.iter().flat_map(|text| prefixes(text)) {
            assert_unaccused(Form { tile: unfinished(text), ..form });
        }
    }
    for text in boards.iter().flat_map(|text| prefixes(text)) {
        assert_unaccused(Form { board: unfinished(text), ..base });
    }
    let mut by_size: Vec<usize> = (0..CELLS).collect();
    by_size.sort_by_key(|&cell| std::cmp::Reverse(game.board().0[cell]));
    for order in [(0..CELLS).collect(), (0..CELLS).rev().collect(), by_size] {
        let mut tapped = Board::default();
        for cell in order {
            tapped.0[cell] = game.board().0[cell];
            let board = board_code(&tapped);
            for score in prefixes(&scores[0]).map(unfinished).chain([base.score]) {
                assert_unaccused(Form { score, board: unfinished(&board), ..base });
            }
        }
    }
    for least_rank in 3..=game.board().top_rank() {
        let big_tiles = game.board().0.map(|rank| if rank < least_rank { 0 } else { rank });
        assert_unaccused(Form { board: finished(&board_code(&Board(big_tiles))), ..base });
    }
}

/// A game in the formats that have three characters a record, and one.
fn replays(opening: Game, directions: &[Direction]) -> [String; 2] {
    let three = replay::write(opening, directions);
    let alphabet: Vec<char> =
        (' '..='~').chain("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá".chars()).collect();
    let one = Replay::parse(three.as_bytes()).unwrap().records.into_iter().map(|record| {
        let digit = 32 * record.direction as u8 + 16 * (record.rank - 1) + 4 * record.column;
        alphabet[usize::from(digit + record.row)]
    });
    [three, "replay_".chars().chain(one).collect()]
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn no_start_of_a_true_claim_is_accused(seed: u64, depth in 0..=2_u8, position: Index) {
        let (games, _) = played(seed, depth);
        enter_claim(position.get(&games), None);
        enter_claim(&games[games.len() - 1], None);
    }
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn no_start_of_a_true_replay_or_of_its_claim_is_accused(seed: u64) {
        let (games, directions) = played(seed, 0);
        let last = &games[directions.len()];
        let [scores, tiles, boards] = spellings(last);
        let texts = replays(games[0], &directions);
        enter_claim(last, Some(texts[0].as_bytes()));
        // A file can be cut off at any byte, even inside a character.
        for bytes in texts.iter().flat_map(|text| (0..=text.len()).map(|end| &text.as_bytes()[..end])) {
            let alone = Form { replay: Some(bytes), ..Form::default() };
            let (tile, board) = (finished(&tiles[0]), finished(&boards[0]));
            assert_unaccused(alone);
            assert_unaccused(Form { score: finished(&scores[0]), tile, board, ..alone });
            assert_unaccused(Form { score: unfinished(&scores[0][..2]), ..alone });
        }
    }
}

#[test]
fn a_false_claim_gets_its_verdict_once_nothing_more_could_mend_it() {
    let full = "4 128 64 16 64 32 4 2 16 4 2 4 4 16 8 2";
    let sparse = "2048 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0";
    for (score, tile, board, could_be_mended) in [
        ("2020", "2048", "", true),
        ("114420", "8", "", true),
        ("30000", "", sparse, true),
        ("3420", "", full, true),
        ("12668292", "", "", false),
        ("20481", "2048", "", false),
        ("90108", "8192", "", false),
        ("500000", "262144", "", false),
        ("3932156", "", sparse, false),
    ] {
        let form = |field: fn(&str) -> Field| Form {
            score: field(score),
            tile: field(tile),
            board: field(board),
            replay: None,
        };
        assert_eq!(verdict(form(finished)), Some(Plausibility::Impossible), "{score}");
        let early = (!could_be_mended).then_some(Plausibility::Impossible);
        assert_eq!(verdict(form(unfinished)), early, "{score}");
    }
}
