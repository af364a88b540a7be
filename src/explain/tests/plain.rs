//! What a move does and what may follow it, worked out plainly and without the explainer.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use test_support::{plain, plain_threes};
use tilesaver_ai::eval::{ClassicHeuristic, Evaluator, ThreesHeuristic};
use tilesaver_game::{Board, Direction, GameKind, Position};

/// The cells of the rows, and then of the columns.
pub fn lines() -> [[usize; 4]; 8] {
    std::array::from_fn(|line| {
        [0, 1, 2, 3].map(|step| if line < 4 { 4 * line + step } else { 4 * step + line - 4 })
    })
}

/// The board after a move and the cells where the new tile may come, or `None` if it is blocked.
pub fn slide(kind: GameKind, board: Board, direction: Direction) -> Option<(Board, Vec<usize>)> {
    match kind {
        GameKind::Classic => {
            plain::slide(board, direction).map(|(after, _)| (after, after.empty_cells().collect()))
        }
        GameKind::Threes => plain_threes::slide(board, direction),
    }
}

/// The board after each legal move.
pub fn replies(kind: GameKind, board: Board) -> Vec<Board> {
    Direction::ALL.into_iter().filter_map(|way| Some(slide(kind, board, way)?.0)).collect()
}

/// The ranks that merging made between two boards. They follow from counting tiles, largest first.
pub fn made(kind: GameKind, before: Board, after: Board) -> BTreeSet<u8> {
    let count = |board: Board, rank| board.0.iter().filter(|&&each| each == rank).count();
    let (mut made, mut merges_above) = (BTreeSet::new(), 0);
    for rank in (if kind == GameKind::Threes { 3 } else { 2 }..=16).rev() {
        merges_above = count(after, rank) + 2 * merges_above - count(before, rank);
        made.extend((merges_above > 0).then_some(rank));
    }
    made
}

/// Every two cells whose tiles are next in a line. In 2048 there may be empty cells between them.
pub fn neighbours(kind: GameKind, board: Board) -> Vec<[usize; 2]> {
    let mut found = Vec::new();
    for line in lines() {
        let counts = |cell: &usize| kind == GameKind::Threes || board.0[*cell] > 0;
        let cells: Vec<usize> = line.into_iter().filter(counts).collect();
        found.extend(cells.windows(2).map(|two| [two[0], two[1]]));
    }
    found
}

/// Every two cells whose tiles can merge, with the rank that they would make.
pub fn pairs(kind: GameKind, board: Board) -> Vec<([usize; 2], u8)> {
    let merged = |cells: [usize; 2]| match (kind, board.0[cells[0]], board.0[cells[1]]) {
        (GameKind::Threes, 1, 2) | (GameKind::Threes, 2, 1) => Some((cells, 3)),
        (GameKind::Threes, ..3, _) => None,
        (_, one, other) => (one == other).then_some((cells, one + 1)),
    };
    neighbours(kind, board).into_iter().filter_map(merged).collect()
}

pub fn kind_of(position: &Position) -> GameKind {
    if position.outlook.is_some() { GameKind::Threes } else { GameKind::Classic }
}

/// The positions that can follow a move, with their chances, or `None` if the move is blocked.
pub fn outcomes(from: &Position, direction: Direction) -> Option<Vec<(Position, f64)>> {
    let (after, cells) = slide(kind_of(from), from.board, direction)?;
    let ranks: Vec<(u8, f64)> = match from.outlook.map(|outlook| outlook.preview()) {
        None => vec![(1, 0.9), (2, 0.1)],
        Some(preview) => preview.clone().map(|rank| (rank, 1.0 / preview.len() as f64)).collect(),
    };
    let mut all = Vec::new();
    for &cell in &cells {
        for &(rank, chance) in &ranks {
            let (mut board, chance) = (after, chance / cells.len() as f64);
            board.0[cell] = rank;
            match from.outlook.map(|outlook| outlook.draws(board.top_rank())) {
                None => all.push((Position { board, outlook: None }, chance)),
                Some(draws) => all.extend(draws.map(|(outlook, weight)| {
                    let share = f64::from(weight) / f64::from(draws.total_weight());
                    (Position { board, outlook: Some(outlook) }, chance * share)
                })),
            }
        }
    }
    Some(all)
}

/// The chance that the game ends within `moves` moves, by trying every new tile and reply.
pub fn risk(from: &Position, direction: Direction, moves: u32) -> Option<f64> {
    let of_outcome = |(next, chance): (Position, f64)| {
        let of_reply = |reply| match moves {
            1 => slide(kind_of(from), next.board, reply).map(|_| 0.0),
            _ => risk(&next, reply, moves - 1),
        };
        // Each move adds one tile, and only a full board can be lost.
        let is_roomy = next.board.empty_cells().count() >= moves as usize;
        let least = || Direction::ALL.into_iter().filter_map(of_reply).fold(1.0, f64::min);
        if is_roomy { 0.0 } else { chance * least() }
    };
    Some(outcomes(from, direction)?.into_iter().map(of_outcome).sum())
}

