//! The neural network: its arithmetic, its features, and the search that it guides.

use proptest::prelude::*;
use rand::RngExt;
use test_support::{board, boards, cases, learned};
use tilesaver_ai::eval::network::file::{Loader, Sections};
use tilesaver_ai::eval::network::neural::features::{FEATURES, FeatureExtractor, MOST_OUTLINES};
use tilesaver_ai::eval::network::neural::file::coded;
use tilesaver_ai::eval::network::neural::{
    Activations, Architecture, Kernel, Neural, OUTPUT_BITS, SURE, Symmetry, sigmoid,
};
use tilesaver_ai::search::{Depth, Playout};
use tilesaver_game::{Board, Direction, Game, GameKind, Packed, Rules, Seed, Threes};

/// A network whose weights are all random, up to `most` in size.
fn random_neural(game: GameKind, architecture: Architecture, most: i16) -> Neural {
    let (mut neural, mut random) = (Neural::zeros(game, architecture, 100), Seed(3).random());
    let mut weight = || random.random_range(-most..=most);
    neural.embeddings.iter_mut().for_each(|block| block.0.fill_with(&mut weight));
    for layer in &mut neural.layers {
        layer.set(&(0..layer.size()).map(|_| weight()).collect::<Vec<_>>());
    }
    neural
}

/// The largest weights make every sum overflow, and the overflow must give the same result too.
#[test]
fn simd_gives_what_the_plain_loops_give() {
    for (game, width, hidden, most) in [
        (GameKind::Threes, 8, 1, 300),
        (GameKind::Classic, 3, 2, 900),
        (GameKind::Threes, 1, 3, i16::MAX),
    ] {
        let neural = random_neural(game, Architecture { width, hidden }, most);
        let mut kernels =
            [Kernel::PLAIN, Kernel::for_play(), Kernel::widest()].map(Activations::new);
        let (mut board, mut random) = (Board::default(), Seed(4).random());
        for _ in 0..500 {
            // After a small change SIMD updates the accumulator, and after a large one it starts anew.
            for _ in 0..random.random_range(0..6) {
                board.0[random.random_range(0..16)] = random.random_range(0..16);
            }
            let (context, prior) = (random.random_range(0..1 << 14), random.random());
            let [plain, for_play, widest] = kernels.each_mut().map(|activations| {
                neural.forward(Packed::new(&board), context, prior, activations);
                activations.outputs
            });
            assert!(plain == for_play && plain == widest && plain != [0; _], "{board:?}");
        }
    }
}

#[test]
fn a_file_keeps_every_weight() {
    let game = GameKind::Classic;
    let mut neural = random_neural(game, Architecture { width: 2, hidden: 2 }, 2000);
    (neural.prior_weight, neural.experience) = (-77, 1 << 40);
    let tuple_file = include_bytes!("../../../tests/data/network-v1.net");
    let file =
        Sections { tuple_file, neural: Some(&coded(&neural)), ..Sections::default() }.joined(game);
    let network = Loader::new(&file, game).unwrap().finish();
    let contents = |neural: &Neural| {
        let embeddings: Vec<_> = neural.embeddings.iter().map(|block| block.0).collect();
        let layers = neural.layers.each_ref().map(|layer| layer.numbers());
        (
            neural.architecture,
            neural.horizon,
            neural.prior_weight,
            neural.experience,
            embeddings,
            layers,
        )
    };
    assert!(network.tuples().is_some() && contents(network.neural().unwrap()) == contents(&neural));
}

#[test]
fn every_outline_has_a_feature() {
    for game in GameKind::ALL {
        assert!(FeatureExtractor::shared(game).outlines().len() <= MOST_OUTLINES);
    }
}

#[test]
fn depth_4_with_a_guide_stays_close_to_an_unpruned_search_and_is_the_same_in_slices() {
    check_guided_search(Depth::Fixed(4));
}

#[test]
fn auto_with_a_guide_stays_close_to_an_unpruned_search_and_is_the_same_in_slices() {
    check_guided_search(Depth::Auto);
}

/// Plays 20 moves at a depth where the network says which replies to skip, and compares each move
/// with that of depth 3, which skips none.
fn check_guided_search(depth: Depth) {
    let player = learned(GameKind::Threes);
    let [mut whole, mut sliced, mut unpruned] = [(); 3].map(|()| player.thinker());
    let mut playout = Playout::new(Game::new(&Threes, Seed(2), Some(board("cb98 4567 3210 1002"))));
    let mut agreed = 0;
    for _ in 0..20 {
        let position = playout.game.position;
        let thoughts = *whole.think(&position, depth);
        sliced.begin(&position, depth);
        while sliced.thoughts().current().is_some() {
            sliced.advance(u32::MAX, 5000);
        }
        assert_eq!(*sliced.thoughts(), thoughts);
        let (expected, serious) =
            (*unpruned.think(&position, Depth::Fixed(3)), unpruned.margins().serious);
        let [best, chosen] =
            [expected, thoughts].map(|found| expected.value(found.best().unwrap()));
        assert!(best.unwrap().abs_diff(chosen.unwrap()) < serious, "{position:?}");
        agreed += u32::from(best == chosen);
        playout.follow(&thoughts);
    }
    assert!(agreed >= 15, "{agreed}");
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_sigmoid_is_the_logistic_function(output in -(12_i32 << OUTPUT_BITS)..12 << OUTPUT_BITS, any: i32) {
        let expected = 1.0 / (1.0 + (-f64::from(output) / f64::from(1 << OUTPUT_BITS)).exp());
        prop_assert!((f64::from(sigmoid(output)) / f64::from(SURE) - expected).abs() < 1e-4);
        prop_assert!((1..SURE).contains(&sigmoid(any)));
        prop_assert_eq!(sigmoid(any) >= sigmoid(output), any >= output);
    }

    #[test]
    fn turning_a_board_turns_its_slides(board in boards(14), left in -2..=2, top in -2..=2, way in 0..4_usize) {
        let symmetry = Symmetry::for_leans(left, top);
        let turned = |board: Board| symmetry.board(Packed::new(&board)).unpacked();
        let slid = |board, way: usize| Some(Threes.slide(&board, Direction::ALL[way])?.after);
        prop_assert_eq!(slid(board, way).map(turned), slid(turned(board), symmetry.direction(way)));
    }

    #[test]
    fn an_input_has_the_legal_moves_and_features_that_exist(board in boards(14), context: u32, game in 0..2_usize) {
        let game = GameKind::ALL[game];
        let input = FeatureExtractor::shared(game).extract(Packed::new(&board), context);
        for direction in Direction::ALL {
            let is_legal = game.rules().slide(&input.board.unpacked(), direction).is_some();
            prop_assert_eq!(input.legal >> direction as u32 & 1 == 1, is_legal);
        }
        prop_assert!(input.features.iter().all(|&feature| usize::from(feature) < FEATURES));
    }

    #[test]
    fn a_board_with_one_heavy_corner_looks_the_same_however_it_lies(mut board in boards(7), left in -2..=2, top in -2..=2) {
        board.0[..2].copy_from_slice(&[14, 13]);
        let (extractor, board) = (FeatureExtractor::shared(GameKind::Threes), Packed::new(&board));
        let turned = Symmetry::for_leans(left, top).board(board);
        prop_assert_eq!(extractor.extract(turned, 5).features, extractor.extract(board, 5).features);
    }
}
