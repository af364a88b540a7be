//! Edits to `~/.xscreensaver` that leave every other line as it was.
//!
//! The file is lines of `key: value`, which a backslash continues. The value of `programs` is a
//! list, with `\n` after each entry, and `selected` counts into that list from 0.

use std::ops::Range;

/// The two characters, a backslash and an `n`, that end each entry of `programs`.
const ENTRY_END: &str = "\\n";

/// The text of `~/.xscreensaver`.
pub struct Dotfile(pub String);

impl Dotfile {
    /// The file with `command` as the only program to run. If `command` is not among the programs
    /// yet, it is added as the first.
    pub fn with(mut self, command: &str) -> Dotfile {
        let index = self.index_of(command).unwrap_or_else(|| {
            let others = self.value("programs").unwrap_or_default();
            let joint = if others.trim().is_empty() { "" } else { " \\\n" };
            self.set(
                "programs",
                Some(&format!(" \\\n\t{command} screen --root {ENTRY_END}{joint}{others}")),
            );
            0
        });
        self.set("mode", Some("\tone"));
        self.set("selected", Some(&format!("\t{index}")));
        self
    }

    /// The file with `command` taken out of the programs. If `command` was the selected program,
    /// the selection goes back to the one in `earlier`, which is the file from before the install.
    pub fn without(mut self, command: &str, earlier: &Dotfile) -> Dotfile {
        let Some(index) = self.index_of(command) else { return self };
        let (mut programs, selected) = (self.programs(), self.selected());
        programs.remove(index);
        self.set("programs", Some(&programs.concat()));
        if selected == Some(index) {
            if self.is_in_mode_one() {
                self.set("mode", earlier.value("mode").as_deref());
            }
            self.set("selected", earlier.value("selected").as_deref());
        } else if let Some(selected) = selected.filter(|&selected| selected > index) {
            self.set("selected", Some(&format!("\t{}", selected - 1)));
        }
        self
    }

    /// Whether `command` is the only program that XScreenSaver will run.
    pub fn runs(&self, command: &str) -> bool {
        self.is_in_mode_one()
            && self.index_of(command).is_some_and(|index| self.selected() == Some(index))
    }

    fn is_in_mode_one(&self) -> bool {
        self.value("mode").is_some_and(|mode| mode.trim().eq_ignore_ascii_case("one"))
    }

    fn selected(&self) -> Option<usize> {
        self.value("selected")?.trim().parse().ok()
    }

    fn index_of(&self, command: &str) -> Option<usize> {
        self.programs().iter().position(|entry| entry.contains(command))
    }

    fn programs(&self) -> Vec<String> {
        self.value("programs")
            .unwrap_or_default()
            .split_inclusive(ENTRY_END)
            .map(String::from)
            .collect()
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
