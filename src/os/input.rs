//! Reading what the user hands over, without ever reading more than could be used.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tilesaver_game::notation::{decoded, tidied};

/// The most that is read for a board. In any encoding, it is enough for the parser to see that a
/// board is too long.
const BOARD_BYTES: u64 = 1 << 16;

/// The text of a board: the words of the command line, or standard input if there are none or just
/// `-`.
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

/// Reads at most `limit` bytes of a file, so that a huge one costs no time. The path `-` is
/// standard input.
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

/// Reads a file, and refuses one of more than `limit` bytes. The message rounds `limit` down to KB,
/// or from 1 MB on to MB.
pub fn whole_file(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let bytes = file_start(path, limit + 1)?;
    let (size, unit) = if limit < 1_000_000 { (1000, "KB") } else { (1_000_000, "MB") };
    ensure!(
        bytes.len() <= limit,
        "{} is over the limit of {} {unit}",
        path.display(),
        limit / size
    );
    Ok(bytes)
}

/// Reads a text file of at most `limit` bytes, in UTF-8 or UTF-16.
pub fn file_text(path: &Path, limit: usize) -> Result<String> {
    Ok(decoded(&whole_file(path, limit)?))
}

/// The lines of a text, with the line ends of any system.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Reads all the lines of a small text file, each of them [`tidied`].
pub fn file_lines(path: &Path, limit: usize) -> Result<Vec<String>> {
    Ok(lines(&file_text(path, limit)?).map(tidied).collect())
}
