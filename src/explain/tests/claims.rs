//! Reads a sentence of the explainer as a player would, and checks it against the boards.

use std::collections::BTreeSet;

use tilesaver_game::{Board, Direction, GameKind, Position};

use super::plain::{self, LINE_ORDER, MADE, Means, TERMS};

const LINE_NAMES: [&str; 8] = [
    "top row",
    "second row",
    "third row",
    "bottom row",
    "first column",
    "second column",
    "third column",
    "last column",
];
const CORNERS: [usize; 4] = [0, 3, 12, 15];

/// Two moves from one position, and what the explainer points at when it compares them.
pub struct Comparison {
    pub position: Position,
    pub winner: Direction,
    pub rival: Direction,
    pub cells: BTreeSet<usize>,
    /// The new tile's cell and rank.
    pub new_tile: Option<(usize, u8)>,
    /// The winner's and the rival's, if the player is a heuristic.
    pub means: Option<[Means; 2]>,
    pub is_close: bool,
}

/// A sentence as a pattern, with `W` for the winner, `R` for the rival, `L` for a line and `N` for
/// each number, and what stood there.
struct Parsed {
    pattern: String,
    numbers: Vec<u32>,
    line: usize,
}

impl Comparison {
    fn parse(&self, sentence: &str) -> Parsed {
        let line = LINE_NAMES.iter().position(|name| sentence.contains(name)).unwrap_or(0);
        let mut numbers = Vec::<u32>::new();
        let as_pattern = |word: &str| match word.trim_end_matches([',', ';', ':', '.', '%']) {
            "an" => "a".into(),
            stem if stem == self.winner.title() => word.replace(stem, "W"),
            stem if stem == self.rival.title() => word.replace(stem, "R"),
            stem => stem.trim_end_matches('s').parse().map_or(word.into(), |number| {
                numbers.push(number);
                word.replace(&number.to_string(), "N")
            }),
        };
        let sentence = sentence
            .replace(LINE_NAMES[line], "L")
            .replace("loses within", "has a 100% chance of losing within");
        let words: Vec<String> = sentence.split(' ').map(as_pattern).collect();
        let pattern =
            words.join(" ").replace("has a N% chance of losing within two moves", "RISKS");
        Parsed { pattern, numbers, line }
    }

    /// Returns the sentence's main clause as a pattern if all that it says is true.
    pub fn check(&self, sentence: &str) -> Option<String> {
        let Parsed { mut pattern, mut numbers, line } = self.parse(sentence);
        if !pattern.contains("RISKS") && !pattern.contains("both lose") {
            // A risk that is not named is none, or for the rival less than a gamble.
            let warnings = [
                (" W risks N%, R N%.", 1, 1),
                (" W risks N%.", 1, 0),
                (" R risks N%.", 0, 1),
                ("", 0, 0),
            ];
            let (warning, own, rivals) =
                warnings.into_iter().find(|(words, ..)| pattern.ends_with(words))?;
            let mut risk = |count: usize| numbers.drain(numbers.len() - count..).next();
            let (rivals, own) = (risk(rivals), risk(own));
            let is_rivals = |percent| self.has_risk(self.rival, percent);
            let is_true = self.has_risk(self.winner, own.unwrap_or(0))
                && rivals.map_or_else(|| (0..5).any(is_rivals) || self.is_only_move(), is_rivals);
            is_true.then_some(())?;
            pattern.truncate(pattern.len() - warning.len());
        }
        let mut clause = pattern.split_once(": ").map_or(&*pattern, |(_, rest)| rest).to_owned();
        for (passing_up, plain, place) in [
            ("R makes a N, but would", "R would", 0),
            ("R makes a N, but then", "after R,", 0),
            ("R would make a N instead", "R does not", numbers.len().saturating_sub(1)),
        ] {
            if clause.contains(passing_up) {
                let tile = Some(self.rank(numbers.remove(place)));
                let largest = |way| self.made(way).last().copied();
                (largest(self.rival) == tile && largest(self.winner) < tile).then_some(())?;
                clause = clause.replace(passing_up, plain);
            }
        }
        let ranks: Vec<u8> = numbers.iter().map(|&number| self.rank(number)).collect();
        let is_true = match clause.strip_prefix("after R, a new N ") {
            Some(damage) => self.is_true_of_new_tile(damage, ranks[0], &ranks[1..]),
            None => self
                .is_true_of_counts(&clause, &numbers)
                .or_else(|| self.is_true_of_search(&clause, &ranks, line))
                .unwrap_or_else(|| self.is_true_of_tiles(&clause, &ranks, line)),
        };
        is_true.then_some(clause)
    }

