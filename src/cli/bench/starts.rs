//! `bench --starts`: a file with a board on each line.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tilesaver_game::notation::{MAX_BOARD_BYTES, grouped, is_empty_row, parse_board, tidied};
use tilesaver_game::{Board, Rules};
use tilesaver_os::input::{file_text, lines};
use tilesaver_os::note;

const MAX_BYTES: usize = 16_000_000;

/// Reads the starting boards. A file from `--results` will do too: its games go on from where
/// `--until` stopped them.
pub fn read(path: &Path, rules: &dyn Rules) -> Result<Vec<Board>> {
    let name = path.display();
    let (mut boards, mut games_over) = (Vec::new(), 0_u32);
    for (index, line) in lines(&file_text(path, MAX_BYTES)?).enumerate() {
        let place = || format!("{name}, line {}", index + 1);
        // JSON takes many times its own size in memory, so this comes before any parsing.
        ensure!(
            line.len() <= MAX_BOARD_BYTES,
            "{}: a line takes at most {MAX_BOARD_BYTES} bytes",
            place()
        );
        let line = &tidied(line);
        // A comment's # stands alone, so that a spreadsheet's errors, such as #N/A, are reported.
        if is_empty_row(line) || line.split_whitespace().next() == Some("#") {
            continue;
        }
        let result = board_of_result(line);
        let board = parse_board(result.as_deref().unwrap_or(line), rules).with_context(place)?;
        if rules.can_move(&board) {
            boards.push(board);
        } else {
            ensure!(result.is_some(), "{}: the board has no legal move", place());
            games_over += 1;
        }
    }
    if games_over > 0 {
        note(format!("{name}: games left out because they are over: {}", grouped(games_over)));
    }
    ensure!(!boards.is_empty(), "{name} has no board to start from");
    Ok(boards)
}

/// The text of the board in a line from `--results`, or `None` for any other line.
fn board_of_result(line: &str) -> Option<String> {
    Some(serde_json::from_str::<Value>(line).ok()?.get("board")?.to_string())
}
