//! The source archive, from which a visitor builds the program for a system that has no download.

use anyhow::Result;
use xshell::Shell;

use crate::archive::{self, Entry};

/// Patterns for the source's files. They are listed here, and not by git, so that an unpacked
/// archive can write the site too, and so that what else lies in a checkout is not published. A
/// test holds the list to git's.
const PATTERNS: [&str; 8] = [
    ".cargo/config.toml .ci/run .gitattributes .github/**/* .gitignore .npmignore",
    "Cargo.lock Cargo.toml build.rs rust-toolchain.toml rustfmt.toml",
    "biome.json package-lock.json package.json tsconfig.json",
    "LICENSE README.md docs/**/*",
    "fuzz/Cargo.toml fuzz/targets/*",
    "nets/2048.net nets/threes.net",
    "src/**/* tests/**/* xtask/**/*",
    "www/* www/font/* www/src/**/*",
];

/// A `.tar.gz` file that unpacks to the folder `tilesaver-source`.
pub fn archive(sh: &Shell) -> Result<Vec<u8>> {
    let mut entries = Vec::new();
    for pattern in PATTERNS.iter().flat_map(|line| line.split(' ')) {
        for path in glob::glob(pattern)? {
            let path = path?;
            if path.is_file() {
                let name = path.to_string_lossy().replace('\\', "/");
                let bytes = sh.read_binary_file(&path)?;
                entries.push(Entry::new(format!("tilesaver-source/{name}"), bytes));
            }
        }
    }
    archive::tar_gz(&entries, |entry| entry.bytes.starts_with(b"#!/"))
}
