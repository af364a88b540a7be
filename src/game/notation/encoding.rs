//! Files as editors save them.

/// UTF-8, or whatever a byte-order mark names. What cannot be decoded becomes U+FFFD, which every
/// parser here refuses.
pub fn decoded(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
