//! `cargo xtask check` and `test`, with the quick checks first, and the tasks that drive a browser.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;
use xshell::{Shell, cmd};

use crate::build::{build, gzip};
use crate::package::package;
use crate::shell::{cargo, npm, root, run_cargo};
use crate::tools::{self, CHROMEDRIVER, CHROMIUM, FIREFOX, Tool, WASM_TARGET};

/// The most bytes that dist/tilesaver.html may take when gzipped.
const SIZE_BUDGET: usize = 250_000;

/// The files of tests/browser that every test run takes through Firefox too: those that lean most on
/// the browser. All of them would take the run past its eight minutes.
const ALWAYS_IN_FIREFOX: [&str; 4] = ["embed", "endurance", "looks", "page"];

/// Cargo's flags for the crates that are tested natively, and for those that are built to wasm.
const NATIVE_CRATES: &str = "--workspace --exclude wasm-runner --exclude tilesaver-*web*";
const WASM_CRATES: &str = "--package tilesaver-*web*";

/// `cargo xtask check`. It installs nothing, and says which checks it had to leave out for that reason.
pub fn run_quick(sh: &Shell) -> Result<()> {
    lint_rust(sh)?;
    if sh.path_exists("node_modules/.bin") {
        let npm = npm()?;
        cmd!(sh, "{npm} run --silent lint").run()?;
    } else {
        eprintln!("Left out the JavaScript linter, which `cargo xtask test` installs.");
    }
    // The GPU tests are left out, because they need a driver that may not be installed.
    run_cargo(sh, &format!("test {NATIVE_CRATES} --all-features -- --skip gpu::"))
}

/// `cargo xtask test`: installs what the checks need, and runs all but the slow statistical tests.
pub fn run_all(sh: &Shell) -> Result<()> {
    tools::ensure_node_packages(sh)?;
    let (chromium, chromedriver) = (CHROMIUM.ensure(sh)?, CHROMEDRIVER.ensure(sh)?);
    FIREFOX.ensure(sh)?;
    tools::ensure_gpu_driver(sh)?;
    package(sh)?;
    let size = gzip(&sh.read_binary_file("dist/tilesaver.html")?)?.len();
    ensure!(size <= SIZE_BUDGET, "dist/tilesaver.html is {size} bytes gzipped, over {SIZE_BUDGET}");
    let npm = npm()?;
    cmd!(sh, "{npm} run --silent lint").run()?;
    cmd!(sh, "{npm} run --silent types").run()?;
    lint_rust(sh)?;
    crate::plot::ensure_current(sh)?;
    run_cargo(sh, &format!("test {NATIVE_CRATES} --all-features"))?;
    run_wasm_tests(sh, &chromium, &chromedriver)?;
    run_page_tests(sh, "chromium", &CHROMIUM, |_| true)?;
    run_page_tests(sh, "firefox", &FIREFOX, |name| ALWAYS_IN_FIREFOX.contains(&name))
}

/// Runs in Firefox the tests of the pages that `cargo xtask test` runs only in Chromium.
pub fn run_rest_in_firefox(sh: &Shell) -> Result<()> {
    package(sh)?;
    run_cargo(sh, "build")?;
    run_page_tests(sh, "firefox", &FIREFOX, |name| !ALWAYS_IN_FIREFOX.contains(&name))
}

/// Runs the files of tests/browser whose names are picked. They compare the pages with the debug build
/// of the command, which must exist.
fn run_page_tests(
    sh: &Shell,
    name: &str,
    browser: &Tool,
    is_picked: fn(&str) -> bool,
) -> Result<()> {
    let mut files = sh.read_dir("tests/browser")?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.strip_suffix(".test.js").is_some_and(is_picked)
    });
    // The tests spend much of their time waiting for the show, so two files run at once.
    let node = cmd!(sh, "node --test --test-concurrency=2 --test-reporter=spec {files...}");
    Ok(node.env("TEST_BROWSER", name).env(browser.variable, browser.ensure(sh)?).run()?)
}

/// `cargo xtask measure`: takes the figures with these names, or all of them.
pub fn measure(sh: &Shell, names: &[&str]) -> Result<()> {
    tools::ensure_node_packages(sh)?;
    package(sh)?;
    run_cargo(sh, "build --release")?;
    let measure =
        cmd!(sh, "node tests/browser/measure.js {names...}").env("CLI_PROFILE", "release");
    Ok(measure.env(CHROMIUM.variable, CHROMIUM.ensure(sh)?).run()?)
}

/// `cargo xtask animation`: films docs/moment.gif, and takes docs/screenshot.png and docs/wall.png.
pub fn film_animation(sh: &Shell) -> Result<()> {
    tools::ensure_node_packages(sh)?;
    build(sh)?;
    Ok(cmd!(sh, "node tests/browser/animation.js")
        .env(CHROMIUM.variable, CHROMIUM.ensure(sh)?)
        .run()?)
}

fn lint_rust(sh: &Shell) -> Result<()> {
    run_cargo(sh, "fmt --all --check")?;
    run_cargo(
        sh,
        &format!("clippy --locked {NATIVE_CRATES} --all-targets --all-features -- --deny warnings"),
    )?;
    if !tools::has_wasm_target(sh)? {
        eprintln!("Left out the lints for {WASM_TARGET}, which `cargo xtask build` installs.");
        return Ok(());
    }
    run_cargo(
        sh,
        &format!("clippy --target {WASM_TARGET} {WASM_CRATES} --lib --tests -- --deny warnings"),
    )
}

/// Runs the tests of the wasm module in Chromium, through wasm-bindgen's test runner.
fn run_wasm_tests(sh: &Shell, chromium: &Path, chromedriver: &Path) -> Result<()> {
    let quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let flags: Vec<_> =
        quiet.split(' ').chain(tools::is_root(sh).then_some("--no-sandbox")).collect();
    let capabilities = root().join("target").join("webdriver.json");
    sh.write_file(
        &capabilities,
        json!({ "goog:chromeOptions": { "binary": chromium, "args": flags } }).to_string(),
    )?;
    let test = cargo(sh)
        .args(["test", "--target", WASM_TARGET, "--package", "tilesaver-web"])
        .env(CHROMEDRIVER.variable, chromedriver)
        .env("WASM_BINDGEN_TEST_WEBDRIVER_JSON", capabilities)
        .env("WASM_BINDGEN_TEST_TIMEOUT", "180");
    Ok(test.run()?)
}
