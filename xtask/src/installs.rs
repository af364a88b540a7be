//! `cargo xtask installs`: installs the packages outside the checkout, as users do, and runs them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::package::package;
use crate::shell::{cargo, npm, root};
use crate::tools::{self, CHROMIUM};

pub fn check_all(sh: &Shell) -> Result<()> {
    ensure!(
        cmd!(sh, "git status --porcelain").read()?.is_empty(),
        "commit first: two of the installs are from git"
    );
    tools::ensure_node_packages(sh)?;
    package(sh)?;
    let scratch = tempfile::tempdir()?;
    let checkout = root().to_string_lossy().replace('\\', "/");
    let git_url = format!("file:///{}", checkout.trim_start_matches('/'));

    let tarball = only_match("dist/tilesaver-*.tgz")?;
    check_npm(sh, &scratch.path().join("npm-tarball"), &tarball.to_string_lossy())?;
    check_npm(sh, &scratch.path().join("npm-git"), &format!("git+{git_url}"))?;

    let unpacked = unpack_crates(sh, scratch.path())?;
    check_cargo(sh, scratch.path(), "crate", &["--path", &unpacked.to_string_lossy()])?;
    check_cargo(sh, scratch.path(), "git", &["--git", &git_url, "tilesaver"])?;
    println!("All four installs work.");
    Ok(())
}

/// Packs the crates as `cargo publish` would, unpacks them, and returns the command's folder.
///
/// A packed crate asks the registry for our other crates, so the folder gets a cargo configuration
/// that patches in the unpacked ones.
fn unpack_crates(sh: &Shell, scratch: &Path) -> Result<PathBuf> {
    let unpublished = ["xtask", "wasm-runner", "test-support", "tilesaver-*web*"];
    cargo(sh)
        .args(["package", "--workspace", "--no-verify"])
        .args(unpublished.map(|name| format!("--exclude={name}")))
        .arg("--target-dir")
        .arg(scratch)
        .run()?;
    let (folder, mut patches) = (scratch.join("crates"), String::from("[patch.crates-io]\n"));
    for packed in glob::glob(&format!("{}/package/*.crate", scratch.display()))? {
        let packed = packed?;
        tar::Archive::new(flate2::read::GzDecoder::new(fs::File::open(&packed)?))
            .unpack(&folder)?;
        let stem = packed.file_stem().unwrap_or_default().to_string_lossy();
        if let Some((name, _)) = stem.rsplit_once('-').filter(|(name, _)| *name != "tilesaver") {
            patches += &format!("{name}.path = \"{stem}\"\n");
        }
    }
    sh.write_file(folder.join(".cargo/config.toml"), patches)?;
    only_match(&format!("{}/tilesaver-[0-9]*", folder.display()))
}

fn only_match(pattern: &str) -> Result<PathBuf> {
    Ok(root()
        .join(glob::glob(pattern)?.last().with_context(|| format!("nothing matches {pattern}"))??))
}

/// Installs the npm package from `source` into a new project, and plays it in a browser.
fn check_npm(sh: &Shell, project: &Path, source: &str) -> Result<()> {
    sh.write_file(project.join("package.json"), r#"{ "private": true }"#)?;
    let (npm, in_project) = (npm()?, sh.push_dir(project));
    cmd!(sh, "{npm} install {source}").run()?;
    drop(in_project);
    let play = cmd!(sh, "node tests/browser/installed.js {project}");
    Ok(play.env(CHROMIUM.variable, CHROMIUM.ensure(sh)?).run()?)
}

/// Installs the command from `source` and runs it. It does so outside the checkout, where rustup
/// picks the user's default toolchain instead of ours.
fn check_cargo(sh: &Shell, scratch: &Path, name: &str, source: &[&str]) -> Result<()> {
    let prefix = scratch.join(format!("cargo-{name}"));
    let _in_scratch = sh.push_dir(scratch);
    let install = cargo(sh).args(["install", "--root"]).arg(&prefix).args(source);
    install.arg("--target-dir").arg(scratch.join("target")).env_remove("RUSTUP_TOOLCHAIN").run()?;
    let program = prefix.join("bin").join(format!("tilesaver{}", env::consts::EXE_SUFFIX));
    let report = cmd!(sh, "{program} bench --games 2 --json").read()?;
    ensure!(
        serde_json::from_str::<serde_json::Value>(&report)?["games"] == 2,
        "the installed command printed {report}"
    );
    Ok(())
}
