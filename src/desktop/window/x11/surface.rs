//! The pixels of an X11 window, whatever its depth.

use std::num::NonZeroU32;

use anyhow::{Context, Result, ensure};
use tilesaver_show::picture::Rect;
use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle,
    XcbWindowHandle,
};
use x11rb::connection::Connection;
use x11rb::image::{Image, ImageOrder, PixelLayout};
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, Format, Gcontext, VisualClass, Window};

use super::display::Display;
use crate::raster::Pixel;
use crate::window::surface::{Paint, SharedSurface, Surface};

/// The bits of red, green and blue in a [`Pixel`].
const OUR_MASKS: [u32; 3] = [0xff_0000, 0xff00, 0xff];
/// The rows that are converted and sent at a time, which bounds the memory that this takes.
const ROWS_A_REQUEST: i32 = 64;

/// The surface for a window. It fails if the window's colours come from a palette or are few.
pub fn of<'a>(display: &'a Display, window: Window) -> Result<Box<dyn Surface + 'a>> {
    let (server, setup) = (&display.server, display.server.setup());
    let visual_id = server.get_window_attributes(window)?.reply()?.visual;
    let depth = server.get_geometry(window)?.reply()?.depth;
    let depths = setup.roots.iter().flat_map(|screen| &screen.allowed_depths);
    let visual = depths.flat_map(|depth| &depth.visuals).find(|each| each.visual_id == visual_id);
    let format = setup.pixmap_formats.iter().find(|format| format.depth == depth);
    let (&visual, &format) = visual.zip(format).context("that window takes no drawing")?;
    let layout = PixelLayout::from_visual_type(visual).ok().filter(|_| depth >= 15);
    let layout = layout.with_context(|| {
        format!(
            "the display has {depth}-bit colour, and tilesaver needs true colour of 15 bits or more"
        )
    })?;

    let masks = [visual.red_mask, visual.green_mask, visual.blue_mask];
    if (visual.class, masks, format.bits_per_pixel) == (VisualClass::TRUE_COLOR, OUR_MASKS, 32)
        && setup.image_byte_order == x11rb::protocol::xproto::ImageOrder::LSB_FIRST
    {
        let window = NonZeroU32::new(window).context("there is no window 0")?;
        return Ok(Box::new(SharedSurface::new(WindowId(window), |_| {})?));
    }
    ensure!(format.bits_per_pixel % 8 == 0, "the display's pixels are not whole bytes");
    let context = server.generate_id()?;
    server.create_gc(context, window, &CreateGCAux::new())?;
    // Any bits that the colours leave free are alpha, and are set for an opaque picture.
    let opaque = (u32::MAX >> (32 - depth)) & !(masks[0] | masks[1] | masks[2]);
    let table = |colour: fn(u16) -> (u16, u16, u16)| {
        std::array::from_fn(|level| layout.encode(colour(level as u16 * 0x101)) | opaque)
    };
    let tables =
        [table(|red| (red, 0, 0)), table(|green| (0, green, 0)), table(|blue| (0, 0, blue))];
    Ok(Box::new(ConvertingSurface { display, window, context, format, tables, pixels: vec![] }))
}

/// A surface for a window whose pixels differ from ours, such as one of 16 or 30 bits.
struct ConvertingSurface<'a> {
    display: &'a Display,
    window: Window,
    context: Gcontext,
    format: Format,
    /// The window's bits for each of our levels of red, of green and of blue.
    tables: [[u32; 256]; 3],
    /// The whole picture, as it was painted.
    pixels: Vec<Pixel>,
}

impl Surface for ConvertingSurface<'_> {
    fn present(&mut self, whole: Rect, changed: &[Rect], paint: Paint) -> Result<()> {
        let stride = whole.width as usize;
        self.pixels.resize(stride * whole.height as usize, 0);
        changed.iter().for_each(|&patch| paint(patch, &mut self.pixels));
        for patch in changed {
            for y in (patch.y..patch.bottom()).step_by(ROWS_A_REQUEST as usize) {
                let band = Rect { y, height: ROWS_A_REQUEST.min(patch.bottom() - y), ..*patch };
                let (x, y) = (band.x as i16, band.y as i16);
                self.converted(band, stride)?.put(
                    &self.display.server,
                    self.window,
                    self.context,
                    x,
                    y,
                )?;
            }
        }
        // The round trip keeps frames from queuing up for a slow server.
        self.display.server.get_input_focus()?.reply()?;
        Ok(())
    }
}

impl ConvertingSurface<'_> {
    /// One area of the picture, in the window's format.
    fn converted(&self, area: Rect, stride: usize) -> Result<Image<'static>> {
        let Format { depth, bits_per_pixel, scanline_pad } = self.format;
        let (width, height) = (area.width as u16, area.height as u16);
        let (pad, bits) = (scanline_pad.try_into()?, bits_per_pixel.try_into()?);
        let mut image = Image::allocate(width, height, pad, depth, bits, ImageOrder::LsbFirst);
        let row_bytes = image.data().len() / usize::from(height);
        let rows = self.pixels.chunks(stride).skip(area.y as usize);
        for (bytes, row) in image.data_mut().chunks_mut(row_bytes).zip(rows) {
            let row = &row[area.x as usize..area.right() as usize];
            match bits_per_pixel {
                16 => self.convert::<2>(row, bytes),
                24 => self.convert::<3>(row, bytes),
                _ => self.convert::<4>(row, bytes),
            }
        }
        Ok(image)
    }

    fn convert<const BYTES: usize>(&self, row: &[Pixel], bytes: &mut [u8]) {
        let [reds, greens, blues] = &self.tables;
        for (bytes, pixel) in bytes.as_chunks_mut::<BYTES>().0.iter_mut().zip(row) {
            let [blue, green, red, _] = pixel.to_le_bytes().map(usize::from);
            bytes
                .copy_from_slice(&(reds[red] | greens[green] | blues[blue]).to_le_bytes()[..BYTES]);
        }
    }
}

/// The id of an X11 window, in a form that softbuffer can draw in.
#[derive(Clone, Copy)]
struct WindowId(NonZeroU32);

impl HasDisplayHandle for WindowId {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        // SAFETY: the handle holds no pointer. Without one, softbuffer opens a connection itself.
        Ok(unsafe { DisplayHandle::borrow_raw(XcbDisplayHandle::new(None, 0).into()) })
    }
}

impl HasWindowHandle for WindowId {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: an X11 window is only a number, and the server refuses one that has gone.
        Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(self.0).into()) })
    }
}
