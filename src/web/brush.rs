//! The canvas calls that draw single shapes, and the reading of CSS colours.

use js_sys::Reflect;
use tilesaver_show::picture::{Align, Font, Item, Point, Rect};
use tilesaver_show::theme::{Colour, Rgb};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Document, HtmlCanvasElement};

/// The CSS font families of ordinary text. The element registers the faces that are named here.
const FONT: &str = "'tilesaver Inter',system-ui,sans-serif";
/// The families of text with tabular digits. The first has only digits, so letters come from the
/// next.
const TABULAR_FONT: &str = "'tilesaver Inter Digits','tilesaver Inter',system-ui,sans-serif";

/// A canvas's 2D context that remembers its state and skips setting what is already set, because
/// the browser parses a font or a colour each time.
#[derive(Clone)]
pub struct Brush {
    pub context: CanvasRenderingContext2d,
    opacity: u8,
    fill: Option<Rgb>,
    /// The width and the colour of strokes.
    pen: Option<(f64, Rgb)>,
    font: Option<Font>,
    align: Option<Align>,
}

impl Brush {
    /// A brush for a context that is in its initial state.
    pub fn new(context: CanvasRenderingContext2d) -> Brush {
        // The text is English, whatever the direction of the page. web-sys lacks this property.
        let _ = Reflect::set(&context, &"direction".into(), &"ltr".into());
        context.set_line_cap("round");
        context.set_line_join("round");
        Brush { context, opacity: Item::OPAQUE, fill: None, pen: None, font: None, align: None }
    }

    /// Runs `draw` with all drawing cut off at the edges of `area`, and then restores the context.
    /// `draw` gets a copy of the brush, so that what this brush remembers stays true.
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

    /// Copies another canvas onto this one, stretched to `area`.
    pub fn stamp(&self, image: &HtmlCanvasElement, area: Rect) -> Result<(), JsValue> {
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(f64::from);
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(image, x, y, width, height)
    }

    pub fn clear(&self, area: Rect) {
        self.context.clear_rect(
            area.x.into(),
            area.y.into(),
            area.width.into(),
            area.height.into(),
        );
    }

    fn fill_with(&mut self, colour: Rgb) {
        if self.fill.replace(colour) != Some(colour) {
            self.context.set_fill_style_str(&css(colour));
        }
    }

    pub fn block(&mut self, area: Rect, radius: i32, colour: Rgb) -> Result<(), JsValue> {
        self.fill_with(colour);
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
        colour: Rgb,
    ) -> Result<(), JsValue> {
        self.trace_rounded(area, f64::from(width) / 2.0, radius)?;
        self.stroke(width.into(), colour);
        Ok(())
    }

    pub fn line(&mut self, area: Rect, points: &[Point], width: f32, colour: Rgb) {
        self.context.begin_path();
        for &(x, y) in points {
            self.context.line_to((area.x as f32 + x).into(), (area.y as f32 + y).into());
        }
        self.stroke(width.into(), colour);
    }

    /// Draws the blurred shadow of `block` within `area`. The block itself is drawn outside the
    /// area and cut off, so that only its shadow lands.
    pub fn glow(
        &self,
        area: Rect,
        block: Rect,
        radius: i32,
        blur: i32,
        colour: Rgb,
    ) -> Result<(), JsValue> {
        self.clipped(area, |brush| {
            brush.context.set_shadow_color(&css(colour));
            brush.context.set_shadow_blur(blur.into());
            brush.context.set_shadow_offset_x(area.width.into());
            brush.block(Rect { x: block.x - area.width, ..block }, radius, colour)
        })
    }

    /// Draws a [`Shape::Halo`](tilesaver_show::picture::Shape::Halo) as a gradient of many stops.
    pub fn halo(&mut self, area: Rect, colour: Rgb) -> Result<(), JsValue> {
        const STOPS: u8 = 16;
        let [x, y, side] = [area.x, area.y, area.width].map(f64::from);
        let (centre_x, centre_y) = (x + side / 2.0, y + side / 2.0);
        let gradient = self.context.create_radial_gradient(
            centre_x,
            centre_y,
            0.0,
            centre_x,
            centre_y,
            side / 2.0,
        )?;
        for distance in (0..=STOPS).map(|stop| f32::from(stop) / f32::from(STOPS)) {
            let light = 1.0 - distance * distance;
            gradient.add_color_stop(
                distance,
                &format!("{}{:02x}", css(colour), (255.0 * light * light * light) as u8),
            )?;
        }
        self.fill = None;
        self.context.set_fill_style_canvas_gradient(&gradient);
        self.context.fill_rect(x, y, side, side);
        Ok(())
    }

