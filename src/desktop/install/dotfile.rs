//! Edits to `~/.xscreensaver` that leave every other line as it was.
//!
//! The file is lines of `key: value`, which a backslash continues. The value of `programs` is a
//! list, with `\n` after each entry, and `selected` counts into that list from 0.

use std::ops::Range;

/// The two characters, a backslash and an `n`, that end each entry of `programs`.
const ENTRY_END: &str = "\\n";

/// The text of `~/.xscreensaver`.
#[derive(Clone, Default)]
pub struct Dotfile(pub String);

impl Dotfile {
    /// The file with `command` as the only program to run. If `command` is not among the programs
    /// yet, it is added as the first.
    pub fn with(mut self, command: &str) -> Dotfile {
        let index = self.index_of(command).unwrap_or_else(|| {
            let others = self.value("programs").unwrap_or_default();
            let joint = if others.trim().is_empty() { "" } else { " \\\n" };
            self.set("programs", Some(&format!("{}{joint}{others}", entry(command))));
            0
        });
        self.set("mode", Some("\tone"));
        self.set("selected", Some(&format!("\t{index}")));
        self
    }

    /// The file with `command` among the programs that a random mode picks from. It goes last, so
    /// that `selected` still names the same program.
    pub fn joined_by(mut self, command: &str) -> Dotfile {
        let (mut entries, tail) = self.programs();
        if let Some(index) = self.index_of(command) {
            // A dash before an entry switches it off.
            if entries[index].trim_start_matches(is_padding).starts_with('-') {
                entries[index] = entries[index].replacen('-', " ", 1);
            }
        } else {
            if let Some(selected) = self.selected().filter(|&at| self.moves(at, entries.len())) {
                self.set("selected", Some(&format!("\t{}", selected + 1)));
            }
            let is_open = entries.last().is_some_and(|last| !last.ends_with(ENTRY_END));
            entries.extend(is_open.then(|| format!(" {ENTRY_END}")));
            entries.push(entry(command));
        }
        self.set("programs", Some(&(entries.concat() + &tail)));
        self
    }

    /// The file with `command` taken out of the programs. If `command` was the selected program,
    /// the selection goes back to the one in `earlier`, which is the file from before the install.
    pub fn without(mut self, command: &str, earlier: &Dotfile) -> Dotfile {
        let mut was_selected = false;
        while let Some(index) = self.index_of(command) {
            let (mut entries, tail) = self.programs();
            match self.selected() {
                Some(at) if at == index => was_selected = true,
                Some(at) if at > index && (at < entries.len() || self.moves(at, entries.len())) => {
                    self.set("selected", Some(&format!("\t{}", at - 1)));
                }
                _ => {}
            }
            entries.remove(index);
            self.set("programs", Some(&(entries.concat() + &tail)));
        }
        if was_selected {
            if self.is_in_mode_one() {
                self.set("mode", earlier.value("mode").as_deref());
            }
            self.set("selected", earlier.value("selected").as_deref());
        }
        self
    }

    /// Whether XScreenSaver picks its programs at random, as it does unless it is told otherwise.
    pub fn rotates(&self) -> bool {
        !["one", "blank", "off"].contains(&&*self.mode())
    }

    /// Whether `command` is the only program that XScreenSaver will run.
    pub fn runs(&self, command: &str) -> bool {
        self.is_in_mode_one()
            && self.index_of(command).is_some_and(|index| self.selected() == Some(index))
    }

    fn is_in_mode_one(&self) -> bool {
        self.mode() == "one"
    }

    fn mode(&self) -> String {
        self.value("mode").unwrap_or_default().trim().to_lowercase()
    }

    /// Whether another program would run if a list of `length` entries grew or shrank. XScreenSaver
    /// puts the system's other programs after the list, and `selected` can count into those.
    fn moves(&self, selected: usize, length: usize) -> bool {
        self.is_in_mode_one() && selected >= length
    }

    fn selected(&self) -> Option<usize> {
        self.value("selected")?.trim().parse().ok()
    }

    fn index_of(&self, command: &str) -> Option<usize> {
        self.programs().0.iter().position(|entry| entry.contains(command))
    }

    /// The entries of `programs`, and the blank text after the last. XScreenSaver does not count a
    /// blank entry, so that is made part of the next.
    fn programs(&self) -> (Vec<String>, String) {
        let value = self.value("programs").unwrap_or_default();
        let list = value.trim_end_matches(is_padding);
        let (mut entries, mut pending) = (Vec::new(), String::new());
        for piece in list.split_inclusive(ENTRY_END) {
            pending += piece;
            if !piece.trim_end_matches(ENTRY_END).chars().all(is_padding) {
                entries.push(std::mem::take(&mut pending));
            }
        }
        (entries, pending + &value[list.len()..])
    }

    /// The text that follows the colon on the line of `key`.
    fn value(&self, key: &str) -> Option<String> {
        self.find(key).map(|(_, value)| self.0[value].into())
    }

    /// Sets the value of `key`, or removes its line if `value` is `None`.
    fn set(&mut self, key: &str, value: Option<&str>) {
        match (self.find(key), value) {
            (Some((_, old)), Some(value)) => self.0.replace_range(old, value),
            (Some((line, _)), None) => self.0.replace_range(line, ""),
            // A new key goes at the start, because the file's last line may be unfinished.
            (None, Some(value)) => self.0.insert_str(0, &format!("{key}:{value}\n")),
            (None, None) => {}
        }
    }

    /// The byte ranges of the line of `key` and of the value within that line. If several lines
    /// have the key, this finds the last, which is the one that XScreenSaver obeys.
    fn find(&self, key: &str) -> Option<(Range<usize>, Range<usize>)> {
        let (mut start, mut end, mut found) = (0, 0, None);
        for piece in self.0.split_inclusive('\n') {
            end += piece.len();
            if piece.trim_end_matches(['\r', '\n']).ends_with('\\') && end < self.0.len() {
                continue;
            }
            let line = self.0[start..end].trim_end_matches(['\r', '\n']);
            if let Some((name, _)) =
                line.split_once(':').filter(|(name, _)| name.trim().eq_ignore_ascii_case(key))
            {
                found = Some((start..end, start + name.len() + 1..start + line.len()));
            }
            start = end;
        }
        found
    }
}

/// The entry of `programs` that runs `command`, on a line of its own.
fn entry(command: &str) -> String {
    format!(" \\\n\t{command} screen --root {ENTRY_END}")
}

/// Whether a character only spaces entries out or continues their line.
fn is_padding(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\\'
}
