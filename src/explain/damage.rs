//! Finds the new tile that punishes a rival, from the search's own results, and names what it does
//! to the board. It needs no terms, so it serves every player.

use tilesaver_game::{Board, GameKind, Rank, Rules, Slide, Spawn};

use super::formation::{
    BoardLine, cells_with, cornered_tile, is_paired, pairs, size, slides, touches,
};
use super::{Analysis, Candidate, Damage, Outcome};

/// The rank of the smallest tile whose place is worth a mention: 32 in 2048, and 12 in Threes.
pub const SMALLEST_PLACED: Rank = 5;
/// The rank of the smallest tile whose merging is worth a mention: 8 in 2048, and 3 in Threes.
pub const SMALLEST_PAIRED: Rank = 3;
/// How many ranks above a tile another must be to trap it, so that the two will not merge soon.
const FAR_LARGER: Rank = 3;
/// The most empty cells of a board on which having no pair is a danger.
const CROWDED: usize = 2;

/// A new tile after the rival that is clearly worse than any after the winner.
#[derive(Clone, Copy)]
pub struct Punishment {
    pub outcome: Outcome,
    /// The share of the gap between the two moves that would close if no such tile came in that cell.
    pub share: f64,
}

/// The new tile that costs the rival most, if any punishes it. A search of one ply has none.
pub fn punishment(analysis: &Analysis, rival: &Candidate) -> Option<Punishment> {
    let winners_worst = analysis.best().outcomes.iter().map(|outcome| outcome.value).min()??;
    let limit = f64::from(winners_worst) - f64::from(analysis.margins.slight);
    let value = |outcome: &Outcome| outcome.value.map_or(limit, f64::from);
    let rival_value = f64::from(analysis.best_value) - f64::from(rival.gap);
    let in_cell = |cell: usize| {
        let is_bad = |outcome: &&Outcome| outcome.spawn.cell == cell && value(outcome) < limit;
        let likeliest =
            rival.outcomes.iter().filter(is_bad).max_by(|a, b| a.chance.total_cmp(&b.chance))?;
        let others = || rival.outcomes.iter().filter(|outcome| !is_bad(outcome));
        let chance: f64 = others().map(|outcome| outcome.chance).sum();
        let sum: f64 = others().map(|outcome| outcome.chance * value(outcome)).sum();
        let share =
            if chance > 0.0 { (sum / chance - rival_value) / f64::from(rival.gap) } else { 1.0 };
        Some(Punishment { outcome: *likeliest, share })
    };
    rival.slide.after.empty_cells().filter_map(in_cell).max_by(|a, b| a.share.total_cmp(&b.share))
}

/// Everything that a new tile after this slide does, the most telling first. Each comes with the
/// cells of the other tiles that it concerns.
pub fn damages(rules: &dyn Rules, slide: &Slide, spawn: Spawn) -> Vec<(Damage, Vec<usize>)> {
    let (without, top) = (&slide.after, slide.after.top_rank());
    let board = &spawn.onto(without);
    let replies = slides(rules, board);
    let mut found = Vec::new();

    if top >= SMALLEST_PLACED {
        match cornered_tile(without) {
            None if cornered_tile(&slide.before) == Some(spawn.cell)
                && slide.before.top_rank() == top =>
            {
                found.push((Damage::TakesCorner(top), cells_with(board, top)));
            }
            Some(corner)
                if !replies.is_empty()
                    && replies.iter().all(|reply| {
                        reply.after.top_rank() == top && cornered_tile(&reply.after).is_none()
                    }) =>
            {
                found.push((Damage::ForcesOut(top), vec![corner]));
            }
            _ => {}
        }
    }

    let mut in_lines: Vec<_> = BoardLine::through(spawn.cell)
        .into_iter()
        .filter_map(|line| in_line(rules, line, without, spawn))
        .collect();
    let smaller_tile = |(_, cells): &(_, Vec<usize>)| cells.iter().map(|&cell| board.0[cell]).min();
    if in_lines.first().map(smaller_tile) < in_lines.last().map(smaller_tile) {
        in_lines.reverse();
    }
    found.extend(in_lines);

    if replies.len() == 1 {
        found.push((Damage::ForcesMove, vec![]));
    }
    if board.empty_cells().count() <= CROWDED && pairs(rules, board).next().is_none() {
        found.push((Damage::LeavesNoPair, vec![]));
    }
    if rules.kind() == GameKind::Threes && spawn.rank <= 2 {
        let beside = |rank| {
            cells_with(without, rank)
                .into_iter()
                .filter(|&cell| touches(cell, spawn.cell))
                .collect::<Vec<_>>()
        };
        let twins = beside(spawn.rank);
        if !twins.is_empty()
            && twins.iter().chain([&spawn.cell]).all(|&cell| !is_paired(rules, board, cell))
        {
            found.push((Damage::Stranded, twins));
        }
    }
    found
}

/// What a new tile does to one of its two lines. `board` is the board before it comes.
fn in_line(
    rules: &dyn Rules,
    line: BoardLine,
    board: &Board,
    spawn: Spawn,
) -> Option<(Damage, Vec<usize>)> {
    let around = line.tiles_around(board, spawn.cell);
    let cells: Vec<_> = around.into_iter().flatten().collect();
    let ranks = around.map(|cell| cell.map_or(0, |cell| board.0[cell]));
    let (small, large) = (ranks[0].min(ranks[1]), ranks[0].max(ranks[1]));
    let is_stuck = cells.iter().all(|&cell| touches(cell, spawn.cell))
        && !is_paired(rules, &spawn.onto(board), spawn.cell);
    let damage = match cells.len() {
        2 if small == large && small >= SMALLEST_PAIRED && small > spawn.rank => {
            Damage::SplitsPair(small)
        }
        2 if small + 1 == large && large >= SMALLEST_PLACED && small > spawn.rank + 1 => {
            Damage::CutsChain([large, small])
        }
        2 if is_stuck && is_shut_in(board, spawn.cell) && traps(rules, small, spawn.rank) => {
            Damage::Wedged([large, small])
        }
        // A big tile with a smaller one at the wall behind it is out of order only if the line also
        // falls away on its other side.
        1 if is_stuck
            && !is_paired(rules, board, cells[0])
            && is_at_wall(line, spawn.cell)
            && traps(rules, large, spawn.rank)
            && line.disorder(&spawn.onto(board)) > 0
            && is_peak(line, board, cells[0]) =>
        {
            Damage::Buried(large)
        }
        _ => return None,
    };
    Some((damage, cells))
}

/// Whether a tile of rank `large` is so far above `small` that the small one is stuck beside it.
pub fn traps(rules: &dyn Rules, large: Rank, small: Rank) -> bool {
    large >= size(rules, small) + FAR_LARGER
}

/// Whether no cell beside this one is empty, so that its tile has nowhere to slide to.
pub fn is_shut_in(board: &Board, cell: usize) -> bool {
    !board.empty_cells().any(|empty| touches(empty, cell))
}

fn is_at_wall(line: BoardLine, cell: usize) -> bool {
    [line.cells()[0], line.cells()[3]].contains(&cell)
}

/// Whether no tile in the line is larger than the one in this cell.
pub fn is_peak(line: BoardLine, board: &Board, cell: usize) -> bool {
    line.ranks(board).into_iter().all(|rank| rank <= board.0[cell])
}
