//! Writes dist/site: the pages and their downloads. Its links are relative, so that the site can be
//! served under any path.

use std::env;
use std::fs::File;
use std::io::Write;

use anyhow::{Context, Result};
use xshell::Shell;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::hosts::FOLDERS;

const SITE: &str = "dist/site";
/// Patterns for the files of www/ that the site needs.
const PAGE_FILES: [&str; 6] =
    ["*.html", "*.css", "icon.svg", "pkg/*.js", "pkg/*.css", "font/OFL.txt"];
const DOWNLOAD_LINK: &str = r#"<a href="downloads.html">Download</a>"#;

/// Writes the site afresh. The rest of dist/ must have been written first.
pub fn write(sh: &Shell) -> Result<()> {
    sh.remove_path(SITE)?;
    for pattern in PAGE_FILES {
        for file in glob::glob(&format!("www/{pattern}"))? {
            let file = file?;
            let copy = std::path::Path::new(SITE).join(file.strip_prefix("www")?);
            sh.write_file(copy, sh.read_binary_file(file)?)?;
        }
    }
    // The links to the downloads are added here, since only the site has those beside it.
    edit(sh, "index.html", "</nav>", &format!(" {DOWNLOAD_LINK}</nav>"))?;
    edit(
        sh,
        "gallery.html",
        "brings you back.",
        &format!("brings you back. {DOWNLOAD_LINK} it to keep."),
    )?;
    sh.copy_file("xtask/downloads.html", format!("{SITE}/downloads.html"))?;
    if let (Ok(server), Ok(repository)) =
        (env::var("GITHUB_SERVER_URL"), env::var("GITHUB_REPOSITORY"))
    {
        let link = format!(r#"from <a href="{server}/{repository}/releases">the releases</a>"#);
        edit(sh, "downloads.html", "by building it from the source", &link)?;
    }
    let downloads = sh.create_dir(format!("{SITE}/downloads"))?;
    for page in ["tilesaver.html", "tilesaver-learned.html"] {
        sh.copy_file(format!("dist/{page}"), &downloads)?;
    }
    for folder in FOLDERS {
        let mut zip =
            ZipWriter::new(File::create(downloads.join(format!("tilesaver-{folder}.zip")))?);
        // Lively looks for its files at the top of the zip.
        for file in sh.read_dir(format!("dist/{folder}"))? {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&sh.read_binary_file(&file)?)?;
        }
        zip.finish()?;
    }
    Ok(())
}

/// Replaces the first `old` in one of the site's pages, and fails if the page has none.
fn edit(sh: &Shell, page: &str, old: &str, new: &str) -> Result<()> {
    let path = format!("{SITE}/{page}");
    let text = sh.read_file(&path)?;
    let (before, after) =
        text.split_once(old).with_context(|| format!("{page} no longer has `{old}`"))?;
    Ok(sh.write_file(&path, [before, new, after].concat())?)
}
