//! One show in one window, which it advances and paints frame by frame. The window may be one that
//! this program opened, as it does on each monitor, or one that a screensaver host lends it.

use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use softbuffer::{Context, SoftBufferError, Surface};
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_os::random_seed;
use tilesaver_show::picture::{Picture, Rect, Viewport};
use tilesaver_show::{Command, STOPPED_CLOCK, Settings, Show};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::raster::{Painter, patches};
use crate::slot::Slot;

/// The longest that a frame loop sleeps. It bounds the time taken to notice a signal to stop or a
/// destroyed window.
pub const LONGEST_SLEEP: Duration = Duration::from_millis(250);
/// The time between frames while the network is being unpacked, in seconds. Each of those frames
/// checks whether the network is ready.
const NETWORK_POLL_SECONDS: f64 = 0.05;
/// The longest time between frames, in seconds. A show's rest can be infinite, and a `Duration`
/// cannot.
const LONGEST_REST_SECONDS: f64 = 3600.0;

/// The settings and the network from which every window's show is made.
pub struct ShowSetup {
    settings: Settings,
    /// The learned player's network, once it has been unpacked.
    network: Arc<OnceLock<Arc<Network>>>,
}

impl ShowSetup {
    /// Makes the setup. The network is unpacked on a thread of its own, so that the first frame
    /// does not wait for it.
    pub fn new(loader: Option<Loader>, mut settings: Settings) -> ShowSetup {
        // A translucent background is dropped, since nothing lies behind a screensaver.
        settings.background.take_if(|colour| colour.alpha < u8::MAX);
        let network = Arc::new(OnceLock::new());
        if let Some((loader, network)) = loader.map(|loader| (loader, network.clone())) {
            // `set` cannot fail, since only this thread calls it.
            std::thread::spawn(move || drop(network.set(Arc::new(loader.finish()))));
        }
        ShowSetup { settings, network }
    }
}

/// A show with its window `W`, its painter and its save slot. Dropping it saves the session.
pub struct WindowShow<'a, W> {
    pub show: Show,
    setup: &'a ShowSetup,
    slot: Option<Slot>,
    surface: Surface<W, W>,
    painter: Painter,
    /// The picture that the window shows, or `None` if the window needs a full repaint.
    shown: Option<Picture>,
    /// The patches that changed in the last frame. With double buffering, the other buffer still
    /// lacks them.
    last_patches: Vec<Rect>,
    last_frame: Instant,
    /// When the next frame is due.
    due: Instant,
}

impl<'a, W: HasDisplayHandle + HasWindowHandle + Clone> WindowShow<'a, W> {
    /// Starts a show in `window`. It claims the first save slot that no other window has claimed,
    /// and resumes the session that is saved there, if there is one and `resume` is on.
    pub fn new(setup: &'a ShowSetup, window: W) -> Result<Self> {
        let context = Context::new(window.clone()).map_err(drawing_error)?;
        let surface = Surface::new(&context, window).map_err(drawing_error)?;
        let (mut settings, slot) = (setup.settings.clone(), Slot::claim(&setup.settings));
        if let Some(number) = slot.as_ref().map(|slot| slot.number).filter(|&number| number > 0) {
            // With one seed for all, each window would show the same game. So every slot but the
            // first gets a child of the seed. The children count down from the top, because those
            // from 0 up are the seeds of the first slot's games.
            settings.seed = settings.seed.map(|seed| seed.child(u64::MAX - number));
        }
        let mut show = Show::new(settings, random_seed()?);
        if let Some(session) = slot.as_ref().and_then(|slot| slot.load(show.settings().rules())) {
            show.apply(Command::Restore(session), STOPPED_CLOCK);
        }
        let (painter, now) = (Painter::default(), Instant::now());
        Ok(WindowShow {
            show,
            setup,
            slot,
            surface,
            painter,
            shown: None,
            last_patches: vec![],
            last_frame: now,
            due: now,
        })
    }

    pub fn window(&self) -> &W {
        self.surface.window()
    }

    /// Makes the next frame due at once and a full repaint. Call this when the window has lost its
    /// pixels or changed its size.
    pub fn invalidate(&mut self) {
        (self.shown, self.due) = (None, Instant::now());
    }

    /// Advances the show and paints it if a frame is due, and returns when to call this again.
    pub fn run_frame(&mut self, viewport: Viewport) -> Result<Instant> {
        let now = Instant::now();
        if now >= self.due {
            if let Some(network) = self.setup.network.get().filter(|_| self.show.awaits_network()) {
                self.show.apply(Command::SupplyNetwork(Some(network.clone())), STOPPED_CLOCK);
            }
            let elapsed = now - std::mem::replace(&mut self.last_frame, now);
            self.show
                .advance(1000.0 * elapsed.as_secs_f64(), &|| 1000.0 * now.elapsed().as_secs_f64());
            // Only the page uses the events. They are dropped here so that they do not pile up.
            self.show.take_events();
            self.paint(viewport).map_err(drawing_error)?;
            self.slot.iter_mut().for_each(|slot| slot.save_periodically(self.show.session()));
            let rest = if self.show.awaits_network() {
                NETWORK_POLL_SECONDS
            } else {
                self.show.rest_ms() / 1000.0
            };
            let rest = rest.clamp(1.0 / self.show.settings().fps, LONGEST_REST_SECONDS);
            self.due = now + Duration::from_secs_f64(rest);
        }
        Ok(self.due.min(now + LONGEST_SLEEP))
    }

    /// Paints and presents the patches that differ from the picture in the window.
    fn paint(&mut self, viewport: Viewport) -> Result<(), SoftBufferError> {
        let [Some(width), Some(height)] = [viewport.width, viewport.height].map(NonZeroU32::new)
        else {
            return Ok(());
        };
        let picture = Picture::of(&self.show.scene(), viewport);
        let changed = patches(self.shown.as_ref(), &picture);
        if changed.is_empty() {
            return Ok(());
        }
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        let whole = [picture.layout.screen];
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
            self.painter.paint(&picture, patch, &mut buffer);
        }
        buffer.present_with_damage(&changed.iter().filter_map(damage).collect::<Vec<_>>())?;
        (self.shown, self.last_patches) = (Some(picture), changed);
        Ok(())
    }
}

impl<W> Drop for WindowShow<'_, W> {
    fn drop(&mut self) {
        self.slot.iter_mut().for_each(|slot| slot.save(self.show.session()));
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
