//! A cache of stamps: the pixels of a sprite, a glow or a text, which are drawn once and then
//! copied.

use std::collections::VecDeque;
use std::ops::Range;

use tilesaver_show::picture::{Item, Rect, Shape};
use tiny_skia::{PixmapMut, Transform};

use super::brush::Brush;
use super::{PAIR, Pixel, moved, overlap, rows};

/// How many pixels anti-aliasing and a glyph's overhang can reach past an item's area.
pub const MARGIN: i32 = 2;
/// The total of pixels above which the cache evicts stamps. It is enough for a game's tiles and
/// text at 1080p.
const MOST_PIXELS: usize = 2_000_000;
/// How many stamps the cache keeps whatever their size, so that it also works on larger screens.
const FEWEST_STAMPS: usize = 80;

/// The pixels of one shape at one size.
struct Stamp {
    shape: Shape,
    /// The stamp's bounds, which include the margin, relative to the item's top left corner.
    area: Rect,
    pixels: Vec<Pixel>,
    /// The first run of opaque pixels in each row. These can be copied without blending.
    solid: Vec<Range<usize>>,
}

/// A least-recently-used cache of stamps, with the latest first.
#[derive(Default)]
pub struct StampCache(VecDeque<Stamp>);

impl StampCache {
    /// Draws an item from its stamp into `band`, which holds the pixels of `area`.
    pub fn draw(&mut self, item: &Item, band: &mut [Pixel], area: Rect) {
        let place = item.area.grown(MARGIN);
        let Some(seen) = overlap(place, area) else { return };
        let (stamp, from) = (self.get(item), moved(seen, (-place.x, -place.y)));
        let columns = from.x as usize..from.right() as usize;
        let sources =
            stamp.pixels.chunks(place.width as usize).zip(&stamp.solid).skip(from.y as usize);
        for (row, (source, solid)) in
            rows(band, area.width as usize, moved(seen, (-area.x, -area.y))).zip(sources)
        {
            let source = &source[columns.clone()];
            let in_row = |column: usize| column.clamp(columns.start, columns.end) - columns.start;
            let solid = if item.opacity == Item::OPAQUE {
                in_row(solid.start)..in_row(solid.end)
            } else {
                0..0
            };
            blend(&mut row[..solid.start], source, item.opacity);
            blend(&mut row[solid.end..], &source[solid.end..], item.opacity);
            row[solid.clone()].copy_from_slice(&source[solid]);
        }
    }

    /// The stamp for an item. It is drawn now if the cache lacks it.
    fn get(&mut self, item: &Item) -> &Stamp {
        let area = Rect { x: 0, y: 0, ..item.area }.grown(MARGIN);
        let kept = self.0.iter().position(|stamp| stamp.area == area && stamp.shape == item.shape);
        let stamp = kept.and_then(|index| self.0.remove(index)).unwrap_or_else(|| {
            let mut pixels: usize = self.0.iter().map(|stamp| stamp.pixels.len()).sum();
            while pixels > MOST_PIXELS && self.0.len() > FEWEST_STAMPS {
                pixels -= self.0.pop_back().map_or(0, |stamp| stamp.pixels.len());
            }
            Stamp::new(item.shape.clone(), area)
        });
        self.0.push_front(stamp);
        &self.0[0]
    }
}

impl Stamp {
    fn new(shape: Shape, area: Rect) -> Stamp {
        let mut pixels = vec![0; area.width as usize * area.height as usize];
        let bytes = bytemuck::cast_slice_mut(&mut pixels);
        let pixmap = PixmapMut::from_bytes(bytes, area.width as u32, area.height as u32);
        let transform = Transform::from_translate(MARGIN as f32, MARGIN as f32);
        let item = Item { area: area.grown(-MARGIN), opacity: Item::OPAQUE, shape };
        Brush { pixmap: pixmap.expect("they have that size"), transform }.draw(&item);
        let is_opaque = |pixel: &&Pixel| **pixel >> 24 == 255;
        let solid_run = |row: &[Pixel]| {
            let start = row.iter().take_while(|pixel| !is_opaque(pixel)).count();
            start..start + row[start..].iter().take_while(is_opaque).count()
        };
        let solid = pixels.chunks(area.width as usize).map(solid_run).collect();
        Stamp { shape: item.shape, area, pixels, solid }
    }
}

/// Blends `source` onto `row` by the source-over rule, two channels at a time in integers.
/// tiny-skia would take each pixel through floating point.
#[multiversion::multiversion(targets = "simd")]
fn blend(row: &mut [Pixel], source: &[Pixel], opacity: u8) {
    let share = u32::from(opacity) * 256 / u32::from(Item::OPAQUE);
    for (below, &above) in row.iter_mut().zip(source) {
        let above = scaled(above, share);
        *below = above.wrapping_add(scaled(*below, 256 - (above >> 24)));
    }
}

/// A pixel with each channel multiplied by `of_256` over 256.
#[inline(always)]
pub fn scaled(pixel: Pixel, of_256: u32) -> Pixel {
    ((pixel & PAIR).wrapping_mul(of_256) >> 8 & PAIR)
        | ((pixel >> 8 & PAIR).wrapping_mul(of_256) & !PAIR)
}
