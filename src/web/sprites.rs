//! Tiles, glows and signposts, each drawn once for its size.

use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::brush::{Brush, PANEL_FONT, TILE_FONT, new_canvas};
use crate::saver::picture::{Align, Paint, Rect, Shape, Type};
use crate::saver::theme::TILE_ROUNDING;

/// Width and height.
type Size = (i32, i32);

#[derive(Default)]
pub struct Sprites(Vec<(Shape, Size, HtmlCanvasElement)>);

impl Sprites {
    /// A new sprite is drawn with the accent of `like`.
    pub fn get(
        &mut self,
        shape: &Shape,
        size: Size,
        like: &Brush,
    ) -> Result<&HtmlCanvasElement, JsValue> {
        let index = match self.0.iter().position(|made| made.0 == *shape && made.1 == size) {
            Some(index) => index,
            None => {
                let (canvas, context) = new_canvas(size)?;
                let area = Rect { x: 0, y: 0, width: size.0, height: size.1 };
                draw(shape, area, &mut Brush::new(context, &like.css(Paint::Accent)))?;
                self.0.push((shape.clone(), size, canvas));
                self.0.len() - 1
            }
        };
        Ok(&self.0[index].2)
    }

    /// Gives the pixels back at once: Safari counts them until the next garbage collection.
    pub fn clear(&mut self) {
        self.0.drain(..).for_each(|(.., canvas)| canvas.set_width(0));
    }
}

impl Drop for Sprites {
    fn drop(&mut self) {
        self.clear();
    }
}

fn draw(shape: &Shape, area: Rect, brush: &mut Brush) -> Result<(), JsValue> {
    let share = |share: f32| (share * area.height as f32 + 0.5) as i32;
    match *shape {
        Shape::Tile(face) => {
            brush.block(area, share(face.rounding()), Paint::Plain(face.fill))?;
            let font = Type { size: share(face.type_size()), weight: 700, spacing: 0 };
            let number = if face.value == 0 { String::new() } else { face.value.to_string() };
            brush.text(
                &number,
                area.grown(-share(0.05)),
                (font, TILE_FONT),
                Align::Centre,
                Paint::Plain(face.ink),
            )
        }
        Shape::Glow(paint) => {
            // The tile is drawn off the canvas, so that only its shadow lands.
            let tile = area.grown(-share(0.2));
            brush.context.set_shadow_color(&brush.css(paint));
            brush.context.set_shadow_blur(share(0.15).into());
            brush.context.set_shadow_offset_x(area.width.into());
            brush.block(Rect { x: tile.x - area.width, ..tile }, share(0.6 * TILE_ROUNDING), paint)
        }
        Shape::Signpost { direction, font, paint } => {
            brush.arrow(Rect { width: area.height, ..area }, direction, paint);
            let rest = Rect { x: share(1.5), width: area.width - share(1.5), ..area };
            brush.text(direction.title(), rest, (font, PANEL_FONT), Align::Left, paint)
        }
        Shape::Block { .. } | Shape::Outline { .. } | Shape::Text { .. } => {
            unreachable!("these are painted directly")
        }
    }
}
