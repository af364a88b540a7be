//! Draws a picture's items, and keeps the pixels of each sprite so that it is drawn only once.

use tilesaver_show::picture::{Item, Shape, Sprite};
use wasm_bindgen::JsValue;
use web_sys::{Document, HtmlCanvasElement};

use super::brush::{Brush, new_canvas};

/// The size at which the cache is emptied. A game's tiles and one tree's branches fit in it.
const MOST_SPRITES: usize = 200;

/// A cache of sprites, each drawn on a canvas of its own.
pub struct Sprites {
    pub document: Document,
    made: Vec<(Sprite, HtmlCanvasElement)>,
}

impl Sprites {
    pub fn new(document: Document) -> Sprites {
        Sprites { document, made: Vec::new() }
    }

    /// Draws any item of a picture. A sprite is drawn into its own canvas first, if it is new.
    pub fn draw(&mut self, item: &Item, brush: &mut Brush) -> Result<(), JsValue> {
        let area = item.area;
        brush.set_opacity(item.opacity);
        match item.shape {
            Shape::Block { radius, colour } => brush.block(area, radius, colour),
            Shape::Outline { radius, width, colour } => brush.outline(area, radius, width, colour),
            Shape::Line { ref points, width, colour } => {
                brush.line(area, points, width, colour);
                Ok(())
            }
            Shape::Text { ref text, font, align, colour } => {
                brush.text(text, area, font, align, colour)
            }
            Shape::Glow { inset, radius, blur, colour } => {
                brush.glow(area, area.grown(-inset), radius, blur, colour)
            }
            Shape::Halo { colour } => brush.halo(area, colour),
            Shape::Sprite(sprite) => brush.stamp(self.get(sprite)?, area),
        }
    }

    fn get(&mut self, sprite: Sprite) -> Result<&HtmlCanvasElement, JsValue> {
        let index = match self.made.iter().position(|(made, _)| *made == sprite) {
            Some(index) => index,
            None => {
                if self.made.len() == MOST_SPRITES {
                    self.clear();
                }
                let (canvas, context) =
                    new_canvas(&self.document, (sprite.area().width, sprite.area().height))?;
                let mut brush = Brush::new(context);
                sprite.items().iter().try_for_each(|item| self.draw(item, &mut brush))?;
                self.made.push((sprite, canvas));
                self.made.len() - 1
            }
        };
        Ok(&self.made[index].1)
    }

    /// Empties the cache. It frees the pixels at once, since Safari would count them until the next
    /// garbage collection.
    pub fn clear(&mut self) {
        self.made.drain(..).for_each(|(.., canvas)| canvas.set_width(0));
    }
}

impl Drop for Sprites {
    fn drop(&mut self) {
        self.clear();
    }
}
