//! Builds www/pkg. Everything is inlined in classic scripts, because `file://` blocks the rest.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::bundle::bundle;
use crate::shell::cargo;
use crate::{settings, tools};

/// Generated modules, which the sources import as `#built/...`.
pub const PARTS: &str = "www/pkg/parts";

const NETWORK_PIECE_BYTES: usize = 3 << 15;

/// Less inlining than `opt-level = "s"` does by itself, to keep within the size budget. Level "z"
/// is smaller still, but slows the start and the unpacking of a network.
const ENGINE_FLAGS: &[&str] = &[
    "-Cllvm-args=-inline-threshold=30",
    "-Cllvm-args=-inlinehint-threshold=60",
    "-Cllvm-args=-unroll-threshold=0",
];

const SCRIPTS: &[(&str, &str)] = &[
    ("element/main.js", "tilesaver.js"),
    ("page/main.js", "page.js"),
    ("page/gallery.js", "gallery.js"),
    ("page/check.js", "check.js"),
];

pub fn build(sh: &Shell) -> Result<()> {
    tools::ensure_wasm_target(sh)?;
    for (name, rustc_flags) in [("engine", ENGINE_FLAGS), ("checker", &["--cfg", "check_page"])] {
        let wasm =
            BASE64_STANDARD.encode(tightly_gzipped(&bind(sh, &compile(sh, rustc_flags)?, name)?)?);
        sh.write_file(
            format!("{PARTS}/{name}-wasm.js"),
            format!("export const WASM = '{wasm}';\n"),
        )?;
    }
    let mut font = "//! Inter, copyright 2016 The Inter Project Authors, under the SIL Open Font License 1.1.\n".to_owned();
    for (name, file) in [("FONT", "inter"), ("DIGITS", "inter-digits")] {
        let bytes = sh
            .read_binary_file(format!("www/font/{file}.woff2"))
            .context("could not read the font")?;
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
        sh.write_file(format!("www/pkg/{script}"), bundle(sh, &Path::new("www/src").join(entry))?)?;
    }
    Ok(())
}

/// In pieces, so that the page can decode one at a time between frames.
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

/// Zopfli is far slower than `gzip`, and its output about 4% smaller.
fn tightly_gzipped(bytes: &[u8]) -> Result<Vec<u8>> {
    let options = zopfli::Options { iteration_count: 5.try_into()?, ..Default::default() };
    let mut packed = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}

/// Returns the path of the module, wherever cargo's settings put it.
fn compile(sh: &Shell, rustc_flags: &[&str]) -> Result<PathBuf> {
    let words = "rustc --package tilesaver --lib --crate-type cdylib --profile web --message-format json-render-diagnostics";
    let rustc = cargo(sh)
        .args(words.split(' '))
        .args(["--target", tools::WASM_TARGET, "--"])
        .args(rustc_flags);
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

/// Writes the module's JavaScript side as a part, and returns the module to go with it.
fn bind(sh: &Shell, module: &Path, name: &str) -> Result<Vec<u8>> {
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(PARTS)?;
    // The bundler knows named exports only.
    for (ending, default_export, named_export) in [
        ("js", "export { initSync, __wbg_init as default };", "export const init = __wbg_init;"),
        ("d.ts", "export default function __wbg_init", "export function init"),
    ] {
        let path = format!("{PARTS}/{name}.{ending}");
        let text = sh.read_file(&path)?;
        ensure!(text.contains(default_export), "wasm-bindgen no longer writes `{default_export}`");
        sh.write_file(&path, text.replace(default_export, named_export))?;
    }
    let (script, module) = (format!("{PARTS}/{name}.js"), format!("{PARTS}/{name}_bg.wasm"));
    let (mut text, mut bytes) = (sh.read_file(&script)?, sh.read_binary_file(module)?);
    without_hashes(&mut text, &mut bytes);
    // The pages start the module one way, from its bytes, so the other ways only add to the download.
    replace_function(&mut text, "function initSync(", "")?;
    let load = "const __wbg_load = (bytes, imports) => WebAssembly.instantiate(bytes, imports);\n";
    replace_function(&mut text, "async function __wbg_load(", load)?;
    sh.write_file(script, text)?;
    Ok(bytes)
}

/// Replaces the top-level function whose first line starts with `opening`.
fn replace_function(script: &mut String, opening: &str, with: &str) -> Result<()> {
    const CLOSING: &str = "\n}\n";
    let missing = || format!("wasm-bindgen no longer writes `{opening}`");
    let start = script.find(opening).with_context(missing)?;
    let length = script[start..].find(CLOSING).with_context(missing)? + CLOSING.len();
    script.replace_range(start..start + length, with);
    Ok(())
}

/// Each import's name ends in 16 random hex digits, in the script and again in the module. They do
/// not compress, and a count of the same length keeps the names apart just as well.
fn without_hashes(script: &mut String, module: &mut [u8]) {
    let names = script.split(|mark: char| !mark.is_ascii_alphanumeric() && mark != '_');
    let endings =
        names.filter(|name| name.starts_with("__wbg_")).filter_map(|name| name.rsplit('_').next());
    let is_hash =
        |ending: &&str| ending.len() == 16 && ending.bytes().all(|byte| byte.is_ascii_hexdigit());
    let hashes: BTreeSet<String> = endings.filter(is_hash).map(String::from).collect();
    for (index, hash) in hashes.iter().enumerate() {
        let count = format!("{index:016}");
        *script = script.replace(hash, &count);
        while let Some(at) = memchr::memmem::find(module, hash.as_bytes()) {
            module[at..at + 16].copy_from_slice(count.as_bytes());
        }
    }
}