    fn is_true_of_counts(&self, clause: &str, numbers: &[u32]) -> Option<bool> {
        let [winner, rival] = [self.winner, self.rival];
        let pairs = |way| plain::pairs(self.kind(), self.after(way));
        let has_pairs = |count, less| {
            [winner, rival].map(|way| pairs(way).len() as u32) == [count, less]
                && less < count
                && self.cells.len() as u32 == 2 * count
                && self.points_at(pairs(winner).into_iter().flat_map(|(cells, _)| cells))
        };
        let free = |way| self.after(way).empty_cells().count() as u32;
        Some(match (clause, numbers) {
            ("W is the only move.", []) => self.is_only_move(),
            ("W is the only move, and RISKS.", &[risk]) => {
                self.is_only_move() && self.has_risk(winner, risk)
            }
            ("W and R both lose within two moves.", []) => {
                self.has_risk(winner, 100) && self.has_risk(rival, 100)
            }
            ("R RISKS.", &[risk]) => self.has_risk(winner, 0) && self.has_risk(rival, risk),
            ("it risks N%, and R RISKS.", &[own, risk]) => {
                self.has_risk(winner, own) && self.has_risk(rival, risk) && own < risk
            }
            _ if clause.starts_with("W and R are nearly equal") => self.is_close,
            ("W beats R, but nothing simple sets them apart.", []) => {
                !self.is_close && self.cells.is_empty()
            }
            ("it leaves a pair ready to merge, and R none.", []) => has_pairs(1, 0),
            ("it leaves N pairs ready to merge, and R none.", &[count]) => has_pairs(count, 0),
            ("it leaves N pairs ready to merge, and R only N.", &[count, less]) => {
                has_pairs(count, less)
            }
            ("it leaves N cells free, and R only N.", &[own, less]) => {
                [free(winner), free(rival)] == [own, less]
                    && less < own
                    && self.points_at(self.after(winner).empty_cells())
            }
            _ => return None,
        })
    }

    /// Checks a claim about the means over the ends of the search.
    fn is_true_of_search(&self, clause: &str, ranks: &[u8], line: usize) -> Option<bool> {
        let leads = |at: usize| {
            self.means.is_some_and(|[winner, rival]| winner.most[at] > rival.least[at] + 1e-9)
        };
        Some(match (clause.trim_start_matches("on average, "), ranks) {
            ("the L ends up tidier than after R.", []) => {
                leads(LINE_ORDER + line) && self.points_at(plain::lines()[line])
            }
            ("it leaves a tidier board than R.", []) => leads(TERMS),
            ("it leaves more matching tiles in line than R.", []) => leads(TERMS + 1),
            ("it leaves more cells free than R.", []) => leads(TERMS + 3),
            ("the search finds more lost games after R.", []) => leads(TERMS + 4),
            ("it is likelier than R to make a N soon.", &[tile]) => leads(MADE + usize::from(tile)),
            _ => return None,
        })
    }

