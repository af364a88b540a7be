//! The sections that take the timeline's place during a moment: what decided a move, and the odds of
//! a gamble.

use tilesaver_explain::Term;

use super::{NOTE, Pen};
use crate::Leads;
use crate::picture::shapes::{Group, pixels};
use crate::picture::{Align, Font, Rect};

/// How many terms are shown, and the most height of each, in the panel's units.
const MOST_TERMS: usize = 3;
const TERM_HEIGHT: f32 = 40.0;

/// A bar for each of the terms in which the two moves differ most. It runs to the right where the
/// winner leads, and to the left where the rival does.
pub fn leads(pen: Pen, area: Rect, Leads { terms: leads, winner, rival }: Leads) -> Group {
    let mut group = Group::default();
    let (top, rest) = pen.split(area, 28.0);
    pen.title(&mut group, "What decided it", top, pen.inks.muted);
    let mut terms = Term::ALL.map(|term| (term.name(), leads[term as usize] as f32));
    // This is a selection sort, since the library's sort would add kilobytes to the page.
    for place in 0..MOST_TERMS {
        let largest = (place..terms.len()).max_by_key(|&index| terms[index].1.abs() as u32);
        terms.swap(place, largest.unwrap_or(place));
    }
    let terms = &terms[..MOST_TERMS];
    let [behind, ahead] =
        [-1.0, 1.0].map(|sign| terms.iter().map(|(_, lead)| sign * lead).fold(0.0, f32::max));

    let (font, height) =
        (pen.font(NOTE), (rest.height / MOST_TERMS as i32).min(pen.pixels(TERM_HEIGHT)));
    let left = rest.x + font.width_of("merges") + pen.pixels(18.0);
    let right = rest.right() - font.width_of("for Down") - pen.pixels(12.0);
    let scale = (right - left) as f32 / (behind + ahead).max(1.0);
    let axis = left + pixels(behind * scale);
    for (index, &(name, lead)) in (0..).zip(terms).filter(|(_, (_, lead))| lead.abs() >= 0.5) {
        let line = Rect { y: rest.y + index * height, height, ..rest };
        let (length, thickness) =
            (pixels(lead.abs() * scale).max(pen.pixels(3.0)), pen.pixels(11.0));
        let (x, colour, favoured) = if lead > 0.0 {
            (axis, pen.inks.accent, winner)
        } else {
            (axis - length, pen.inks.danger, rival)
        };
        group.text(name, line, font, Align::Left, pen.inks.text);
        group.block(
            Rect { x, ..line.centred(length, thickness) },
            thickness.min(length) / 2,
            colour,
        );
        group.text(&format!("for {}", favoured.title()), line, font, Align::Right, pen.inks.muted);
    }
    group
}

/// A gamble's chance of coming through, as one large figure.
pub fn survival(pen: Pen, area: Rect, percent: u32) -> Group {
    let mut group = Group::default();
    let (top, rest) = pen.split(area, 28.0);
    pen.title(&mut group, "Chance to survive", top, pen.inks.muted);
    let line = Rect { height: rest.height.min(pen.pixels(110.0)), ..rest };
    let font = Font::bold((line.height * 78 / 100).max(pen.smallest_text));
    let ink = if percent >= 50 { pen.inks.warning } else { pen.inks.danger };
    group.text(&format!("{percent}%"), line, font, Align::Left, ink);
    group
}
