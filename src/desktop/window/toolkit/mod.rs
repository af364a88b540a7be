//! The show in windows that winit opens, on Wayland, Windows and macOS: one that covers each
//! monitor, or one inside Windows' preview.

#[cfg(windows)]
mod power;
#[cfg(windows)]
mod preview;
mod view;

use std::time::Instant;

use anyhow::{Context, Result};
use view::View;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop};
use winit::window::WindowId;

use super::wake::{Input, WakeDetector};
use super::window_show::{LONGEST_SLEEP, SURVEY_PERIOD};
use super::{NO_DISPLAY, ShowSetup};

/// The state of winit's event loop: the windows, and what decides when they close.
struct App<'a> {
    setup: &'a ShowSetup,
    /// The window that holds the preview, if this run is Windows' preview.
    parent: Option<u64>,
    views: Vec<View<'a>>,
    /// When to look for monitors that have come or gone.
    next_survey: Instant,
    wake_detector: WakeDetector,
    /// Whether any of the windows has had the focus since the monitors last changed. It is tracked
    /// only on Windows.
    has_had_focus: bool,
    /// The error, if any, that ended the event loop.
    result: Result<()>,
}

/// Plays the show on every monitor until input or a signal comes. On Windows, a `parent` makes it a
/// preview instead, which ignores input and ends with that window.
pub fn play(setup: &ShowSetup, parent: Option<u64>) -> Result<()> {
    // On Wayland, winit would panic at the first keyboard.
    #[cfg(all(unix, not(target_os = "macos")))]
    xkbcommon_dl::xkbcommon_option().context("Wayland needs the library libxkbcommon")?;
    #[cfg(windows)]
    power::watch();
    let events = EventLoop::new().ok().context(NO_DISPLAY)?;
    events.listen_device_events(DeviceEvents::Always);
    let mut app = App {
        setup,
        parent,
        views: vec![],
        next_survey: Instant::now(),
        wake_detector: WakeDetector::new(),
        has_had_focus: false,
        result: Ok(()),
    };
    events.run_app(&mut app).context("the display has gone")?;
    app.result
}

impl App<'_> {
    /// Opens a window on each monitor that has none, and closes those whose monitor has gone. A
    /// preview has only its one window.
    fn cover_monitors(&mut self, events: &ActiveEventLoop) -> Result<()> {
        #[cfg(windows)]
        if let Some(parent) = self.parent {
            if self.views.is_empty() {
                let attributes =
                    preview::filling(parent).context("the preview's window is not there")?;
                self.views.push(View::previewing(events, self.setup, attributes)?);
            }
            return Ok(());
        }
        let mut monitors: Vec<_> = events.available_monitors().collect();
        monitors.sort_by_key(|monitor| (monitor.position().x, monitor.position().y));
        let count = self.views.len();
        self.views.retain(|view| monitors.iter().any(|monitor| view.is_on(monitor)));
        let mut has_changed = self.views.len() < count;
        for (number, monitor) in (0..).zip(monitors) {
            if !self.views.iter().any(|view| view.is_on(&monitor)) {
                self.views.push(View::covering(events, self.setup, monitor, number)?);
                has_changed = true;
            }
        }
        if has_changed {
            (self.wake_detector, self.has_had_focus) = (WakeDetector::new(), false);
        }
        Ok(())
    }

    /// Runs each frame that is due, and returns when to call this again.
    fn run_frames(&mut self, events: &ActiveEventLoop) -> Result<Instant> {
        if Instant::now() >= self.next_survey {
            self.cover_monitors(events)?;
            self.next_survey = Instant::now() + SURVEY_PERIOD;
        }
        let mut due = Instant::now() + LONGEST_SLEEP;
        #[cfg(windows)]
        if power::is_display_off() {
            return Ok(due);
        }
        for view in &mut self.views {
            due = view.run_frame()?.map_or(due, |next| next.min(due));
        }
        Ok(due)
    }

    /// Whether Windows has ended the show, by closing the preview or by moving the focus away.
    fn is_dismissed(&mut self) -> bool {
        #[cfg(windows)]
        if let Some(parent) = self.parent {
            return !self.views.is_empty() && preview::filling(parent).is_none();
        }
        // Windows expects a screensaver to make way for any program that takes the focus.
        let has_focus = cfg!(windows) && self.views.iter().any(|view| view.window.has_focus());
        self.has_had_focus |= has_focus;
        self.has_had_focus && !has_focus && !self.wake_detector.is_in_grace_period()
    }

    fn take_input(&mut self, events: &ActiveEventLoop, input: Input) {
        if self.parent.is_none() && self.wake_detector.wakes_on(input) {
            events.exit();
        }
    }
}

/// The input that an event in one of the show's windows reports, if any.
fn input_of(window: WindowId, event: &WindowEvent) -> Option<Input> {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
            (event.state.is_pressed() && !event.repeat && !is_synthetic).then_some(Input::Press)
        }
        WindowEvent::MouseInput { state, .. } => state.is_pressed().then_some(Input::Press),
        WindowEvent::MouseWheel { .. } | WindowEvent::Touch(_) => Some(Input::Lingering),
        WindowEvent::CursorMoved { position, .. } => {
            Some(Input::Pointer { window: window.into(), x: position.x, y: position.y })
        }
        _ => None,
    }
}

impl ApplicationHandler for App<'_> {
    /// The windows open in `about_to_wait`, which follows at once.
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, events: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        // A window that was closed with its monitor still gets its last events.
        let Some(view) = self.views.iter_mut().find(|view| view.window.id() == window) else {
            return;
        };
        view.handle(&event);
        if let WindowEvent::CloseRequested | WindowEvent::Destroyed = event {
            events.exit();
        } else if let Some(input) = input_of(window, &event) {
            self.take_input(events, input);
        }
    }

    /// Takes raw keys, which are the only ones that come if the system withholds the focus.
    fn device_event(&mut self, events: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if matches!(event, DeviceEvent::Key(key) if key.state.is_pressed()) {
            self.take_input(events, Input::Lingering);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() || self.setup.stop.is_asked() || self.is_dismissed() {
            return events.exit();
        }
        match self.run_frames(events) {
            Ok(due) => events.set_control_flow(ControlFlow::WaitUntil(due)),
            Err(error) => {
                self.result = Err(error);
                events.exit();
            }
        }
    }

    /// Closes the windows, which must be done while their display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.views.clear();
    }
}
