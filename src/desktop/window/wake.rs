//! Decides which input ends the screensaver. The rules follow those of the page's `exit=input`.

use std::time::{Duration, Instant};

use winit::dpi::PhysicalPosition;
use winit::event::{DeviceEvent, ElementState, WindowEvent};
use winit::window::WindowId;

/// The time after the start in which only a click or a real key press in the window counts. The
/// hand that started the show may still be on the mouse, and new windows move the pointer.
const GRACE: Duration = Duration::from_secs(1);
/// How far the pointer may stray without ending the show, so that a knock on the desk is ignored.
const JIGGLE_PIXELS: f64 = 12.0;

/// Tells a person's input from the events that a starting screensaver gets anyway.
pub struct WakeDetector {
    started: Instant,
    /// The window and the position from which the pointer's movement is measured.
    anchor: Option<(WindowId, PhysicalPosition<f64>)>,
}

impl WakeDetector {
    pub fn new() -> WakeDetector {
        WakeDetector { started: Instant::now(), anchor: None }
    }

    pub fn is_in_grace_period(&self) -> bool {
        self.started.elapsed() < GRACE
    }

    /// Whether an event in one of the show's windows should end the show.
    pub fn wakes_on_window_event(&mut self, window: WindowId, event: &WindowEvent) -> bool {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                // On Windows, winit itself presses keys, to be allowed to take the focus.
                let is_ours = cfg!(windows) && self.is_in_grace_period();
                event.state.is_pressed() && !event.repeat && !is_synthetic && !is_ours
            }
            WindowEvent::MouseInput { state, .. } => state.is_pressed(),
            WindowEvent::MouseWheel { .. } | WindowEvent::Touch(_) => !self.is_in_grace_period(),
            WindowEvent::CursorMoved { position, .. } => {
                match self.anchor.filter(|_| !self.is_in_grace_period()) {
                    Some((first_window, anchor)) => {
                        first_window != window
                            || (position.x - anchor.x).hypot(position.y - anchor.y) > JIGGLE_PIXELS
                    }
                    None => {
                        self.anchor = Some((window, position));
                        false
                    }
                }
            }
            _ => false,
        }
    }

    /// Whether a raw device event should end the show. A window manager may withhold the focus from
    /// the show's windows, and X11 then reports keys only as device events.
    pub fn wakes_on_device_event(&self, event: &DeviceEvent) -> bool {
        matches!(event, DeviceEvent::Key(key) if key.state == ElementState::Pressed)
            && !self.is_in_grace_period()
    }
}
