//! `cargo xtask statistics`: the tests that are too slow for `check` and `test`.
//!
//! They are the ones marked `#[ignore]`. Most play thousands of games to measure a rate, and the
//! rest write full-size checkpoints.

use anyhow::Result;
use xshell::Shell;

use crate::shell::run_cargo;

/// Runs every ignored test in an optimised build, and shows the figures that the tests print.
pub fn run(sh: &Shell) -> Result<()> {
    run_cargo(sh, "test --release --tests --no-fail-fast -- --ignored --show-output")
}
