//! Files as editors save them: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.

/// Bytes 0x80-0x9F, where Windows-1252 differs from Latin-1.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// What cannot be decoded becomes U+FFFD, which every parser here refuses.
pub fn decoded(bytes: &[u8]) -> String {
    // The text that we read is nearly all Latin-1, so every other byte of UTF-16 is zero.
    let zeros = |offset: usize| {
        bytes.iter().skip(offset).step_by(2).take(64).filter(|&&byte| byte == 0).count()
    };
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if zeros(1) > zeros(0) => utf16(bytes, u16::from_le_bytes),
        _ if zeros(0) > zeros(1) => utf16(bytes, u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().map(|&byte| windows_1252(byte)).collect(),
        },
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units = pairs.iter().map(|&pair| unit(pair)).chain(odd_byte.iter().map(|_| 0xfffd));
    char::decode_utf16(units)
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn windows_1252(byte: u8) -> char {
    match byte {
        0x80..=0x9f => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).unwrap_or(byte.into()),
        _ => byte.into(),
    }
}
