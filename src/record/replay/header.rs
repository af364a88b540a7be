//! Finds the replay in a text, and tells its format from its header.

use tilesaver_game::notation::excerpt;

use super::ReplayError;

/// How the header of every version of 2048next's format starts.
const NEXT_START: &str = "REPLAY_v";
/// The header of the one version that is read.
const NEXT_HEADER: &str = "REPLAY_v1RPL_B64_";

/// The text that follows a replay's header, by format.
pub enum Body<'a> {
    ThreeCharacters(&'a str),
    /// `is_marked` says whether there was a header which no sentence would contain by chance.
    OneCharacter {
        text: &'a str,
        is_marked: bool,
    },
    /// The export of 2048next.
    Next(&'a str),
}

/// Finds the one replay in a text, which may have a title, quotes or a code fence around it. Text
/// with no header is taken for the one-character format.
pub fn find_body(text: &str) -> Result<Body<'_>, ReplayError> {
    let text = without_fence(text);
    // The one-character header can have a size after it, and its first record can be a `-`.
    let sized: Vec<usize> = (0..text.len())
        .filter(|&at| text.get(at..).is_some_and(starts_with_sized_header))
        .filter(|&at| {
            !["replay", "replay_", "replay:"].iter().any(|word| text[..at].ends_with(word))
        })
        .take(2)
        .collect();
    let starts = |header| text.match_indices(header).map(|(at, _)| at).take(2).collect::<Vec<_>>();
    let (next, marked) = (starts(NEXT_START), starts("replay_"));
    if sized.len() + next.len() + marked.len() > 1 {
        return Err(ReplayError::Several);
    }
    if let [at] = next[..] {
        let body = unquoted(text, at).strip_prefix(NEXT_HEADER);
        return body.map(Body::Next).ok_or_else(|| ReplayError::OtherVersion(excerpt(&text[at..])));
    }
    if let [at] = sized[..] {
        let replay = without_size(unquoted(text, at))?;
        let first_word = replay.split_whitespace().next().unwrap_or_default();
        let header_end = first_word.rfind('_').ok_or(ReplayError::OpenHeader)?;
        return Ok(Body::ThreeCharacters(&replay[header_end + 1..]));
    }
    // The word alone, or with a colon, may just as well be part of a title.
    let is_header = |&at: &usize| {
        text[at..].lines().next().is_some_and(|line| line.trim_end().len() > "replay:".len())
    };
    let plain = || text.rmatch_indices("replay").map(|(at, _)| at).find(is_header);
    let Some(at) = marked.first().copied().or_else(plain) else {
        return Ok(Body::OneCharacter { text, is_marked: false });
    };
    let rest = &unquoted(text, at)["replay".len()..];
    let is_marked = rest.starts_with(['_', ':']) && !rest.starts_with(": ");
    let text = without_size(rest.strip_prefix(['_', ':']).unwrap_or(rest))?;
    Ok(Body::OneCharacter { text, is_marked })
}

/// The contents of the text's one Markdown code block, or else the whole text.
fn without_fence(text: &str) -> &str {
    let mut pieces = text.split("```");
    match [(); 4].map(|()| pieces.next()) {
        [Some(_), Some(inside), Some(_), None] => match inside.split_once('\n') {
            // The opening line can name a language.
            Some((language, rest)) if language.len() <= 10 && !rest.trim().is_empty() => rest,
            _ => inside,
        },
        _ => text,
    }
}

/// The text from `at` on. If quotes open just before `at`, the closing ones are left off.
fn unquoted(text: &str, at: usize) -> &str {
    let (before, rest) = text.split_at(at);
    let quotes = &before[before.trim_end_matches(['"', '\'', '`']).len()..];
    let inside = rest.trim_end().strip_suffix(quotes).filter(|_| !quotes.is_empty());
    inside.unwrap_or(rest)
}

/// The size of board, such as `4x4`, that the text starts with.
fn size_at_start(text: &str) -> Option<&str> {
    text.get(..3).filter(|size| matches!(size.as_bytes(), [b'2'..=b'9', b'x' | b'X', b'2'..=b'9']))
}

fn starts_with_sized_header(text: &str) -> bool {
    // Records of the one-character format could spell a size too, but only with three 4s in a row,
    // each in one particular cell, which is rare.
    size_at_start(text).is_some() && text[3..].starts_with('-')
}

/// Strips a leading `4x4`, and refuses any other size.
fn without_size(text: &str) -> Result<&str, ReplayError> {
    match size_at_start(text) {
        None => Ok(text),
        Some("4x4" | "4X4") => Ok(&text[3..]),
        Some(size) => Err(ReplayError::OtherSize(size.into())),
    }
}
