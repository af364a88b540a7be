//! The painter of native windows: brings pixels in memory up to date with a picture, painting only
//! the patches that changed.
//!
//! A patch is painted in horizontal bands. Texts, glows and sprites are drawn once into stamps,
//! which are cached images, and copied from there.

mod brush;
mod lettering;
mod stamps;

use brush::{Brush, colour_of};
use stamps::StampCache;
use tilesaver_show::picture::{Item, Pane, Picture, Rect, Shape};
use tiny_skia::{Pixmap, PixmapMut, Transform};

/// A pixel as `0xAARRGGBB`, with premultiplied alpha. Every system's windows take this format
/// unconverted.
pub type Pixel = u32;
/// The mask of two of a pixel's channels. Each has room above it, so one multiplication scales both.
const PAIR: Pixel = 0x00ff_00ff;

/// The height of the bands in which a patch is painted. A band is small enough to stay in a core's
/// cache while all of its items are drawn.
const BAND_ROWS: i32 = 128;

/// Paints patches of pictures, and keeps the stamps that make later frames cheap.
#[derive(Default)]
pub struct Painter {
    stamps: StampCache,
    /// A scratch copy of the pixels that one pane has in the current band.
    band: Vec<Pixel>,
}

/// The damaged areas: those of the screen that must be painted again to turn `earlier` into
/// `picture`. With no earlier picture, that is the whole screen.
pub fn patches(earlier: Option<&Picture>, picture: &Picture) -> Vec<Rect> {
    let screen = picture.layout.screen;
    let setting = |picture: &Picture| (picture.layout, picture.background, picture.panes.len());
    let Some(earlier) = earlier.filter(|earlier| setting(earlier) == setting(picture)) else {
        return vec![screen];
    };
    if earlier.drift != picture.drift {
        // Every pane has moved, but the background around them has not.
        let covered = [earlier, picture].into_iter().flat_map(|own| {
            own.panes.iter().filter_map(|pane| overlap(moved(pane.area, own.drift), screen))
        });
        return covered.reduce(Rect::union).into_iter().collect();
    }
    let mut patches = Vec::new();
    for (now, before) in picture.panes.iter().zip(&earlier.panes) {
        match now.area == before.area {
            true => patches.extend(now.patches_since(before)),
            false => patches.extend([now.area, before.area]),
        }
    }
    patches.into_iter().filter_map(|patch| overlap(moved(patch, picture.drift), screen)).collect()
}

impl Painter {
    /// Paints one patch of the picture into `pixels`, which holds the whole screen row by row.
    pub fn paint(&mut self, picture: &Picture, patch: Rect, pixels: &mut [Pixel]) {
        let stride = picture.layout.screen.width as usize;
        for y in (patch.y..patch.bottom()).step_by(BAND_ROWS as usize) {
            let band = Rect { y, height: BAND_ROWS.min(patch.bottom() - y), ..patch };
            let background =
                colour_of(picture.background.rgb, picture.background.alpha).to_color_u8();
            let background = bytemuck::cast(background.premultiply());
            rows(pixels, stride, band).for_each(|row| row.fill(background));
            for pane in &picture.panes {
                if let Some(area) = overlap(band, moved(pane.area, picture.drift)) {
                    self.paint_pane(pane, picture.drift, area, pixels, stride);
                }
            }
        }
    }

    /// Paints what a pane has in an area of the screen, and nothing outside that area.
    fn paint_pane(
        &mut self,
        pane: &Pane,
        drift: (i32, i32),
        area: Rect,
        pixels: &mut [Pixel],
        stride: usize,
    ) {
        let in_pane = |area| moved(area, (-drift.0, -drift.1));
        let (own, reach) = (in_pane(area), |item: &Item| item.area.grown(stamps::MARGIN));
        let items = || pane.items().filter(|item| reach(item).overlaps(own));
        let Some(reached) = items().map(reach).reduce(Rect::union) else { return };
        if own.x <= reached.x && reached.right() <= own.right() {
            // No item needs clipping at the sides, so the screen's own rows can be drawn into.
            let whole_rows = &mut pixels[area.y as usize * stride..area.bottom() as usize * stride];
            let area = Rect { x: 0, width: stride as i32, ..area };
            return draw(items(), &mut self.stamps, whole_rows, in_pane(area));
        }
        // Drawing into a copy of just this area clips the items at its edges.
        self.band.clear();
        rows(pixels, stride, area).for_each(|row| self.band.extend_from_slice(row));
        draw(items(), &mut self.stamps, &mut self.band, own);
        let painted = self.band.chunks(area.width as usize);
        rows(pixels, stride, area).zip(painted).for_each(|(row, new)| row.copy_from_slice(new));
    }
}

/// Draws items into `pixels`, which holds those of `area`.
fn draw<'a>(
    items: impl Iterator<Item = &'a Item>,
    stamps: &mut StampCache,
    pixels: &mut [Pixel],
    area: Rect,
) {
    for item in items {
        if let Shape::Text { .. } | Shape::Glow { .. } | Shape::Sprite(_) = item.shape {
            stamps.draw(item, pixels, area);
            continue;
        }
        let bytes = bytemuck::cast_slice_mut(pixels);
        let pixmap = PixmapMut::from_bytes(bytes, area.width as u32, area.height as u32);
        let transform = Transform::from_translate(-area.x as f32, -area.y as f32);
        Brush { pixmap: pixmap.expect("the pixels have that size"), transform }.draw(item);
    }
}

/// Paints the whole picture, and encodes it as a PNG file.
pub fn png(picture: &Picture) -> std::io::Result<Vec<u8>> {
    let screen = picture.layout.screen;
    let mut pixmap = Pixmap::new(screen.width as u32, screen.height as u32)
        .ok_or_else(|| std::io::Error::other("the picture is empty"))?;
    let mut pixels = vec![0; pixmap.pixels().len()];
    Painter::default().paint(picture, screen, &mut pixels);
    for (bytes, pixel) in pixmap.data_mut().as_chunks_mut().0.iter_mut().zip(pixels) {
        // This turns ARGB into the RGBA that the pixmap holds.
        *bytes = pixel.rotate_left(8).to_be_bytes();
    }
    pixmap.encode_png().map_err(std::io::Error::other)
}

/// The rows of `area` within an image that is `stride` pixels wide.
fn rows(pixels: &mut [Pixel], stride: usize, area: Rect) -> impl Iterator<Item = &mut [Pixel]> {
    let rows = pixels.chunks_mut(stride).skip(area.y as usize).take(area.height as usize);
    rows.map(move |row| &mut row[area.x as usize..area.right() as usize])
}

fn moved(area: Rect, (right, down): (i32, i32)) -> Rect {
    Rect { x: area.x + right, y: area.y + down, ..area }
}

fn overlap(one: Rect, other: Rect) -> Option<Rect> {
    let (x, y) = (one.x.max(other.x), one.y.max(other.y));
    let (width, height) =
        (one.right().min(other.right()) - x, one.bottom().min(other.bottom()) - y);
    (width > 0 && height > 0).then_some(Rect { x, y, width, height })
}
