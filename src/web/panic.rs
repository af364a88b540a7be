//! The panic hook. A panic stops every engine on the page, and its message goes to the elements.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};

use js_sys::Function;
use wasm_bindgen::prelude::*;

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Installs the panic hook. `listener` is called once, with the message of the first panic.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(
    #[wasm_bindgen(unchecked_param_type = "(message: string) => void")] listener: Function,
) {
    LISTENER.set(Some(listener));
    std::panic::set_hook(Box::new(|info| {
        HAS_PANICKED.store(true, Ordering::Relaxed);
        console_error_panic_hook::hook(info);
        if let Some(listener) = LISTENER.take() {
            // Nothing is left to report a second failure to.
            let _ = listener.call1(&JsValue::NULL, &info.to_string().into());
        }
    }));
}

/// Whether the module has panicked. Its memory cannot be trusted after that, so callbacks that are
/// still pending must do nothing.
pub fn has_panicked() -> bool {
    HAS_PANICKED.load(Ordering::Relaxed)
}
