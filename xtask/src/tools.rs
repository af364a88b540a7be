//! Finds what the tasks need, and installs it where that is possible.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::shell::npm;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// A program that the browser tests need.
pub struct Tool {
    /// The environment variable that can give the program's path. The tests are told the path
    /// through the same variable.
    pub variable: &'static str,
    /// The names and paths under which the program is looked for, in order.
    programs: &'static [&'static str],
    debian_package: &'static str,
    /// What the error message calls the program if it is missing.
    advice: &'static str,
}

pub const CHROMIUM: Tool = Tool {
    variable: "CHROMIUM",
    programs: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome",
    ],
    debian_package: "chromium",
    advice: "Chromium or Google Chrome",
};

pub const CHROMEDRIVER: Tool = Tool {
    variable: "CHROMEDRIVER",
    programs: &["chromedriver"],
    debian_package: "chromium-driver",
    advice: "the chromedriver of your Chromium's version (`npx @puppeteer/browsers install chromedriver`)",
};

pub const FIREFOX: Tool = Tool {
    variable: "FIREFOX",
    programs: &[
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox",
    ],
    debian_package: "firefox-esr",
    advice: "Firefox",
};

impl Tool {
    /// Returns the program's path, after trying to install the program if it is missing.
    pub fn ensure(&self, sh: &Shell) -> Result<PathBuf> {
        if let Some(path) = self.find() {
            return Ok(path);
        }
        let Tool { variable, debian_package, advice, .. } = self;
        if let Err(error) = install_debian_package(sh, debian_package) {
            eprintln!("{debian_package} could not be installed: {error:#}");
        }
        self.find().with_context(|| {
            format!(
                "the tests need {advice}. Put it on the PATH or its path in {variable}. \
                 On Debian: sudo apt-get install {debian_package}"
            )
        })
    }

    fn find(&self) -> Option<PathBuf> {
        env::var_os(self.variable)
            .map(PathBuf::from)
            .or_else(|| self.programs.iter().find_map(|name| which::which(name).ok()))
    }
}

/// Makes sure that the GPU tests have an adapter. Windows and macOS always have one, and on Linux
/// this installs Mesa's software driver.
pub fn ensure_gpu_driver(sh: &Shell) -> Result<()> {
    let has_driver = || {
        glob::glob("/usr/share/vulkan/icd.d/lvp_icd*.json")
            .is_ok_and(|mut found| found.next().is_some())
    };
    if !cfg!(target_os = "linux") || env::var_os("VK_DRIVER_FILES").is_some() || has_driver() {
        return Ok(());
    }
    install_debian_package(sh, "mesa-vulkan-drivers").context(
        "the tests need Mesa's software Vulkan driver, or another driver's file in VK_DRIVER_FILES. \
         On Debian: sudo apt-get install mesa-vulkan-drivers",
    )
}

/// Installs what is missing. Each pair has a program's name and its Debian packages. The libraries
/// among those are looked for too, since a system may have the program without them.
pub fn ensure_programs(sh: &Shell, programs: &[(&str, &str)]) -> Result<()> {
    let missing = programs.iter().filter(|(name, packages)| {
        let mut libraries = packages.split(' ').filter(|package| package.starts_with("lib"));
        which::which(name).is_err() || libraries.any(|library| lacks_debian_package(sh, library))
    });
    let packages = missing.map(|&(_, packages)| packages).collect::<Vec<_>>().join(" ");
    if packages.is_empty() {
        return Ok(());
    }
    install_debian_package(sh, &packages)
        .with_context(|| format!("this needs Debian's {packages}, or their like"))
}

/// Whether this system has Debian's packages, and not this one.
fn lacks_debian_package(sh: &Shell, package: &str) -> bool {
    let query = cmd!(sh, "dpkg-query --status {package}").ignore_status().ignore_stderr();
    query.read().is_ok_and(|status| !status.contains("ok installed"))
}

/// Installs packages, whose names are separated by spaces. It fails rather than ask for a password.
fn install_debian_package(sh: &Shell, package: &str) -> Result<()> {
    which::which("apt-get").context("this system has no apt-get")?;
    let sudo: &[&str] = if is_root(sh) { &[] } else { &["sudo", "--non-interactive"] };
    let names = package.split(' ');
    cmd!(sh, "env {sudo...} apt-get update -qq").run()?;
    cmd!(sh, "env {sudo...} env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends {names...}").run()?;
    Ok(())
}

pub fn is_root(sh: &Shell) -> bool {
    cfg!(unix) && cmd!(sh, "id -u").read().is_ok_and(|id| id == "0")
}

pub fn has_wasm_target(sh: &Shell) -> Result<bool> {
    let libraries = cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    Ok(Path::new(&libraries).is_dir())
}

/// Installs Rust's wasm target if it is missing. rust-toolchain.toml asks for the target, but
/// rustup can be set not to act on that.
pub fn ensure_wasm_target(sh: &Shell) -> Result<()> {
    if has_wasm_target(sh)? {
        return Ok(());
    }
    let added = cmd!(sh, "rustup target add {WASM_TARGET}").run();
    added.with_context(|| {
        format!("the build needs Rust's {WASM_TARGET} target; see https://rustup.rs")
    })
}

/// Installs the Node packages, unless they were last installed from this same lock file.
pub fn ensure_node_packages(sh: &Shell) -> Result<()> {
    let (npm, lock) = (npm()?, sh.read_file("package-lock.json")?);
    let stamp = "node_modules/.installed-lock.json";
    if sh.read_file(stamp).ok().as_ref() != Some(&lock) {
        // Our own `prepare` script would call xtask again.
        cmd!(sh, "{npm} ci --ignore-scripts").run()?;
        sh.write_file(stamp, lock)?;
    }
    Ok(())
}
