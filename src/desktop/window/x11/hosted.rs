//! The show in an X11 window that a host such as XScreenSaver or xsecurelock owns. The host handles
//! all input.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, Window};

use super::display::{Display, contains, place_among};
use super::view::View;
use crate::window::{ShowSetup, Target};

/// Plays the show in the target's window until a signal asks it to stop, or the window or the
/// server has gone. SIGUSR1, which is xsecurelock's reset, causes a full repaint.
pub fn play(setup: &ShowSetup, target: Target) -> Result<()> {
    let wants_reset = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGUSR1, wants_reset.clone())?;
    let display = &Display::open().context("could not open the X11 display")?;
    let id = match target {
        Target::Hosted(id) | Target::Preview(id) => id,
        Target::Root | Target::Monitors => display.screen.root.into(),
    };
    let missing = || format!("there is no window {id:#x}");
    let window = Window::try_from(id).ok().with_context(missing)?;
    let events = ChangeWindowAttributesAux::new().event_mask(View::events());
    display.server.change_window_attributes(window, &events)?;
    let (area, monitors) =
        (display.area_of(window).ok().with_context(missing)?, display.monitors()?);
    // A window that is named like a preview's but fills a monitor is a wallpaper or a real saver.
    let is_preview = matches!(target, Target::Preview(_))
        && !monitors.iter().any(|&monitor| contains(area, monitor));
    let place = (!is_preview).then(|| place_among(&monitors, area));

    let run = || {
        let mut view = View::new(display, setup, window, place)?;
        while !setup.stop.is_asked() {
            for event in display.events_by(view.run_frame()?)? {
                if let Event::DestroyNotify(_) = event {
                    return Ok(());
                }
                view.handle(&event);
            }
            if wants_reset.swap(false, Ordering::Relaxed) {
                view.show.invalidate();
            }
        }
        Ok(())
    };
    display.unless_gone(window, run())
}
