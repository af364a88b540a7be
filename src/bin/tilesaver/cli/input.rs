//! Reading what the user hands over, without ever reading more than could be used.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tilesaver::notation::decoded;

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

/// At most `limit` bytes of a file, so that a huge one is refused at once. `-` is standard input.
pub fn file_start(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(limit as u64).read_to_end(&mut bytes);
    let read = match path == "-" {
        true => read(&mut io::stdin()),
        false => File::open(path).and_then(|mut file| read(&mut file)),
    };
    read.with_context(|| format!("could not read {}", path.display()))?;
    Ok(bytes)
}
