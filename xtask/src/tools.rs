//! Finds what the tasks need, and installs it where that is possible.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, command, find_program, read_text, write_file};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

pub struct Tool {
    /// The variable that overrides the search, and that passes the result on to the tests.
    pub variable: &'static str,
    programs: &'static [&'static str],
    debian_package: &'static str,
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
    pub fn ensure(&self) -> Result<PathBuf> {
        if let Some(path) = self.find() {
            return Ok(path);
        }
        let Tool { variable, debian_package, advice, .. } = self;
        if let Err(error) = install_debian_package(debian_package) {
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
            .or_else(|| self.programs.iter().find_map(|name| find_program(name)))
    }
}

/// The GPU tests run on any adapter. Windows and macOS always have one; Linux needs a driver.
pub fn ensure_gpu_driver() -> Result<()> {
    let has_driver = || {
        glob::glob("/usr/share/vulkan/icd.d/lvp_icd*.json")
            .is_ok_and(|mut found| found.next().is_some())
    };
    if !cfg!(target_os = "linux") || env::var_os("VK_DRIVER_FILES").is_some() || has_driver() {
        return Ok(());
    }
    install_debian_package("mesa-vulkan-drivers").context(
        "the tests need Mesa's software Vulkan driver, or another driver's file in VK_DRIVER_FILES. \
         On Debian: sudo apt-get install mesa-vulkan-drivers",
    )
}

/// Never asks for a password.
fn install_debian_package(package: &str) -> Result<()> {
    find_program("apt-get").context("this system has no apt-get")?;
    let sudo = if is_root() { "" } else { "sudo --non-interactive " };
    command(&format!("{sudo}apt-get update -qq")).run()?;
    let install =
        "env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends";
    command(&format!("{sudo}{install} {package}")).run()
}

pub fn is_root() -> bool {
    cfg!(unix) && command("id -u").read().is_ok_and(|id| id.trim() == "0")
}

/// rust-toolchain.toml asks for the target, but rustup can be set not to act on that.
pub fn ensure_wasm_target() -> Result<()> {
    let libraries = command("rustc --print target-libdir --target").arg(WASM_TARGET).read()?;
    if Path::new(libraries.trim()).is_dir() {
        return Ok(());
    }
    let added = command("rustup target add").arg(WASM_TARGET).run();
    added.with_context(|| {
        format!("the build needs Rust's {WASM_TARGET} target; see https://rustup.rs")
    })
}

pub fn ensure_node_packages() -> Result<()> {
    ensure!(
        find_program("npm").is_some(),
        "the tests need Node 20.19 or later, with npm; see https://nodejs.org"
    );
    let (lock, stamp) = (read_text("package-lock.json")?, "node_modules/.installed-lock.json");
    if fs::read_to_string(stamp).ok().as_ref() != Some(&lock) {
        // Our own `prepare` script would call xtask again.
        command("npm ci --ignore-scripts").run()?;
        write_file(stamp, lock)?;
    }
    Ok(())
}
