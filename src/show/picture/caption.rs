//! The caption's pane: its words, wrapped into centred lines.

use tilesaver_game::Direction;

use super::shapes::{Group, pixels};
use super::{Align, Font, Item, Layout, Pane, Rect, Shape};
use crate::Scene;
use crate::theme::Rgb;

/// The most that a caption of one line grows to fill that line, as a multiple of
/// [`Layout::caption_size`].
const SHORT_CAPTION_ZOOM: f32 = 1.4;

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    is_bold: bool,
    colour: Rgb,
}

/// The pane with the caption. It has no area while there is nothing to show.
pub fn pane(scene: &Scene, layout: &Layout) -> Pane {
    let mut group = Group::default();
    if let Some(caption) =
        scene.caption.as_ref().filter(|caption| !(caption.is_lasting && layout.is_thumbnail))
    {
        let palette = scene.palette;
        // The light behind the board could have any colour, so the words then get a plate.
        let has_plate = scene.light.is_some();
        let inks =
            if layout.is_thumbnail || has_plate { palette.on_plate } else { palette.on_background };
        let tone = caption.tone.colour(inks, palette.theme, scene.session.game.rules);
        if layout.is_thumbnail {
            add_badge(&mut group, &caption.lead, layout, tone, inks.surface);
        } else {
            let lead = caption.lead.split_terminator(' ').map(|text| Word {
                text,
                is_bold: true,
                colour: tone,
            });
            let rest = caption.rest.split_terminator(' ').map(|text| {
                let is_direction =
                    Direction::ALL.iter().any(|direction| text.starts_with(direction.title()));
                Word { text, is_bold: is_direction, colour: inks.bright }
            });
            add_words(&mut group, &lead.chain(rest).collect::<Vec<_>>(), layout);
            if let Some(words) =
                group.0.iter().map(|item| item.area).reduce(Rect::union).filter(|_| has_plate)
            {
                let margin = layout.caption_size / 4;
                let size = |length: i32, most: i32| (length + 2 * margin).min(most);
                let area = words.centred(
                    size(words.width + 4 * margin, layout.caption.width),
                    size(words.height, layout.caption.height),
                );
                let shape = Shape::Block { radius: 2 * margin, colour: inks.surface };
                group.0.insert(0, Item { area, opacity: Item::OPAQUE, shape });
            }
        }
    }
    Pane::new(if group.0.is_empty() { Rect::default() } else { layout.caption }, vec![group])
}

/// Adds a thumbnail's caption, if it fits. It gets a plate of its own, since it lies over the
/// board.
fn add_badge(group: &mut Group, text: &str, layout: &Layout, ink: Rgb, plate: Rgb) {
    let (font, room) = (Font::bold(layout.caption_size), layout.caption);
    let badge = room.centred(font.width_of(text) + font.size, room.height);
    if !text.is_empty() && badge.width <= room.width && font.line_height() <= room.height {
        group.block(badge, badge.height / 3, plate);
        group.text(text, badge, font, Align::Centre, ink);
    }
}

/// Adds the words at the largest size at which they fit the caption's area.
fn add_words(group: &mut Group, words: &[Word], layout: &Layout) {
    let room = layout.caption;
    let large = pixels(SHORT_CAPTION_ZOOM * layout.caption_size as f32);
    let fits = |&size: &i32| {
        let count = wrapped(words, size, room.width).len() as i32;
        count * Font::regular(size).line_height() <= room.height
    };
    let size = (layout.caption_size..=large)
        .rfind(|&size| width_of(words, size) <= room.width)
        .or_else(|| (layout.smallest_text..=layout.caption_size).rfind(fits))
        .unwrap_or(layout.smallest_text);
    let mut lines = wrapped(words, size, room.width);
    // Two clauses are best read on a line each.
    let ends = (0..words.len().saturating_sub(1))
        .filter(|&end| words[end].text.ends_with([';', '.', ':']));
    if let Some(end) = ends.min_by_key(|&end| (2 * end + 2).abs_diff(words.len())) {
        let clauses = [&words[..=end], &words[end + 1..]];
        if lines.len() == 2 && clauses.iter().all(|clause| width_of(clause, size) <= room.width) {
            lines = clauses.into();
        }
    }
    let count = lines.len();

    let height = Font::regular(size).line_height();
    let top = room.centred(0, count as i32 * height).y.max(room.y);
    for (index, line) in lines.into_iter().enumerate() {
        let mut x = room.centred(width_of(line, size), 0).x;
        // Each word is placed by itself, so that rounding or a fallback font cannot build up an
        // error along the line.
        for word in line {
            let area = Rect { x, y: top + index as i32 * height, width: room.right() - x, height };
            let font = Font { is_bold: word.is_bold, ..Font::regular(size) };
            x = group.text(word.text, area, font, Align::Left, word.colour).right() + space(size);
        }
    }
}

fn width_of(words: &[Word], size: i32) -> i32 {
    let width =
        |word: &Word| Font { is_bold: word.is_bold, ..Font::regular(size) }.width_of(word.text);
    words.iter().map(width).sum::<i32>() + (words.len() as i32 - 1) * space(size)
}

/// The gap between words. It is a little under a space, since the words' own widths are rounded up.
fn space(size: i32) -> i32 {
    (size + 3) / 5
}

/// Breaks the words into lines greedily: each line takes as many words as fit, and at least one.
fn wrapped<'a, 'b>(mut words: &'a [Word<'b>], size: i32, width: i32) -> Vec<&'a [Word<'b>]> {
    let mut lines = Vec::new();
    while !words.is_empty() {
        let count =
            (2..=words.len()).take_while(|&count| width_of(&words[..count], size) <= width).count()
                + 1;
        lines.push(&words[..count]);
        words = &words[count..];
    }
    lines
}
