//! The pixels of sprites, each drawn once.

use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::brush::{Brush, new_canvas};
use super::painter::draw;
use crate::saver::picture::{Paint, Sprite};

#[derive(Default)]
pub struct Sprites(Vec<(Sprite, HtmlCanvasElement)>);

impl Sprites {
    /// A new sprite is drawn with the accent of `like`.
    pub fn get(&mut self, sprite: Sprite, like: &Brush) -> Result<&HtmlCanvasElement, JsValue> {
        let index = match self.0.iter().position(|(made, _)| *made == sprite) {
            Some(index) => index,
            None => {
                let (canvas, context) = new_canvas((sprite.area().width, sprite.area().height))?;
                let mut brush = Brush::new(context, &like.css(Paint::Accent));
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
