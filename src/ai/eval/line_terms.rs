//! The terms that the heuristics of both games measure in a row or a column.

use tilesaver_game::Line;

use super::Value;

pub fn empty_cells(line: Line) -> Value {
    line.iter().filter(|&&rank| rank == 0).count() as Value
}

/// The number of tiles that lie in a run of two or more equal ones, ignoring empty cells.
pub fn tiles_in_runs(line: Line) -> Value {
    let (mut in_runs, mut run, mut previous) = (0, 0, 0);
    for rank in line.into_iter().filter(|&rank| rank != 0) {
        run = if rank == previous { run + 1 } else { 1 };
        // The second tile of a run brings the first in with it.
        in_runs += Value::from(run >= 2) + Value::from(run == 2);
        previous = rank;
    }
    in_runs
}

/// How far a line is from monotonic: the smaller of its total rise and its total fall, with each
/// rank raised to `power`.
pub fn unevenness(line: Line, power: u32) -> Value {
    let (mut rise, mut fall) = (0, 0);
    for pair in line.windows(2) {
        let change = Value::from(pair[1]).pow(power) - Value::from(pair[0]).pow(power);
        rise += change.max(0);
        fall += (-change).max(0);
    }
    rise.min(fall)
}
