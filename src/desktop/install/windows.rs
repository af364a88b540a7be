//! Installing on Windows, where the screensaver is chosen in the user's registry.

use std::ffi::OsString;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tilesaver_os::print;
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    SPI_SETSCREENSAVEACTIVE, SPI_SETSCREENSAVETIMEOUT, SPIF_SENDCHANGE, SystemParametersInfoW,
};
use winreg::RegKey;
use winreg::enums::HKEY_CURRENT_USER;

use super::Receipt;

pub const PROGRAM_NAME: &str = "tilesaver.scr";
/// The registry key that holds the three values below.
const KEY: &str = r"Control Panel\Desktop";
const PROGRAM: &str = "SCRNSAVE.EXE";
const IS_ACTIVE: &str = "ScreenSaveActive";
const SECONDS: &str = "ScreenSaveTimeOut";
/// The idle time after which the screensaver starts, for a user who has set none.
const DEFAULT_IDLE_SECONDS: u32 = 600;

/// The bytes to install for this program: the same program, marked to open no console.
pub fn as_screensaver(program: Vec<u8>) -> Result<Vec<u8>> {
    tilesaver_scr::without_console(program).context("this program's file is damaged")
}

/// The files that are written here, besides the program: none.
pub fn other_files(_program: &Path) -> Result<Vec<PathBuf>> {
    Ok(vec![])
}

/// Makes `program` the active screensaver. The user's idle time is kept if there is one.
pub fn install(program: &Path, receipt: &mut Receipt, _joins: bool) -> Result<()> {
    let desktop = desktop()?;
    let seconds =
        number(&desktop, SECONDS).filter(|&seconds| seconds > 0).unwrap_or(DEFAULT_IDLE_SECONDS);
    let stored = without_spaces(program);
    for (name, value) in
        [(PROGRAM, &*stored.to_string_lossy()), (IS_ACTIVE, "1"), (SECONDS, &seconds.to_string())]
    {
        let old: Option<String> = desktop.get_value(name).ok();
        if old.as_deref() != Some(value) {
            // Another spelling of our own path must not take the earlier screensaver's place.
            if name != PROGRAM || !old.as_ref().is_some_and(|old| same_file(old, program)) {
                receipt.record(name, old)?;
            }
            set(&desktop, name, Some(value))?;
        }
    }
    tell_windows(&desktop);
    print(format!("tilesaver is your screensaver, after {seconds} seconds without input."))?;
    print("To change its settings, run `tilesaver screen --edit`, or press Settings in Windows' screensaver dialog.").map(drop)
}

/// The program's path, with its folder in the short (8.3) form if it has a space, because Windows
/// may start a screensaver without quotes. A disk that keeps no short names gives the long path.
/// The file's own name stays long, since its short name can change when the file is replaced.
fn without_spaces(program: &Path) -> PathBuf {
    let Some(folder) = program.parent().filter(|folder| folder.to_string_lossy().contains(' '))
    else {
        return program.into();
    };
    let long: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    // This is room for the longest path that Windows has.
    let mut short = vec![0; 1 << 15];
    // SAFETY: `long` ends with a zero, and the length is that of `short`.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    match short.get(..length as usize) {
        None | Some([]) => program.into(),
        Some(short) => Path::new(&OsString::from_wide(short)).join(PROGRAM_NAME),
    }
}

/// Puts back the registry values that [`install`] changed.
pub fn uninstall(program: &Path, receipt: &Receipt) -> Result<()> {
    let desktop = desktop()?;
    // A screensaver that the user has chosen since then stays.
    if desktop.get_value::<String, _>(PROGRAM).is_ok_and(|chosen| same_file(&chosen, program)) {
        for name in [IS_ACTIVE, SECONDS] {
            receipt.before(name).map_or(Ok(()), |before| set(&desktop, name, before))?;
        }
        // The program goes last, so that a run that was killed before this is done again.
        let before = receipt.before(PROGRAM).flatten().filter(|before| !same_file(before, program));
        set(&desktop, PROGRAM, before)?;
        tell_windows(&desktop);
    }
    Ok(())
}

/// Whether the path in the registry names `program`. The texts can differ, because Windows'
/// settings dialog writes the path back in its short (8.3) form.
fn same_file(chosen: &str, program: &Path) -> bool {
    program == chosen
        || matches!((Path::new(chosen).canonicalize(), program.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

fn desktop() -> Result<RegKey> {
    let opened = RegKey::predef(HKEY_CURRENT_USER).create_subkey(KEY);
    Ok(opened.with_context(|| format!(r"could not open HKCU\{KEY}"))?.0)
}

fn number(desktop: &RegKey, name: &str) -> Option<u32> {
    desktop.get_value::<String, _>(name).ok()?.trim().parse().ok()
}

/// Sets a registry value, or removes it if `value` is `None`, and says so.
fn set(desktop: &RegKey, name: &str, value: Option<&str>) -> Result<()> {
    let place = format!(r"HKCU\{KEY}\{name}");
    let (changed, words) = match value {
        Some(value) => (desktop.set_value(name, &value), format!("Set {place} to {value}.")),
        None if desktop.get_raw_value(name).is_err() => return Ok(()),
        None => (desktop.delete_value(name), format!("Removed {place}.")),
    };
    changed.with_context(|| format!("could not change {place}"))?;
    print(words).map(drop)
}

/// Applies the registry's idle time and on/off switch now. Windows would otherwise read them only
/// at the next sign-in.
fn tell_windows(desktop: &RegKey) {
    for (action, name) in
        [(SPI_SETSCREENSAVETIMEOUT, SECONDS), (SPI_SETSCREENSAVEACTIVE, IS_ACTIVE)]
    {
        let value = number(desktop, name).unwrap_or(0);
        // SAFETY: neither action uses the pointer.
        unsafe { SystemParametersInfoW(action, value, std::ptr::null_mut(), SPIF_SENDCHANGE) };
    }
}
