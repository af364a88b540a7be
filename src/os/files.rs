//! Writing a user's files whole or not at all.
//!
//! A file is first written as a draft beside its place, and then renamed, so a kill or a full disk
//! leaves the old file or the new one. The draft's name is fixed, so that drafts cannot pile up:
//! each write replaces any draft that a killed process left. For the same reason, a file must have
//! one writer at a time.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The most symbolic links that are followed in a row, which is Linux's own limit.
const MAX_LINKS: usize = 40;

/// Writes a file atomically, and waits for the disk. A symbolic link is kept, even a dangling one,
/// and the file that it names is written. An existing file keeps its permissions and its owner.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = link_target(path);
    let old = target.symlink_metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/stdout, has no contents to replace.
        return fs::write(path, bytes);
    }
    // A rename asks only for the folder's permission, and would replace a read-only file.
    if let Err(error) = File::options().append(true).open(&target)
        && error.kind() == ErrorKind::PermissionDenied
    {
        return Err(error);
    }
    let mut draft = new_draft(&target)?;
    if let Some(old) = old {
        // Only root can give a file away, and some file systems have no owners or permissions. The
        // file is still written in those cases.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
        }
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(target).map(drop)?)
}

/// Writes a new file atomically, and fails if its name is taken. It does not wait for the disk,
/// since there are no old contents to lose.
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = new_draft(path)?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft.persist_noclobber(path).map(drop)?)
}

/// An empty draft for `path`, which is removed if it is dropped before its rename.
fn new_draft(path: &Path) -> io::Result<NamedTempFile> {
    let draft = std::path::absolute(draft_of(path))?;
    // If an old draft cannot be removed, creating the new one gives the error.
    let _ = fs::remove_file(&draft);
    let file = File::create_new(&draft)?;
    Ok(NamedTempFile::from_parts(file, tempfile::TempPath::try_from_path(draft)?))
}

/// The path of the draft that is written before it is renamed to `path`.
pub fn draft_of(path: &Path) -> PathBuf {
    link_target(path).with_added_extension("partial")
}

/// The path at the end of any symbolic links from `path`. Unlike with `canonicalize`, nothing needs
/// to exist there. The links that stand for open files, as /dev/stdout does, are not followed.
pub fn link_target(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| {
        let is_open_file = link.starts_with("/proc") || link.starts_with("/dev/fd");
        Some(link.parent()?.join(link.read_link().ok().filter(|_| !is_open_file)?))
    };
    std::iter::successors(Some(path.into()), next).take(MAX_LINKS + 1).last().unwrap_or_default()
}

/// The context for an error in writing a file.
pub fn could_not_write(path: &Path) -> String {
    format!("could not write {}", path.display())
}
