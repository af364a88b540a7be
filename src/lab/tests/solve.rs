//! The endgame solver against a plain one, and the tables that are chosen from its solutions.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::IndexedRandom;
use tilesaver_ai::eval::network::endgame::{Endgame, Formation, Slid};
use tilesaver_game::{Board, Classic, Direction, Packed, Rank, Rules, Seed};
use tilesaver_lab::solve::{Solver, judge_table, select};

/// The endgame written a second time, as plainly as possible, on the rules that people play by.
struct PlainSolver {
    endgame: Endgame,
    known: HashMap<Board, f64>,
}

impl PlainSolver {
    /// The chance of winning by a move, or `None` if the move is blocked.
    fn after_move(&mut self, board: &Board, direction: Direction) -> Option<f64> {
        let after = Classic.slide(board, direction)?.after;
        let [larger @ .., last] = self.endgame.formation().cells();
        let bare = self.endgame.bare_board().unpacked();
        let free_sum = after.sum_of_powers() - bare.sum_of_powers();
        Some(match after.0[last] {
            _ if larger.iter().any(|&cell| after.0[cell] != bare.0[cell]) => 0.0,
            rank if rank == bare.0[last] + 1 => 1.0,
            rank if rank != bare.0[last] => 0.0,
            _ if free_sum > Solver::sum_limit(self.endgame).into() => 0.0,
            _ => self.after_slide(after),
        })
    }

    fn after_slide(&mut self, after: Board) -> f64 {
        if let Some(&chance) = self.known.get(&after) {
            return chance;
        }
        let mut sum = 0.0;
        for cell in after.empty_cells() {
            for (rank, share) in [(1, 0.9), (2, 0.1)] {
                let mut board = after;
                board.0[cell] = rank;
                let chances = Direction::ALL.map(|direction| self.after_move(&board, direction));
                sum += share * chances.into_iter().flatten().fold(0.0, f64::max);
            }
        }
        let chance = sum / after.empty_cells().count() as f64;
        self.known.insert(after, chance);
        chance
    }
}

/// Compares every move of random boards whose free cells add up to at least `least_sum`. Returns how
/// many of the chances were far from both 0 and 1.
fn compare(formation: Formation, goal: Rank, least_sum: u32) -> usize {
    let endgame = Endgame::new(formation, goal).unwrap();
    let (mut solver, mut plain) =
        (Solver::new(endgame).unwrap(), PlainSolver { endgame, known: HashMap::new() });
    let (bare, random) = (endgame.bare_board().unpacked(), &mut Seed(goal.into()).random());
    let free_cells: Vec<_> = bare.empty_cells().collect();
    let (mut boards, mut uncertain) = (0, 0);
    while boards < 100 {
        let mut board = bare;
        for _ in 0..random.random_range(1..14) {
            board.0[*free_cells.choose(random).unwrap()] = random.random_range(1..=goal);
        }
        let sums = least_sum..=Solver::sum_limit(endgame).into();
        if !sums.contains(&(board.sum_of_powers() - bare.sum_of_powers())) {
            continue;
        }
        boards += 1;
        for (direction, found) in Direction::ALL.into_iter().zip(solver.moves(Packed::new(&board)))
        {
            let expected = plain.after_move(&board, direction);
            assert_eq!(found.is_some(), expected.is_some(), "{board:?}");
            let (found, expected) = (found.map_or(0.0, |found| found.1), expected.unwrap_or(0.0));
            assert!(
                (found - expected).abs() < 1e-5,
                "{board:?} {direction:?}: {found}, {expected}"
            );
            uncertain += usize::from((0.02..0.98).contains(&expected));
        }
    }
    uncertain
}

/// The goals of 8 and 16 are solved from the start, and that of 64 over its last moves.
#[test]
fn the_solver_agrees_with_a_plain_one() {
    for formation in Formation::ALL {
        for (goal, least_sum) in [(3, 0), (4, 0), (6, 100)] {
            let uncertain = compare(formation, goal, least_sum);
            assert!(uncertain >= 10, "{formation:?} to rank {goal}: only {uncertain} are in doubt");
        }
    }
}

#[test]
fn only_a_merge_into_the_last_cell_wins() {
    let mut solver = Solver::new(Endgame::new(Formation::Block, 3).unwrap()).unwrap();
    let moves = solver.moves(Packed::new(&test_support::board("8761 5433 0000 0000")));
    // Right makes the same merge, but shifts the second row.
    let [up, right, down, left] = moves;
    assert_eq!((up, left), (None, Some((Slid::Won, 1.0))));
    assert_eq!([right, down], [Some((Slid::Broken, 0.0)); 2]);
}

#[test]
fn a_larger_table_loses_less_and_is_the_same_every_time() {
    let solver = &mut Solver::new(Endgame::new(Formation::Block, 4).unwrap()).unwrap();
    let [small, large, again] = [300, 6000, 6000].map(|size| select(solver, size));
    assert!(small.size() == 300 && large.size() <= 6000 && large == again);
    let [small, large] = [small, large].map(|table| judge_table(solver, &table, 2000, Seed(77)));
    assert!(large.perfect == small.perfect && large.perfect > 0.9, "{large:?}");
    assert!(
        large.regret < small.regret && large.unjudged < small.unjudged / 2.0,
        "{small:?} {large:?}"
    );
}
