//! Flags that several commands share. Settings go through the page's own parser.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::{Loader, MAX_BYTES};
use tilesaver_ai::search::{Player, PlayerKind};
use tilesaver_os::input;
use tilesaver_show::Settings;
use tilesaver_show::settings::{Id, Problem};
use tilesaver_show::theme::Colour;

use crate::networks::built_in;

/// Who plays what.
#[derive(Args)]
pub struct PlayerOptions {
    #[arg(long, help = Id::Game.setting().help())]
    game: Option<String>,
    #[arg(long, help = Id::Player.setting().help())]
    player: Option<String>,
    #[arg(long, help = Id::Depth.setting().help())]
    depth: Option<String>,
    /// Play with this network from `tilesaver train` instead of the built-in one
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
}

/// A setting, and its text if the flag was given.
type Flag = (Id, Option<String>);

impl PlayerOptions {
    /// These flags and the command's `others`.
    pub fn settings(&self, others: &[Flag]) -> Result<Settings> {
        strict_settings(&[&self.flags()?, others].concat())
    }

    fn flags(&self) -> Result<Vec<Flag>> {
        let player =
            (Id::Player, self.player.clone().or(self.net.as_ref().map(|_| "learned".into())));
        ensure!(
            self.net.is_none()
                || strict_settings(std::slice::from_ref(&player))?.player == PlayerKind::Learned,
            "--net is for --player learned"
        );
        Ok(vec![(Id::Game, self.game.clone()), player, (Id::Depth, self.depth.clone())])
    }

    pub fn loader(&self, settings: &Settings) -> Result<Option<Loader>> {
        Ok(Some(match &self.net {
            _ if settings.player == PlayerKind::Heuristic => return Ok(None),
            None => Loader::new(built_in(settings.game), settings.game)?,
            Some(path) => Loader::new(&input::file_start(path, MAX_BYTES + 1)?, settings.game)
                .with_context(|| path.display().to_string())?,
        }))
    }

    pub fn network(&self, settings: &Settings) -> Result<Option<Arc<Network>>> {
        Ok(self.loader(settings)?.map(|loader| loader.finish().into()))
    }

    pub fn player(&self, settings: &Settings) -> Result<Player> {
        Ok(self.network(settings)?.map_or(Player::Heuristic(settings.game), Player::Learned))
    }
}

/// The settings of a show, wherever it is painted.
#[derive(Args)]
pub struct ShowOptions {
    #[command(flatten)]
    pub player: PlayerOptions,
    #[arg(long, help = Id::Speed.setting().help())]
    speed: Option<String>,
    #[arg(long, help = Id::Accent.setting().help())]
    accent: Option<String>,
    /// Any text [default: random]
    #[arg(long)]
    seed: Option<String>,
    /// The first game's starting position
    #[arg(long)]
    board: Option<String>,
    #[arg(long, help = Id::Fps.setting().help())]
    fps: Option<String>,
    #[arg(long, help = Id::Panel.setting().help())]
    panel: Option<String>,
    #[arg(long, help = Id::Motion.setting().help())]
    motion: Option<String>,
    #[arg(long, help = Id::Pace.setting().help())]
    pace: Option<String>,
    #[arg(long, help = Id::From.setting().help())]
    from: Option<String>,
    #[arg(long, help = Id::Theme.setting().help())]
    theme: Option<String>,
    #[arg(long, help = Id::Background.setting().help())]
    background: Option<String>,
    /// Start paused: on or off [default: off]
    #[arg(long, num_args = 0..=1, default_missing_value = "on")]
    paused: Option<String>,
}

impl ShowOptions {
    pub fn flags(&self) -> Result<Vec<Flag>> {
        let own = [
            (Id::Speed, &self.speed),
            (Id::Accent, &self.accent),
            (Id::Seed, &self.seed),
            (Id::Board, &self.board),
            (Id::Fps, &self.fps),
            (Id::Panel, &self.panel),
            (Id::Motion, &self.motion),
            (Id::Pace, &self.pace),
            (Id::From, &self.from),
            (Id::Theme, &self.theme),
            (Id::Background, &self.background),
            (Id::Paused, &self.paused),
        ];
        Ok(self
            .player
            .flags()?
            .into_iter()
            .chain(own.map(|(id, text)| (id, text.clone())))
            .collect())
    }
}

/// Refuses whatever the page would warn about.
pub fn strict_settings(flags: &[Flag]) -> Result<Settings> {
    let (settings, problems) = lenient_settings(given(flags));
    if let Some(problem) = problems.first() {
        bail!("--{}: {}", problem.name, problem.cause);
    }
    Ok(settings)
}

/// The name and the value of each flag that has one.
pub fn given(flags: &[Flag]) -> impl Iterator<Item = (&str, &str)> {
    flags.iter().filter_map(|(id, value)| Some((id.setting().name, value.as_deref()?)))
}

/// As the page reads them, with a stand-in for each bad value.
pub fn lenient_settings<'a>(
    pairs: impl Iterator<Item = (&'a str, &'a str)>,
) -> (Settings, Vec<Problem>) {
    Settings::parse(pairs, &|text| {
        Some(Colour::from_rgba(csscolorparser::parse(text).ok()?.to_rgba8()))
    })
}

#[derive(Args)]
pub struct Threads {
    /// 1-1,024 [default: all cores]
    #[arg(long, value_parser = count::<1024>)]
    threads: Option<u32>,
}

impl Threads {
    pub fn start(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize);
        pool.build_global().context("could not start the threads")
    }
}

/// A whole number from 1 to `MOST`, with or without marks between the thousands.
pub fn count<const MOST: u32>(text: &str) -> Result<u32, String> {
    let number =
        tilesaver_game::notation::parse_whole_number(text).map_err(|error| error.to_string())?;
    let in_range = u32::try_from(number).ok().filter(|number| (1..=MOST).contains(number));
    in_range
        .ok_or_else(|| format!("it must be from 1 to {}", tilesaver_game::notation::grouped(MOST)))
}

/// On stderr, and only when that is a terminal.
pub fn progress_bar(length: u64, counter: &str) -> Result<ProgressBar> {
    let style =
        ProgressStyle::with_template(&format!("{{bar:32.cyan}} {counter}, {{eta}} left {{msg}}"))?;
    let bar = ProgressBar::new(length).with_style(style);
    bar.tick();
    Ok(bar)
}
