//! Reading what the user hands over, without ever reading more than could be used.

use std::io::{self, IsTerminal, Read};

use anyhow::{Context, Result, ensure};
use tilesaver::record::decoded;

/// Enough for the parser to see that a board is too long, in any encoding.
const BOARD_BYTES: u64 = 1 << 16;

/// The words of the command line, or standard input when there are none or just `-`.
pub fn board_text(words: &[String]) -> Result<String> {
    if !words.is_empty() && words != ["-"] {
        return Ok(words.join(" "));
    }
    ensure!(
        !words.is_empty() || !io::stdin().is_terminal(),
        "give a board: 16 tile values in rows"
    );
    let mut bytes = Vec::new();
    io::stdin().take(BOARD_BYTES).read_to_end(&mut bytes).context("could not read the board")?;
    Ok(decoded(&bytes))
}
