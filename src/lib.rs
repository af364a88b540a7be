//! The engine of tilesaver, a screensaver in which an AI plays 2048 and shows its thinking.
//!
//! The supported interfaces are the `tilesaver` command, the page and the `<tile-saver>` element.
//! This library has no public API: its modules are visible only so that the command, the tests and
//! the benchmarks can link to them.
#![deny(unsafe_code)]

#[cfg(target_arch = "wasm32")]
mod board_reader;
#[cfg(all(target_arch = "wasm32", any(check_page, clippy)))]
mod check_page;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub mod lab;
#[doc(hidden)]
pub mod notation;
mod prefetch;
#[doc(hidden)]
#[cfg(all(feature = "screen", not(target_arch = "wasm32")))]
pub mod raster;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod saver;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
#[cfg(all(target_arch = "wasm32", not(check_page)))]
pub mod web;
