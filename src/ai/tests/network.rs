//! Network files, and the features and stages of an n-tuple network.

use proptest::prelude::*;
use test_support::{board, boards, built_in, cases, learned, position};
use tilesaver_ai::eval::network::coder::{Model, Reader, Writer};
use tilesaver_ai::eval::network::file::{FileError, Loader};
use tilesaver_ai::eval::network::tuples::features::FeatureExtractor;
use tilesaver_ai::eval::network::tuples::{ENDGAME_SUMS, TupleSpec};
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Board, Game, GameKind, Packed, Seed};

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
fn auto_searches_the_endgame_deeply_only_with_a_network_that_knows_it() {
    let file = include_bytes!("../../../tests/data/network-v1.net");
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
    let stages = [
        "edc7 6543 2100 0000",
        "edc8 0000 0000 0000",
        "f765 4321 0000 0000",
        "f800 0000 0000 0000",
    ]
    .map(|code| features.overview(Packed::new(&board(code))).stage);
    assert_eq!(stages, [0, 1, 1, 0]);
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
            let (stage, mut features) = FeatureExtractor::shared(WITH_ENDGAME).of(board);
            features.sort();
            (stage, features)
        });
        prop_assert!(plain == transposed && plain == mirrored);
    }

    #[test]
    fn the_sum_of_the_tiles_alone_chooses_the_stage(mut board in boards(11), top in 13..=15_u8) {
        board.0[..3].copy_from_slice(&[top, 13, 12]);
        let sum: u32 = board.0.iter().filter(|&&rank| rank > 0).map(|rank| 1 << rank).sum();
        let stage = |layout| FeatureExtractor::shared(layout).overview(Packed::new(&board)).stage;
        prop_assert_eq!(stage(WITH_ENDGAME), usize::from(ENDGAME_SUMS.contains(&sum)));
        prop_assert_eq!(stage(TupleSpec { has_endgame: false, ..WITH_ENDGAME }), 0);
    }

    #[test]
    fn any_start_of_a_file_is_an_error(length in 0..200_usize, at in 0..200_usize, byte: u8) {
        let mut bytes = built_in(GameKind::Classic)[..length].to_vec();
        bytes.get_mut(at).into_iter().for_each(|old| *old = byte);
        let error = Loader::new(&bytes, GameKind::Classic).err();
        prop_assert!(error.is_some() && error != Some(FileError::Oversized));
    }
}
