//! Draws single items of a picture with tiny-skia.

use tilesaver_show::picture::{Item, Rect, Shape};
use tilesaver_show::theme::Rgb;
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapMut, Point, Shader, Stroke,
    Transform,
};

use super::stamps::scaled;
use super::{PAIR, Pixel, lettering, moved, overlap, rows};

/// How far a cubic Bézier curve's control points lie from its ends, as a share of the radius, when
/// the curve approximates a quarter circle.
const CIRCLE_HANDLE: f32 = 0.5523;

/// The pixels to draw into, and where the picture lies on them.
pub struct Brush<'a> {
    pub pixmap: PixmapMut<'a>,
    /// The map from the picture's coordinates to the pixmap's. It only translates and scales.
    pub transform: Transform,
}

/// A colour for tiny-skia. Red and blue are swapped, so that the bytes that tiny-skia writes form a
/// [`super::Pixel`].
pub fn colour_of(rgb: Rgb, alpha: u8) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(blue, green, red, alpha)
}

fn paint_of(colour: Color) -> Paint<'static> {
    Paint { shader: Shader::SolidColor(colour), ..Paint::default() }
}

impl Brush<'_> {
    pub fn draw(&mut self, item: &Item) {
        let area = item.area;
        let alpha = u32::from(item.opacity) * 255 / u32::from(Item::OPAQUE);
        let colour_at = |rgb| colour_of(rgb, alpha as u8);
        let paint = |rgb| paint_of(colour_at(rgb));
        match item.shape {
            Shape::Block { radius, colour } => self.block(area, radius, colour_at(colour)),
            Shape::Outline { radius, width, colour } => {
                self.stroke(rounded(area, width as f32 / 2.0, radius), width as f32, &paint(colour))
            }
            Shape::Line { ref points, width, colour } => {
                let mut path = PathBuilder::new();
                for &(x, y) in points {
                    let add =
                        if path.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
                    add(&mut path, area.x as f32 + x, area.y as f32 + y);
                }
                self.stroke(path.finish(), width, &paint(colour));
            }
            Shape::Text { ref text, font, align, colour } => {
                self.fill(lettering::outline(text, area, font, align), &paint(colour))
            }
            Shape::Glow { inset, radius, blur, colour } => {
                self.glow(area, inset, radius, blur, colour)
            }
            Shape::Halo { colour } => self.halo(area, colour, item.opacity),
            Shape::Sprite(sprite) => {
                let (own, outer) = (sprite.area(), self.transform);
                self.transform = outer.pre_translate(area.x as f32, area.y as f32).pre_scale(
                    area.width as f32 / own.width as f32,
                    area.height as f32 / own.height as f32,
                );
                sprite.items().iter().for_each(|item| self.draw(item));
                self.transform = outer;
            }
        }
    }

    /// Fills a rounded rectangle. Anti-aliasing costs time for each row, so a rectangle that lies
    /// on whole pixels gets it only in the rows that have corners.
    fn block(&mut self, area: Rect, radius: i32, colour: Color) {
        let paint = &paint_of(colour);
        let [x, y, width, height] =
            [area.x, area.y, area.width, area.height].map(|length| length as f32);
        if !self.transform.is_translate() || area.width.min(area.height) <= 2 * radius {
            return self.fill(rounded(area, 0.0, radius), paint);
        }
        let (radius, mut caps) = (radius as f32, PathBuilder::new());
        for (edge, inwards) in [(y, radius), (y + height, -radius)] {
            caps.move_to(x, edge + inwards);
            quarter_circle(&mut caps, (x, edge), (x + radius, edge));
            caps.line_to(x + width - radius, edge);
            quarter_circle(&mut caps, (x + width, edge), (x + width, edge + inwards));
            self.fill(std::mem::take(&mut caps).finish().filter(|_| radius > 0.0), paint);
        }
        let middle =
            Rect { y: area.y + radius as i32, height: area.height - 2 * radius as i32, ..area };
        self.rectangle(moved(middle, (self.transform.tx as i32, self.transform.ty as i32)), colour);
    }

    /// Fills whole pixels of the pixmap. It is several times faster than tiny-skia, which is not
    /// compiled for the widest SIMD.
    fn rectangle(&mut self, area: Rect, colour: Color) {
        let (width, height) = (self.pixmap.width() as i32, self.pixmap.height() as i32);
        let Some(area) = overlap(area, Rect { x: 0, y: 0, width, height }) else { return };
        let colour = bytemuck::cast(colour.premultiply().to_color_u8());
        let pixels = bytemuck::cast_slice_mut(self.pixmap.data_mut());
        rows(pixels, width as usize, area).for_each(|row| cover_row(row, colour));
    }

    /// Draws a rounded rectangle with a Gaussian blur, which tiny-skia lacks. Each pixel's coverage
    /// is approximated by a logistic curve of its signed distance from the rectangle's edge.
    ///
    /// Every pixel of the pixmap is overwritten, so a glow must be drawn on a stamp of its own.
    fn glow(&mut self, area: Rect, inset: i32, radius: i32, blur: i32, colour: Rgb) {
        let Some(back) = self.transform.invert() else { return };
        // A canvas's blur is twice the standard deviation. Blurring also rounds the corners
        // further.
        let deviation = (blur as f32 / 2.0).max(0.5);
        let radius = (radius as f32).hypot(1.8 * deviation);
        let beyond = |place: f32, start: i32, length: i32| {
            let half = length as f32 / 2.0;
            (place - start as f32 - half).abs() - (half - inset as f32 - radius)
        };
        let width = self.pixmap.width() as usize;
        for (index, pixel) in self.pixmap.pixels_mut().iter_mut().enumerate() {
            let mut point =
                Point::from_xy((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
            back.map_point(&mut point);
            let (x, y) =
                (beyond(point.x, area.x, area.width), beyond(point.y, area.y, area.height));
            let distance =
                (x.max(0.0).powi(2) + y.max(0.0).powi(2)).sqrt() + x.max(y).min(0.0) - radius;
            let deviations = distance / deviation;
            // The two coefficients fit the logistic curve to the normal distribution's cumulative
            // function.
            let cover = 1.0 / (1.0 + (1.598 * deviations + 0.0706 * deviations.powi(3)).exp());
            *pixel = colour_of(colour, (255.0 * cover) as u8).to_color_u8().premultiply();
        }
    }

    /// Blends a [`Shape::Halo`] onto the pixels, row by row. It can cover the whole screen, and
    /// tiny-skia's gradients are several times slower.
    fn halo(&mut self, area: Rect, colour: Rgb, opacity: u8) {
        let (radius, width) = (area.width as f32 / 2.0, self.pixmap.width() as usize);
        let centre = (
            area.x as f32 + radius + self.transform.tx,
            area.y as f32 + radius + self.transform.ty,
        );
        let squared = |place: usize, centre: f32| ((place as f32 + 0.5 - centre) / radius).powi(2);
        let across: Vec<f32> = (0..width).map(|x| squared(x, centre.0)).collect();
        let most = 256.0 * f32::from(opacity) / f32::from(Item::OPAQUE);
        let pixels: &mut [Pixel] = bytemuck::cast_slice_mut(self.pixmap.data_mut());
        for (y, row) in pixels.chunks_mut(width).enumerate() {
            light_row(row, &across, 1.0 - squared(y, centre.1), most, 0xff00_0000 | colour);
        }
    }

    fn fill(&mut self, path: Option<Path>, paint: &Paint) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, paint, FillRule::Winding, self.transform, None);
        }
    }

    /// Strokes a path by filling the stroke's outline. tiny-skia's own hairlines are avoided,
    /// because their pixels depend on where a patch clips them.
    fn stroke(&mut self, path: Option<Path>, width: f32, paint: &Paint) {
        let pen = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.fill(path.and_then(|path| path.stroke(&pen, 1.0)), paint);
    }
}

