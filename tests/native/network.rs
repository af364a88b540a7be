//! Networks: their files and their play.

use proptest::prelude::*;
use test_support::built_in;
use test_support::{board, boards, cases, learned, moves, play, position, settings, show};
use tilesaver_ai::eval::network::coder::{Model, Reader, Writer};
use tilesaver_ai::eval::network::file::{FileError, Loader, MAX_BYTES, Sections, sealed};
use tilesaver_ai::eval::network::tuples::features::FeatureExtractor;
use tilesaver_ai::eval::network::tuples::{ENDGAME_SUMS, TupleSpec};
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Board, Game, GameKind, Packed, Seed};
use tilesaver_show::Show;

use crate::cli::{assert_refused, json_of, words};

const WITH_ENDGAME: TupleSpec = TupleSpec { game: GameKind::Classic, has_endgame: true };

#[test]
fn loading_in_steps_gives_the_same_network() {
    for game in GameKind::ALL {
        let mut loader = Loader::new(built_in(game), game).unwrap();
        while !loader.advance(7777) {}
        let players = [Player::Learned(loader.finish().into()), learned(game)];
        let start = Game::new(game.rules(), Seed(1), Some(board("dcb9 5678 3210 1000"))).position;
        let [stepped, whole] = players.map(|player| *player.thinker().think(&start, Depth::Auto));
        assert_eq!(stepped, whole);
    }
}

#[test]
fn a_file_that_is_not_a_whole_network_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let good = built_in(GameKind::Classic);
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (good[..good.len() - 1].to_vec(), "truncated"),
        (good[..5].to_vec(), "truncated"),
        (b"PK\x03\x04 and so on".to_vec(), "not a tilesaver network"),
        (vec![0; MAX_BYTES + 1], "at most 6 MB"),
        (changed(8, 4), "format 4"),
        (sealed(3, GameKind::Classic, &[200, 0, 0, 0]), "impossible sizes"),
        (
            sealed(3, GameKind::Classic, &[&[0, 0, 0, 0, 200, 1][..], &[1; 20]].concat()),
            "impossible sizes",
        ),
        (changed(100_000, !good[100_000]), "checksum"),
        (built_in(GameKind::Threes).to_vec(), "plays threes, not 2048"),
    ] {
        let path = folder.path().join("bad.net");
        std::fs::write(&path, bytes).unwrap();
        assert_refused(&["hint", "1200000000000000", "--net", path.to_str().unwrap()], cause);
    }
    assert_refused(&words("bench --net no-such.net"), "could not read no-such.net");
}

#[test]
fn play_waits_for_the_network_and_falls_back_without_it() {
    let query = "speed=60&seed=wait";
    let mut waiting = Show::new(settings(&format!("{query}&player=learned")), Seed(1));
    assert_eq!(moves(&play(&mut waiting, 2.0, 60.0)), []);
    waiting.supply_network(None);
    let [stand_in, heuristic] =
        [waiting, show(query)].map(|mut show| moves(&play(&mut show, 2.0, 60.0)));
    assert_eq!(stand_in[..100], heuristic[..100]);
}

/// The file and the signature are from the first release.
#[test]
fn a_network_of_format_1_plays_as_it_did() {
    let net = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v1.net");
    let bench = words("bench --depth 2 --games 3 --seed v1 --board edc8000000000001 --net");
    assert_eq!(json_of(&[&bench[..], &[net]].concat())["signature"], "e6d1f5278fc8fa90");
}

/// The file and the signature are from the release that brought format 2. The game starts just
/// before the endgame, and so uses both parts.
#[test]
fn a_network_of_format_2_plays_as_it_did() {
    let net = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v2.net");
    let bench = words("bench --depth 2 --games 3 --seed v2 --board edc7650000000001 --net");
    assert_eq!(json_of(&[&bench[..], &[net]].concat())["signature"], "9013a67ed619e48d");
}

/// The file and the signature are from the release that brought format 3.
#[test]
fn a_network_of_format_3_plays_as_it_did() {
    let net = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v3.net");
    let bench = words("bench --game threes --depth 2 --games 3 --seed v3 --net");
    assert_eq!(json_of(&[&bench[..], &[net]].concat())["signature"], "4f7360e06d196fd5");
}

