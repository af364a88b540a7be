//! Writes the archives that people download.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::build::gzip;

/// The time of every file in a tar archive, so that the same files give the same archive. It is
/// 1 January 2020, since `tar` warns of a file from 1970.
const FIXED_TIME: u64 = 1_577_836_800;

/// One file of an archive.
pub struct Entry {
    /// The file's path in the archive, with `/` between its parts.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Entry {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Entry {
        Entry { name: name.into(), bytes: bytes.into() }
    }
}

/// A `.tar.gz` file. The run bits come from `is_runnable` and not from the disk, where Windows has
/// none.
pub fn tar_gz(entries: &[Entry], is_runnable: impl Fn(&Entry) -> bool) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    for entry in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(entry.bytes.len() as u64);
        header.set_mode(if is_runnable(entry) { 0o755 } else { 0o644 });
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(FIXED_TIME);
        header.set_entry_type(tar::EntryType::Regular);
        archive.append_data(&mut header, &entry.name, &*entry.bytes)?;
    }
    gzip(&archive.into_inner()?)
}

/// A `.zip` file.
pub fn zip(entries: &[Entry]) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for Entry { name, bytes } in entries {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
