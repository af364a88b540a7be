//! The next tile, in a game that shows it.

use super::shapes::{Group, pixels};
use super::{Align, Item, Paint, Rect, Shape, Type};
use crate::saver::Show;

/// A chip for each tile that may come, as tall as `area` and aligned in it.
pub fn chips(show: &Show, area: Rect, align: Align) -> Vec<Item> {
    let faces = show.preview();
    let share = |share: f32| pixels(share * area.height as f32);
    let (side, gap) = (area.height, share(0.12));
    let spare = area.width + gap - faces.len() as i32 * (side + gap);
    let left = area.x + if align == Align::Centre { spare / 2 } else { spare };
    let mut group = Group::default();
    for (index, face) in faces.into_iter().enumerate() {
        let chip = Rect { x: left + index as i32 * (side + gap), width: side, ..area };
        let radius = share(1.3 * face.rounding());
        group.add(chip, 1.0, Shape::Block { radius, paint: Paint::Plain(face.fill) });
        let number = Shape::Text {
            text: face.value.to_string(),
            font: Type {
                size: share(1.15 * face.type_size()),
                weight: 700,
                spacing: 0,
                is_tabular: true,
            },
            align: Align::Centre,
            paint: Paint::Plain(face.ink),
        };
        group.add(chip.grown(-share(0.05)), 1.0, number);
    }
    group.0
}
