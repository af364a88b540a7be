//! What input ends a screensaver. The rules are those of the page's `exit=input`.

use std::time::{Duration, Instant};

use winit::dpi::PhysicalPosition;
use winit::event::{DeviceEvent, ElementState, WindowEvent};
use winit::window::WindowId;

/// The hand that started the show may still be on the mouse, and new windows move the pointer about.
const GRACE: Duration = Duration::from_secs(1);
/// A mouse that a knock on the desk has moved stays within this.
const JIGGLE_PIXELS: f64 = 12.0;

pub struct Waking {
    started: Instant,
    rest: Option<(WindowId, PhysicalPosition<f64>)>,
}

impl Waking {
    pub fn new() -> Waking {
        Waking { started: Instant::now(), rest: None }
    }

    pub fn is_early(&self) -> bool {
        self.started.elapsed() < GRACE
    }

    pub fn is_woken_in(&mut self, window: WindowId, event: &WindowEvent) -> bool {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                // On Windows, winit itself presses keys, to be allowed to take the focus.
                let is_ours = cfg!(windows) && self.is_early();
                event.state.is_pressed() && !event.repeat && !is_synthetic && !is_ours
            }
            WindowEvent::MouseInput { state, .. } => state.is_pressed(),
            WindowEvent::MouseWheel { .. } | WindowEvent::Touch(_) => !self.is_early(),
            WindowEvent::CursorMoved { position, .. } => {
                match self.rest.filter(|_| !self.is_early()) {
                    Some((first_window, rest)) => {
                        first_window != window
                            || (position.x - rest.x).hypot(position.y - rest.y) > JIGGLE_PIXELS
                    }
                    None => {
                        self.rest = Some((window, position));
                        false
                    }
                }
            }
            _ => false,
        }
    }

    /// A window manager may keep the focus from us, and X11 then still tells of keys this way.
    pub fn is_woken_by(&self, event: &DeviceEvent) -> bool {
        matches!(event, DeviceEvent::Key(key) if key.state == ElementState::Pressed)
            && !self.is_early()
    }
}
