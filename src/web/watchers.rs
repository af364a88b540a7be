//! Everything that a saver listens to, owned in one place and removed on drop.

use std::rc::Rc;

use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{
    HtmlCanvasElement, IntersectionObserver, IntersectionObserverEntry, ResizeObserver,
    ResizeObserverBoxOptions, ResizeObserverEntry, ResizeObserverOptions, ResizeObserverSize,
};

use super::stage::BoxSize;

pub enum Change {
    Size(BoxSize),
    OnScreen(bool),
    /// The canvas lost its context, and has come back blank.
    Blanked,
}

type Callback = Closure<dyn Fn(JsValue)>;

pub struct Watchers {
    canvas: HtmlCanvasElement,
    sizes: ResizeObserver,
    intersections: IntersectionObserver,
    on_restored: Callback,
    _observer_callbacks: [Callback; 2],
}

impl Watchers {
    pub fn new(canvas: HtmlCanvasElement, notify: Rc<dyn Fn(Change)>) -> Result<Watchers, JsValue> {
        let callback = |read: fn(JsValue) -> Change| {
            let notify = notify.clone();
            Callback::new(move |argument| notify(read(argument)))
        };
        let on_size = callback(|entries| Change::Size(box_size(&latest(entries))));
        let on_intersection = callback(|entries| {
            Change::OnScreen(latest::<IntersectionObserverEntry>(entries).is_intersecting())
        });
        let on_restored = callback(|_| Change::Blanked);

        let sizes = ResizeObserver::new(on_size.as_ref().unchecked_ref())?;
        let options = ResizeObserverOptions::new();
        if reports_device_pixels() {
            options.set_box(ResizeObserverBoxOptions::DevicePixelContentBox);
        }
        sizes.observe_with_options(&canvas, &options);
        let intersections = IntersectionObserver::new(on_intersection.as_ref().unchecked_ref())?;
        intersections.observe(&canvas);
        canvas.add_event_listener_with_callback(
            "contextrestored",
            on_restored.as_ref().unchecked_ref(),
        )?;
        // A host that claims to be hidden may never run the observers.
        notify(Change::Size(BoxSize {
            css: (canvas.client_width().into(), canvas.client_height().into()),
            device: None,
        }));
        Ok(Watchers {
            canvas,
            sizes,
            intersections,
            on_restored,
            _observer_callbacks: [on_size, on_intersection],
        })
    }
}

impl Drop for Watchers {
    fn drop(&mut self) {
        self.sizes.disconnect();
        // `disconnect` leaves queued entries to be delivered to a callback that is gone.
        self.intersections.take_records();
        self.intersections.disconnect();
        // Removal fails only for an argument of the wrong type.
        let _ = self.canvas.remove_event_listener_with_callback(
            "contextrestored",
            self.on_restored.as_ref().unchecked_ref(),
        );
    }
}

fn latest<T: JsCast>(entries: JsValue) -> T {
    entries.unchecked_into::<Array>().pop().unchecked_into()
}

/// Safari does not, and throws when asked to.
fn reports_device_pixels() -> bool {
    Reflect::get(&js_sys::global(), &"ResizeObserverEntry".into())
        .and_then(|class| Reflect::get(&class, &"prototype".into()))
        .and_then(|prototype| Reflect::has(&prototype, &"devicePixelContentBoxSize".into()))
        .unwrap_or(false)
}

fn box_size(entry: &ResizeObserverEntry) -> BoxSize {
    let rect = entry.content_rect();
    let device = reports_device_pixels().then(|| {
        let size: ResizeObserverSize =
            entry.device_pixel_content_box_size().get(0).unchecked_into();
        (size.inline_size(), size.block_size())
    });
    BoxSize { css: (rect.width(), rect.height()), device }
}
