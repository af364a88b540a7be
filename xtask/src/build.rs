//! Builds www/pkg. Everything is inlined in classic scripts, because `file://` blocks the rest.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use tilesaver_show::picture::{INTER, INTER_DIGITS};
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::bundle::{PARTS, bundle};
use crate::shell::cargo;
use crate::{settings, tools};

/// The bytes of a network in one piece of base64. A multiple of 3 needs no padding.
const NETWORK_PIECE_BYTES: usize = 3 << 15;

/// Each entry module in www/src, and the script in www/pkg that it is bundled into.
const SCRIPTS: &[(&str, &str)] = &[
    ("element/main.js", "tilesaver.js"),
    ("page/main.js", "page.js"),
    ("page/gallery.js", "gallery.js"),
    ("page/check.js", "check.js"),
];

pub fn build(sh: &Shell) -> Result<()> {
    tools::ensure_wasm_target(sh)?;
    build_module(sh, "tilesaver-learned-web", PARTS, "engine")?;
    build_module(sh, "tilesaver-check-web", PARTS, "checker")?;
    let mut font = "//! Inter, copyright 2016 The Inter Project Authors, under the SIL Open Font License 1.1.\n".to_owned();
    for (name, bytes) in [("FONT", INTER), ("DIGITS", INTER_DIGITS)] {
        font += &format!("export const {name} = '{}';\n", BASE64_STANDARD.encode(bytes));
    }
    sh.write_file(format!("{PARTS}/font.js"), font)?;
    sh.write_file(format!("{PARTS}/settings.js"), settings::as_module())?;
    sh.write_file(
        "www/pkg/built.css",
        ".unbuilt { display: none; }\n.loading { display: inline; }\n",
    )?;
    for game in settings::games() {
        sh.write_file(format!("www/pkg/net-{game}.js"), network_script(sh, &game)?)?;
    }
    for (entry, script) in SCRIPTS {
        sh.write_file(
            format!("www/pkg/{script}"),
            bundle(sh, &Path::new("www/src").join(entry), PARTS)?,
        )?;
    }
    Ok(())
}

/// The element's script with an engine that has only the heuristic player. It needs [`build`] first.
pub fn heuristic_script(sh: &Shell) -> Result<String> {
    let folder = format!("{PARTS}/heuristic");
    build_module(sh, "tilesaver-web", &folder, "engine")?;
    bundle(sh, Path::new("www/src/element/main.js"), &folder)
}

/// Builds a package's wasm module into `folder`, as `NAME.js` and the packed `NAME-wasm.js`.
fn build_module(sh: &Shell, package: &str, folder: &str, name: &str) -> Result<()> {
    let wasm = bind(sh, &compile(sh, package)?, folder, name)?;
    let packed = BASE64_STANDARD.encode(tightly_gzipped(&wasm)?);
    Ok(sh.write_file(
        format!("{folder}/{name}-wasm.js"),
        format!("export const WASM = '{packed}';\n"),
    )?)
}

/// A script that holds a game's network as base64. The text is cut into pieces, so that the page
/// can decode one piece at a time between frames.
fn network_script(sh: &Shell, game: &str) -> Result<String> {
    let file = sh
        .read_binary_file(format!("nets/{game}.net"))
        .with_context(|| format!("could not read the network for {game}"))?;
    let piece = |bytes| format!("'{}',\n", BASE64_STANDARD.encode(bytes));
    let pieces: String = file.chunks(NETWORK_PIECE_BYTES).map(piece).collect();
    Ok(format!("globalThis[Symbol.for('tilesaver network {game}')] = [\n{pieces}];\n"))
}

pub fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

/// Compresses with Zopfli, which is far slower than `gzip`, and whose output is about 4% smaller.
fn tightly_gzipped(bytes: &[u8]) -> Result<Vec<u8>> {
    let options = zopfli::Options { iteration_count: 15.try_into()?, ..Default::default() };
    let mut packed = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}

/// Compiles a package to a wasm module, and returns the module's path as cargo reports it.
fn compile(sh: &Shell, package: &str) -> Result<PathBuf> {
    let words =
        "rustc --lib --crate-type cdylib --profile web --message-format json-render-diagnostics";
    let rustc = cargo(sh).args(words.split(' ')).args([
        "--target",
        tools::WASM_TARGET,
        "--package",
        package,
    ]);
    // xshell would hold back the progress and the errors, which go to stderr.
    let output = Command::from(rustc).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the module did not compile");
    let messages = String::from_utf8(output.stdout)?;
    let files = messages.lines().rev().filter_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        Some(PathBuf::from(message["filenames"][0].as_str()?))
    });
    files
        .into_iter()
        .find(|file| file.extension().is_some_and(|ending| ending == "wasm"))
        .context("cargo built no module")
}

/// Runs wasm-bindgen, which writes the module's JavaScript side. Returns the wasm to go with that.
fn bind(sh: &Shell, module: &Path, folder: &str, name: &str) -> Result<Vec<u8>> {
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(sh.read_binary_file(format!("{folder}/{name}_bg.wasm"))?)
}
