//! Whether Windows has switched the display off, which winit does not report.

use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::System::Power::{
    DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS, POWERBROADCAST_SETTING, PowerSettingRegisterNotification,
};
use windows_sys::Win32::System::SystemServices::GUID_SESSION_DISPLAY_STATUS;
use windows_sys::Win32::UI::WindowsAndMessaging::{DEVICE_NOTIFY_CALLBACK, PBT_POWERSETTINGCHANGE};

static IS_DISPLAY_OFF: AtomicBool = AtomicBool::new(false);

pub fn is_display_off() -> bool {
    IS_DISPLAY_OFF.load(Ordering::Relaxed)
}

/// Asks Windows to report the display's state from now on. If it refuses, the display counts as on.
pub fn watch() {
    let recipient =
        DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS { Callback: Some(on_change), Context: ptr::null_mut() };
    let recipient = Box::into_raw(Box::new(recipient)).cast();
    // SAFETY: the recipient is leaked, so it outlives the registration, which ends with the process.
    unsafe {
        PowerSettingRegisterNotification(
            &GUID_SESSION_DISPLAY_STATUS,
            DEVICE_NOTIFY_CALLBACK,
            recipient,
            &mut ptr::null_mut(),
        )
    };
}

/// Takes note of the display's new state: 0 is off, 1 is on, and 2 is dimmed.
unsafe extern "system" fn on_change(_: *const c_void, event: u32, setting: *const c_void) -> u32 {
    if event == PBT_POWERSETTINGCHANGE && !setting.is_null() {
        // SAFETY: this event comes with such a structure, whose data is the state's four bytes.
        let state = unsafe { (*setting.cast::<POWERBROADCAST_SETTING>()).Data[0] };
        IS_DISPLAY_OFF.store(state == 0, Ordering::Relaxed);
    }
    0
}
