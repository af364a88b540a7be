//! Getting painted pixels into a window.

use std::num::NonZeroU32;

use anyhow::{Result, anyhow};
use softbuffer::{Context, SoftBufferError};
use tilesaver_show::picture::Rect;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::raster::Pixel;

/// Paints one patch into pixels that hold the whole window, row by row.
pub type Paint<'a> = &'a mut dyn FnMut(Rect, &mut [Pixel]);

/// The pixels of one window.
pub trait Surface {
    /// Has the `changed` patches painted, and shows them. `whole` is the window's whole area, which
    /// is the only patch whenever its size is new.
    fn present(&mut self, whole: Rect, changed: &[Rect], paint: Paint) -> Result<()>;
}

/// A surface whose pixels the system shows as they are, from memory that it shares with us.
pub struct SharedSurface<W> {
    buffers: softbuffer::Surface<W, W>,
    /// The patches that changed in the last frame. With double buffering, the other buffer still
    /// lacks them.
    last_patches: Vec<Rect>,
    /// What the window's toolkit wants done just before each frame is shown.
    before_present: fn(&W),
}

impl<W: HasDisplayHandle + HasWindowHandle + Clone> SharedSurface<W> {
    pub fn new(window: W, before_present: fn(&W)) -> Result<Self> {
        let context = Context::new(window.clone()).map_err(drawing_error)?;
        let buffers = softbuffer::Surface::new(&context, window).map_err(drawing_error)?;
        Ok(SharedSurface { buffers, last_patches: vec![], before_present })
    }
}

impl<W: HasDisplayHandle + HasWindowHandle + Clone> Surface for SharedSurface<W> {
    fn present(&mut self, whole: Rect, changed: &[Rect], paint: Paint) -> Result<()> {
        let Some(size) = damage(&whole) else { return Ok(()) };
        self.buffers.resize(size.width, size.height).map_err(drawing_error)?;
        let window = self.buffers.window().clone();
        let mut buffer = self.buffers.buffer_mut().map_err(drawing_error)?;
        let whole = [whole];
        // The stale patches are those in which this buffer is behind the window. The buffer's age
        // says how many frames ago it was presented.
        let stale = match buffer.age() {
            // Everything is about to be painted anyway.
            _ if changed == whole => &[][..],
            // The buffer holds the last frame.
            1 => &[],
            // The buffer holds the frame before the last.
            2 => &self.last_patches,
            // The buffer is older still, or has age 0, which means that its contents are undefined.
            _ => &whole,
        };
        for &patch in changed.iter().chain(stale.iter().filter(|patch| !changed.contains(patch))) {
            paint(patch, &mut buffer);
        }
        self.last_patches = changed.into();
        (self.before_present)(&window);
        let damage: Vec<_> = changed.iter().filter_map(damage).collect();
        buffer.present_with_damage(&damage).map_err(drawing_error)
    }
}

/// A patch as softbuffer's damage rectangle, or `None` if the patch is empty.
fn damage(patch: &Rect) -> Option<softbuffer::Rect> {
    let [width, height] = [patch.width, patch.height].map(|length| NonZeroU32::new(length as u32));
    Some(softbuffer::Rect { x: patch.x as u32, y: patch.y as u32, width: width?, height: height? })
}

/// Converts softbuffer's error through its text, since `anyhow` takes only errors that are `Send`.
fn drawing_error(error: SoftBufferError) -> anyhow::Error {
    anyhow!("could not draw in the window: {error}")
}
