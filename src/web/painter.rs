//! Brings a canvas up to date with a picture, painting only the patches that changed.

use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::brush::{Brush, PANEL_FONT};
use super::snapshot::object;
use super::sprites::{Sprite, Sprites};
use crate::saver::palette;
use crate::saver::picture::{Item, Paint, Picture, Rect, Shape, Viewport};

pub struct Painter {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    sprites: Sprites,
    /// What the canvas holds now, if that is known.
    shown: Option<(Picture, Viewport, String)>,
}

impl Painter {
    pub fn new(canvas: HtmlCanvasElement) -> Result<Painter, JsValue> {
        let context =
            canvas.get_context_with_context_options("2d", &object(&[("alpha", false.into())]))?;
        let context =
            context.ok_or_else(|| JsError::new("this browser has no 2D canvas"))?.unchecked_into();
        Ok(Painter { canvas, context, sprites: Sprites::default(), shown: None })
    }

    pub fn start_afresh(&mut self) {
        self.sprites.clear();
        self.shown = None;
    }

    pub fn paint(
        &mut self,
        picture: Picture,
        viewport: Viewport,
        accent: &str,
    ) -> Result<(), JsValue> {
        let patches = match self.shown.take() {
            Some((shown, at, with)) if at == viewport && with == accent => {
                picture.patches_since(&shown)
            }
            _ => {
                self.reset(viewport);
                vec![Rect {
                    x: 0,
                    y: 0,
                    width: viewport.width as i32,
                    height: viewport.height as i32,
                }]
            }
        };
        for patch in patches {
            self.context.save();
            let painted = self.paint_patch(patch, &picture, accent);
            self.context.restore();
            painted?;
        }
        self.shown = Some((picture, viewport, accent.into()));
        Ok(())
    }

    fn reset(&self, viewport: Viewport) {
        self.canvas.set_width(viewport.width);
        self.canvas.set_height(viewport.height);
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
    }

    fn paint_patch(&mut self, patch: Rect, picture: &Picture, accent: &str) -> Result<(), JsValue> {
        self.context.begin_path();
        self.context.rect(patch.x.into(), patch.y.into(), patch.width.into(), patch.height.into());
        self.context.clip();
        let mut brush = Brush::new(self.context.clone(), accent);
        brush.block(patch, 0, Paint::Plain(palette::GROUND))?;
        let mut current_opacity = Item::OPAQUE;
        for &Item { area, opacity, ref shape } in
            picture.items().filter(|item| item.area.overlaps(patch))
        {
            if opacity != std::mem::replace(&mut current_opacity, opacity) {
                self.context.set_global_alpha(f64::from(opacity) / f64::from(Item::OPAQUE));
            }
            match *shape {
                Shape::Block { radius, paint } => brush.block(area, radius, paint)?,
                Shape::Outline { radius, width, paint } => {
                    brush.outline(area, radius, width, paint)?
                }
                Shape::Arrow { direction, paint } => brush.arrow(area, direction, paint),
                Shape::Text { ref text, font, align, paint } => {
                    brush.text(text, area, (font, PANEL_FONT), align, paint)?
                }
                Shape::Tile(face) => self.stamp(Sprite::Tile(face), area, picture)?,
                Shape::Glow(paint) => self.stamp(Sprite::Glow(paint, area.width), area, picture)?,
            }
        }
        Ok(())
    }

    fn stamp(&mut self, sprite: Sprite, area: Rect, picture: &Picture) -> Result<(), JsValue> {
        let image = self.sprites.get(sprite, picture.tile_side)?;
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(f64::from);
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(image, x, y, width, height)
    }
}
