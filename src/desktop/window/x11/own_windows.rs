//! The show on X11 in windows of its own, one on each monitor, until input comes.
//!
//! It never grabs the keyboard or the pointer, because a lock that starts later needs both, and
//! gives up if it cannot get them. It holds the focus instead, so that the waking key reaches no
//! other window, and it listens to raw input, which arrives even while a menu has a grab.

use std::time::Instant;

use anyhow::{Context, Result};
use tilesaver_show::picture::Rect;
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::properties::{WmHints, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateWindowAux, Cursor, EventMask, InputFocus, PropMode, Window,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::display::Display;
use super::view::View;
use crate::slot::Place;
use crate::window::wake::{Input, WakeDetector};
use crate::window::window_show::SURVEY_PERIOD;
use crate::window::{NO_DISPLAY, ShowSetup};

/// The numbers that X11 gives to the turns of a wheel, which it reports as buttons.
const WHEEL_BUTTONS: std::ops::RangeInclusive<u32> = 4..=7;

struct Saver<'a> {
    display: &'a Display,
    setup: &'a ShowSetup,
    /// Each monitor's area, and the window that covers it.
    views: Vec<(Rect, View<'a>)>,
    no_cursor: Cursor,
    has_raw_input: bool,
    wake_detector: WakeDetector,
}

/// Plays the show on every monitor until input or a signal comes, or the server has gone.
pub fn play(setup: &ShowSetup) -> Result<()> {
    let display = &Display::open().context(NO_DISPLAY)?;
    let mut saver = Saver {
        display,
        setup,
        views: vec![],
        no_cursor: invisible_cursor(display)?,
        has_raw_input: select_raw_input(display).is_ok(),
        wake_detector: WakeDetector::new(),
    };
    display.unless_gone(display.screen.root, saver.run())
}

impl Saver<'_> {
    fn run(&mut self) -> Result<()> {
        let mut next_survey = Instant::now();
        while !self.setup.stop.is_asked() {
            if Instant::now() >= next_survey {
                self.cover_monitors()?;
                self.hold_focus()?;
                next_survey = Instant::now() + SURVEY_PERIOD;
            }
            let dues = self.views.iter_mut().map(|(_, view)| view.run_frame());
            let due = dues.collect::<Result<Vec<_>>>()?.into_iter().flatten().min();
            for event in self.display.events_by(due)? {
                self.views.iter_mut().for_each(|(_, view)| view.handle(&event));
                if self.ends_on(&event)? {
                    return Ok(());
                }
            }
            // The pointer is asked for, since its events go elsewhere while a menu has a grab.
            let pointer = self.display.server.query_pointer(self.display.screen.root)?.reply()?;
            let (x, y) = (pointer.root_x.into(), pointer.root_y.into());
            if self.wake_detector.wakes_on(Input::Pointer { window: pointer.root.into(), x, y }) {
                return Ok(());
            }
        }
        Ok(())
    }

    /// Opens a window on each monitor that has none, and closes those whose monitor has gone.
    fn cover_monitors(&mut self) -> Result<()> {
        let monitors = self.display.monitors()?;
        while let Some(gone) = self.views.iter().position(|(area, _)| !monitors.contains(area)) {
            let window = self.views.remove(gone).1.window;
            self.display.server.destroy_window(window)?;
            self.wake_detector = WakeDetector::new();
        }
        for (number, &area) in (0..).zip(&monitors) {
            if self.views.iter().all(|(covered, _)| *covered != area) {
                let place = Place { monitor: number, corner: (area.x, area.y) };
                let window = self.open_window(area)?;
                self.views.push((area, View::new(self.display, self.setup, window, Some(place))?));
                self.wake_detector = WakeDetector::new();
            }
        }
        Ok(())
    }

    /// Opens a window over `area`, and asks any window manager to keep it fullscreen and on top.
    fn open_window(&self, area: Rect) -> Result<Window> {
        let Display { server, screen } = self.display;
        let window = server.generate_id()?;
        let input = EventMask::KEY_PRESS | EventMask::BUTTON_PRESS | EventMask::POINTER_MOTION;
        let attributes = CreateWindowAux::new()
            .event_mask(View::events() | input | EventMask::FOCUS_CHANGE)
            .cursor(self.no_cursor);
        let (x, y, width, height) =
            (area.x as i16, area.y as i16, area.width as u16, area.height as u16);
        let class = WindowClass::INPUT_OUTPUT;
        server.create_window(
            0,
            window,
            screen.root,
            x,
            y,
            width,
            height,
            0,
            class,
            0,
            &attributes,
        )?;

        for (name, text) in
            [(AtomEnum::WM_NAME, "tilesaver"), (AtomEnum::WM_CLASS, "tilesaver\0tilesaver\0")]
        {
            server.change_property8(
                PropMode::REPLACE,
                window,
                name,
                AtomEnum::STRING,
                text.as_bytes(),
            )?;
        }
        let atom = |name| self.display.atom(name);
        let states = [atom("_NET_WM_STATE_FULLSCREEN")?, atom("_NET_WM_STATE_ABOVE")?];
        for (name, kind, values) in [
            ("_NET_WM_STATE", AtomEnum::ATOM, &states[..]),
            ("WM_PROTOCOLS", AtomEnum::ATOM, &[atom("WM_DELETE_WINDOW")?]),
            ("_NET_WM_PID", AtomEnum::CARDINAL, &[std::process::id()]),
        ] {
            server.change_property32(PropMode::REPLACE, window, atom(name)?, kind, values)?;
        }
        // A window manager picks the monitor by the position, but only if the user chose that.
        let position = Some((WmSizeHintsSpecification::UserSpecified, area.x, area.y));
        WmSizeHints { position, ..WmSizeHints::new() }.set_normal_hints(server, window)?;
        WmHints { input: Some(true), ..WmHints::new() }.set(server, window)?;
        server.map_window(window)?;
        Ok(window)
    }

    /// Takes the focus if another window has it, as one does that has opened behind the show. The
    /// focus is left alone while the show is out of sight, as it is behind a lock.
    fn hold_focus(&mut self) -> Result<()> {
        let server = &self.display.server;
        let focus = server.get_input_focus()?.reply()?.focus;
        if self.views.iter().all(|(_, view)| view.window != focus) {
            for (_, view) in &mut self.views {
                if view.is_seen()? {
                    // Where there is no window manager, the focus follows the pointer afterwards.
                    server.set_input_focus(InputFocus::POINTER_ROOT, view.window, CURRENT_TIME)?;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Reacts to an event, and returns whether it ends the show.
    fn ends_on(&mut self, event: &Event) -> Result<bool> {
        let of_button = |button| match WHEEL_BUTTONS.contains(&button) {
            true => Input::Lingering,
            false => Input::Press,
        };
        let input = match event {
            Event::XinputRawKeyPress(_) => Input::Press,
            // Unlike raw presses, these include the repeats of a key that is still held down.
            Event::KeyPress(_) if !self.has_raw_input => Input::Lingering,
            Event::XinputRawButtonPress(event) => of_button(event.detail),
            Event::ButtonPress(event) => of_button(event.detail.into()),
            Event::XinputRawTouchBegin(_) => Input::Lingering,
            Event::FocusOut(_) | Event::Expose(_) => return self.hold_focus().map(|()| false),
            Event::ClientMessage(event) => {
                return Ok(event.data.as_data32()[0] == self.display.atom("WM_DELETE_WINDOW")?);
            }
            Event::DestroyNotify(event) => {
                return Ok(self.views.iter().any(|(_, view)| view.window == event.window));
            }
            _ => return Ok(false),
        };
        Ok(self.wake_detector.wakes_on(input))
    }
}

/// Asks for every press of a key, a button or a finger, whichever window it is meant for. It fails
/// if the server lacks version 2.2 of the XInput extension.
fn select_raw_input(Display { server, screen }: &Display) -> Result<()> {
    server.xinput_xi_query_version(2, 2)?.reply()?;
    let presses =
        XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_TOUCH_BEGIN;
    let mask =
        xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask: vec![presses] };
    Ok(server.xinput_xi_select_events(screen.root, &[mask])?.check()?)
}

/// A cursor of one transparent pixel, which is how X11 hides the pointer.
fn invisible_cursor(Display { server, screen }: &Display) -> Result<Cursor> {
    let (pixmap, context, cursor) =
        (server.generate_id()?, server.generate_id()?, server.generate_id()?);
    server.create_pixmap(1, pixmap, screen.root, 1, 1)?;
    server.create_gc(context, pixmap, &Default::default())?;
    // A new pixmap's pixels are undefined, and a new graphics context draws zeros.
    server.poly_point(Default::default(), pixmap, context, &[Default::default()])?;
    server.create_cursor(cursor, pixmap, pixmap, 0, 0, 0, 0, 0, 0, 0, 0)?;
    Ok(cursor)
}
