//! The surface is a show together with its box in the page, whose size decides the picture.

use tilesaver_show::picture::{Picture, Viewport};
use tilesaver_show::{Cadence, Show};
use wasm_bindgen::JsValue;
use web_sys::{HtmlElement, Window};

use super::painter::Painter;
use super::reports::PlayState;
use super::window_of;

/// Browsers refuse larger canvases; past this the picture is drawn smaller and stretched.
const LONGEST_SIDE: f64 = 8192.0;

/// The container's box as the browser last reported it.
#[derive(Clone, Copy, Default)]
pub struct BoxSize {
    pub css: (f64, f64),
    pub device: Option<(f64, f64)>,
}

pub struct Surface {
    pub window: Window,
    pub show: Show,
    pub painter: Painter,
    pub cadence: Cadence,
    pub size: BoxSize,
    pub is_on_screen: bool,
    /// The play state of the last picture, and whether the page has yet to be told of it.
    play_state: Option<PlayState>,
    pub has_new_play_state: bool,
}

impl Surface {
    pub fn new(show: Show, container: &HtmlElement) -> Surface {
        Surface {
            window: window_of(container),
            show,
            painter: Painter::new(container.clone()),
            cadence: Cadence::default(),
            size: BoxSize::default(),
            is_on_screen: true,
            play_state: None,
            has_new_play_state: false,
        }
    }

    pub fn is_visible(&self) -> bool {
        self.is_on_screen && self.size.css.0 > 0.0 && self.size.css.1 > 0.0
    }

    pub fn paint(&mut self) -> Result<(), JsValue> {
        let (viewport, scene) = (self.viewport(), self.show.scene());
        let picture = Picture::of(&scene, viewport);
        let play_state = Some(PlayState::of(scene));
        self.has_new_play_state |= play_state != self.play_state;
        self.play_state = play_state;
        self.painter.paint(picture, viewport.pixel_ratio)
    }

    /// Reads the pixel ratio each time, because not every browser reports its change.
    fn viewport(&self) -> Viewport {
        let ratio = self.window.device_pixel_ratio();
        let (width, height) = (self.size.css.0 * ratio, self.size.css.1 * ratio);
        // The exact size avoids resampling, but it is wrong under emulation and when out of date.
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
