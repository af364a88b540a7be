//! `screen --snapshot`: writes one frame of the show as a PNG file, with no display.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tilesaver_ai::eval::Network;
use tilesaver_os::could_not_write;
use tilesaver_os::input::file_start;
use tilesaver_os::{LocalTime, random_seed, replace_file};
use tilesaver_show::picture::{Picture, Viewport};
use tilesaver_show::{Command, STOPPED_CLOCK, Settings, Show};

use crate::notice::Notice;
use crate::{WANDER, raster};

const FRAMES_A_SECOND: f64 = 60.0;

/// Plays the show for `seconds` of simulated time, and writes the frame that it has reached. No
/// saved game is read or written, so the same seed always gives the same picture, apart from the
/// clock.
pub fn write(
    path: &Path,
    settings: Settings,
    network: Option<Arc<Network>>,
    notice: &Notice,
    (width, height): (u32, u32),
    seconds: f64,
) -> Result<()> {
    let is_free = !path.is_file() || b"\x89PNG".starts_with(&file_start(path, 4)?);
    ensure!(is_free, "{} exists and is no PNG file; choose another name", path.display());
    // Unlike in a window, the `seed` setting also picks the path of the wander.
    let seed = settings.seed.map_or_else(random_seed, Ok)?;
    let mut show = Show::new(settings, seed);
    show.apply(WANDER, STOPPED_CLOCK);
    if let Some(time) = LocalTime::default().if_changed() {
        show.apply(Command::SetTime(time), STOPPED_CLOCK);
    }
    let viewport = Viewport { width, height, pixel_ratio: 1.0 };
    show.apply(Command::SetViewport(viewport), STOPPED_CLOCK);
    show.apply(Command::SupplyNetwork(network.map(|network| network as _)), STOPPED_CLOCK);
    for _ in 0..(seconds * FRAMES_A_SECOND).round() as u32 {
        show.advance(1000.0 / FRAMES_A_SECOND, STOPPED_CLOCK);
        // The events are dropped, so that they do not pile up.
        show.take_events();
    }
    let picture = Picture::of(&notice.over(show.scene(), seconds), viewport);
    replace_file(path, &raster::png(&picture)?).with_context(|| could_not_write(path))
}
