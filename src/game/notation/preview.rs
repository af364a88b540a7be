//! Threes' preview as text: one tile, or a bonus set such as `6,12,24`.

use super::{NotationError, parse_tile, tidied};
use crate::{Outlook, Rules};

/// Reads a preview, as the outlook of a position whose past is unknown.
pub fn parse_preview(text: &str, rules: &dyn Rules) -> Result<Outlook, NotationError> {
    if !rules.has_outlook() {
        return Err(NotationError::NoPreview(rules.name()));
    }
    let (text, mut ranks) = (tidied(text), 0_u32);
    // The whole text is tried first, since a comma can also be a thousands mark.
    if let Ok(rank) = parse_tile(&text, rules) {
        ranks = 1 << rank;
    } else {
        for word in text.split(|mark| " ,;/|{}[]".contains(mark)).filter(|word| !word.is_empty()) {
            let bit = 1 << parse_tile(word, rules)?;
            ranks =
                if ranks & bit == 0 { ranks | bit } else { return Err(NotationError::Preview) };
        }
    }
    let (lowest, count) = (ranks.trailing_zeros(), ranks.count_ones());
    let is_run = count > 0 && ranks >> lowest == (1 << count) - 1;
    let outlook = is_run.then(|| Outlook::showing(lowest as u8..=(lowest + count - 1) as u8));
    outlook.flatten().ok_or(NotationError::Preview)
}