    /// Checks a claim about the boards before and after the two slides.
    fn is_true_of_tiles(&self, clause: &str, ranks: &[u8], line: usize) -> bool {
        let (before, winner, rival) =
            (self.position.board, self.after(self.winner), self.after(self.rival));
        let line = plain::lines()[line];
        let has_pair =
            |board, made| plain::pairs(self.kind(), board).iter().any(|pair| pair.1 == made);
        let lines_up = |made: u8, was_lined_up: bool| {
            has_pair(before, made) == was_lined_up
                && plain::pairs(self.kind(), winner)
                    .into_iter()
                    .any(|pair| pair.1 == made && self.points_at(pair.0))
                && !has_pair(rival, made)
                && !self.made(self.rival).contains(&made)
        };
        let is_only_rivals = |run: &[u8]| {
            self.stuck_runs(rival, run).into_iter().any(|cells| self.points_at(cells))
                && self.stuck_runs(before, run).is_empty()
                && self.stuck_runs(winner, run).is_empty()
        };
        match (clause, ranks) {
            ("R would pull the N out of its corner.", &[top]) => {
                is_cornered(before, top)
                    && is_cornered(winner, top)
                    && !is_cornered(rival, top)
                    && self.points_at(holding(rival, top))
            }
            ("it brings the N into a corner; R does not.", &[top]) => {
                before.0.contains(&top)
                    && !is_cornered(before, top)
                    && is_cornered(winner, top)
                    && !is_cornered(rival, top)
                    && self.pointed(winner) == [top]
            }
            ("R would trap a N between the N and the N.", &[tile, one, other]) => {
                is_only_rivals(&[one, tile, other])
            }
            ("R would trap a N between the two Ns.", &[tile, both]) => {
                is_only_rivals(&[both, tile, both])
            }
            ("R would bury a N behind the N.", &[tile, behind]) => {
                let is_buried = |board| {
                    self.stuck_runs(board, &[tile, behind])
                        .iter()
                        .any(|cells| has_largest_of_its_line(board, cells))
                };
                self.stuck_runs(rival, &[tile, behind])
                    .into_iter()
                    .any(|cells| self.points_at(cells))
                    && !is_buried(before)
                    && !is_buried(winner)
            }
            ("R would open a gap for the next tile behind the N.", &[tile]) => {
                let wall = plain::lines()[match self.rival {
                    Direction::Down => 0,
                    Direction::Up => 3,
                    Direction::Right => 4,
                    Direction::Left => 7,
                }];
                wall.iter().any(|cell| {
                    self.cells.contains(cell) && before.0[*cell] == tile && rival.0[*cell] == 0
                }) && wall.iter().any(|&cell| winner.0[cell] == tile)
                    && self.pointed(rival) == [0, tile]
            }
            ("R would break the chain between the N and the N.", &[large, small]) => {
                [before, winner, rival].map(|board| self.is_linked(board, large, small))
                    == [true, true, false]
                    && self.pointed(rival) == [small, large]
            }
            ("it chains the N to the N; R does not.", &[small, large]) => {
                [before, winner, rival].map(|board| self.is_linked(board, large, small))
                    == [false, true, false]
                    && self.pointed(winner) == Vec::from_iter(small..=winner.top_rank())
            }
            ("R would jumble the L.", []) => {
                let is_parallel = |other: &[usize; 4]| other[1] - other[0] == line[1] - line[0];
                let sorted = |board| {
                    let parallels = plain::lines().into_iter().filter(is_parallel);
                    parallels.filter(|&other| self.is_sorted(board, other)).count()
                };
                [before, winner, rival].map(|board| self.is_sorted(board, line))
                    == [true, true, false]
                    && sorted(winner) > sorted(rival)
                    && self.points_at(line)
            }
            ("it sorts the L by size; R does not.", []) => {
                [before, winner, rival].map(|board| self.is_sorted(board, line))
                    == [false, true, false]
                    && self.points_at(line)
            }
            ("a full L holds the N in place; R leaves a gap.", &[top]) => {
                let can_merge = plain::pairs(self.kind(), winner)
                    .iter()
                    .any(|(cells, _)| cells.iter().all(|cell| line.contains(cell)));
                let [own, rivals] = [winner, rival].map(|board| line.map(|cell| board.0[cell]));
                own.contains(&top)
                    && !own.contains(&0)
                    && !can_merge
                    && rivals.contains(&0)
                    && self.points_at(line)
            }
            ("it lines up two Ns; R does not.", &[tile]) => lines_up(tile + 1, false),
            ("it lines up a N and a N; R does not.", [1, 2]) => lines_up(3, false),
            ("it keeps two Ns lined up; R does not.", &[tile]) => lines_up(tile + 1, true),
            ("it keeps a N and a N lined up; R does not.", [1, 2]) => lines_up(3, true),
            ("it makes a N; R does not.", &[tile]) => {
                self.made(self.winner).contains(&tile)
                    && self.made(self.rival).last() < Some(&tile)
                    && BTreeSet::from_iter(self.pointed(winner)) == [tile].into()
            }
            _ => panic!("no check for: {clause}"),
        }
    }