/// Blends one colour onto a row. It rounds as tiny-skia does, so that a block shows no seam.
#[multiversion::multiversion(targets = "simd")]
fn cover_row(row: &mut [Pixel], colour: Pixel) {
    let kept = 255 - (colour >> 24);
    if kept == 0 {
        return row.fill(colour);
    }
    let dimmed = |channels: u32| (channels & PAIR).wrapping_mul(kept).wrapping_add(PAIR);
    for pixel in row {
        *pixel = colour.wrapping_add(dimmed(*pixel) >> 8 & PAIR | dimmed(*pixel >> 8) & !PAIR);
    }
}

/// Blends `colour` onto one row of a halo. `across` has each pixel's squared distance from the centre
/// along the row, and `most` is the centre's share of the colour, out of 256.
#[multiversion::multiversion(targets = "simd")]
fn light_row(row: &mut [Pixel], across: &[f32], nearness: f32, most: f32, colour: Pixel) {
    for (pixel, across) in row.iter_mut().zip(across) {
        let share = (most * (nearness - across).max(0.0).powi(3)) as u32;
        let above = scaled(colour, share);
        *pixel = above.wrapping_add(scaled(*pixel, 256 - (above >> 24)));
    }
}

/// The outline of a rounded rectangle, `inset` pixels inside `area`.
fn rounded(area: Rect, inset: f32, radius: i32) -> Option<Path> {
    let (left, top) = (area.x as f32 + inset, area.y as f32 + inset);
    let (right, bottom) = (area.right() as f32 - inset, area.bottom() as f32 - inset);
    let radius = (radius as f32 - inset).min((right - left).min(bottom - top) / 2.0).max(0.0);
    let mut path = PathBuilder::new();
    path.move_to(left, top + radius);
    quarter_circle(&mut path, (left, top), (left + radius, top));
    path.line_to(right - radius, top);
    quarter_circle(&mut path, (right, top), (right, top + radius));
    path.line_to(right, bottom - radius);
    quarter_circle(&mut path, (right, bottom), (right - radius, bottom));
    path.line_to(left + radius, bottom);
    quarter_circle(&mut path, (left, bottom), (left, bottom - radius));
    path.close();
    path.finish()
}

/// Adds a quarter circle that rounds off `corner`, from the path's last point to `end`.
fn quarter_circle(path: &mut PathBuilder, corner: (f32, f32), end: (f32, f32)) {
    let start = path.last_point().unwrap_or_default();
    let handle =
        |x: f32, y: f32| (x + CIRCLE_HANDLE * (corner.0 - x), y + CIRCLE_HANDLE * (corner.1 - y));
    let (first, second) = (handle(start.x, start.y), handle(end.0, end.1));
    path.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
}
