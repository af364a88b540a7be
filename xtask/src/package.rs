//! Writes dist/: the single files, the wallpaper hosts' folders, the npm tarball and the site.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::Shell;

use crate::build::{build, gzip, heuristic_script};
use crate::{downloads, hosts, native, programs, settings, site};

/// Builds the page, and writes all of dist/. It builds no native program, but the site gets those
/// that have been built.
pub fn package(sh: &Shell) -> Result<()> {
    build(sh)?;
    let page = single_file(sh)?;
    let small = page.replacen(&sh.read_file("www/pkg/tilesaver.js")?, &heuristic_script(sh)?, 1);
    sh.write_file("dist/tilesaver.html", small.replacen("<html ", "<html data-no-networks ", 1))?;
    sh.write_file("dist/tilesaver-learned.html", with_networks(sh, &page)?)?;
    for folder in hosts::FOLDERS {
        sh.write_file(format!("dist/{folder}/index.html"), for_host(&page))?;
        for script in settings::games().map(|game| format!("net-{game}.js")) {
            sh.copy_file(format!("www/pkg/{script}"), format!("dist/{folder}/{script}"))?;
        }
    }
    for (folder, files) in
        [("lively", hosts::lively()), ("wallpaper-engine", hosts::wallpaper_engine())]
    {
        sh.write_file(
            format!("dist/{folder}/{}", hosts::PREVIEW),
            sh.read_binary_file("docs/screenshot.png")?,
        )?;
        for (name, contents) in files {
            sh.write_file(format!("dist/{folder}/{name}"), format!("{contents:#}\n"))?;
        }
    }
    sh.copy_file("docs/screenshot.png", "dist/thumbnail.png")?;
    sh.write_file("dist/settings.json", format!("{:#}\n", settings::as_json()))?;
    let tarball = npm_tarball(sh)?;
    programs::pack_all(sh)?;
    site::write(sh)?;
    eprintln!(
        "Wrote dist/tilesaver.html, dist/tilesaver-learned.html, {tarball}, dist/site and beside them the hosts' folders, a thumbnail and the settings' list."
    );
    Ok(())
}

/// Builds the native program and its archive, and adds that to the site if there is one.
pub fn program(sh: &Shell, target: Option<&str>) -> Result<()> {
    native::build(sh, target)?;
    programs::pack_all(sh)?;
    if sh.path_exists(site::SITE) { downloads::offer_programs(sh) } else { Ok(()) }
}

/// The text of index.html, with its style sheets and scripts inlined.
fn single_file(sh: &Shell) -> Result<String> {
    let inline = |line: &str| -> Result<String> {
        let linked = |prefix: &str| {
            Some(format!("www/{}", line.trim().strip_prefix(prefix)?.split('"').next()?))
        };
        if let Some(sheet) = linked("<link rel=\"stylesheet\" href=\"") {
            Ok(format!("<style>\n{}</style>\n", without_comments(&sh.read_file(sheet)?)))
        } else if let Some(script) = linked("<script src=\"") {
            let code = sh.read_file(&script)?;
            ensure!(
                !code.contains("</script") && !code.contains("<!--"),
                "{script} cannot be inlined"
            );
            Ok(format!("<script>\n{code}</script>\n"))
        } else if line.contains("data-beside") {
            // Such a line links to pages that a single file does not have beside it.
            Ok(String::new())
        } else {
            Ok(format!("{line}\n"))
        }
    };
    sh.read_file("www/index.html")?.lines().map(inline).collect()
}

/// The single file with the networks inlined too, and set to the learned player. They go before the
/// other scripts, so that they are there when the element asks for one.
fn with_networks(sh: &Shell, page: &str) -> Result<String> {
    let scripts = settings::games().map(|game| sh.read_file(format!("www/pkg/net-{game}.js")));
    let scripts = scripts.collect::<Result<String, _>>()?;
    let page = page.replacen("<tile-saver>", r#"<tile-saver player="learned">"#, 1);
    Ok(page.replacen("<script>", &format!("<script>\n{scripts}</script>\n<script>"), 1))
}

/// The single file, marked as a wallpaper. A wallpaper gets no clicks or keys, so the marked page
/// shows no hint about them.
fn for_host(page: &str) -> String {
    page.replacen("<html ", "<html data-hosted ", 1)
}

/// Packs what package.json lists, as `npm pack` would but without Node. Returns the tarball's path.
fn npm_tarball(sh: &Shell) -> Result<String> {
    let manifest: Value = serde_json::from_str(&sh.read_file("package.json")?)?;
    let listed = manifest["files"].as_array().context("package.json lists no files")?;
    let mut archive = tar::Builder::new(Vec::new());
    archive.mode(tar::HeaderMode::Deterministic);
    for pattern in
        listed.iter().filter_map(Value::as_str).chain(["package.json", "README.md", "LICENSE"])
    {
        for file in glob::glob(pattern)? {
            let file = file?;
            archive.append_path_with_name(&file, Path::new("package").join(&file))?;
        }
    }
    let path = format!(
        "dist/tilesaver-{}.tgz",
        manifest["version"].as_str().context("package.json has no version")?
    );
    sh.write_file(&path, gzip(&archive.into_inner()?)?)?;
    Ok(path)
}

/// A style sheet without its comments and indentation, which only add to the download.
fn without_comments(sheet: &str) -> String {
    let code = sheet.split("*/").flat_map(|piece| piece.split("/*").next());
    code.flat_map(str::lines).map(|line| format!("{}\n", line.trim())).collect()
}
