//! The pixels of sprites, each drawn once.

use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::brush::{Brush, new_canvas};
use super::painter::draw;
use crate::saver::picture::Sprite;

/// More than a game needs. Only a change of colours leaves old ones behind.
const MOST_SPRITES: usize = 100;

#[derive(Default)]
pub struct Sprites(Vec<(Sprite, HtmlCanvasElement)>);

impl Sprites {
    pub fn get(&mut self, sprite: Sprite) -> Result<&HtmlCanvasElement, JsValue> {
        let index = match self.0.iter().position(|(made, _)| *made == sprite) {
            Some(index) => index,
            None => {
                if self.0.len() == MOST_SPRITES {
                    self.clear();
                }
                let (canvas, context) = new_canvas((sprite.area().width, sprite.area().height))?;
                let mut brush = Brush::new(context);
                sprite.items().iter().try_for_each(|item| draw(item, &mut brush, self))?;
                self.0.push((sprite, canvas));
                self.0.len() - 1
            }
        };
        Ok(&self.0[index].1)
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
