//! `cargo xtask installs`: installs the packages outside the checkout, as users do, and runs them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::package::package;
use crate::shell::{Run, command, root, write_file};
use crate::tools::{self, CHROMIUM};

pub fn check_all() -> Result<()> {
    ensure!(
        command("git status --porcelain").read()?.is_empty(),
        "commit first: two of the installs are from git"
    );
    tools::ensure_node_packages()?;
    package()?;
    let scratch = tempfile::tempdir()?;
    let checkout = root().to_string_lossy().replace('\\', "/");
    let git_url = format!("file:///{}", checkout.trim_start_matches('/'));

    let tarball = only_match("dist/tilesaver-*.tgz")?;
    check_npm(&scratch.path().join("npm-tarball"), &tarball.to_string_lossy())?;
    check_npm(&scratch.path().join("npm-git"), &format!("git+{git_url}"))?;

    command("cargo package --package tilesaver --no-verify --target-dir")
        .arg(scratch.path())
        .run()?;
    let packed =
        fs::File::open(only_match(&format!("{}/package/*.crate", scratch.path().display()))?)?;
    tar::Archive::new(flate2::read::GzDecoder::new(packed)).unpack(scratch.path())?;
    let unpacked = only_match(&format!("{}/tilesaver-*", scratch.path().display()))?;
    check_cargo(scratch.path(), "crate", &["--path", &unpacked.to_string_lossy()])?;
    check_cargo(scratch.path(), "git", &["--git", &git_url, "tilesaver"])?;
    println!("All four installs work.");
    Ok(())
}

fn only_match(pattern: &str) -> Result<PathBuf> {
    Ok(root()
        .join(glob::glob(pattern)?.last().with_context(|| format!("nothing matches {pattern}"))??))
}

fn check_npm(project: &Path, source: &str) -> Result<()> {
    write_file(project.join("package.json"), r#"{ "private": true }"#)?;
    command("npm install").arg(source).current_dir(project).run()?;
    command("node tests/browser/installed.js")
        .arg(project)
        .env(CHROMIUM.variable, CHROMIUM.ensure()?)
        .run()
}

/// Outside the checkout, rustup picks the user's default toolchain instead of ours.
fn check_cargo(scratch: &Path, name: &str, source: &[&str]) -> Result<()> {
    let prefix = scratch.join(format!("cargo-{name}"));
    let mut install = command("cargo install --root");
    install.arg(&prefix).args(source).arg("--target-dir").arg(scratch.join("target"));
    install.current_dir(scratch).env_remove("RUSTUP_TOOLCHAIN").run()?;
    let program = prefix.join("bin").join(format!("tilesaver{}", env::consts::EXE_SUFFIX));
    let report = Command::new(program)
        .args(["bench", "--games", "2", "--json"])
        .current_dir(scratch)
        .read()?;
    ensure!(
        serde_json::from_str::<serde_json::Value>(&report)?["games"] == 2,
        "the installed command printed {report}"
    );
    Ok(())
}
