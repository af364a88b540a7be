//! Decides which input ends the screensaver. The rules follow those of the page's `exit=input`.

use std::time::{Duration, Instant};

/// The time after a window opens in which only a press counts. The hand that started the show may
/// still be on the mouse, and new windows move the pointer.
const GRACE: Duration = Duration::from_secs(1);
/// How far the pointer may stray without ending the show, so that a knock on the desk is ignored.
const JIGGLE_PIXELS: f64 = 12.0;

/// Something that may be a person coming back.
#[derive(Clone, Copy)]
pub enum Input {
    /// A key or a button that has just gone down.
    Press,
    /// Input that may have begun before the show: a wheel, a touch, or a key that may be repeating.
    Lingering,
    /// The pointer's position. `window` names the window from whose corner it is measured.
    Pointer { window: u64, x: f64, y: f64 },
}

/// Tells a person's input from the events that a starting screensaver gets anyway. Make a new one
/// whenever a window has opened or closed.
pub struct WakeDetector {
    started: Instant,
    /// The window and the position from which the pointer's movement is measured.
    anchor: Option<(u64, f64, f64)>,
}

impl WakeDetector {
    pub fn new() -> WakeDetector {
        WakeDetector { started: Instant::now(), anchor: None }
    }

    pub fn is_in_grace_period(&self) -> bool {
        self.started.elapsed() < GRACE
    }

    /// Whether this input should end the show.
    pub fn wakes_on(&mut self, input: Input) -> bool {
        match (input, self.anchor.filter(|_| !self.is_in_grace_period())) {
            (Input::Press, _) => true,
            (Input::Lingering, _) => !self.is_in_grace_period(),
            (Input::Pointer { window, x, y }, Some((first_window, first_x, first_y))) => {
                window != first_window || (x - first_x).hypot(y - first_y) > JIGGLE_PIXELS
            }
            (Input::Pointer { window, x, y }, None) => {
                self.anchor = Some((window, x, y));
                false
            }
        }
    }
}
