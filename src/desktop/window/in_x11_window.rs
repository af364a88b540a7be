//! The show in an X11 window that a host such as XScreenSaver or xsecurelock owns. The host handles
//! all input.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use tilesaver_os::Stop;
use tilesaver_show::picture::Viewport;
use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle,
    XcbWindowHandle,
};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

use super::monitor::{ShowSetup, WindowShow};

/// The id of another program's X11 window, in a form that softbuffer can draw in.
#[derive(Clone, Copy)]
struct ForeignWindow(NonZeroU32);

impl HasDisplayHandle for ForeignWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: the handle holds no pointer. Without one, softbuffer opens a connection itself.
        Ok(unsafe { DisplayHandle::borrow_raw(XcbDisplayHandle::new(None, 0).into()) })
    }
}

impl HasWindowHandle for ForeignWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: an X11 window is only a number, and the server refuses one that has gone.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(self.0).into()) })
    }
}

/// Plays the show in `window`, or in the root window if that is `None`, until a signal asks it to
/// stop or the window is destroyed. SIGUSR1, which is xsecurelock's reset, causes a full repaint.
pub fn play(setup: &ShowSetup, window: Option<u64>) -> Result<()> {
    let (stop, wants_reset) = (Stop::on_signals()?, Arc::new(AtomicBool::new(false)));
    signal_hook::flag::register(signal_hook::consts::SIGUSR1, wants_reset.clone())?;
    let (server, screen) = x11rb::connect(None).context("could not open the X11 display")?;
    let window = window.unwrap_or(server.setup().roots[screen].root.into());
    let missing = || format!("there is no window {window:#x}");
    let id = u32::try_from(window).ok().and_then(NonZeroU32::new).with_context(missing)?;
    let events = EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE;
    server
        .change_window_attributes(id.get(), &ChangeWindowAttributesAux::new().event_mask(events))?;
    let geometry = || server.get_geometry(id.get()).ok()?.reply().ok();
    let mut size = geometry().map(|found| (found.width, found.height)).with_context(missing)?;

    let mut show = WindowShow::new(setup, ForeignWindow(id))?;
    while !stop.is_asked() {
        loop {
            match server.poll_for_event() {
                Ok(Some(Event::DestroyNotify(_))) | Err(_) => return Ok(()),
                Ok(Some(Event::ConfigureNotify(event))) => size = (event.width, event.height),
                Ok(Some(_)) => {}
                Ok(None) => break,
            }
            show.invalidate();
        }
        if wants_reset.swap(false, Ordering::Relaxed) {
            show.invalidate();
        }
        match show.run_frame(Viewport {
            width: size.0.into(),
            height: size.1.into(),
            pixel_ratio: 1.0,
        }) {
            Ok(due) => std::thread::sleep(due.saturating_duration_since(Instant::now())),
            // The window can go in the middle of a frame.
            Err(_) if geometry().is_none() => break,
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
