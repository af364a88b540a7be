//! `screen --snapshot`: one frame, with no display.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tilesaver::eval::Network;
use tilesaver::game::Seed;
use tilesaver::raster;
use tilesaver::saver::picture::{Picture, Viewport};
use tilesaver::saver::{Settings, Show};

use crate::cli::could_not_write;
use crate::cli::input::file_start;
use crate::cli::options::count;

const FRAMES_A_SECOND: f64 = 60.0;

#[derive(Clone, Copy)]
pub struct Size(u32, u32);

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or("give it as in 1280x720")?;
        Ok(Size(count::<8192>(width)?, count::<8192>(height)?))
    }
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=3600.0).contains(number));
    number.ok_or("give a number from 0 to 3600, as in 2.5".into())
}

/// It neither reads nor writes a saved game, so the same seed gives the same picture.
pub fn write(
    path: &Path,
    settings: Settings,
    network: Option<Arc<Network>>,
    size: Size,
    seconds: f64,
) -> Result<()> {
    let is_free = !path.is_file() || b"\x89PNG".starts_with(&file_start(path, 4)?);
    ensure!(is_free, "{} exists and is no PNG file; choose another name", path.display());
    let mut show = Show::new(settings, Seed::from_entropy()?);
    show.supply_network(network);
    show.set_paused(show.settings().paused);
    // With a clock that stands still, each frame's search goes by a count of work.
    show.think_now(&|| 0.0);
    for _ in 0..(seconds * FRAMES_A_SECOND).round() as u32 {
        show.advance(1000.0 / FRAMES_A_SECOND, &|| 0.0);
        show.take_events();
    }
    let picture = Picture::of(&show, Viewport { width: size.0, height: size.1, pixel_ratio: 1.0 });
    std::fs::write(path, raster::png(&picture)?).with_context(|| could_not_write(path))
}
