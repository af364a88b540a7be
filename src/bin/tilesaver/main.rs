//! The `tilesaver` command. The browser's entry is in the library's `web` module.

#[cfg(not(target_arch = "wasm32"))]
mod cli;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cli::main()
}

// Cargo builds the command for every target that it tests.
#[cfg(target_arch = "wasm32")]
fn main() {}
