//! Finds out whether anyone could see an X11 window, in the cases for which the server sends no
//! event.

use anyhow::Result;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::shape::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt, MapState, Window, WindowClass};

use super::display::{Display, contains};

/// The depth of windows that have an alpha channel, and so may be see-through.
const ALPHA_DEPTH: u8 = 32;

/// Whether the monitors are on, and `window` is on the current workspace and not behind a lock.
pub fn is_in_sight(display: &Display, window: Window) -> Result<bool> {
    let map_state = display.server.get_window_attributes(window)?.reply()?.map_state;
    // Other programs' windows can go while they are being asked about, which hides nothing.
    let is_covered = || is_behind_a_lock(display, window).unwrap_or(false);
    Ok(map_state == MapState::VIEWABLE && !are_monitors_off(display) && !is_covered())
}

/// Whether the server's power management, DPMS, has switched the monitors off.
fn are_monitors_off(display: &Display) -> bool {
    let power = display.server.dpms_info().ok().and_then(|asked| asked.reply().ok());
    power.is_some_and(|power| power.state && power.power_level != DPMSMode::ON)
}

/// Whether an opaque window that the window manager does not handle lies over all of `window`, as a
/// lock's does. Under a compositor the server reports every window as unobscured, so this looks
/// through the stacking order.
fn is_behind_a_lock(display: &Display, window: Window) -> Result<bool> {
    let (server, area) = (&display.server, display.area_of(window)?);
    let (mut top_level, mut tree) = (window, server.query_tree(window)?.reply()?);
    while tree.parent != tree.root && tree.parent != x11rb::NONE {
        (top_level, tree) = (tree.parent, server.query_tree(tree.parent)?.reply()?);
    }
    let bottom_up = server.query_tree(tree.root)?.reply()?.children;
    for other in bottom_up.into_iter().skip_while(|&other| other != top_level).skip(1) {
        let attributes = server.get_window_attributes(other)?.reply()?;
        if attributes.map_state == MapState::VIEWABLE
            && attributes.override_redirect
            && attributes.class == WindowClass::INPUT_OUTPUT
            && contains(display.area_of(other)?, area)
            && server.get_geometry(other)?.reply()?.depth != ALPHA_DEPTH
            && !server.shape_query_extents(other)?.reply()?.bounding_shaped
        {
            return Ok(true);
        }
    }
    Ok(false)
}