    /// Checks what a new tile of rank `tile` is said to do after the rival.
    fn is_true_of_new_tile(&self, damage: &str, tile: u8, ranks: &[u8]) -> bool {
        let Some((cell, _)) = self.new_tile.filter(|&(_, rank)| rank == tile) else { return false };
        let (kind, without) = (self.kind(), self.after(self.rival));
        let mut with = without;
        with.0[cell] = tile;
        let outcomes = plain::outcomes(&self.position, self.rival).unwrap();
        let comes: Vec<_> = outcomes.iter().map(|(next, _)| next.board == with).collect();
        let (verb, damage) = damage.split_once(' ').unwrap();
        let is_between = |small: u8, large: u8| {
            let mut tiles = plain::lines().map(|line| line.to_vec());
            tiles.iter_mut().for_each(|line| line.retain(|&cell| with.0[cell] > 0));
            let mut triples = tiles.iter().flat_map(|line| line.windows(3));
            triples.any(|run| run[1] == cell && self.points_at([run[0], run[2]]))
                && self.pointed(with) == [small, large]
        };
        let is_stuck = |run: &[u8]| {
            let others = |cells: Vec<usize>| cells.into_iter().filter(|&other| other != cell);
            self.stuck_runs(with, run)
                .into_iter()
                .any(|cells| cells.contains(&cell) && self.points_at(others(cells)))
        };
        let beside = |rank| {
            holding(with, rank)
                .filter(|&other| {
                    (other / 4).abs_diff(cell / 4) + (other % 4).abs_diff(cell % 4) == 1
                })
                .collect::<Vec<_>>()
        };
        let replies = plain::replies(kind, with);
        let does_so = match (damage, ranks) {
            ("shut the N out of its corner.", &[top]) => {
                CORNERS.contains(&cell)
                    && self.position.board.0[cell] == top
                    && !is_cornered(with, top)
                    && self.points_at(holding(with, top))
            }
            ("force the N out of its corner.", &[top]) => {
                is_cornered(with, top)
                    && !replies.is_empty()
                    && replies.iter().all(|&after| !is_cornered(after, top))
                    && self.pointed(with) == [top]
            }
            ("land between the two Ns.", &[both]) => is_between(both, both),
            ("cut the N off from the N.", &[small, large]) => {
                small + 1 == large && is_between(small, large)
            }
            ("get trapped between the N and the N.", &[one, other]) => {
                is_stuck(&[one, tile, other])
            }
            ("get trapped between the two Ns.", &[both]) => is_stuck(&[both, tile, both]),
            ("slip in behind the N.", &[behind]) => is_stuck(&[tile, behind]),
            ("leave only one legal move.", []) => replies.len() == 1,
            ("leave a crowded board with no pair.", []) => {
                with.empty_cells().count() <= 2 && plain::pairs(kind, with).is_empty()
            }
            ("land by another N, with no N beside it.", &[same, partner]) => {
                same == tile
                    && !self.cells.is_empty()
                    && self.points_at(beside(same))
                    && beside(partner).is_empty()
            }
            ("land in just the wrong place.", []) => true,
            _ => panic!("no check for: {damage}"),
        };
        does_so && comes.contains(&true) && (verb == "could") == comes.contains(&false)
    }