    pub fn text(
        &mut self,
        text: &str,
        area: Rect,
        font: Font,
        align: Align,
        colour: Rgb,
    ) -> Result<(), JsValue> {
        self.fill_with(colour);
        let earlier = self.font.replace(font);
        if earlier != Some(font) {
            let family = if font.is_tabular { TABULAR_FONT } else { FONT };
            self.context.set_font(&format!(
                "{} {}px {family}",
                if font.is_bold { 700 } else { 500 },
                font.size
            ));
        }
        if earlier.map_or(0, |font| font.spacing) != font.spacing {
            // The property is set by name, since older browsers lack it and simply go without.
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
        let baseline = f64::from(2 * area.y + area.height) / 2.0 + f64::from(font.baseline());
        self.context.fill_text_with_max_width(text, x, (baseline + 0.5).floor(), area.width.into())
    }

    fn stroke(&mut self, width: f64, colour: Rgb) {
        if self.pen.replace((width, colour)) != Some((width, colour)) {
            self.context.set_stroke_style_str(&css(colour));
            self.context.set_line_width(width);
        }
        self.context.stroke();
    }

    /// Makes the current path a rounded rectangle that lies `inset` pixels inside `area`.
    fn trace_rounded(&self, area: Rect, inset: f64, radius: i32) -> Result<(), JsValue> {
        let (x, y) = (f64::from(area.x) + inset, f64::from(area.y) + inset);
        let (width, height) =
            (f64::from(area.width) - 2.0 * inset, f64::from(area.height) - 2.0 * inset);
        self.context.begin_path();
        self.context.round_rect_with_f64(x, y, width, height, (f64::from(radius) - inset).max(0.0))
    }
}

/// Makes a canvas of at least one pixel, with its context. `document` must be the element's own,
/// because a canvas finds its fonts there.
pub fn new_canvas(
    document: &Document,
    (width, height): (i32, i32),
) -> Result<(HtmlCanvasElement, CanvasRenderingContext2d), JsValue> {
    let canvas: HtmlCanvasElement = document.create_element("canvas")?.unchecked_into();
    canvas.set_width(width.max(1) as u32);
    canvas.set_height(height.max(1) as u32);
    let context =
        canvas.get_context("2d")?.ok_or_else(|| JsError::new("no 2D context"))?.unchecked_into();
    Ok((canvas, context))
}

/// Reads any CSS colour, or returns `None` if the text is not one. It asks a canvas, since only the
/// browser knows every CSS colour.
pub fn read_colour(text: &str) -> Option<Colour> {
    let (_, context) = new_canvas(&web_sys::window()?.document()?, (1, 1)).ok()?;
    // A canvas ignores a colour that it cannot use, and keeps the one before.
    let [after_black, after_white] = ["#000", "#fff"].map(|before| {
        context.set_fill_style_str(before);
        context.set_fill_style_str(text);
        context.fill_style().as_string()
    });
    let written = after_black.filter(|written| Some(written) == after_white.as_ref())?;
    // A pixel is read only for a colour that does not come back as hex, because a browser's
    // protection against fingerprinting scrambles pixels. `transparent` has its own case, since
    // scrambling would make it opaque.
    match &*written {
        "rgba(0, 0, 0, 0)" => Some(Colour::from_rgba([0; 4])),
        written => Colour::from_hex(written).or_else(|| {
            context.fill_rect(0.0, 0.0, 1.0, 1.0);
            let pixel = context.get_image_data(0.0, 0.0, 1.0, 1.0).ok()?.data();
            Some(Colour::from_rgba(*pixel.first_chunk()?))
        }),
    }
}

fn css(colour: Rgb) -> String {
    format!("#{colour:06x}")
}
