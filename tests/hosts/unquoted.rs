//! A stand-in for Windows' logon process, which can start a screensaver with no quotes around its
//! path. It joins its own arguments into a command line, runs that, and exits with its exit code.

use std::ffi::CString;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateProcessA(
        program: usize,
        line: *mut i8,
        process_security: usize,
        thread_security: usize,
        inherits: i32,
        flags: u32,
        environment: usize,
        folder: usize,
        startup: *const [u32; 26],
        started: *mut [usize; 3],
    ) -> i32;
    fn WaitForSingleObject(handle: usize, milliseconds: u32) -> u32;
    fn GetExitCodeProcess(process: usize, code: *mut i32) -> i32;
}

fn main() {
    let line = std::env::args().skip(1).collect::<Vec<_>>().join(" ");
    let line = CString::new(line).unwrap().into_raw();
    // The first field of the startup information is its own size in bytes.
    let (mut startup, mut started, mut code) = ([0; 26], [0; 3], 1);
    startup[0] = 104;
    unsafe {
        assert!(CreateProcessA(0, line, 0, 0, 0, 0, 0, 0, &startup, &mut started) != 0);
        WaitForSingleObject(started[0], u32::MAX);
        GetExitCodeProcess(started[0], &mut code);
    }
    std::process::exit(code);
}
