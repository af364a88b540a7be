//! The canvas painter. It keeps a canvas for each pane, and paints only the patches that changed.
//!
//! Without a GPU, a browser copies every canvas whole in each frame that changes any of them. The
//! cost thus goes by their total area, so the background and the margins are left to CSS.

use tilesaver_show::picture::{Pane, Picture, Rect};
use tilesaver_show::theme::{Colour, Palette};
use tilesaver_show::tree::BranchId;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, HtmlElement};

use super::brush::{Brush, new_canvas};
use super::sprites::Sprites;

/// The canvases of one engine. They are removed from their container when the painter is dropped.
pub struct Painter {
    container: HtmlElement,
    canvases: Vec<(HtmlCanvasElement, Brush)>,
    sprites: Sprites,
    /// What the canvases hold now, if that is known, and the pixel ratio that placed them.
    shown: Option<(Picture, f32)>,
    /// What `set_background` last wrote.
    backgrounds: Option<[Colour; 2]>,
}

impl Painter {
    pub fn new(container: HtmlElement) -> Painter {
        let document = container.owner_document().expect("an element has a document");
        Painter {
            container,
            canvases: Vec::new(),
            sprites: Sprites::new(document),
            shown: None,
            backgrounds: None,
        }
    }

    /// Forgets what the canvases hold, so that the next picture is painted whole.
    pub fn start_afresh(&mut self) {
        self.shown = None;
    }

    /// The branch of a paused tree at a point of the container, which is given in CSS pixels.
    pub fn branch_at(&self, x: f64, y: f64) -> Option<BranchId> {
        let (picture, ratio) = self.shown.as_ref()?;
        picture.branch_at((x as f32 * ratio) as i32, (y as f32 * ratio) as i32)
    }

    /// Gives the container's styles the background, both as it is and with the theme's ground
    /// beneath it. They choose between the two.
    pub fn set_background(&mut self, palette: &Palette) -> Result<(), JsValue> {
        let colours = [palette.background, Colour::opaque(palette.on_background.surface)];
        if self.backgrounds.replace(colours) != Some(colours) {
            for (name, Colour { rgb, alpha }) in
                ["--tilesaver-background", "--tilesaver-opaque"].iter().zip(colours)
            {
                self.container.style().set_property(name, &format!("#{rgb:06x}{alpha:02x}"))?;
            }
        }
        Ok(())
    }

    /// Brings the canvases up to date with a picture. `ratio` is its device pixels to one CSS
    /// pixel.
    pub fn paint(&mut self, picture: Picture, ratio: f32) -> Result<(), JsValue> {
        let is_alike = |(shown, shown_ratio): &(Picture, f32)| {
            (shown.layout, shown.background, shown.panes.len(), *shown_ratio)
                == (picture.layout, picture.background, picture.panes.len(), ratio)
        };
        let shown = self.shown.take().filter(is_alike).map(|(shown, _)| shown);
        if shown.is_none() {
            self.reset(picture.panes.len())?;
        }
        let has_moved = shown.as_ref().is_none_or(|shown| shown.drift != picture.drift);
        for (index, (pane, (canvas, brush))) in
            picture.panes.iter().zip(&mut self.canvases).enumerate()
        {
            let earlier = shown
                .as_ref()
                .map(|shown| &shown.panes[index])
                .filter(|earlier| earlier.area == pane.area);
            if earlier.is_none() {
                resize(canvas, brush, pane.area)?;
            }
            if earlier.is_none() || has_moved {
                place(canvas, pane.area, picture.drift, ratio)?;
            }
            for patch in earlier.map_or(vec![pane.area], |earlier| pane.patches_since(earlier)) {
                // A canvas that has just been sized is blank. Chromium would print a patch that is
                // cleared during printing as white.
                if earlier.is_some() {
                    brush.clear(patch);
                }
                paint_patch(patch, pane, brush, &mut self.sprites)?;
            }
        }
        self.shown = Some((picture, ratio));
        Ok(())
    }

    /// Prepares for a new layout or background: drops the sprites, and provides a canvas for each
    /// pane.
    fn reset(&mut self, panes: usize) -> Result<(), JsValue> {
        self.sprites.clear();
        self.keep_canvases(panes);
        while self.canvases.len() < panes {
            let (canvas, context) = new_canvas(&self.sprites.document, (1, 1))?;
            self.container.append_child(&canvas)?;
            self.canvases.push((canvas, Brush::new(context)));
        }
        Ok(())
    }

    /// Removes all canvases but the first `count`.
    fn keep_canvases(&mut self, count: usize) {
        for (canvas, _) in self.canvases.drain(count.min(self.canvases.len())..) {
            // A width of 0 frees the pixels at once. Safari would count them until a garbage
            // collection.
            canvas.set_width(0);
            canvas.remove();
        }
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        self.keep_canvases(0);
    }
}

/// Sizes a canvas for a pane's area, and shifts its context so that it takes the picture's
/// coordinates.
fn resize(canvas: &HtmlCanvasElement, brush: &mut Brush, area: Rect) -> Result<(), JsValue> {
    canvas.set_width(area.width.max(0) as u32);
    canvas.set_height(area.height.max(0) as u32);
    // Sizing a canvas also resets its context.
    *brush = Brush::new(brush.context.clone());
    brush.context.translate((-area.x).into(), (-area.y).into())
}

/// Positions a canvas in its container, moved by the drift. It lands on whole device pixels, so
/// that the browser need not resample it.
fn place(
    canvas: &HtmlCanvasElement,
    area: Rect,
    (right, down): (i32, i32),
    ratio: f32,
) -> Result<(), JsValue> {
    let lengths = [
        ("left", area.x + right),
        ("top", area.y + down),
        ("width", area.width),
        ("height", area.height),
    ];
    lengths.into_iter().try_for_each(|(name, pixels)| {
        // The length is written as an integer with an exponent, because the code that formats
        // floats would add to the download.
        canvas
            .style()
            .set_property(name, &format!("{}e-3px", (1000.0 * pixels as f32 / ratio) as i32))
    })
}

fn paint_patch(
    patch: Rect,
    pane: &Pane,
    brush: &Brush,
    sprites: &mut Sprites,
) -> Result<(), JsValue> {
    brush.clipped(patch, |brush| {
        let mut items = pane.items().filter(|item| item.area.grown(2).overlaps(patch));
        items.try_for_each(|item| sprites.draw(item, brush))
    })
}
