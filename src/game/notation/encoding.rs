//! The text encodings in which editors save files.

/// Decodes a file as UTF-8, or as whatever its byte-order mark names. What cannot be decoded
/// becomes U+FFFD, which every parser here refuses.
pub fn decoded(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