    /// The places where these ranks lie in a row, in either direction, with the smallest far smaller
    /// than the others and unable to merge. A run of two starts at a wall.
    fn stuck_runs(&self, board: Board, run: &[u8]) -> Vec<Vec<usize>> {
        let (small, mut found) = (run.len() - 2, Vec::new());
        let is_far_smaller =
            run.iter().filter(|&&rank| rank >= run[small] + 3).count() == run.len() - 1;
        for line in plain::lines().into_iter().flat_map(|[a, b, c, d]| [[a, b, c, d], [d, c, b, a]])
        {
            for cells in line.windows(run.len()).take(run.len() - 1) {
                let can_merge = || {
                    plain::pairs(self.kind(), board)
                        .iter()
                        .any(|pair| pair.0.contains(&cells[small]))
                };
                if cells.iter().map(|&cell| &board.0[cell]).eq(run)
                    && is_far_smaller
                    && !can_merge()
                {
                    found.push(cells.to_vec());
                }
            }
        }
        found
    }

    fn is_linked(&self, board: Board, large: u8, small: u8) -> bool {
        let is_link = |cells: &[usize; 2]| {
            [[large, small], [small, large]].contains(&cells.map(|cell| board.0[cell]))
        };
        large == small + 1 && plain::neighbours(self.kind(), board).iter().any(is_link)
    }

    /// Whether a line's tiles only rise or only fall. Threes' 1 and 2 count as one size.
    fn is_sorted(&self, board: Board, line: [usize; 4]) -> bool {
        let least = if self.kind() == GameKind::Threes { 2 } else { 1 };
        let tiles = line
            .into_iter()
            .map(|cell| board.0[cell])
            .filter(|&rank| rank > 0)
            .map(|rank| rank.max(least));
        tiles.clone().is_sorted() || tiles.rev().is_sorted()
    }

    fn is_only_move(&self) -> bool {
        plain::replies(self.kind(), self.position.board).len() == 1
    }

    fn has_risk(&self, direction: Direction, percent: u32) -> bool {
        let risk = 100.0 * plain::risk(&self.position, direction, 2).unwrap();
        match percent {
            0 | 100 => (risk - f64::from(percent)).abs() < 1e-6,
            _ => (risk - f64::from(percent)).abs() < 1.0,
        }
    }

    fn points_at(&self, cells: impl IntoIterator<Item = usize>) -> bool {
        self.cells == cells.into_iter().collect()
    }

    /// The ranks in the cells that the explainer points at, smallest first.
    fn pointed(&self, board: Board) -> Vec<u8> {
        let mut ranks: Vec<u8> = self.cells.iter().map(|&cell| board.0[cell]).collect();
        ranks.sort_unstable();
        ranks
    }

    fn kind(&self) -> GameKind {
        plain::kind_of(&self.position)
    }

    /// The rank of the tile with this number, or 0 if it is no tile's.
    fn rank(&self, number: u32) -> u8 {
        (1..=15).find(|&rank| self.kind().rules().tile_value(rank) == number).unwrap_or(0)
    }

    pub fn after(&self, direction: Direction) -> Board {
        plain::slide(self.kind(), self.position.board, direction).unwrap().0
    }

    fn made(&self, direction: Direction) -> BTreeSet<u8> {
        plain::made(self.kind(), self.position.board, self.after(direction))
    }
}

fn holding(board: Board, rank: u8) -> impl Iterator<Item = usize> {
    (0..16).filter(move |&cell| board.0[cell] == rank)
}

/// Whether this is the largest tile, and in a corner.
fn is_cornered(board: Board, rank: u8) -> bool {
    rank == board.top_rank() && holding(board, rank).any(|cell| CORNERS.contains(&cell))
}

/// Whether these cells hold the largest tile of the line that they lie in.
fn has_largest_of_its_line(board: Board, cells: &[usize]) -> bool {
    let largest = |cells: &[usize]| cells.iter().map(|&cell| board.0[cell]).max();
    plain::lines()
        .iter()
        .any(|line| cells.iter().all(|cell| line.contains(cell)) && largest(line) == largest(cells))
}
