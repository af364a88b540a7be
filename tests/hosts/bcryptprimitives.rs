//! A stand-in for the Windows library from which Rust programs take random bytes. Debian's Wine 8.0
//! lacks the real one.
#![no_std]

#[link(name = "advapi32")]
unsafe extern "system" {
    #[link_name = "SystemFunction036"]
    fn RtlGenRandom(bytes: *mut u8, length: u32) -> u8;
}

#[unsafe(no_mangle)]
unsafe extern "system" fn ProcessPrng(bytes: *mut u8, length: usize) -> i32 {
    unsafe { RtlGenRandom(bytes, length as u32).into() }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
