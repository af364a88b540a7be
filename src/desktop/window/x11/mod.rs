//! The show on X11.

mod display;
pub mod hosted;
pub mod own_windows;
mod sight;
mod surface;
mod view;
