//! The native program: its files for a release. And the runs under real hosts, browsers included.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::shell::{root, run_cargo};
use crate::tools::{self, CHROMIUM, FIREFOX};

const WINDOWS_TARGET: &str = "x86_64-pc-windows-gnu";
/// The groups of tests in tests/hosts.
const HOSTS: [&str; 3] = ["linux", "wine", "browsers"];

/// Each program that the runs under hosts need, and the Debian packages that provide it.
const HOST_TOOLS: &[(&str, &str)] = &[
    ("Xvfb", "xvfb libxkbcommon-x11-0 libxcursor1 libxi6"),
    ("xdotool", "xdotool"),
    ("xscreensaver", "xscreensaver"),
    ("xsecurelock", "xsecurelock"),
    ("sway", "sway"),
    ("swayidle", "swayidle"),
    ("grim", "grim"),
    ("wtype", "wtype"),
    ("strace", "strace"),
    ("pkill", "procps"),
    ("openbox", "openbox"),
    ("xev", "x11-utils"),
    ("xrandr", "x11-xserver-utils"),
    ("xcompmgr", "xcompmgr"),
    ("i3lock", "i3lock"),
];
/// The further programs and packages that build the Windows program and run it.
const WINDOWS_TOOLS: [(&str, &str); 2] =
    [("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32"), ("wine", "wine wine64")];

/// Builds the program into dist/programs, for this system or for a Rust `target`. Returns the path
/// of the screensaver, which for Windows is the `.scr` file.
pub fn build(sh: &Shell, target: Option<&str>) -> Result<PathBuf> {
    let flag = target.map(|target| format!(" --target {target}")).unwrap_or_default();
    run_cargo(sh, &format!("build --locked --release{flag}"))?;
    let outputs = env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), PathBuf::from);
    let (built, folder) =
        (outputs.join(target.unwrap_or_default()).join("release"), sh.create_dir("dist/programs")?);
    if !target.map_or(cfg!(windows), |target| target.contains("windows")) {
        sh.copy_file(built.join("tilesaver"), &folder)?;
        return Ok(folder.join("tilesaver"));
    }
    sh.copy_file(built.join("tilesaver.exe"), &folder)?;
    let saver = tilesaver_scr::without_console(sh.read_binary_file(built.join("tilesaver.exe"))?);
    sh.write_file(folder.join("tilesaver.scr"), saver.context("cargo built no Windows program")?)?;
    Ok(folder.join("tilesaver.scr"))
}

/// Builds what the tests of tests/hosts need, and runs them. `names` can pick some of [`HOSTS`], and
/// all run if it is empty.
pub fn run_hosts(sh: &Shell, names: &[&str]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the hosts are run on Linux");
    ensure!(names.iter().all(|name| HOSTS.contains(name)), "the hosts are: {}", HOSTS.join(", "));
    let is_picked = |name| names.is_empty() || names.contains(&name);
    tools::ensure_programs(sh, HOST_TOOLS)?;
    if is_picked("linux") {
        build(sh, None)?;
        for name in ["linux", "x11", "saves", "install"] {
            cmd!(sh, "node --test --test-reporter=spec tests/hosts/{name}.test.js").run()?;
        }
    }
    if is_picked("wine") {
        tools::ensure_programs(sh, &WINDOWS_TOOLS)?;
        cmd!(sh, "rustup target add {WINDOWS_TARGET}").run()?;
        build(sh, Some(WINDOWS_TARGET))?;
        cmd!(sh, "node --test --test-reporter=spec tests/hosts/wine.test.js").run()?;
    }
    if is_picked("browsers") {
        tools::ensure_node_packages(sh)?;
        crate::checks::run_rest_in_firefox(sh)?;
        for (name, browser) in [("chromium", CHROMIUM), ("firefox", FIREFOX)] {
            cmd!(sh, "node --test --test-reporter=spec tests/hosts/browsers.test.js")
                .env("TEST_BROWSER", name)
                .env(browser.variable, browser.ensure(sh)?)
                .run()?;
        }
    }
    Ok(())
}
