//! `bench --starts`: a file with a board on each line.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tilesaver_game::notation::{
    MAX_BOARD_BYTES, counted, grouped, is_empty_row, is_note, is_title, parse_board, tidied,
};
use tilesaver_game::{Board, Rules};
use tilesaver_os::input::{file_text, lines};
use tilesaver_os::note;

const MAX_BYTES: usize = 16_000_000;
/// The most lines of text that are skipped before the first board. More mean the wrong file.
const MAX_TITLES: u32 = 10;

/// Reads the starting boards. A file from `--results` will do too: its games go on from where
/// `--until` stopped them.
pub fn read(path: &Path, rules: &dyn Rules) -> Result<Vec<Board>> {
    let name = path.display();
    let (mut boards, mut titles, mut games_over) = (Vec::new(), 0_u32, 0_u32);
    for (index, line) in lines(&file_text(path, MAX_BYTES)?).enumerate() {
        let place = || format!("{name}, line {}", index + 1);
        // JSON takes many times its own size in memory, so this comes before any parsing.
        ensure!(
            line.len() <= MAX_BOARD_BYTES,
            "{}: a line takes at most {MAX_BOARD_BYTES} bytes",
            place()
        );
        let line = &tidied(line);
        if is_empty_row(line) || is_note(line) {
            continue;
        }
        let result = board_of_result(line).with_context(place)?;
        let could_be_title = boards.is_empty() && games_over == 0 && titles < MAX_TITLES;
        let board = match parse_board(result.as_deref().unwrap_or(line), rules) {
            Err(_) if could_be_title && is_title(line, rules) => {
                titles += 1;
                continue;
            }
            board => board.with_context(place)?,
        };
        if rules.can_move(&board) {
            boards.push(board);
        } else {
            ensure!(result.is_some(), "{}: the board has no legal move", place());
            games_over += 1;
        }
    }
    if titles > 0 {
        note(format!("{name}: skipped {} of text before the boards", counted(titles, "line")));
    }
    if games_over > 0 {
        note(format!("{name}: games left out because they are over: {}", grouped(games_over)));
    }
    ensure!(!boards.is_empty(), "{name} has no board to start from");
    Ok(boards)
}

/// The text of the board in a line from `--results`, or `None` for any other line.
fn board_of_result(line: &str) -> Result<Option<String>> {
    if !line.contains("\"board\"") || !line.contains(':') {
        return Ok(None);
    }
    let result: Value = serde_json::from_str(line).context("this result is not valid JSON")?;
    Ok(result.get("board").map(Value::to_string))
}
