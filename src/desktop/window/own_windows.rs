//! The show in windows of its own: one that covers each monitor, or one inside Windows' preview.

use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result};
use tilesaver_os::Stop;
use tilesaver_show::picture::Viewport;
use tilesaver_show::{Command, Preferences, STOPPED_CLOCK};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Theme, Window, WindowAttributes, WindowId, WindowLevel};

use super::monitor::{LONGEST_SLEEP, ShowSetup, WindowShow};
use super::wake::WakeDetector;

/// The state of winit's event loop: the windows, and what decides when they close.
struct App<'a> {
    setup: &'a ShowSetup,
    /// The window that holds the preview, if this run is Windows' preview.
    parent: Option<u64>,
    windows: Vec<WindowShow<'a, Rc<Window>>>,
    wake_detector: WakeDetector,
    /// Whether any of the windows has ever had the focus. It is tracked only on Windows.
    has_had_focus: bool,
    stop: Stop,
    /// The error, if any, that ended the event loop.
    result: Result<()>,
}

/// Plays the show on every monitor until input or a signal comes. On Windows, a `parent` makes it a
/// preview instead, which ignores input and ends with that window.
pub fn play(setup: &ShowSetup, parent: Option<u64>) -> Result<()> {
    let (stop, wake_detector) = (Stop::on_signals()?, WakeDetector::new());
    let events =
        EventLoop::new().ok().context("could not open the display; `--snapshot` needs none")?;
    events.listen_device_events(DeviceEvents::Always);
    let mut app = App {
        setup,
        parent,
        windows: vec![],
        wake_detector,
        has_had_focus: false,
        stop,
        result: Ok(()),
    };
    events.run_app(&mut app)?;
    app.result
}

impl App<'_> {
    /// Opens a window on each monitor, or the one window of a preview.
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let mut wanted: Vec<_> = events.available_monitors().map(covering).collect();
        if wanted.is_empty() {
            wanted.push(
                WindowAttributes::default().with_fullscreen(Some(Fullscreen::Borderless(None))),
            );
        }
        #[cfg(windows)]
        if let Some(parent) = self.parent {
            wanted =
                vec![super::preview::filling(parent).context("the preview's window is not there")?];
        }
        for attributes in wanted {
            let window =
                events.create_window(attributes.with_title("tilesaver").with_decorations(false));
            let window = Rc::new(window.context("could not open a window")?);
            window.set_cursor_visible(self.parent.is_some());
            let light = window.theme() == Some(Theme::Light);
            let mut shown = WindowShow::new(self.setup, window)?;
            let preferences = Preferences { light, ..Preferences::default() };
            shown.show.apply(Command::SetPreferences(preferences), STOPPED_CLOCK);
            self.windows.push(shown);
        }
        Ok(())
    }

    /// Runs each frame that is due, and returns when to call this again.
    fn run_frames(&mut self) -> Result<Instant> {
        let mut due = Instant::now() + LONGEST_SLEEP;
        for shown in &mut self.windows {
            let (size, ratio) = (shown.window().inner_size(), shown.window().scale_factor());
            let viewport =
                Viewport { width: size.width, height: size.height, pixel_ratio: ratio as f32 };
            due = due.min(shown.run_frame(viewport)?);
        }
        Ok(due)
    }

    /// Whether Windows has ended the show, by closing the preview or by moving the focus away.
    fn is_dismissed(&mut self) -> bool {
        #[cfg(windows)]
        if let Some(parent) = self.parent {
            return super::preview::filling(parent).is_none();
        }
        // Windows expects a screensaver to make way for any program that takes the focus.
        let has_focus =
            cfg!(windows) && self.windows.iter().any(|shown| shown.window().has_focus());
        self.has_had_focus |= has_focus;
        self.has_had_focus && !has_focus && !self.wake_detector.is_in_grace_period()
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: anyhow::Error) {
        self.result = Err(error);
        events.exit();
    }
}

/// The attributes of a window that covers `monitor`. The position and the size are for X11 with no
/// window manager, where a request for fullscreen has no effect.
fn covering(monitor: MonitorHandle) -> WindowAttributes {
    WindowAttributes::default()
        .with_position(monitor.position())
        .with_inner_size(monitor.size())
        .with_window_level(WindowLevel::AlwaysOnTop)
        .with_fullscreen(Some(Fullscreen::Borderless(Some(monitor))))
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.windows.is_empty() {
            self.open(events).unwrap_or_else(|error| self.fail(events, error));
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => {
                let shown = self.windows.iter_mut().find(|shown| shown.window().id() == window);
                shown.into_iter().for_each(WindowShow::invalidate);
            }
            _ if self.parent.is_none()
                && self.wake_detector.wakes_on_window_event(window, &event) =>
            {
                events.exit()
            }
            _ => {}
        }
    }

    fn device_event(&mut self, events: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if self.parent.is_none() && self.wake_detector.wakes_on_device_event(&event) {
            events.exit();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() || self.stop.is_asked() || self.is_dismissed() {
            return events.exit();
        }
        match self.run_frames() {
            Ok(due) => events.set_control_flow(ControlFlow::WaitUntil(due)),
            Err(error) => self.fail(events, error),
        }
    }

    /// Closes the windows, which must be done while their display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.windows.clear();
    }
}
