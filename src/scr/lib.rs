//! Turns a Windows program into a `.scr` file. This is a crate of its own because both `install`
//! and xtask need it, and xtask must not wait for the desktop's dependencies.

/// The offset of the field that gives the offset of a program's PE header.
const HEADER_POINTER: usize = 0x3c;
/// The offset, within the PE header, of the field that says whether the program has a console.
const SUBSYSTEM_IN_HEADER: usize = 92;
/// That field's value for a program with no console: `IMAGE_SUBSYSTEM_WINDOWS_GUI`.
const WINDOWED_SUBSYSTEM: u8 = 2;

/// The same program, marked so that Windows opens no console for it. It is `None` if the bytes are
/// not a Windows program.
pub fn without_console(mut program: Vec<u8>) -> Option<Vec<u8>> {
    let start = u32::from_le_bytes(*program.get(HEADER_POINTER..)?.first_chunk()?);
    let header =
        program.get_mut(start as usize..).filter(|header| header.starts_with(b"PE\0\0"))?;
    *header.get_mut(SUBSYSTEM_IN_HEADER)? = WINDOWED_SUBSYSTEM;
    Some(program)
}
