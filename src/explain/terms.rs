//! Splits a heuristic's value of a move into its terms, which tells exactly why it prefers one move
//! to another.
//!
//! A move's value is the mean, over the new tiles, of the heuristic at the boards after the best
//! replies. The heuristic is a sum of terms, so that mean is the sum of the terms' own means.

use tilesaver_game::{
    CELLS, ClassicTree, Direction, GameKind, Packed, Position, Rules, ThreesTree, Tree,
};

use super::formation::{BoardLine, pairs};
use tilesaver_ai::eval::{ClassicHeuristic, Heuristic, ThreesHeuristic, Value};

/// The most plies that are split into terms. A deeper search is pruned, and would take too long to
/// go through again.
const MOST_PLIES: u8 = 3;

/// One of the things that a heuristic adds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// The penalty for lines that do not run from large to small.
    Order,
    /// The reward for tiles that lie ready to merge.
    Pairs,
    /// The penalty for the tiles' bulk. Merging big tiles lowers it, but in 2048 a merge that makes
    /// less than 64 raises it.
    Merges,
    /// The reward for empty cells.
    Room,
    /// The value of lost boards.
    Risk,
}

impl Term {
    /// Every term. Arrays with an entry for each term are in this order.
    pub const ALL: [Term; 5] = [Term::Order, Term::Pairs, Term::Merges, Term::Room, Term::Risk];

    pub fn name(self) -> &'static str {
        ["order", "pairs", "merges", "room", "risk"][self as usize]
    }
}

/// Means over the boards at the end of a move's search.
#[derive(Clone, Default)]
pub struct Breakdown {
    /// Each term's share of the move's value.
    pub terms: [f64; 5],
    /// The order term of each line, in the order of [`BoardLine::ALL`].
    pub order_by_line: [f64; 8],
    /// The number of pairs that would make each rank.
    pub pairs_by_rank: [f64; 17],
    /// The chance that a move on the way there makes each rank.
    pub chance_made: [f64; 17],
}

impl Breakdown {
    /// The breakdown of a legal move for its game's heuristic, searched this deep or to
    /// [`MOST_PLIES`].
    pub fn of(
        rules: &dyn Rules,
        position: &Position,
        direction: Direction,
        plies: u8,
    ) -> Breakdown {
        let plies = plies.min(MOST_PLIES);
        match rules.kind() {
            GameKind::Classic => Splitter {
                rules,
                tree: ClassicTree::shared(),
                heuristic: ClassicHeuristic::shared(),
            }
            .split(position, direction, plies),
            GameKind::Threes => {
                Splitter { rules, tree: ThreesTree::shared(), heuristic: ThreesHeuristic::shared() }
                    .split(position, direction, plies)
            }
        }
    }

    /// By how much each of these means is above the rival's.
    pub fn lead_over(&self, rival: &Breakdown) -> Breakdown {
        fn minus<const N: usize>(own: [f64; N], rival: [f64; N]) -> [f64; N] {
            std::array::from_fn(|index| own[index] - rival[index])
        }
        Breakdown {
            terms: minus(self.terms, rival.terms),
            order_by_line: minus(self.order_by_line, rival.order_by_line),
            pairs_by_rank: minus(self.pairs_by_rank, rival.pairs_by_rank),
            chance_made: minus(self.chance_made, rival.chance_made),
        }
    }
}

/// The index of the largest number, and the first of equals.
pub fn index_of_largest(numbers: &[f64]) -> usize {
    (0..numbers.len())
        .fold(0, |best, index| if numbers[index] > numbers[best] { index } else { best })
}

/// One way that play can go: its chance, and a bit for each rank that it has made.
#[derive(Clone, Copy)]
struct Path {
    chance: f64,
    made: u32,
}

impl Path {
    /// Adds the path's chance to those of the ranks that it has made.
    fn add_to(self, sums: &mut Breakdown) {
        for rank in 0..sums.chance_made.len() {
            sums.chance_made[rank] += self.chance * f64::from(self.made >> rank & 1);
        }
    }
}

/// Walks a search's best replies again, and adds up the terms of the boards that they end on.
struct Splitter<'a, T, H> {
    rules: &'a dyn Rules,
    tree: T,
    heuristic: H,
}

impl<T: Tree, H: Heuristic<T>> Splitter<'_, T, H> {
    fn split(&self, position: &Position, direction: Direction, plies: u8) -> Breakdown {
        let tree = self.tree;
        let root = tree.root(position, Packed::TOP_RANK);
        let afterstate = tree.slides(root).0[direction as usize];
        // Even one ply counts a move as lost if every new tile ends the game.
        let is_fatal = tree.outcomes(afterstate).0.all(|(node, _)| tree.slides(node).1 == 0);
        let mut breakdown = Breakdown::default();
        let path = self.extended(Path { chance: 1.0, made: 0 }, root, direction);
        self.add(afterstate, if is_fatal { 1 } else { plies - 1 }, path, &mut breakdown);
        breakdown
    }

    /// A path after one more move, which is played from `node`.
    fn extended(&self, mut path: Path, node: T::Node, direction: Direction) -> Path {
        if let Some(slide) = self.rules.slide(&H::board(node).unpacked(), direction) {
            let merged = (0..CELLS).filter(|&cell| slide.merged[cell]);
            merged.for_each(|cell| path.made |= 1 << slide.after.0[cell]);
        }
        path
    }

    /// Adds what lies `plies` below the afterstate that `path` has reached.
    fn add(&self, afterstate: T::Node, plies: u8, path: Path, sums: &mut Breakdown) {
        if plies == 0 {
            path.add_to(sums);
            return self.add_board(H::board(afterstate), path.chance, sums);
        }
        let (outcomes, total) = self.tree.outcomes(afterstate);
        for (node, weight) in outcomes {
            let path = Path { chance: path.chance * f64::from(weight) / f64::from(total), ..path };
            let (replies, legal) = self.tree.slides(node);
            // Reversed, so that the first of equal replies is taken, as in the search.
            let legal = (0..4).rev().filter(|index| legal >> index & 1 != 0);
            if let Some(best) = legal.max_by_key(|&index| self.value(replies[index], plies - 1)) {
                let path = self.extended(path, node, Direction::ALL[best]);
                self.add(replies[best], plies - 1, path, sums);
            } else {
                path.add_to(sums);
                // Every live board has the base, so that belongs to not losing.
                sums.terms[Term::Risk as usize] +=
                    path.chance * f64::from(self.heuristic.dead() - 8 * H::LINE_BASE);
            }
        }
    }

    /// The value of an afterstate with 0 or 1 plies below it.
    fn value(&self, afterstate: T::Node, plies: u8) -> Value {
        match plies {
            0 => self.heuristic.value(afterstate),
            _ => self.heuristic.one_ply(self.tree, afterstate, &mut 0),
        }
    }

    fn add_board(&self, board: Packed, chance: f64, sums: &mut Breakdown) {
        let board = board.unpacked();
        for (line, order) in BoardLine::ALL.into_iter().zip(&mut sums.order_by_line) {
            let terms = H::line_terms(line.ranks(&board)).map(|term| chance * f64::from(term));
            sums.terms.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
            *order += terms[Term::Order as usize];
        }
        pairs(self.rules, &board)
            .for_each(|pair| sums.pairs_by_rank[usize::from(pair.made)] += chance);
    }
}
