//! The canvas calls for single shapes.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::window;
use crate::saver::picture::{Align, Item, Paint, Point, Rect, Type};

/// The element registers these two from one file; the second has tabular figures.
const FONT: &str = "'tilesaver Inter',system-ui,sans-serif";
const TABULAR_FONT: &str = "'tilesaver Inter Tabular',system-ui,sans-serif";

/// Half the height of a capital, as a share of the font size.
const HALF_CAP_HEIGHT: f64 = 0.364;

/// A 2D context that skips setting what is already set: parsing fonts and colours is not free.
#[derive(Clone)]
pub struct Brush {
    pub context: CanvasRenderingContext2d,
    accent: String,
    opacity: u8,
    fill: Option<Paint>,
    pen: Option<(f64, Paint)>,
    font: Option<Type>,
    align: Option<Align>,
}

impl Brush {
    pub fn new(context: CanvasRenderingContext2d, accent: &str) -> Brush {
        context.set_line_cap("round");
        context.set_line_join("round");
        Brush {
            context,
            accent: accent.into(),
            opacity: Item::OPAQUE,
            fill: None,
            pen: None,
            font: None,
            align: None,
        }
    }

    pub fn clipped<T>(&self, area: Rect, draw: impl FnOnce(&mut Brush) -> T) -> T {
        self.context.save();
        self.context.begin_path();
        self.context.rect(area.x.into(), area.y.into(), area.width.into(), area.height.into());
        self.context.clip();
        let result = draw(&mut self.clone());
        self.context.restore();
        result
    }

    pub fn set_opacity(&mut self, opacity: u8) {
        if std::mem::replace(&mut self.opacity, opacity) != opacity {
            self.context.set_global_alpha(f64::from(opacity) / f64::from(Item::OPAQUE));
        }
    }

    pub fn stamp(&self, image: &HtmlCanvasElement, area: Rect) -> Result<(), JsValue> {
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(f64::from);
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(image, x, y, width, height)
    }

    pub fn css(&self, paint: Paint) -> String {
        match paint {
            Paint::Plain(colour) => format!("#{colour:06x}"),
            Paint::Accent => self.accent.clone(),
        }
    }

    fn fill_with(&mut self, paint: Paint) {
        if self.fill.replace(paint) != Some(paint) {
            self.context.set_fill_style_str(&self.css(paint));
        }
    }

    pub fn block(&mut self, area: Rect, radius: i32, paint: Paint) -> Result<(), JsValue> {
        self.fill_with(paint);
        if radius == 0 {
            self.context.fill_rect(
                area.x.into(),
                area.y.into(),
                area.width.into(),
                area.height.into(),
            );
        } else {
            self.trace_rounded(area, 0.0, radius)?;
            self.context.fill();
        }
        Ok(())
    }

    pub fn outline(
        &mut self,
        area: Rect,
        radius: i32,
        width: i32,
        paint: Paint,
    ) -> Result<(), JsValue> {
        self.trace_rounded(area, f64::from(width) / 2.0, radius)?;
        self.stroke(width.into(), paint);
        Ok(())
    }

    pub fn line(&mut self, area: Rect, points: &[Point], width: f32, paint: Paint) {
        self.context.begin_path();
        for &(x, y) in points {
            self.context.line_to((area.x as f32 + x).into(), (area.y as f32 + y).into());
        }
        self.stroke(width.into(), paint);
    }

    /// The block is drawn outside the area and cut off, so that only its shadow lands.
    pub fn glow(
        &self,
        area: Rect,
        block: Rect,
        radius: i32,
        blur: i32,
        paint: Paint,
    ) -> Result<(), JsValue> {
        self.clipped(area, |brush| {
            brush.context.set_shadow_color(&brush.css(paint));
            brush.context.set_shadow_blur(blur.into());
            brush.context.set_shadow_offset_x(area.width.into());
            brush.block(Rect { x: block.x - area.width, ..block }, radius, paint)
        })
    }

    pub fn text(
        &mut self,
        text: &str,
        area: Rect,
        font: Type,
        align: Align,
        paint: Paint,
    ) -> Result<(), JsValue> {
        self.fill_with(paint);
        let earlier = self.font.replace(font);
        if earlier != Some(font) {
            let family = if font.is_tabular { TABULAR_FONT } else { FONT };
            self.context.set_font(&format!("{} {}px {family}", font.weight, font.size));
        }
        if earlier.map_or(0, |font| font.spacing) != font.spacing {
            // Set by name, since older browsers lack it and just go without.
            Reflect::set(
                &self.context,
                &"letterSpacing".into(),
                &format!("{}px", font.spacing).into(),
            )?;
        }
        let (name, x) = match align {
            Align::Left => ("left", f64::from(area.x)),
            Align::Centre => ("center", f64::from(2 * area.x + area.width) / 2.0),
            Align::Right => ("right", f64::from(area.right())),
        };
        if self.align.replace(align) != Some(align) {
            self.context.set_text_align(name);
        }
        let baseline =
            f64::from(2 * area.y + area.height) / 2.0 + HALF_CAP_HEIGHT * f64::from(font.size);
        self.context.fill_text_with_max_width(text, x, (baseline + 0.5).floor(), area.width.into())
    }

    fn stroke(&mut self, width: f64, paint: Paint) {
        if self.pen.replace((width, paint)) != Some((width, paint)) {
            self.context.set_stroke_style_str(&self.css(paint));
            self.context.set_line_width(width);
        }
        self.context.stroke();
    }

    fn trace_rounded(&self, area: Rect, inset: f64, radius: i32) -> Result<(), JsValue> {
        let (x, y) = (f64::from(area.x) + inset, f64::from(area.y) + inset);
        let (width, height) =
            (f64::from(area.width) - 2.0 * inset, f64::from(area.height) - 2.0 * inset);
        self.context.begin_path();
        self.context.round_rect_with_f64(x, y, width, height, (f64::from(radius) - inset).max(0.0))
    }
}

pub fn new_canvas(
    (width, height): (i32, i32),
) -> Result<(HtmlCanvasElement, CanvasRenderingContext2d), JsValue> {
    let document = window().document().ok_or_else(|| JsError::new("no document"))?;
    let canvas: HtmlCanvasElement = document.create_element("canvas")?.unchecked_into();
    canvas.set_width(width.max(1) as u32);
    canvas.set_height(height.max(1) as u32);
    let context =
        canvas.get_context("2d")?.ok_or_else(|| JsError::new("no 2D context"))?.unchecked_into();
    Ok((canvas, context))
}

/// A canvas ignores a colour that it cannot use, and keeps the one before.
pub fn is_colour(text: &str) -> bool {
    let Ok((_, context)) = new_canvas((1, 1)) else { return false };
    let [after_black, after_white] = ["#000", "#fff"].map(|before| {
        context.set_fill_style_str(before);
        context.set_fill_style_str(text);
        context.fill_style().as_string()
    });
    after_black == after_white
}
