//! One show in one window, which it advances and paints frame by frame. The window may be one that
//! this program opened, as it does on each monitor, or one that a screensaver host lends it.

use std::time::{Duration, Instant};

use anyhow::Result;
use tilesaver_os::{LocalTime, random_seed};
use tilesaver_show::picture::{Picture, Viewport};
use tilesaver_show::{Command, STOPPED_CLOCK, Show};

use super::ShowSetup;
use super::surface::Surface;
use crate::WANDER;
use crate::keeper::Keeper;
use crate::raster::{Painter, patches};
use crate::slot::Place;

/// The longest that a frame loop sleeps. It bounds the time taken to notice what sends no event,
/// such as a mouse that another program has grabbed.
pub const LONGEST_SLEEP: Duration = Duration::from_millis(250);
/// How often a frame loop looks for changes on the desktop, such as a new monitor or a lock.
pub const SURVEY_PERIOD: Duration = Duration::from_secs(1);
/// The time between frames while the network is being unpacked, in seconds. Each of those frames
/// checks whether the network is ready.
const NETWORK_POLL_SECONDS: f64 = 0.05;
/// The longest time between frames, in seconds. A show's rest can be infinite, and a `Duration`
/// cannot.
const LONGEST_REST_SECONDS: f64 = 3600.0;
/// The same while the clock is shown, which must also tick in a paused show.
const CLOCK_POLL_SECONDS: f64 = 1.0;

/// A show with its window's pixels and its save. Dropping it saves the session.
pub struct WindowShow<'a> {
    pub show: Show,
    setup: &'a ShowSetup,
    keeper: Option<Keeper>,
    surface: Box<dyn Surface + 'a>,
    painter: Painter,
    /// The picture that the window shows, or `None` if the window needs a full repaint.
    shown: Option<Picture>,
    local_time: LocalTime,
    started: Instant,
    last_frame: Instant,
    /// When the next frame is due.
    due: Instant,
}

impl<'a> WindowShow<'a> {
    /// Starts a show, which goes on with the session that is saved for `place` if `resume` is on. A
    /// preview has no place, and so plays a game that is not kept.
    pub fn new(
        setup: &'a ShowSetup,
        surface: Box<dyn Surface + 'a>,
        place: Option<Place>,
    ) -> Result<Self> {
        let mut settings = setup.settings.clone();
        let (keeper, saved) =
            place.map(|place| Keeper::open(&settings, place, &setup.stop)).unzip();
        if let Some(number) = keeper.as_ref().map(Keeper::slot_number).filter(|&number| number > 0)
        {
            // With one seed for all, each window would show the same game. So every slot but the
            // first gets a child of the seed. The children count down from the top, because those
            // from 0 up are the seeds of the first slot's games.
            settings.seed = settings.seed.map(|seed| seed.child(u64::MAX - number));
        }
        let mut show = Show::new(settings, random_seed()?);
        show.apply(WANDER, STOPPED_CLOCK);
        if let Some(session) = saved.flatten() {
            show.apply(Command::Restore(session), STOPPED_CLOCK);
        }
        let (painter, now) = (Painter::default(), Instant::now());
        Ok(WindowShow {
            show,
            setup,
            keeper,
            surface,
            painter,
            shown: None,
            local_time: LocalTime::default(),
            started: now,
            last_frame: now,
            due: now,
        })
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    /// Makes the next frame due at once and a full repaint. Call this when the window has lost its
    /// pixels or changed its size.
    pub fn invalidate(&mut self) {
        (self.shown, self.due) = (None, Instant::now());
    }

    /// Advances the show and paints it if a frame is due, and returns when the next one is. While no
    /// one can see the window, leave this uncalled: the show does not catch up on that time.
    pub fn run_frame(&mut self, viewport: Viewport) -> Result<Instant> {
        let now = Instant::now();
        if now >= self.due {
            if let Some(network) = self.setup.network.get().filter(|_| self.show.awaits_network()) {
                self.show.apply(Command::SupplyNetwork(Some(network.clone())), STOPPED_CLOCK);
            }
            if self.show.viewport() != Some(viewport) {
                self.show.apply(Command::SetViewport(viewport), STOPPED_CLOCK);
            }
            let elapsed = now - std::mem::replace(&mut self.last_frame, now);
            self.show
                .advance(1000.0 * elapsed.as_secs_f64(), &|| 1000.0 * now.elapsed().as_secs_f64());
            // Only the page uses the events. They are dropped here so that they do not pile up.
            self.show.take_events();
            let has_clock = self.show.settings().clock;
            if has_clock && let Some(time) = self.local_time.if_changed() {
                self.show.apply(Command::SetTime(time), STOPPED_CLOCK);
            }
            let age = (now - self.started).as_secs_f64();
            self.paint(viewport, age)?;
            self.keeper.iter_mut().for_each(|keeper| keeper.save_if_due(self.show.session()));
            let rest = if self.show.awaits_network() {
                NETWORK_POLL_SECONDS
            } else {
                self.show.rest_ms() / 1000.0
            };
            let rest = rest.min(self.setup.notice.rest_seconds(age));
            let longest = if has_clock { CLOCK_POLL_SECONDS } else { LONGEST_REST_SECONDS };
            let rest = rest.clamp(1.0 / self.show.settings().fps, longest);
            self.due = now + Duration::from_secs_f64(rest);
        }
        Ok(self.due)
    }

    /// Paints and presents the patches that differ from the picture in the window. `age` is the
    /// number of seconds since the window opened.
    fn paint(&mut self, viewport: Viewport, age: f64) -> Result<()> {
        if viewport.width == 0 || viewport.height == 0 {
            return Ok(());
        }
        let picture = Picture::of(&self.setup.notice.over(self.show.scene(), age), viewport);
        let changed = patches(self.shown.as_ref(), &picture);
        if !changed.is_empty() {
            let paint = &mut |patch, pixels: &mut _| self.painter.paint(&picture, patch, pixels);
            self.surface.present(picture.layout.screen, &changed, paint)?;
            self.shown = Some(picture);
        }
        Ok(())
    }
}

impl Drop for WindowShow<'_> {
    fn drop(&mut self) {
        self.keeper.take().into_iter().for_each(|keeper| keeper.close(self.show.session()));
    }
}
