//! One show in one window, whoever owns that window.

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

/// The settings and the network from which every monitor's show is made.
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
            std::thread::spawn(move || drop(network.set(Arc::new(loader.finish()))));
        }
        ShowSetup { settings, network }
    }
}

/// A show with its window `W`, its painter and its save slot. Dropping it saves the session.
pub struct Monitor<'a, W> {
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
    /// When the next frame should be played.
    due: Instant,
}

impl<'a, W: HasDisplayHandle + HasWindowHandle + Clone> Monitor<'a, W> {
    /// Starts a show in `window`, and resumes the session of the first free slot.
    pub fn new(setup: &'a ShowSetup, window: W) -> Result<Self> {
        let context = Context::new(window.clone()).map_err(drawing_error)?;
        let surface = Surface::new(&context, window).map_err(drawing_error)?;
        let (mut settings, slot) = (setup.settings.clone(), Slot::claim(&setup.settings));
        if let Some(number) = slot.as_ref().map(|slot| slot.number).filter(|&number| number > 0) {
            // With one seed for all, each monitor would show the same game.
            settings.seed = settings.seed.map(|seed| seed.child(u64::MAX - number));
        }
        let mut show = Show::new(settings, random_seed()?);
        if let Some(session) = slot.as_ref().and_then(|slot| slot.load(show.settings().rules())) {
            show.apply(Command::Restore(session), STOPPED_CLOCK);
        }
        let (painter, now) = (Painter::default(), Instant::now());
        Ok(Monitor {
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

    /// Plays and paints a frame if one is due, and returns when to call this again.
    pub fn play(&mut self, viewport: Viewport) -> Result<Instant> {
        let now = Instant::now();
        if now >= self.due {
            if let Some(network) = self.setup.network.get().filter(|_| self.show.awaits_network()) {
                self.show.apply(Command::SupplyNetwork(Some(network.clone())), STOPPED_CLOCK);
            }
            let elapsed = now - std::mem::replace(&mut self.last_frame, now);
            self.show
                .advance(1000.0 * elapsed.as_secs_f64(), &|| 1000.0 * now.elapsed().as_secs_f64());
            self.show.take_events();
            self.paint(viewport).map_err(drawing_error)?;
            self.slot.iter_mut().for_each(|slot| slot.save_periodically(self.show.session()));
            let rest = if self.show.awaits_network() { 0.05 } else { self.show.rest_ms() / 1000.0 };
            self.due =
                now + Duration::from_secs_f64(rest.clamp(1.0 / self.show.settings().fps, 3600.0));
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
        let stale = match buffer.age() {
            _ if changed == whole => &[][..],
            1 => &[],
            2 => &self.last_patches,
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

impl<W> Drop for Monitor<'_, W> {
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
