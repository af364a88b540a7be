//! The settings file of `tilesaver screen`, which has lines of `name = value`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use tilesaver_game::GameKind;
use tilesaver_game::notation::{excerpt, parse_board};
use tilesaver_os::input::file_lines;
use tilesaver_show::Settings;
use tilesaver_show::settings::{ColourReader, Kind, Problem, TABLE};

use crate::{folders, settings_template};

const NAME: &str = "settings.txt";
pub(crate) const VERSION: &str = "1";
const MAX_BYTES: usize = 64_000;
const COMMENT_MARKS: [&str; 3] = ["#", ";", "//"];

pub fn path() -> Result<PathBuf> {
    Ok(folders::config()?.join(NAME))
}

/// What a settings file holds.
#[derive(Debug, Default)]
pub struct Contents {
    /// The names and values, in the file's order. Bad ones are kept, since [`Settings::parse`] has
    /// a stand-in for each.
    pub pairs: Vec<(String, String)>,
    /// A short sentence for each thing that is wrong, bad names and values included, such as
    /// "settings.txt, line 3: sped: there is no such setting; ignoring it".
    pub faults: Vec<String>,
}

impl Contents {
    /// Reads the lines of a file. The lines that can be read count, whatever the others hold.
    pub fn parse(lines: &[String], read_colour: ColourReader) -> Contents {
        let lines = (1..).zip(lines.iter().map(|line| line.trim()));
        let lines = lines.filter(|(_, line)| !line.is_empty() && !starts_comment(line));
        let lines: Vec<_> = lines.map(|(number, line)| (number, pair_of(line))).collect();
        // The game decides which tiles and boards are valid, wherever its line is.
        let pairs = lines.iter().filter_map(|(_, pair)| *pair);
        let game = ("game", Settings::parse(pairs, read_colour).0.rules().name());
        let mut contents = Contents::default();
        for (number, pair) in lines {
            let fault = match pair {
                None => Some("it is not `name = value`; ignoring it".into()),
                Some((name, value)) if name.eq_ignore_ascii_case("version") => (value != VERSION)
                    .then(|| {
                        format!("version {} is unknown; reading it as {VERSION}", excerpt(value))
                    }),
                Some((name, value)) => {
                    contents.pairs.push((name.into(), value.into()));
                    let (_, problems) = Settings::parse([game, (name, value)], read_colour);
                    problems.first().map(Problem::to_string)
                }
            };
            contents.faults.extend(fault.map(|fault| format!("{NAME}, line {number}: {fault}")));
        }
        contents
    }

    /// Whether [`Self::faults`] already tells of this problem.
    pub fn has_fault(&self, problem: &Problem) -> bool {
        let problem = problem.to_string();
        self.faults.iter().any(|fault| fault.ends_with(&problem))
    }
}

/// Reads the user's file, and prints nothing. A missing file is empty, and so is one that cannot
/// be read, apart from its fault.
pub fn read(read_colour: ColourReader) -> Contents {
    let Some(path) = path().ok().filter(|path| path.exists()) else { return Contents::default() };
    let read = || {
        ensure!(path.is_file(), "{} is not a plain file", path.display());
        file_lines(&path, MAX_BYTES)
    };
    match read() {
        Ok(lines) => Contents::parse(&lines, read_colour),
        Err(error) => Contents { pairs: vec![], faults: vec![format!("{error:#}; ignoring it")] },
    }
}

/// Splits a line into a name and a value, and drops the value's quotes and any comment after it.
fn pair_of(line: &str) -> Option<(&str, &str)> {
    let (name, text) = line.split_once(['=', ':'])?;
    let (name, text) = (name.trim(), text.trim());
    let quoted = ['"', '\''].into_iter().find_map(|mark| text.strip_prefix(mark)?.split_once(mark));
    let value = quoted.map_or_else(|| without_comment(name, text), |(value, _)| value);
    Some((name, value.trim()))
}

/// The text up to its comment. Colours, seeds and boards can hold a comment's mark themselves, so
/// the kind of the setting `name` decides which mark starts the comment.
fn without_comment<'a>(name: &str, text: &'a str) -> &'a str {
    let setting = TABLE.iter().find(|setting| setting.name.eq_ignore_ascii_case(name));
    let ends_value = |&(value, rest): &(&str, &str)| {
        let after_mark = rest.trim_start_matches(['#', ';', '/']);
        let is_blank =
            value.is_empty() && !after_mark.starts_with(|next: char| !next.is_whitespace());
        match setting.map(|setting| &setting.kind) {
            Some(Kind::Colour) => is_blank || !value.is_empty() || !rest.starts_with('#'),
            // The seeds `a#b` and `game #7` have no comment.
            Some(Kind::Text) => {
                let number = rest.strip_prefix('#').and_then(|rest| rest.split_whitespace().next());
                let is_number = after_mark.starts_with(|next: char| next.is_ascii_digit())
                    && number.is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
                is_blank || value.ends_with(char::is_whitespace) && !is_number
            }
            // Semicolons and slashes can also part a board's rows.
            Some(Kind::Board) => {
                let is_board = |game: GameKind| parse_board(value, game.rules()).is_ok();
                is_blank || GameKind::ALL.into_iter().any(is_board)
            }
            _ => true,
        }
    };
    let cuts = text.char_indices().map(|(index, _)| text.split_at(index));
    cuts.filter(|(_, rest)| starts_comment(rest)).find(ends_value).map_or(text, |(value, _)| value)
}

fn starts_comment(text: &str) -> bool {
    COMMENT_MARKS.iter().any(|mark| text.starts_with(mark))
}

/// Writes the template unless the file exists, and returns whether it did so.
pub fn create() -> Result<bool> {
    let path = path()?;
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    folders::write(&path, settings_template::text().as_bytes()).map(|()| true)
}

/// Opens the file in the system's editor, after creating it if need be.
pub fn edit() -> Result<()> {
    create()?;
    let editor = match std::env::consts::OS {
        "windows" => "notepad.exe",
        "macos" => "open",
        _ => "xdg-open",
    };
    let path = path()?;
    let opened = Command::new(editor).arg(&path).status().is_ok_and(|status| status.success());
    ensure!(opened, "no editor could be started; the file is {}", path.display());
    Ok(())
}
