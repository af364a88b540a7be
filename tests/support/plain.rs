//! 2048 and its player written a second time, as plainly as possible, to check the fast ones.

use tilesaver_game::{Board, Direction};

/// A line slid to the left, and the points that its merges earn.
pub fn slide_left(line: [u8; 4]) -> ([u8; 4], u32) {
    let mut tiles: Vec<u8> = line.into_iter().filter(|&rank| rank > 0).collect();
    let mut gain = 0;
    let mut index = 0;
    while index + 1 < tiles.len() {
        if tiles[index] == tiles[index + 1] {
            tiles.remove(index + 1);
            tiles[index] += 1;
            gain += 1 << tiles[index];
        }
        index += 1;
    }
    tiles.resize(4, 0);
    (tiles.try_into().unwrap(), gain)
}

fn turned_clockwise(board: Board) -> Board {
    Board(std::array::from_fn(|cell| board.0[4 * (3 - cell % 4) + cell / 4]))
}

/// Turns the board so that the move is to the left, applies `rule` to each row, and turns it back.
pub fn by_rows(
    board: Board,
    direction: Direction,
    mut rule: impl FnMut([u8; 4]) -> [u8; 4],
) -> Board {
    let turns = match direction {
        Direction::Left => 0,
        Direction::Down => 1,
        Direction::Right => 2,
        Direction::Up => 3,
    };
    let mut board = (0..turns).fold(board, |board, _| turned_clockwise(board));
    for row in board.0.as_chunks_mut().0 {
        *row = rule(*row);
    }
    (turns..4).fold(board, |board, _| turned_clockwise(board))
}

/// The afterstate of a move and its points, or `None` if the move is blocked.
pub fn slide(board: Board, direction: Direction) -> Option<(Board, u32)> {
    let mut total = 0;
    let after = by_rows(board, direction, |row| {
        let (row, gain) = slide_left(row);
        total += gain;
        row
    });
    (after != board).then_some((after, total))
}

/// The heuristic's value of one row or column.
pub fn line_value(line: [u8; 4]) -> f64 {
    let tiles: Vec<u8> = line.into_iter().filter(|&rank| rank > 0).collect();
    let in_runs: usize =
        tiles.chunk_by(|a, b| a == b).map(<[u8]>::len).filter(|&run| run > 1).sum();
    let steps = line.windows(2).map(|pair| f64::from(pair[1]).powi(4) - f64::from(pair[0]).powi(4));
    let rise: f64 = steps.clone().filter(|&step| step > 0.0).sum();
    let fall: f64 = -steps.filter(|&step| step < 0.0).sum::<f64>();
    let bulk: f64 = line.iter().map(|&rank| f64::from(rank).powf(3.5)).sum();
    200_000.0 + 270.0 * (4 - tiles.len()) as f64 + 700.0 * in_runs as f64
        - 47.0 * rise.min(fall)
        - 11.0 * bulk
}

/// The heuristic's value of an afterstate, with `moves_left` more moves to look ahead. `dead` is
/// the value of a lost game.
pub fn expectimax(afterstate: Board, moves_left: u8, dead: f64) -> f64 {
    if moves_left == 0 {
        let lines =
            [afterstate, turned_clockwise(afterstate)].map(|board| board.0.as_chunks().0.to_vec());
        return lines.concat().into_iter().map(line_value).sum();
    }
    let mut sum = 0.0;
    for cell in afterstate.empty_cells() {
        for (rank, chance) in [(1, 0.9), (2, 0.1)] {
            let mut board = afterstate;
            board.0[cell] = rank;
            let replies =
                Direction::ALL.into_iter().filter_map(|direction| slide(board, direction));
            sum += chance
                * replies
                    .map(|(afterstate, _)| expectimax(afterstate, moves_left - 1, dead))
                    .fold(dead, f64::max);
        }
    }
    sum / afterstate.empty_cells().count() as f64
}

/// Whether every new tile that can follow this afterstate ends the game.
pub fn is_fatal(afterstate: Board) -> bool {
    let ends_game = |cell: usize, rank: u8| {
        let mut board = afterstate;
        board.0[cell] = rank;
        Direction::ALL.into_iter().all(|direction| slide(board, direction).is_none())
    };
    afterstate.empty_cells().all(|cell| ends_game(cell, 1) && ends_game(cell, 2))
}
