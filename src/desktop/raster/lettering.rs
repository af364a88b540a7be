//! Turns text into outlines, in the font that the page uses.

use std::sync::LazyLock;

use harfrust::{Buffer, Feature, ShapeOptions, ShaperFont, Tag};
use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tilesaver_show::picture::{Align, Font, Rect};
use tiny_skia::{Path, PathBuilder, Transform};

/// The font's file, decompressed from WOFF2.
static INTER: LazyLock<Vec<u8>> = LazyLock::new(|| {
    wuff::decompress_woff2(tilesaver_show::picture::INTER).expect("it is our own font")
});

/// The font at its regular weight and at its bold one.
static WEIGHTS: LazyLock<[harfrust::Font; 2]> = LazyLock::new(|| {
    let font = harfrust::Font::new(INTER.as_slice(), 0).expect("it is our own font");
    [500.0, 700.0].map(|weight| font.instance_builder().variations([("wght", weight)]).build())
});

/// The outline of `text`, or `None` if the text has nothing to draw. As on the page's canvas, the
/// text is centred vertically in `area`, and squeezed if it is too wide.
pub fn outline(text: &str, area: Rect, font: Font, align: Align) -> Option<Path> {
    let face = &WEIGHTS[usize::from(font.is_bold)];
    let mut glyphs = Buffer::new();
    glyphs.push_str(text);
    glyphs.guess_segment_properties();
    let features = [Feature::new(Tag::new(b"tnum"), font.is_tabular.into(), ..)];
    harfrust::shape(&ShaperFont::new(face), &mut glyphs, ShapeOptions::new().features(&features))
        .ok()?;

    let outlines = FontRef::new(&INTER).ok()?.outline_glyphs();
    let (size, mut pen) = (font.size as f32, Pen::default());
    for (glyph, position) in glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()) {
        let settings = DrawSettings::unhinted(Size::new(size), face.normalized_coords());
        outlines.get(glyph.glyph_id.into())?.draw(settings, &mut pen).ok()?;
        pen.x +=
            position.x_advance as f32 * size / f32::from(face.units_per_em()) + font.spacing as f32;
    }

    let width = pen.x.min(area.width as f32);
    let spare = area.width as f32 - width;
    let indent = match align {
        Align::Left => 0.0,
        Align::Centre => spare / 2.0,
        Align::Right => spare,
    };
    let baseline = (area.y as f32 + area.height as f32 / 2.0 + font.baseline() + 0.5).floor();
    // A font's y axis points up.
    let place =
        Transform::from_row(width / pen.x, 0.0, 0.0, -1.0, area.x as f32 + indent, baseline);
    pen.path.finish()?.transform(place)
}

/// Collects the outlines of a line's glyphs into one path.
#[derive(Default)]
struct Pen {
    path: PathBuilder,
    /// The left edge of the glyph that is being drawn.
    x: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
