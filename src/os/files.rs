//! Writing files.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes a file atomically, by renaming a draft, so that a kill at any moment leaves the old file
/// or the new one. The draft's name is fixed, so the next write replaces any draft that a killed
/// process left.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft_of(path);
    let mut file = File::create(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| std::fs::rename(&draft, path)).inspect_err(|_| {
        // A failure to remove the draft is ignored, since the first error is the one to report.
        let _ = std::fs::remove_file(&draft);
    })
}

/// The path of the draft that [`replace_file`] writes before it renames that to `path`.
pub fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// The context for an error in writing a file.
pub fn could_not_write(path: &Path) -> String {
    format!("could not write {}", path.display())
}
