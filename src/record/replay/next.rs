//! 2048next's export: bytes in base64, with a checksum.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use tilesaver_game::Direction;

use super::{Record, Replay, ReplayError};

/// The header's flag for a time that comes before the starting tiles.
const HAS_START_TIME: u8 = 1;
/// The header's flag for starting tiles that have their value in the lowest bit, not after the
/// cell.
const HAS_WIDE_STARTING_TILES: u8 = 8;
/// The first of the tags of records that are not moves. Any lower byte is a move.
const UNDO_ONE: u8 = 128;
const UNDO_SEVERAL: u8 = 129;
const SNAPSHOT: u8 = 130;
const EXTENSION: u8 = 131;
const END: u8 = 132;
/// The length of a snapshot of the board, at five bits a cell.
const SNAPSHOT_BYTES: usize = 10;
/// The extension that makes the next new tile something other than a 2 or a 4.
const OTHER_TILE: u64 = 8;

/// Reads the base64 that follows the header.
pub fn read(body: &str) -> Result<Replay, ReplayError> {
    // The checksum tells whether later words are more of the replay, wrapped, or a remark.
    let first_word = body.split_whitespace().next().unwrap_or_default();
    let content =
        checked(first_word).or_else(|| checked(&body.split_whitespace().collect::<String>()));
    records(&mut &content.ok_or(ReplayError::Checksum)?[..]).ok_or(ReplayError::Checksum)?
}

/// The decoded bytes without their CRC-32, if that matches.
fn checked(base64: &str) -> Option<Vec<u8>> {
    let bytes = BASE64_STANDARD_NO_PAD.decode(base64.trim_end_matches(['=', '.'])).ok()?;
    let (content, sum) = bytes.split_last_chunk()?;
    (crc32fast::hash(content) == u32::from_le_bytes(*sum)).then(|| content.into())
}

/// Reads the decoded bytes. It returns `None` if they run out or have the wrong magic number.
fn records(bytes: &mut &[u8]) -> Option<Result<Replay, ReplayError>> {
    let &[b'R', b'P', b'L', b'1', size, flags, starting_tiles] = bytes.split_off(..7)? else {
        return None;
    };
    // The board's two sides take four bits each.
    if size != 0x44 {
        return Some(Err(ReplayError::OtherSize(format!("{}x{}", size & 15, size >> 4))));
    }
    if starting_tiles != 2 {
        return Some(Err(ReplayError::OtherMode));
    }
    if flags & HAS_START_TIME != 0 {
        leb128(bytes)?;
    }
    let record = |direction: u8, cell: u8, is_four: u8| Record {
        direction: Direction::ALL[usize::from(direction & 3)],
        rank: 1 + (is_four & 1),
        column: cell & 3,
        row: cell >> 2 & 3,
    };
    let mut replay = Replay::of(Vec::new());
    for _ in 0..starting_tiles {
        let &tile = bytes.split_off_first()?;
        let is_wide = flags & HAS_WIDE_STARTING_TILES != 0;
        replay.records.push(if is_wide {
            record(0, tile >> 1, tile)
        } else {
            record(0, tile, tile >> 4)
        });
    }
    while let Some(&tag) = bytes.split_off_first() {
        match tag {
            ..UNDO_ONE => {
                replay.records.push(record(tag, tag >> 2, tag >> 6));
                let _milliseconds = leb128(bytes)?;
            }
            UNDO_ONE | UNDO_SEVERAL => return Some(Err(ReplayError::MovesTakenBack)),
            SNAPSHOT => {
                bytes.split_off(..SNAPSHOT_BYTES)?;
                replay.doubt = Some("it holds boards that were set by hand, or saved on the way");
            }
            EXTENSION => {
                let (kind, length) = (leb128(bytes)?, leb128(bytes)?);
                let payload = bytes.split_off(..usize::try_from(length).ok()?)?;
                if kind == OTHER_TILE || payload.windows(3).any(|word| word == b"fib") {
                    return Some(Err(ReplayError::OtherMode));
                }
                replay.doubt = Some("it names a mode, whose rules may differ");
            }
            END => {}
            _ => return Some(Err(ReplayError::OtherMode)),
        }
    }
    Some(Ok(replay))
}

/// Reads a LEB128 number: seven bits a byte, lowest first, with the top bit set in all but the
/// last.
fn leb128(bytes: &mut &[u8]) -> Option<u64> {
    let length = 1 + bytes.iter().take(9).position(|&byte| byte < 128)?;
    Some(
        bytes
            .split_off(..length)?
            .iter()
            .rfold(0, |number, &byte| number << 7 | u64::from(byte & 127)),
    )
}
