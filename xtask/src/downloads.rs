//! Writes the site's downloads, and the page that offers them.

use std::env;
use std::path::Path;

use anyhow::{Context, Result};
use xshell::Shell;

use crate::archive::{self, Entry};
use crate::hosts::FOLDERS;
use crate::programs::{self, Archive, SYSTEMS};
use crate::site::SITE;
use crate::source;

/// The page's template, which says at its top how it is filled in.
const TEMPLATE: &str = "xtask/site/downloads.html";

/// Writes the downloads folder and downloads.html. The rest of dist/ must have been written first.
pub fn write(sh: &Shell) -> Result<()> {
    let folder = sh.create_dir(format!("{SITE}/downloads"))?;
    for page in ["tilesaver.html", "tilesaver-learned.html"] {
        sh.copy_file(format!("dist/{page}"), &folder)?;
    }
    for host in FOLDERS {
        // Lively looks for its files at the top of the zip.
        let mut entries = Vec::new();
        for file in sh.read_dir(format!("dist/{host}"))? {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            entries.push(Entry::new(name, sh.read_binary_file(&file)?));
        }
        sh.write_file(folder.join(format!("tilesaver-{host}.zip")), archive::zip(&entries)?)?;
    }
    sh.write_file(folder.join("tilesaver-source.tar.gz"), source::archive(sh)?)?;
    offer_programs(sh)
}

/// Copies the programs' archives among the other downloads, and writes the page for them all.
pub fn offer_programs(sh: &Shell) -> Result<()> {
    let folder = Path::new(SITE).join("downloads");
    let mut page = sh.read_file(TEMPLATE)?;
    for system in SYSTEMS {
        let archives = programs::archives_for(system)?;
        let mut buttons = String::new();
        for archive in &archives {
            sh.copy_file(&archive.path, &folder)?;
            buttons += &button(&archive.path, &requirements(system, archive)?)?;
        }
        let unwanted = if archives.is_empty() { "if" } else { "unless" };
        let unwanted = format!("data-{unwanted}=\"{system}\"");
        page = page.split_inclusive('\n').filter(|line| !line.contains(&unwanted)).collect();
        page = page.replace(&format!("{{{system}}}"), &buttons);
    }
    for file in sh.read_dir(&folder)? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        page = page.replace(&format!("{{{name}}}"), &button(&file, "")?);
    }
    let releases = match (env::var("GITHUB_SERVER_URL"), env::var("GITHUB_REPOSITORY")) {
        (Ok(server), Ok(repository)) => {
            format!(r#"See also <a href="{server}/{repository}/releases">the releases</a>."#)
        }
        _ => String::new(),
    };
    Ok(sh.write_file(format!("{SITE}/downloads.html"), page.replace("{releases}", &releases))?)
}

/// What a computer must have to run the program in an archive.
fn requirements(system: &str, Archive { path, processor }: &Archive) -> Result<String> {
    let processor = match (system, processor.as_str()) {
        ("macos", "arm64") => "Apple silicon",
        ("macos", "x86_64") => "Intel",
        (_, "x86_64") => "64-bit Intel or AMD",
        (_, "arm64") => "64-bit Arm",
        (_, other) => other,
    };
    let glibc = match system {
        "linux" => programs::glibc_needed(path)
            .with_context(|| format!("{} is damaged; remove it", path.display()))?,
        _ => None,
    };
    Ok(match glibc {
        Some(version) => format!("{processor}, glibc {version} or later"),
        None => processor.into(),
    })
}

/// The link that downloads a file, with the file's name and size, and a note that may be empty.
fn button(file: &Path, note: &str) -> Result<String> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let size = size_in_words(file.metadata()?.len());
    let details = if note.is_empty() { size } else { format!("{size} · {note}") };
    Ok(format!(
        r#"<a class="file" href="downloads/{name}" download><b>{name}</b> <span>{details}</span></a>"#
    ))
}

/// A number of bytes in whole KB or in tenths of a MB, where a KB is 1,000 bytes.
fn size_in_words(bytes: u64) -> String {
    match (bytes + 500) / 1000 {
        kilobytes @ ..1000 => format!("{kilobytes} KB"),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
