//! The element's wasm module: the frame loop, the canvas painter, and the watchers of size and
//! visibility. The custom element that calls it is in www/src. `tilesaver-learned-web` adds the learned
//! player.
#![deny(unsafe_code)]
#![cfg(target_arch = "wasm32")]

mod api;
mod brush;
mod frame_loop;
mod painter;
mod panic;
mod reports;
mod sprites;
mod surface;
mod watchers;

pub use api::Engine;
pub use tilesaver_web_shared::read_board;

/// The allocator. It makes a smaller download than the standard one.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// The window that shows an element, which need not be the one that loaded the script.
fn window_of(element: &web_sys::Node) -> web_sys::Window {
    let window = element.owner_document().and_then(|document| document.default_view());
    window.expect("an engine is made only for an element in a window")
}
