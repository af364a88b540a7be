//! A show in one X11 window, which plays only while someone could see it.

use std::time::Instant;

use anyhow::Result;
use tilesaver_show::picture::Viewport;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{EventMask, Visibility, Window};

use super::display::Display;
use super::{sight, surface};
use crate::slot::Place;
use crate::window::ShowSetup;
use crate::window::window_show::{SURVEY_PERIOD, WindowShow};

pub struct View<'a> {
    pub window: Window,
    pub show: WindowShow<'a>,
    display: &'a Display,
    size: (u32, u32),
    /// Whether the server has said that other windows cover all of this one.
    is_obscured: bool,
    /// What [`sight::is_in_sight`] last found, and when. It is `None` if that may have changed.
    sight: Option<(bool, Instant)>,
}

impl<'a> View<'a> {
    /// The events that [`View::handle`] needs, which the caller must select on the window.
    pub fn events() -> EventMask {
        EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE | EventMask::VISIBILITY_CHANGE
    }

    pub fn new(
        display: &'a Display,
        setup: &'a ShowSetup,
        window: Window,
        place: Option<Place>,
    ) -> Result<View<'a>> {
        let area = display.area_of(window)?;
        let show = WindowShow::new(setup, surface::of(display, window)?, place)?;
        let size = (area.width as u32, area.height as u32);
        Ok(View { window, show, display, size, is_obscured: false, sight: None })
    }

    /// Takes note of an event, if it is about this window.
    pub fn handle(&mut self, event: &Event) {
        match event {
            Event::ConfigureNotify(event) if event.window == self.window => {
                self.size = (event.width.into(), event.height.into());
            }
            Event::VisibilityNotify(event) if event.window == self.window => {
                self.is_obscured = event.state == Visibility::FULLY_OBSCURED;
            }
            Event::Expose(event) if event.window == self.window => {}
            Event::UnmapNotify(event) if event.window == self.window => {}
            _ => return,
        }
        self.show.invalidate();
        self.sight = None;
    }

    /// Whether someone could see the window.
    pub fn is_seen(&mut self) -> Result<bool> {
        let is_in_sight = match self.sight {
            Some((is_in_sight, found)) if found.elapsed() < SURVEY_PERIOD => is_in_sight,
            _ => {
                self.sight
                    .insert((sight::is_in_sight(self.display, self.window)?, Instant::now()))
                    .0
            }
        };
        Ok(is_in_sight && !self.is_obscured)
    }

    /// Runs a frame if one is due, and returns when the next is. Out of sight, none is.
    pub fn run_frame(&mut self) -> Result<Option<Instant>> {
        let viewport = Viewport { width: self.size.0, height: self.size.1, pixel_ratio: 1.0 };
        self.is_seen()?.then(|| self.show.run_frame(viewport)).transpose()
    }
}
