//! Brings a canvas up to date with a picture, painting only the patches that changed.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::brush::Brush;
use super::snapshot::object;
use super::sprites::Sprites;
use crate::saver::picture::{Item, Paint, Picture, Rect, Shape, Viewport};
use crate::saver::{Show, theme::NIGHT};

pub struct Painter {
    canvas: HtmlCanvasElement,
    brush: Brush,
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
        Ok(Painter {
            canvas,
            brush: Brush::new(context, ""),
            sprites: Sprites::default(),
            shown: None,
        })
    }

    pub fn start_afresh(&mut self) {
        self.shown = None;
    }

    /// `is_running` says that more frames follow, so the panel may wait for one of them.
    pub fn paint(
        &mut self,
        show: &Show,
        viewport: Viewport,
        is_running: bool,
    ) -> Result<(), JsValue> {
        let accent = &*show.settings().accent;
        let shown = self.shown.take().filter(|(_, at, with)| *at == viewport && with == accent);
        let shown = shown.map(|(picture, ..)| picture);
        let picture = Picture::of(show, viewport, shown.as_ref().filter(|_| is_running));
        if shown.as_ref().is_some_and(|shown| shown.layout.tile_side != picture.layout.tile_side) {
            self.sprites.clear();
        }
        let patches = match shown {
            Some(shown) => picture.patches_since(&shown),
            None => {
                self.reset(viewport, accent);
                vec![Rect {
                    x: 0,
                    y: 0,
                    width: viewport.width as i32,
                    height: viewport.height as i32,
                }]
            }
        };
        for patch in patches {
            self.paint_patch(patch, &picture)?;
        }
        self.shown = Some((picture, viewport, accent.into()));
        Ok(())
    }

    /// Sizing a canvas also resets its context.
    fn reset(&mut self, viewport: Viewport, accent: &str) {
        self.canvas.set_width(viewport.width);
        self.canvas.set_height(viewport.height);
        self.sprites.clear();
        self.brush = Brush::new(self.brush.context.clone(), accent);
    }

    /// Clips only where it must, because lifting a clip also resets the font.
    fn paint_patch(&mut self, patch: Rect, picture: &Picture) -> Result<(), JsValue> {
        let items: Vec<&Item> = picture.items().filter(|item| item.area.overlaps(patch)).collect();
        let sprites = &mut self.sprites;
        let mut draw_all = |brush: &mut Brush| {
            brush.set_opacity(Item::OPAQUE);
            brush.block(patch, 0, Paint::Plain(NIGHT.ground))?;
            items.iter().try_for_each(|item| draw(item, brush, sprites))
        };
        if items.iter().all(|item| item.area.union(patch) == patch) {
            draw_all(&mut self.brush)
        } else {
            self.brush.clipped(patch, draw_all)
        }
    }
}

pub fn draw(item: &Item, brush: &mut Brush, sprites: &mut Sprites) -> Result<(), JsValue> {
    let area = item.area;
    brush.set_opacity(item.opacity);
    match item.shape {
        Shape::Block { radius, paint } => brush.block(area, radius, paint),
        Shape::Outline { radius, width, paint } => brush.outline(area, radius, width, paint),
        Shape::Line { ref points, width, paint } => {
            brush.line(area, points, width, paint);
            Ok(())
        }
        Shape::Text { ref text, font, align, paint } => brush.text(text, area, font, align, paint),
        Shape::Glow { inset, radius, blur, paint } => {
            brush.glow(area, area.grown(-inset), radius, blur, paint)
        }
        Shape::Sprite(sprite) => brush.stamp(sprites.get(sprite, brush)?, area),
    }
}
