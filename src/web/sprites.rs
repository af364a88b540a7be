//! Tiles and glows, each drawn once for a tile size.

use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::brush::{Brush, TILE_FONT, new_canvas};
use crate::saver::palette::Face;
use crate::saver::picture::{Align, Item, Paint, Rect, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sprite {
    Tile(Face),
    /// With the side of its area.
    Glow(Paint, i32),
}

#[derive(Default)]
pub struct Sprites {
    tile_side: i32,
    made: Vec<(Sprite, HtmlCanvasElement)>,
}

impl Sprites {
    pub fn get(&mut self, sprite: Sprite, tile_side: i32) -> Result<&HtmlCanvasElement, JsValue> {
        if tile_side != self.tile_side {
            self.clear();
            self.tile_side = tile_side;
        }
        let index = match self.made.iter().position(|(made, _)| *made == sprite) {
            Some(index) => index,
            None => {
                self.made.push((sprite, draw(sprite, tile_side)?));
                self.made.len() - 1
            }
        };
        Ok(&self.made[index].1)
    }

    /// Gives the pixels back at once: Safari counts them until the next garbage collection.
    pub fn clear(&mut self) {
        self.made.drain(..).for_each(|(_, canvas)| canvas.set_width(0));
    }
}

impl Drop for Sprites {
    fn drop(&mut self) {
        self.clear();
    }
}

fn draw(sprite: Sprite, tile_side: i32) -> Result<HtmlCanvasElement, JsValue> {
    let side = if let Sprite::Glow(_, side) = sprite { side } else { tile_side };
    let (canvas, context) = new_canvas(side)?;
    let mut brush = Brush::new(context, "");
    let share = |share: f32| (share * tile_side as f32 + 0.5) as i32;
    let tile = Rect { x: 0, y: 0, width: tile_side, height: tile_side };
    match sprite {
        Sprite::Tile(face) => {
            brush.block(tile, share(Item::TILE_ROUNDING), Paint::Plain(face.fill))?;
            if face.value != 0 {
                let font = Type { size: share(face.type_size()), weight: 700, spacing: 0 };
                let area = tile.grown(-share(0.05));
                brush.text(
                    &face.value.to_string(),
                    area,
                    (font, TILE_FONT),
                    Align::Centre,
                    Paint::Plain(face.ink),
                )?;
            }
        }
        Sprite::Glow(paint, _) => {
            // The tile is drawn off the canvas, so that only its shadow lands.
            let margin = (side - tile_side) / 2;
            brush.context.set_shadow_color(&brush.css(paint));
            brush.context.set_shadow_blur(0.75 * f64::from(margin));
            brush.context.set_shadow_offset_x(side.into());
            brush.block(
                Rect { x: margin - side, y: margin, ..tile },
                share(Item::TILE_ROUNDING),
                paint,
            )?;
        }
    }
    Ok(canvas)
}
