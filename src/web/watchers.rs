//! The observers and event listeners through which an engine learns of changes in its page.

use std::rc::Rc;

use js_sys::{Array, Reflect};
use tilesaver_show::Preferences;
use wasm_bindgen::prelude::*;
use web_sys::{
    EventTarget, HtmlElement, IntersectionObserver, IntersectionObserverEntry, ResizeObserver,
    ResizeObserverBoxOptions, ResizeObserverEntry, ResizeObserverOptions, ResizeObserverSize,
    Window,
};

use super::surface::BoxSize;
use super::window_of;

const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";
const LIGHT: &str = "(prefers-color-scheme: light)";
const INPUT_EVENTS: [&str; 5] = ["keydown", "pointerdown", "pointermove", "wheel", "resize"];

/// A change in the page that an engine must follow.
pub enum Change {
    Size(BoxSize),
    /// The container has been scrolled into view, or out of it.
    OnScreen(bool),
    Preferences(Preferences),
    /// The viewer has done something in the window, or has resized it.
    Input,
    /// A canvas lost its context, and has come back blank.
    Blanked,
    /// The pointer has moved or gone down at this point of the container, in CSS pixels.
    Pointer(f64, f64),
}

type Callback = Closure<dyn Fn(JsValue)>;

/// All of an engine's observers and listeners. They are removed when this is dropped.
pub struct Watchers {
    sizes: ResizeObserver,
    intersections: IntersectionObserver,
    _listeners: Vec<Listener>,
    _observer_callbacks: [Callback; 2],
}

impl Watchers {
    /// Starts to watch a container. `notify` gets the current preferences and size at once, and
    /// every change after that.
    pub fn new(container: HtmlElement, notify: Rc<dyn Fn(Change)>) -> Result<Watchers, JsValue> {
        let window = window_of(&container);
        let callback = |read: fn(JsValue) -> Change| {
            let notify = notify.clone();
            Callback::new(move |argument| notify(read(argument)))
        };
        let on_size = callback(|entries| Change::Size(box_size(&latest(entries))));
        let on_intersection = callback(|entries| {
            Change::OnScreen(latest::<IntersectionObserverEntry>(entries).is_intersecting())
        });

        let sizes = observer::<ResizeObserver>(&window, "ResizeObserver", &on_size)?;
        let options = ResizeObserverOptions::new();
        if reports_device_pixels() {
            options.set_box(ResizeObserverBoxOptions::DevicePixelContentBox);
        }
        sizes.observe_with_options(&container, &options);
        let intersections =
            observer::<IntersectionObserver>(&window, "IntersectionObserver", &on_intersection)?;
        intersections.observe(&container);
        let mut listeners = vec![Listener::new(
            container.clone().into(),
            "contextrestored",
            callback(|_| Change::Blanked),
        )?];
        for event in ["pointermove", "pointerdown"] {
            listeners.push(Listener::new(container.clone().into(), event, callback(pointer))?);
        }
        for query in [REDUCED_MOTION, LIGHT] {
            if let Some(list) = window.match_media(query)? {
                listeners.push(Listener::new(list.into(), "change", callback(|_| preferences()))?);
            }
        }
        for event in INPUT_EVENTS {
            listeners.push(Listener::new(
                window.clone().into(),
                event,
                callback(|_| Change::Input),
            )?);
        }
        // No observer runs while a page is laid out for print, but this query's listener does.
        if let Some(list) = window.match_media("print")? {
            let (notify, sizes, container) = (notify.clone(), sizes.clone(), container.clone());
            let on_print = Callback::new(move |_| {
                notify(rough_size(&container));
                // This makes the observer report the exact size again afterwards.
                sizes.disconnect();
                sizes.observe_with_options(&container, &options);
            });
            listeners.push(Listener::new(list.into(), "change", on_print)?);
        }
        notify(preferences());
        // The size is measured here too, since a host that claims to be hidden may never run the
        // observers.
        notify(rough_size(&container));
        Ok(Watchers {
            sizes,
            intersections,
            _listeners: listeners,
            _observer_callbacks: [on_size, on_intersection],
        })
    }
}