/// A line's order, pairs, merges and room, and its base.
fn line_terms(kind: GameKind, line: [u8; 4]) -> [f64; 5] {
    let tiles: Vec<u8> = line.into_iter().filter(|&rank| rank > 0).collect();
    let runs = tiles.chunk_by(|a, b| a == b).map(<[u8]>::len).filter(|&run| run > 1);
    let (in_runs, empty) = (runs.sum::<usize>() as f64, (4 - tiles.len()) as f64);
    let uneven = |power| {
        let steps = [0, 1, 2]
            .map(|at| f64::from(line[at + 1]).powi(power) - f64::from(line[at]).powi(power));
        let total = |sign: f64| steps.iter().map(|step| (sign * step).max(0.0)).sum::<f64>();
        total(1.0).min(total(-1.0))
    };
    let bulk = |power| line.iter().map(|&rank| f64::from(rank).powf(power)).sum::<f64>();
    let ones_by_twos = line.windows(2).filter(|two| two[0] * two[1] == 2).count() as f64;
    match kind {
        GameKind::Classic => {
            [-47.0 * uneven(4), 700.0 * in_runs, -11.0 * bulk(3.5), 270.0 * empty, 2e5]
        }
        GameKind::Threes => {
            let pairs = 200.0 * in_runs + 700.0 * ones_by_twos;
            [-40.0 * uneven(2), pairs, -100.0 * bulk(1.0), 500.0 * empty, 1e4]
                .map(|term| 16.0 * term)
        }
    }
}

/// The terms of each line of a board, from a table so that the tests stay quick.
fn terms_by_line(kind: GameKind, board: Board) -> [[f64; 5]; 8] {
    static TABLES: LazyLock<[Vec<[f64; 5]>; 2]> = LazyLock::new(|| {
        let line = |code: usize| [12, 8, 4, 0].map(|shift| (code >> shift & 15) as u8);
        GameKind::ALL.map(|kind| (0..1 << 16).map(|code| line_terms(kind, line(code))).collect())
    });
    let code = |line: [usize; 4]| {
        line.iter().fold(0, |code, &cell| 16 * code + usize::from(board.0[cell]))
    };
    lines().map(|line| TABLES[kind as usize][code(line)])
}

fn dead(kind: GameKind) -> f64 {
    f64::from(match kind {
        GameKind::Classic => ClassicHeuristic::shared().dead(),
        GameKind::Threes => ThreesHeuristic::shared().dead(),
    })
}

/// The heuristic's value of a move, searched this deep.
fn value(from: &Position, direction: Direction, plies: u8) -> Option<f64> {
    if plies == 1 {
        let (after, _) = slide(kind_of(from), from.board, direction)?;
        return Some(terms_by_line(kind_of(from), after).as_flattened().iter().sum());
    }
    Some(
        outcomes(from, direction)?
            .iter()
            .map(|(next, chance)| chance * best_value(next, plies - 1))
            .sum(),
    )
}

/// The heuristic's value of the best move, or of a lost game.
pub fn best_value(from: &Position, plies: u8) -> f64 {
    let values = Direction::ALL.into_iter().filter_map(|direction| value(from, direction, plies));
    values.fold(dead(kind_of(from)), f64::max)
}

/// The most by which the search's rounding can change a difference of two values.
pub const ROUNDING: f64 = 20.0;

/// Where [`Means`] holds the five terms, each line's order, and for each rank the chance that it is
/// made.
pub const TERMS: usize = 0;
pub const LINE_ORDER: usize = 5;
pub const MADE: usize = 13;
const MEASURES: usize = 30;

/// The mean of each measure over the ends of a search. Replies can tie, so each has a range.
#[derive(Clone, Copy)]
pub struct Means {
    pub least: [f64; MEASURES],
    pub most: [f64; MEASURES],
}

/// The means of a legal move that the heuristic searches this deep.
pub fn means(from: &Position, direction: Direction, plies: u8) -> Means {
    // Even one ply sees a move after which every new tile ends the game.
    let is_fatal = risk(from, direction, 1).unwrap() > 1.0 - 1e-9;
    means_after([0.0; MEASURES], from, direction, if is_fatal { 2 } else { plies })
}

/// `seen` has the ranks that earlier moves made.
fn means_after(
    mut seen: [f64; MEASURES],
    from: &Position,
    direction: Direction,
    plies: u8,
) -> Means {
    let kind = kind_of(from);
    let (after, _) = slide(kind, from.board, direction).unwrap();
    for rank in made(kind, from.board, after).into_iter().map(usize::from) {
        seen[MADE + rank] = 1.0;
    }
    let by_line = terms_by_line(kind, after);
    if plies == 1 {
        for (line, terms) in by_line.into_iter().enumerate() {
            (0..4).for_each(|term| seen[TERMS + term] += terms[term]);
            seen[LINE_ORDER + line] = terms[0];
        }
        return Means { least: seen, most: seen };
    }
    let mut lost = seen;
    lost[TERMS + 4] = dead(kind) - 8.0 * by_line[0][4];
    let mut sum = Means { least: [0.0; MEASURES], most: [0.0; MEASURES] };
    for (next, chance) in outcomes(from, direction).unwrap() {
        let values = Direction::ALL.map(|reply| value(&next, reply, plies - 1));
        let best = values.into_iter().flatten().fold(f64::MIN, f64::max);
        let is_best = |reply: &Direction| values[*reply as usize] >= Some(best - ROUNDING);
        let ties = Direction::ALL.into_iter().filter(is_best);
        let ends: Vec<_> = ties.map(|reply| means_after(seen, &next, reply, plies - 1)).collect();
        for (at, if_lost) in lost.into_iter().enumerate() {
            sum.least[at] +=
                chance * ends.iter().map(|end| end.least[at]).reduce(f64::min).unwrap_or(if_lost);
            sum.most[at] +=
                chance * ends.iter().map(|end| end.most[at]).reduce(f64::max).unwrap_or(if_lost);
        }
    }
    sum
}
