//! Names the files that people give in place of a replay, so that the refusal can say what to do.

const PICTURE: &str =
    "a picture or a video, which is not read; its score and tiles can be typed in";
const DOCUMENT: &str = "a formatted document; save the replay as plain text";
const ARCHIVE: &str = "an archive or an office document; take the replay out of it";

/// The magic numbers of common formats: where each starts, its bytes, and what it marks.
const SIGNATURES: [(usize, &[u8], &str); 12] = [
    (0, b"\x89PNG", PICTURE),
    // JPEG.
    (0, b"\xff\xd8\xff", PICTURE),
    // BMP, by its reserved bytes and the usual offset of its pixels.
    (6, b"\0\0\0\0\x36\0\0\0\x28", PICTURE),
    // TIFF.
    (0, b"II*\0", PICTURE),
    // HEIC, AVIF and MP4.
    (4, b"ftyp", PICTURE),
    (0, b"GIF8", PICTURE),
    (8, b"WEBP", PICTURE),
    // WebM.
    (0, b"\x1a\x45\xdf\xa3", PICTURE),
    (0, b"%PDF-", DOCUMENT),
    (0, b"{\\rtf1", DOCUMENT),
    (0, b"PK\x03\x04", ARCHIVE),
    // gzip.
    (0, b"\x1f\x8b\x08", ARCHIVE),
];

/// The sizes of a record in the binary replays of 2048EndgameTablebase.
const BINARY_RECORD_BYTES: [usize; 2] = [13, 25];

/// What a file is, if its magic number says.
pub fn by_signature(bytes: &[u8]) -> Option<&'static str> {
    let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    SIGNATURES.into_iter().find(|&(at, magic, _)| has(at, magic)).map(|(.., kind)| kind)
}

/// What a file may be that is no text, and has no known magic number.
pub fn binary(bytes: &[u8]) -> &'static str {
    match BINARY_RECORD_BYTES.iter().any(|&size| bytes.len().is_multiple_of(size)) {
        true => "not text; it may be a binary replay, which is not read",
        false => "a binary file, or UTF-16 with no byte-order mark",
    }
}