/// The signatures are from the last release before `Network` had kinds. The files are put together
/// from the three in tests/data. Any weights decode for either game, so most of these networks play
/// badly, which keeps their games short.
#[test]
fn every_kind_of_network_plays_as_it_did() {
    use GameKind::{Classic, Threes};
    let [v1, v2] =
        [&include_bytes!("../data/network-v1.net")[..], include_bytes!("../data/network-v2.net")];
    let v3 = Sections::of(include_bytes!("../data/network-v3.net"), Threes).unwrap();
    let mut neural = v3.neural.unwrap().to_vec();
    // The weight of the n-tuple sum, which only Threes with both networks may heed.
    neural[4..6].copy_from_slice(&2048_i16.to_le_bytes());
    let (neural, threes_tuples) = (Some(&neural[..]), &sealed(1, Threes, &v1[24..])[..]);
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for (game, tuple_file, neural, start, signature) in [
        (Classic, v1, None, "edc8000000000001", "82a9ed84116e8b73"),
        (Threes, threes_tuples, None, "9876000000000012", "adfdd1fdb3f376d6"),
        (Classic, &[], neural, "fedcba0000000001", "83cea9b14f53b6c3"),
        (Threes, &[], neural, "9876000000000012", "367f5d6fb0bc1ac1"),
        (Classic, v2, neural, "edc7650000000001", "1e1336368b988578"),
        (Threes, threes_tuples, neural, "9876000000000012", "d328ca6a24c0bda1"),
    ] {
        std::fs::write(&path, Sections { tuple_file, neural }.joined(game)).unwrap();
        let name = game.rules().name();
        let bench =
            format!("bench --game {name} --board {start} --depth auto --games 2 --seed a --net");
        let report = json_of(&[words(&bench), vec![path.to_str().unwrap()]].concat());
        assert_eq!(report["signature"], signature, "{bench}");
    }
}

#[test]
fn auto_searches_the_endgame_deeply_only_with_a_part_that_knows_it() {
    let file = include_bytes!("../data/network-v1.net");
    let without = Player::Learned(Loader::new(file, GameKind::Classic).unwrap().finish().into());
    let crowded = ["edcb 789a 3210 1000", "edcb 6789 4321 1100", "edca 6789 2531 1010"];
    let [without, with] = [without, learned(GameKind::Classic)].map(|player| {
        let plies = |code| player.thinker().think(&position(board(code)), Depth::Auto).plies;
        crowded.map(plies).into_iter().max().unwrap()
    });
    assert!(without <= 3 && with > 3, "{without} and {with} plies");
}

#[test]
fn the_endgame_has_the_boards_between_its_sums() {
    let features = FeatureExtractor::shared(WITH_ENDGAME);
    let parts = [
        "edc7 6543 2100 0000",
        "edc8 0000 0000 0000",
        "f765 4321 0000 0000",
        "f800 0000 0000 0000",
    ]
    .map(|code| features.overview(Packed::new(&board(code))).stage);
    assert_eq!(parts, [0, 1, 1, 0]);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_coder_reads_back_what_it_wrote(numbers in prop::collection::vec(prop_oneof![Just(0), -9..9_i16, -i16::MAX..=i16::MAX], 0..400)) {
        let (mut writer, mut written) = (Writer::default(), Model::new(0));
        numbers.iter().for_each(|&number| written.code(&mut writer, number));
        let (mut reader, mut read) = (Reader::new(writer.finish()), Model::new(0));
        numbers.iter().for_each(|_| read.code(&mut reader, 0));
        prop_assert_eq!(read.numbers, numbers);
    }

    #[test]
    fn a_board_selects_the_same_weights_in_every_symmetry(board in boards(15)) {
        let mirrored = Board(std::array::from_fn(|cell| board.0[cell ^ 3]));
        let boards = [Packed::new(&board), Packed::new(&board).transposed(), Packed::new(&mirrored)];
        let [plain, transposed, mirrored] = boards.map(|board| {
            let (part, mut features) = FeatureExtractor::shared(WITH_ENDGAME).of(board);
            features.sort();
            (part, features)
        });
        prop_assert!(plain == transposed && plain == mirrored);
    }

    #[test]
    fn the_sum_of_the_tiles_alone_chooses_the_part(mut board in boards(11), top in 13..=15_u8) {
        board.0[..3].copy_from_slice(&[top, 13, 12]);
        let sum: u32 = board.0.iter().filter(|&&rank| rank > 0).map(|rank| 1 << rank).sum();
        let part = |layout| FeatureExtractor::shared(layout).overview(Packed::new(&board)).stage;
        prop_assert_eq!(part(WITH_ENDGAME), usize::from(ENDGAME_SUMS.contains(&sum)));
        prop_assert_eq!(part(TupleSpec { has_endgame: false, ..WITH_ENDGAME }), 0);
    }

    #[test]
    fn any_start_of_a_file_is_an_error(length in 0..200_usize, at in 0..200_usize, byte: u8) {
        let mut bytes = built_in(GameKind::Classic)[..length].to_vec();
        bytes.get_mut(at).into_iter().for_each(|old| *old = byte);
        let error = Loader::new(&bytes, GameKind::Classic).err();
        prop_assert!(error.is_some() && error != Some(FileError::Oversized));
    }
}
