//! The local time, as the show's clock writes it.

/// A clock that tells each minute once.
#[derive(Default)]
pub struct LocalTime {
    /// The hour and the minute that were last told.
    told: Option<(u16, u16)>,
}

impl LocalTime {
    /// The time in the user's own 12 or 24 hours, unless it is the same as at the last call.
    pub fn if_changed(&mut self) -> Option<String> {
        let now = system::hour_and_minute()?;
        (self.told.replace(now) != Some(now)).then(|| written(now, system::has_12_hours()))
    }
}

/// A time as "9:05 PM" or "21:05". The system's own text would not do, because the show's font has
/// only ASCII.
fn written((hour, minute): (u16, u16), has_12_hours: bool) -> String {
    match has_12_hours {
        true => {
            format!("{}:{minute:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" })
        }
        false => format!("{hour:02}:{minute:02}"),
    }
}

#[cfg(unix)]
mod system {
    use std::ffi::CStr;
    use std::ptr::null_mut;

    pub fn hour_and_minute() -> Option<(u16, u16)> {
        // SAFETY: a `tm` of zeros is valid, and both pointers outlive the call.
        unsafe {
            let mut time: libc::tm = std::mem::zeroed();
            let is_known = !libc::localtime_r(&libc::time(null_mut()), &mut time).is_null();
            is_known.then_some((time.tm_hour as u16, time.tm_min as u16))
        }
    }

    /// Whether the time format of the user's locale has 12 hours. A locale that is not installed
    /// has 24, as it does for `date`.
    pub fn has_12_hours() -> bool {
        // SAFETY: the locale is this thread's only, and its format is read before it is freed.
        unsafe {
            let locale = libc::newlocale(libc::LC_TIME_MASK, c"".as_ptr(), null_mut());
            if locale.is_null() {
                return false;
            }
            let earlier = libc::uselocale(locale);
            let format = CStr::from_ptr(libc::nl_langinfo(libc::T_FMT)).to_string_lossy();
            let has_12_hours = ["%r", "%I", "%l", "%OI"].iter().any(|code| format.contains(code));
            libc::uselocale(earlier);
            libc::freelocale(locale);
            has_12_hours
        }
    }
}

#[cfg(windows)]
mod system {
    use windows_sys::Win32::Globalization::{GetLocaleInfoEx, LOCALE_SSHORTTIME};
    use windows_sys::Win32::System::SystemInformation::GetLocalTime;

    pub fn hour_and_minute() -> Option<(u16, u16)> {
        let mut time = Default::default();
        // SAFETY: the pointer outlives the call.
        unsafe { GetLocalTime(&mut time) };
        Some((time.wHour, time.wMinute))
    }

    /// Whether the user's short time format, which the taskbar shows, has 12 hours. It then writes
    /// the hour as `h`, and otherwise as `H`.
    pub fn has_12_hours() -> bool {
        let mut format = [0; 80];
        let (user, length) = (std::ptr::null(), format.len() as i32);
        // SAFETY: the call writes no more than `length` characters.
        unsafe { GetLocaleInfoEx(user, LOCALE_SSHORTTIME, format.as_mut_ptr(), length) };
        format.contains(&b'h'.into()) && !format.contains(&b'H'.into())
    }
}

#[cfg(test)]
mod tests {
    use super::written;

    #[test]
    fn midnight_and_noon_are_twelve() {
        let times = [(0, 5), (9, 30), (12, 0), (23, 59)];
        assert_eq!(
            times.map(|time| written(time, true)),
            ["12:05 AM", "9:30 AM", "12:00 PM", "11:59 PM"]
        );
        assert_eq!(times.map(|time| written(time, false)), ["00:05", "09:30", "12:00", "23:59"]);
    }
}
