//! The GPU search's shader, on whatever adapter there is. `cargo xtask test` installs a software
//! adapter.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use test_support::{board, boards, cases, heuristic_thinker, position};
use tilesaver_ai::eval::{ClassicHeuristic, Evaluator};
use tilesaver_ai::search::{Depth, Thoughts};
use tilesaver_game::{Direction, Position};
use tilesaver_lab::gpu::{Gpu, GpuSearch};

#[test]
fn values_equal_those_of_the_unpruned_search() {
    let (gpu, mut runner) = (Gpu::open().unwrap(), TestRunner::new(cases(1)));
    let edge_cases = [
        "1212 2121 1212 2121",
        "hgfe 9abc 8765 0012",
        "ff11 fe23 1d2c 3b4a",
        "1212 2121 1212 2133",
    ];
    for (depth, count) in [(1, 300), (2, 300), (3, 100), (4, 12), (5, 2)] {
        let random = (0..count).map(|_| boards(17).new_tree(&mut runner).unwrap().current());
        let open = (depth < 5).then(|| board("0000 0100 0000 0000"));
        let positions: Vec<Position> =
            random.chain(edge_cases.map(board)).chain(open).map(position).collect();
        let found =
            GpuSearch::new(&gpu, depth, positions.len()).unwrap().think(&positions).unwrap();
        assert_eq!(found.len(), positions.len());
        for (position, found) in positions.iter().zip(found) {
            let expected = *heuristic_thinker().think(position, Depth::Unpruned(depth));
            let values =
                |thoughts: Thoughts| Direction::ALL.map(|direction| thoughts.value(direction));
            assert_eq!(values(found), values(expected), "depth {depth} on {position:?}");
            // From depth 3, the CPU's transposition table saves it some slides.
            assert!(found.slides == expected.slides || depth > 2 && found.slides > expected.slides);
        }
    }
}

/// A chance node's weights add up to at most 150: 9 for a 2 and 1 for a 4, in each of 15 cells.
#[test]
fn the_weighted_sum_of_the_best_boards_fits_the_shaders_words() {
    let heuristic = ClassicHeuristic::shared();
    let best = 8 * heuristic.row_values().entries().iter().max().unwrap() - heuristic.dead();
    assert!(u32::try_from(150 * i64::from(best)).is_ok());
}

#[test]
fn a_lost_device_is_an_error() {
    let gpu = Gpu::open().unwrap();
    let mut search = GpuSearch::new(&gpu, 2, 1).unwrap();
    gpu.device.destroy();
    let error = search.think(&[position(board("1200 0000 0000 0000"))]).unwrap_err();
    assert!(error.to_string().contains("lost"), "{error}");
}
