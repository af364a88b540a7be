//! The preview of the next tile, in a game that has one.

use super::shapes::{Group, pixels};
use super::sprite::add_number;
use super::{Align, Font, Rect};
use crate::Scene;

/// Adds a label and a chip for each tile that may come next, as tall as `room`. Returns the area
/// taken, or `None` if there is nothing to preview.
pub fn add(group: &mut Group, scene: &Scene, room: Rect, align: Align, font: Font) -> Option<Rect> {
    let faces = &scene.preview;
    let gap = room.height / 8;
    // A bonus shows several possible tiles, which need the label's room.
    let label = if faces.len() == 1 { "next " } else { "" };
    let width = font.width_of(label)
        + faces.len().checked_sub(1)? as i32 * (room.height + gap)
        + room.height;
    let mut area = room.centred(width, room.height);
    if align == Align::Right {
        area.x = room.right() - width;
    }
    let label = group.text(label, area, font, Align::Left, scene.palette.on_background.muted);
    for (index, face) in faces.iter().copied().enumerate() {
        let chip = Rect {
            x: label.right() + index as i32 * (area.height + gap),
            width: area.height,
            ..area
        };
        group.block(chip, pixels(1.3 * face.rounding() * chip.height as f32), face.fill);
        add_number(group, face.value, chip.grown(-1), Font { is_bold: true, ..font }, face.ink);
    }
    Some(area)
}
