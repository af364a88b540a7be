//! The pixels of sprites, each drawn once.

use tilesaver_show::picture::Sprite;
use wasm_bindgen::JsValue;
use web_sys::{Document, HtmlCanvasElement};

use super::brush::{Brush, new_canvas};
use super::painter::draw;

/// More than a game needs. Only a change of colours leaves old ones behind.
const MOST_SPRITES: usize = 100;

pub struct Sprites {
    pub document: Document,
    made: Vec<(Sprite, HtmlCanvasElement)>,
}

impl Sprites {
    pub fn new(document: Document) -> Sprites {
        Sprites { document, made: Vec::new() }
    }

    pub fn get(&mut self, sprite: Sprite) -> Result<&HtmlCanvasElement, JsValue> {
        let index = match self.made.iter().position(|(made, _)| *made == sprite) {
            Some(index) => index,
            None => {
                if self.made.len() == MOST_SPRITES {
                    self.clear();
                }
                let (canvas, context) =
                    new_canvas(&self.document, (sprite.area().width, sprite.area().height))?;
                let mut brush = Brush::new(context);
                sprite.items().iter().try_for_each(|item| draw(item, &mut brush, self))?;
                self.made.push((sprite, canvas));
                self.made.len() - 1
            }
        };
        Ok(&self.made[index].1)
    }

    /// Gives the pixels back at once: Safari counts them until the next garbage collection.
    pub fn clear(&mut self) {
        self.made.drain(..).for_each(|(.., canvas)| canvas.set_width(0));
    }
}

impl Drop for Sprites {
    fn drop(&mut self) {
        self.clear();
    }
}
