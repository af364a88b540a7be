//! `cargo xtask test`: the quick checks first.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::build::build;
use crate::package::package;
use crate::shell::{Run, command, root, write_file};
use crate::tools::{self, CHROMEDRIVER, CHROMIUM, FIREFOX, WASM_TARGET};

pub fn run_all() -> Result<()> {
    tools::ensure_node_packages()?;
    let (chromium, chromedriver, firefox) =
        (CHROMIUM.ensure()?, CHROMEDRIVER.ensure()?, FIREFOX.ensure()?);
    tools::ensure_gpu_driver()?;
    command("cargo fmt --all --check").run()?;
    package()?;
    command("npm run --silent lint").run()?;
    command("npm run --silent types").run()?;
    command("cargo clippy --locked --package tilesaver --package xtask --all-targets --all-features -- --deny warnings").run()?;
    command(&format!("cargo clippy --target {WASM_TARGET} --lib --tests -- --deny warnings"))
        .run()?;
    command("cargo test --all-features").run()?;
    run_wasm_tests(&chromium, &chromedriver)?;
    // These compare the page with the command that `cargo test` built.
    for browser in ["chromium", "firefox"] {
        let paths = [(CHROMIUM.variable, &chromium), (FIREFOX.variable, &firefox)];
        command("node --test --test-concurrency=1 --test-reporter=spec")
            .args(browser_tests()?)
            .env("TEST_BROWSER", browser)
            .envs(paths)
            .run()?;
    }
    Ok(())
}

pub fn measure(names: &[&str]) -> Result<()> {
    tools::ensure_node_packages()?;
    package()?;
    command("cargo build --release").run()?;
    command("node tests/browser/measure.js")
        .args(names)
        .env("CLI_PROFILE", "release")
        .env(CHROMIUM.variable, CHROMIUM.ensure()?)
        .run()
}

pub fn film_animation() -> Result<()> {
    tools::ensure_node_packages()?;
    build()?;
    command("node tests/browser/animation.js").env(CHROMIUM.variable, CHROMIUM.ensure()?).run()
}

/// Node 20 takes no pattern, and Windows has no shell to expand one.
fn browser_tests() -> Result<Vec<std::path::PathBuf>> {
    let mut files = std::fs::read_dir("tests/browser")?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    files.sort();
    Ok(files)
}

fn run_wasm_tests(chromium: &Path, chromedriver: &Path) -> Result<()> {
    let quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let flags: Vec<_> =
        quiet.split(' ').chain(tools::is_root().then_some("--no-sandbox")).collect();
    let capabilities = root().join("target").join("webdriver.json");
    write_file(
        &capabilities,
        json!({ "goog:chromeOptions": { "binary": chromium, "args": flags } }).to_string(),
    )?;
    command(&format!("cargo test --target {WASM_TARGET} --test wasm"))
        .env(CHROMEDRIVER.variable, chromedriver)
        .env("WASM_BINDGEN_TEST_WEBDRIVER_JSON", capabilities)
        .env("WASM_BINDGEN_TEST_TIMEOUT", "180")
        .run()
}
