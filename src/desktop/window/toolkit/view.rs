//! A show in one of winit's windows, which plays only while someone could see it.

use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result};
use tilesaver_show::picture::Viewport;
use tilesaver_show::{Command, Preferences, STOPPED_CLOCK};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Theme, Window, WindowAttributes, WindowLevel};

use crate::slot::Place;
use crate::window::ShowSetup;
use crate::window::surface::SharedSurface;
use crate::window::window_show::WindowShow;

/// Whether the windows are Wayland's. A compositor does not say that a window is hidden. It only
/// stops sending the frame callbacks that invite each next frame.
const HAS_FRAME_CALLBACKS: bool = cfg!(all(unix, not(target_os = "macos")));

pub struct View<'a> {
    show: WindowShow<'a>,
    pub window: Rc<Window>,
    /// The monitor that the window covers. A preview covers none.
    monitor: Option<MonitorHandle>,
    /// Whether the system wants no frames just now.
    is_held: bool,
}

impl<'a> View<'a> {
    /// Opens a window that covers `monitor`, which is the one with this number.
    pub fn covering(
        events: &ActiveEventLoop,
        setup: &'a ShowSetup,
        monitor: MonitorHandle,
        number: u64,
    ) -> Result<View<'a>> {
        let fullscreen = Some(Fullscreen::Borderless(Some(monitor.clone())));
        // On Windows, winit fakes a press of Alt for a window that is made fullscreen from the start,
        // and for `focus_window`. The system may end a screensaver on that press.
        let attributes = WindowAttributes::default()
            .with_position(monitor.position())
            .with_inner_size(monitor.size())
            .with_window_level(WindowLevel::AlwaysOnTop)
            .with_fullscreen(fullscreen.clone().filter(|_| !cfg!(windows)));
        let place = Place { monitor: number, corner: monitor.position().into() };
        let view = View::open(events, setup, attributes, Some(place))?;
        if cfg!(windows) {
            view.window.set_fullscreen(fullscreen);
        }
        view.window.set_cursor_visible(false);
        Ok(View { monitor: Some(monitor), ..view })
    }

    /// Opens the window of a preview, whose game is not kept.
    #[cfg(windows)]
    pub fn previewing(
        events: &ActiveEventLoop,
        setup: &'a ShowSetup,
        attributes: WindowAttributes,
    ) -> Result<View<'a>> {
        View::open(events, setup, attributes, None)
    }

    fn open(
        events: &ActiveEventLoop,
        setup: &'a ShowSetup,
        attributes: WindowAttributes,
        place: Option<Place>,
    ) -> Result<View<'a>> {
        let window =
            events.create_window(attributes.with_title("tilesaver").with_decorations(false));
        let window = Rc::new(window.context("could not open a window")?);
        let surface = SharedSurface::new(window.clone(), |window| window.pre_present_notify())?;
        let mut show = WindowShow::new(setup, Box::new(surface), place)?;
        let preferences =
            Preferences { light: window.theme() == Some(Theme::Light), ..Preferences::default() };
        show.show.apply(Command::SetPreferences(preferences), STOPPED_CLOCK);
        Ok(View { show, window, monitor: None, is_held: false })
    }

    pub fn is_on(&self, monitor: &MonitorHandle) -> bool {
        self.monitor.as_ref() == Some(monitor)
    }

    /// Takes note of one of this window's events.
    pub fn handle(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::RedrawRequested if HAS_FRAME_CALLBACKS => self.is_held = false,
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) => self.show.invalidate(),
            WindowEvent::Occluded(is_occluded) => self.is_held = is_occluded,
            _ => {}
        }
    }

    /// Runs a frame if one is due and wanted, and returns when the next is due, if that is known.
    pub fn run_frame(&mut self) -> Result<Option<Instant>> {
        if self.is_held {
            return Ok(None);
        }
        if Instant::now() < self.show.due() {
            return Ok(Some(self.show.due()));
        }
        let (size, pixel_ratio) = (self.window.inner_size(), self.window.scale_factor() as f32);
        self.show.run_frame(Viewport { width: size.width, height: size.height, pixel_ratio })?;
        if HAS_FRAME_CALLBACKS {
            // winit answers when the frame's callback has come, or at once if nothing was painted.
            self.window.request_redraw();
            self.is_held = true;
        }
        Ok(Some(self.show.due()))
    }
}