impl Drop for Watchers {
    fn drop(&mut self) {
        self.sizes.disconnect();
        // The queued entries are taken first, or they would be delivered to a callback that is
        // gone.
        self.intersections.take_records();
        self.intersections.disconnect();
    }
}

/// An event listener that is removed when it is dropped.
struct Listener {
    target: EventTarget,
    event: &'static str,
    callback: Callback,
}

impl Listener {
    /// Adds a listener for the capture phase, since a canvas's events do not bubble to the
    /// container.
    fn new(
        target: EventTarget,
        event: &'static str,
        callback: Callback,
    ) -> Result<Listener, JsValue> {
        target.add_event_listener_with_callback_and_bool(
            event,
            callback.as_ref().unchecked_ref(),
            true,
        )?;
        Ok(Listener { target, event, callback })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let callback = self.callback.as_ref().unchecked_ref();
        // Removal fails only for an argument of the wrong type.
        let _ =
            self.target.remove_event_listener_with_callback_and_bool(self.event, callback, true);
    }
}

/// Where a pointer event happened. The canvases take no such events, so its target is the container.
fn pointer(event: JsValue) -> Change {
    let offset =
        |name: &str| Reflect::get(&event, &name.into()).ok().and_then(|value| value.as_f64());
    Change::Pointer(offset("offsetX").unwrap_or(0.0), offset("offsetY").unwrap_or(0.0))
}

/// The system's current preferences for motion and for light or dark colours.
fn preferences() -> Change {
    let matches = |query| {
        web_sys::window()
            .and_then(|window| window.match_media(query).ok()?)
            .is_some_and(|list| list.matches())
    };
    Change::Preferences(Preferences {
        reduced_motion: matches(REDUCED_MOTION),
        light: matches(LIGHT),
    })
}

/// Makes an observer from the class of that name in `window`. The script's own class would not do,
/// because an observer reports only for the window whose class made it.
fn observer<T: JsCast>(window: &Window, class: &str, callback: &Callback) -> Result<T, JsValue> {
    let class: js_sys::Function = Reflect::get(window, &class.into())?.unchecked_into();
    Ok(Reflect::construct(&class, &Array::of1(callback.as_ref()))?.unchecked_into())
}

/// The newest of the entries that an observer's callback was given.
fn latest<T: JsCast>(entries: JsValue) -> T {
    entries.unchecked_into::<Array>().pop().unchecked_into()
}

/// Whether a `ResizeObserver` can report sizes in device pixels. Safari's cannot, and throws when
/// asked to.
fn reports_device_pixels() -> bool {
    Reflect::get(&js_sys::global(), &"ResizeObserverEntry".into())
        .and_then(|class| Reflect::get(&class, &"prototype".into()))
        .and_then(|prototype| Reflect::has(&prototype, &"devicePixelContentBoxSize".into()))
        .unwrap_or(false)
}

/// The container's size in whole CSS pixels, for when no observer reports it.
fn rough_size(container: &HtmlElement) -> Change {
    let css = (container.client_width().into(), container.client_height().into());
    Change::Size(BoxSize { css, ..BoxSize::default() })
}

fn box_size(entry: &ResizeObserverEntry) -> BoxSize {
    let rect = entry.content_rect();
    let sides = |sizes: Array| {
        let size: ResizeObserverSize = sizes.get(0).unchecked_into();
        (size.inline_size(), size.block_size())
    };
    let device = reports_device_pixels().then(|| sides(entry.device_pixel_content_box_size()));
    let outer = sides(entry.border_box_size());
    BoxSize { css: (rect.width(), rect.height()), device, outer_area: outer.0 * outer.1 }
}
