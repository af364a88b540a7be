//! The preview: the small window that shows the screensaver in Windows' screensaver settings.

use std::num::NonZeroIsize;

use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::UI::WindowsAndMessaging::GetClientRect;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::raw_window_handle::Win32WindowHandle;
use winit::window::WindowAttributes;

/// The attributes of a child window that fills `parent`, or `None` if `parent` no longer exists.
pub fn filling(parent: u64) -> Option<WindowAttributes> {
    let mut inside = RECT::default();
    // SAFETY: Windows checks the handle, and writes only into the rectangle.
    let exists = unsafe { GetClientRect(parent as HWND, &mut inside) } != 0;
    let handle = Win32WindowHandle::new(NonZeroIsize::new(parent as isize).filter(|_| exists)?);
    let attributes = WindowAttributes::default()
        .with_position(PhysicalPosition::new(0, 0))
        .with_inner_size(PhysicalSize::new(inside.right, inside.bottom))
        .with_resizable(false)
        .with_active(false);
    // SAFETY: the window was there just now. If it has gone since, making its child fails.
    Some(unsafe { attributes.with_parent_window(Some(handle.into())) })
}
