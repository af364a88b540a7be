//! Writes dist/site: the pages and their downloads. Its links are relative, so that the site can be
//! served under any path.

use std::path::Path;

use anyhow::{Context, Result};
use tilesaver_show::picture::INTER;
use xshell::Shell;

use crate::bundle::{PARTS, bundle};
use crate::downloads;

pub const SITE: &str = "dist/site";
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
            let copy = Path::new(SITE).join(file.strip_prefix("www")?);
            sh.write_file(copy, sh.read_binary_file(file)?)?;
        }
    }
    // The welcome and the links to the downloads are added here, since only the site has visitors,
    // and downloads beside its pages.
    edit(sh, "index.html", "</nav>", &format!(" {DOWNLOAD_LINK}</nav>"))?;
    let welcome = sh.read_file("xtask/site/welcome.html")?;
    edit(sh, "index.html", "<body>\n", &format!("<body>\n{welcome}"))?;
    // Its styles join a sheet that the page loads anyway, so that the first board waits no longer.
    let sheets = [sh.read_file("www/page.css")?, sh.read_file("xtask/site/welcome.css")?];
    sh.write_file(format!("{SITE}/page.css"), sheets.join("\n"))?;
    edit(
        sh,
        "gallery.html",
        "brings you back.",
        &format!("brings you back. {DOWNLOAD_LINK} it to keep."),
    )?;
    sh.copy_file("xtask/site/downloads.css", SITE)?;
    sh.write_file(format!("{SITE}/font/inter.woff2"), INTER)?;
    let script = bundle(sh, Path::new("www/src/page/downloads.js"), PARTS)?;
    sh.write_file(format!("{SITE}/pkg/downloads.js"), script)?;
    downloads::write(sh)
}

/// Replaces the first `old` in one of the site's pages, and fails if the page has none.
fn edit(sh: &Shell, page: &str, old: &str, new: &str) -> Result<()> {
    let path = format!("{SITE}/{page}");
    let text = sh.read_file(&path)?;
    let (before, after) =
        text.split_once(old).with_context(|| format!("{page} no longer has `{old}`"))?;
    Ok(sh.write_file(&path, [before, new, after].concat())?)
}
