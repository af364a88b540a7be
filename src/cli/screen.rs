//! `tilesaver screen`: the show in a native window.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use tilesaver_desktop::notice::Notice;
use tilesaver_desktop::window::{self, ShowSetup, Target};
use tilesaver_desktop::{host, settings_file, snapshot};
use tilesaver_os::note;
use tilesaver_show::Settings;
use tilesaver_show::settings::Id;

use super::options::{ShowOptions, count, css_colour, given, lenient_settings, strict_settings};

#[derive(Args)]
pub struct Screen {
    #[command(flatten)]
    show: ShowOptions,
    /// Go on with the last run's game: on or off [default: on]
    #[arg(long, num_args = 0..=1, default_missing_value = "on")]
    resume: Option<String>,
    /// Draw in the window that XSCREENSAVER_WINDOW names, or else on X11's root window
    #[arg(long)]
    root: bool,
    /// Draw in this window of another program, and take no input; a preview's game is not kept
    #[arg(long, value_name = "ID", value_parser = host::window_id)]
    window_id: Option<u64>,
    /// Write one frame into this PNG file instead, with no display
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    /// The snapshot's size, each side from 1 to 8,192
    #[arg(long, value_name = "WxH", default_value = "1280x720", requires = "snapshot", value_parser = size)]
    size: (u32, u32),
    /// How far into the show the snapshot is taken, from 0 to 3,600
    #[arg(long, value_name = "SECONDS", default_value = "0", requires = "snapshot", value_parser = seconds)]
    at: f64,
    /// Open the settings file in an editor instead
    #[arg(long, conflicts_with = "snapshot")]
    edit: bool,
}

impl Screen {
    /// Runs the command. `faults` are those of the flags that were left out under a host.
    pub fn run(mut self, mut faults: Vec<String>) -> Result<ExitCode> {
        if self.edit {
            return settings_file::edit().map(|()| ExitCode::SUCCESS);
        }
        let target = self.target()?;
        let settings = self.settings(target != Target::Monitors, &mut faults)?;
        let caution = settings.caution().map(|problem| problem.to_string());
        faults.iter().chain(&caution).for_each(|fault| note(format!("warning: {fault}")));
        let notice = Notice::of(&faults);
        if let Some(path) = &self.snapshot {
            let network = self.show.player.network(&settings)?;
            snapshot::write(path, settings, network, &notice, self.size, self.at)
                .context("--snapshot")?;
        } else {
            window::play(
                &ShowSetup::new(self.show.player.loader(&settings)?, settings, notice)?,
                target,
            )?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn target(&self) -> Result<Target> {
        Ok(match self.window_id {
            Some(id) => Target::Preview(id),
            None if self.snapshot.is_none()
                && let Some(id) = host::window_from_environment()? =>
            {
                Target::Hosted(id)
            }
            None if self.root => Target::Root,
            None => Target::Monitors,
        })
    }

    /// The settings of the file, overridden by the flags. What is wrong in the file is only added to
    /// `faults`. A bad flag is an error, except under a host, where no one is there to mend it.
    fn settings(&mut self, is_hosted: bool, faults: &mut Vec<String>) -> Result<Settings> {
        let file = settings_file::read(&css_colour);
        let from_file = || file.pairs.iter().map(|(name, value)| (&**name, &**value));
        faults.extend_from_slice(&file.faults);
        if is_hosted {
            faults.extend(self.show.player.drop_unusable_net(from_file()));
        }
        let flags = [self.show.flags()?, vec![(Id::Resume, self.resume.clone())]].concat();
        let pairs = [("resume", "on")].into_iter().chain(from_file()).chain(given(&flags));
        let (settings, problems) = lenient_settings(pairs);
        if !is_hosted {
            let game = Some(settings.rules().name().to_owned());
            strict_settings(&[vec![(Id::Game, game)], flags].concat())?;
        }
        faults.extend(
            problems.iter().filter(|problem| !file.has_fault(problem)).map(ToString::to_string),
        );
        Ok(settings)
    }
}

/// Reads `--size` as a width and a height.
fn size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or("give it as in 1280x720")?;
    Ok((count::<8192>(width)?, count::<8192>(height)?))
}

/// Reads `--at`.
fn seconds(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=3600.0).contains(number));
    number.ok_or("give a number from 0 to 3600, as in 2.5".into())
}
