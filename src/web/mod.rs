//! The browser: frame loop, canvas painter, resize and visibility. www/src holds the element.

mod api;
mod brush;
mod frame_loop;
mod network;
mod painter;
mod panic;
mod screen;
mod snapshot;
mod sprites;
mod watchers;

pub use api::Saver;

fn window() -> web_sys::Window {
    web_sys::window().expect("the saver runs in a window")
}
