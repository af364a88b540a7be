//! The connection to an X server, and the monitors and windows that the server has.

use std::time::Instant;

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, poll};
use tilesaver_show::picture::Rect;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo};
use x11rb::protocol::xproto::{Atom, ConnectionExt, Screen, Window};
use x11rb::rust_connection::RustConnection;

use crate::slot::Place;
use crate::window::window_show::LONGEST_SLEEP;

/// The screen that `DISPLAY` names. All areas are measured from the corner of its root window.
pub struct Display {
    pub server: RustConnection,
    pub screen: Screen,
}

impl Display {
    pub fn open() -> Result<Display> {
        let (server, number) = x11rb::connect(None)?;
        Ok(Display { screen: server.setup().roots[number].clone(), server })
    }

    pub fn atom(&self, name: &str) -> Result<Atom> {
        Ok(self.server.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    /// The area of a window. It fails if the window or the server has gone.
    pub fn area_of(&self, window: Window) -> Result<Rect> {
        let size = self.server.get_geometry(window)?.reply()?;
        let corner = self.server.translate_coordinates(window, size.root, 0, 0)?.reply()?;
        Ok(area(corner.dst_x, corner.dst_y, size.width, size.height))
    }

    /// The area of each monitor: the primary one first, and then from left to right. A server
    /// without version 1.5 of the RANDR extension has the whole screen as its one monitor.
    pub fn monitors(&self) -> Result<Vec<Rect>> {
        let asked = self.server.randr_get_monitors(self.screen.root, true).ok();
        let mut listed = asked.and_then(|asked| asked.reply().ok()).unwrap_or_default().monitors;
        listed.sort_by_key(|monitor| (!monitor.primary, monitor.x, monitor.y));
        let area_of =
            |monitor: &MonitorInfo| area(monitor.x, monitor.y, monitor.width, monitor.height);
        let mut monitors = Vec::new();
        for monitor in listed.iter().filter(|monitor| monitor.width > 0 && monitor.height > 0) {
            let own = area_of(monitor);
            // A monitor that mirrors all or part of another needs no window of its own. One that
            // the user has defined inside another is meant to be a monitor.
            let mirrors = |other: Rect| monitor.automatic && other != own && contains(other, own);
            if !monitors.contains(&own) && !listed.iter().map(area_of).any(mirrors) {
                monitors.push(own);
            }
        }
        if monitors.is_empty() {
            monitors.push(self.area_of(self.screen.root)?);
        }
        Ok(monitors)
    }

    /// The events that have come. If there are none, it first sleeps until one does, a signal
    /// interrupts, `due` is reached or [`LONGEST_SLEEP`] has passed.
    pub fn events_by(&self, due: Option<Instant>) -> Result<Vec<Event>> {
        let drain = || std::iter::from_fn(|| self.server.poll_for_event().transpose()).collect();
        self.server.flush()?;
        let events: Result<Vec<_>, _> = drain();
        if !events.as_ref().is_ok_and(Vec::is_empty) {
            return Ok(events?);
        }
        let rest = due.map_or(LONGEST_SLEEP, |due| due.saturating_duration_since(Instant::now()));
        let socket = &mut [PollFd::new(self.server.stream(), PollFlags::IN)];
        // The only error to expect is the interruption by a signal, which the caller then sees.
        let _ = poll(socket, Some(&rest.min(LONGEST_SLEEP).try_into()?));
        Ok(drain()?)
    }

    /// Turns an error into a plain end if `window` or the server has gone, as either can in the
    /// middle of a frame.
    pub fn unless_gone(&self, window: Window, result: Result<()>) -> Result<()> {
        result.or_else(|error| if self.area_of(window).is_ok() { Err(error) } else { Ok(()) })
    }
}

/// The place of a window with this area. Its monitor is the smallest that holds its centre.
pub fn place_among(monitors: &[Rect], window: Rect) -> Place {
    let holders =
        (0..).zip(monitors).filter(|(_, holder)| contains(**holder, window.centred(1, 1)));
    let monitor =
        holders.min_by_key(|(_, holder)| i64::from(holder.width) * i64::from(holder.height));
    Place { monitor: monitor.map_or(0, |(number, _)| number), corner: (window.x, window.y) }
}

pub fn contains(outer: Rect, inner: Rect) -> bool {
    (outer.x <= inner.x && inner.right() <= outer.right())
        && (outer.y <= inner.y && inner.bottom() <= outer.bottom())
}

fn area(x: i16, y: i16, width: u16, height: u16) -> Rect {
    Rect { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
}
