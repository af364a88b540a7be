//! A show together with its box in the page, whose size decides the picture.

use tilesaver_show::picture::{Picture, Viewport};
use tilesaver_show::{Cadence, Command, STOPPED_CLOCK, Show};
use wasm_bindgen::JsValue;
use web_sys::{HtmlElement, Window};

use super::painter::Painter;
use super::reports::PlayState;
use super::window_of;

/// The longest side of a picture, in pixels. Browsers refuse larger canvases, so a larger box gets
/// a smaller picture, stretched.
const LONGEST_SIDE: f64 = 8192.0;
/// How long a window must have had no input before the picture that covers it wanders.
const UNATTENDED_MS: f64 = 60_000.0;
/// The CSS pixels by which a box may fall short of its window and still cover it. They allow for a
/// scroll bar, or for the buttons of a person who plays.
const COVER_SLACK: f64 = 50.0;

/// The size of the container's box, as the browser last reported it.
#[derive(Clone, Copy, Default)]
pub struct BoxSize {
    /// The width and the height in CSS pixels.
    pub css: (f64, f64),
    /// The same in device pixels, if the browser reports those.
    pub device: Option<(f64, f64)>,
    /// The area with the borders, in CSS pixels. It is 0 until an observer has reported it.
    pub outer_area: f64,
}

/// A show, its painter, and what is known of the box that it is painted in.
pub struct Surface {
    pub window: Window,
    pub show: Show,
    pub painter: Painter,
    pub cadence: Cadence,
    container: HtmlElement,
    size: BoxSize,
    /// The magnification that the picture is painted for, and the one that was last measured.
    magnification: (f64, f64),
    /// Whether any of the box is scrolled into view.
    pub is_on_screen: bool,
    /// The play state when the last picture was painted.
    play_state: Option<PlayState>,
    /// Whether the page has yet to be told of `play_state`.
    pub has_new_play_state: bool,
}

impl Surface {
    pub fn new(show: Show, container: &HtmlElement) -> Surface {
        Surface {
            window: window_of(container),
            show,
            painter: Painter::new(container.clone()),
            cadence: Cadence::default(),
            container: container.clone(),
            size: BoxSize::default(),
            magnification: (1.0, 1.0),
            is_on_screen: true,
            play_state: None,
            has_new_play_state: false,
        }
    }

    /// Whether the box is in view and has an area.
    pub fn is_visible(&self) -> bool {
        self.is_on_screen && self.size.css.0 > 0.0 && self.size.css.1 > 0.0
    }

    /// Takes on the box's new size.
    pub fn resize(&mut self, size: BoxSize) {
        self.size = size;
        self.follow_magnification();
    }

    /// Begins the wait for the wander anew, or forbids the wander if the box does not cover its window.
    pub fn put_off_wandering(&mut self) {
        let covers = |length: f64, window: Result<JsValue, JsValue>| {
            window
                .ok()
                .and_then(|window| window.as_f64())
                .is_some_and(|window| length + COVER_SLACK >= window)
        };
        let (width, height) = self.size.css;
        let is_covered =
            covers(width, self.window.inner_width()) && covers(height, self.window.inner_height());
        self.show.apply(Command::WanderAfter(is_covered.then_some(UNATTENDED_MS)), STOPPED_CLOCK);
    }

    /// Paints the show's current scene, and notes whether the play state has changed.
    pub fn paint(&mut self) -> Result<(), JsValue> {
        self.follow_magnification();
        let viewport = self.viewport();
        if self.show.viewport() != Some(viewport) {
            self.show.apply(Command::SetViewport(viewport), STOPPED_CLOCK);
        }
        let scene = self.show.scene();
        self.painter.set_background(scene.palette)?;
        let picture = Picture::of(&scene, viewport);
        let play_state = Some(PlayState::of(&self.show, &scene));
        self.has_new_play_state |= play_state != self.play_state;
        self.play_state = play_state;
        self.painter.paint(picture, viewport.pixel_ratio)
    }

    /// Measures how much the page's `transform` and `zoom` enlarge the box, which no observer
    /// reports. A value counts once it has been measured twice running, so that an animation does
    /// not cost a new layout in every frame. A box that is shrunk keeps all its pixels.
    fn follow_magnification(&mut self) {
        let drawn = self.container.get_bounding_client_rect();
        // Areas are compared, because a quarter turn exchanges the sides.
        let exact = (drawn.width() * drawn.height() / self.size.outer_area).sqrt();
        let measured =
            if exact.is_finite() { (1e3 * exact + 0.5).floor().max(1e3) / 1e3 } else { 1.0 };
        let (in_force, latest) = self.magnification;
        self.magnification = (if measured == latest { measured } else { in_force }, measured);
    }

    /// The viewport that fills the box. The pixel ratio is read each time, because not every
    /// browser reports a change of it.
    fn viewport(&self) -> Viewport {
        let ratio = self.window.device_pixel_ratio() * self.magnification.0;
        let (width, height) = (self.size.css.0 * ratio, self.size.css.1 * ratio);
        // The reported size in device pixels avoids resampling. But it is wrong under device
        // emulation and can be out of date, so it is used only if the CSS size agrees with it.
        let is_near = |&(exact_width, exact_height): &(f64, f64)| {
            (exact_width - width).abs().max((exact_height - height).abs()) <= 1.0
        };
        let (width, height) = self.size.device.filter(is_near).unwrap_or((width, height));
        let shrink = (LONGEST_SIDE / width.max(height)).min(1.0);
        let whole = |length: f64| (length * shrink + 0.5) as u32;
        Viewport {
            width: whole(width),
            height: whole(height),
            pixel_ratio: (ratio * shrink) as f32,
        }
    }
}
