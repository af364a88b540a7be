//! A stand-in for Windows' screensaver settings: a small window, with a preview started inside it.
//!
//! When its standard input ends, this program prints the edges of the preview's window, closes its
//! own window, and exits with the preview's exit code.

use std::ffi::c_char;
use std::process::Command;

/// The window style `WS_POPUP | WS_VISIBLE | WS_CLIPCHILDREN`.
const VISIBLE_POPUP_AROUND_CHILDREN: u32 = 0x9200_0000;

#[link(name = "user32")]
unsafe extern "system" {
    fn CreateWindowExA(
        extra_style: u32,
        class: *const c_char,
        title: usize,
        style: u32,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        parent: usize,
        menu: usize,
        instance: usize,
        data: usize,
    ) -> usize;
    fn PeekMessageA(message: *mut [usize; 8], window: usize, low: u32, high: u32, take: u32)
    -> i32;
    fn DispatchMessageA(message: *const [usize; 8]) -> isize;
    fn GetTopWindow(parent: usize) -> usize;
    fn GetWindowRect(window: usize, edges: *mut [i32; 4]) -> i32;
    fn DestroyWindow(window: usize) -> i32;
}

fn main() {
    let (class, style) = (c"STATIC".as_ptr(), VISIBLE_POPUP_AROUND_CHILDREN);
    let window = unsafe { CreateWindowExA(0, class, 0, style, 0, 0, 480, 270, 0, 0, 0, 0) };
    let saver = std::env::args().nth(1).unwrap();
    let mut preview = Command::new(saver).args(["/p", &window.to_string()]).spawn().unwrap();
    let input = std::thread::spawn(|| std::io::stdin().lines().count());
    let mut message = [0; 8];
    while !input.is_finished() {
        while unsafe { PeekMessageA(&mut message, 0, 0, 0, 1) } != 0 {
            unsafe { DispatchMessageA(&message) };
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let mut edges = [0; 4];
    unsafe { GetWindowRect(GetTopWindow(window), &mut edges) };
    println!("{edges:?}");
    unsafe { DestroyWindow(window) };
    std::process::exit(preview.wait().unwrap().code().unwrap());
}
