//! Flags that several commands share. The settings among them are read by the show's parser, as
//! they are in the page.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use indicatif::{ProgressBar, ProgressStyle};
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::{Loader, MAX_BYTES};
use tilesaver_ai::search::{Player, PlayerKind};
use tilesaver_os::input;
use tilesaver_show::Settings;
use tilesaver_show::settings::{Id, Kind, Problem, Scope, Setting, TABLE};
use tilesaver_show::theme::Colour;

use crate::networks::built_in;

/// A setting, and its text if the flag was given.
type Flag = (Id, Option<String>);

/// A flag for each setting whose scope has this number, made from the settings table.
struct SettingFlags<const SCOPE: u8>(Vec<Flag>);

impl<const SCOPE: u8> SettingFlags<SCOPE> {
    fn settings() -> impl Iterator<Item = &'static Setting> {
        let mut settings: Vec<_> =
            TABLE.iter().filter(|setting| setting.scope as u8 == SCOPE).collect();
        // The depth reads best after the game and the player.
        settings.sort_by_key(|setting| setting.id == Id::Depth);
        settings.into_iter()
    }
}

impl<const SCOPE: u8> Args for SettingFlags<SCOPE> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::settings().map(flag_for))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const SCOPE: u8> FromArgMatches for SettingFlags<SCOPE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flag = |setting: &Setting| (setting.id, matches.get_one(setting.name).cloned());
        Ok(SettingFlags(Self::settings().map(flag).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// A setting's flag. A few have help of their own, where the label that forms use would say less.
fn flag_for(setting: &Setting) -> Arg {
    let flag = Arg::new(setting.name).long(setting.name).value_name(setting.name.to_uppercase());
    let flag = match setting.id {
        Id::Seed => flag.help("Any text [default: random]"),
        Id::Board => flag.help("The first game's starting position"),
        Id::Next => {
            flag.help("Threes: the previewed tile of --board, or a bonus set such as 6,12,24")
        }
        Id::Paused => flag.help("Start paused: on or off [default: off]"),
        _ => flag.help(setting.help()),
    };
    match (&setting.kind, setting.default) {
        // The bare flag switches such a setting on.
        (Kind::Toggle, "off") => flag.num_args(0..=1).default_missing_value("on"),
        _ => flag,
    }
}

/// The flags that say who plays what.
#[derive(Args)]
pub struct PlayerOptions {
    #[command(flatten)]
    settings: SettingFlags<{ Scope::Player as u8 }>,
    /// Play with this network from `tilesaver train` instead of the built-in one
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
}

impl PlayerOptions {
    /// The settings from these flags and from the command's `others`.
    pub fn settings(&self, others: &[Flag]) -> Result<Settings> {
        strict_settings(&[&self.flags()?, others].concat())
    }

    /// Leaves `--net` out if it cannot be used, and returns why. `others` are the settings that these
    /// flags go over. Unless the flags say otherwise, the built-in network then plays.
    #[cfg(feature = "screen")]
    pub fn drop_unusable_net<'a>(
        &mut self,
        others: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Option<String> {
        let path = self.net.as_ref()?;
        let mut pairs: Vec<_> = others.collect();
        pairs.extend([("player", "learned")].into_iter().chain(given(&self.settings.0)));
        let (settings, _) = lenient_settings(pairs.into_iter());
        // Reading anything else, such as a pipe, could wait for ever.
        let error = match path.is_file() {
            true => self.flags().and_then(|_| self.loader(&settings)).err()?,
            false => anyhow::anyhow!("there is no file {}", path.display()),
        };
        self.net = None;
        self.settings.0.insert(0, (Id::Player, Some("learned".into())));
        Some(format!("--net: {error:#}; ignoring it"))
    }

    /// These flags, with the `--player learned` that `--net` implies.
    fn flags(&self) -> Result<Vec<Flag>> {
        let implied = (Id::Player, self.net.as_ref().map(|_| "learned".into()));
        let flags = [&[implied], &self.settings.0[..]].concat();
        if self.net.is_some() {
            let player: Vec<_> =
                flags.iter().filter(|(id, _)| *id == Id::Player).cloned().collect();
            let is_learned = strict_settings(&player)?.player == PlayerKind::Learned;
            ensure!(is_learned, "--net is for --player learned");
        }
        Ok(flags)
    }

    /// A loader for the network of `--net`, or else for the built-in one. It is `None` for the
    /// heuristic player, which needs no network.
    pub fn loader(&self, settings: &Settings) -> Result<Option<Loader>> {
        Ok(Some(match &self.net {
            _ if settings.player == PlayerKind::Heuristic => return Ok(None),
            None => Loader::new(built_in(settings.game), settings.game)?,
            Some(path) => Loader::new(&input::file_start(path, MAX_BYTES + 1)?, settings.game)
                .with_context(|| path.display().to_string())?,
        }))
    }

    /// The network of [`Self::loader`], fully unpacked.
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
    #[command(flatten)]
    settings: SettingFlags<{ Scope::Show as u8 }>,
}

impl ShowOptions {
    pub fn flags(&self) -> Result<Vec<Flag>> {
        Ok([&self.player.flags()?[..], &self.settings.0].concat())
    }
}

/// Parses flags as settings, and fails on the first value that the page would warn about.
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

/// Parses settings as the page does: each bad value is replaced by a usable one, and is reported as
/// a problem.
pub fn lenient_settings<'a>(
    pairs: impl Iterator<Item = (&'a str, &'a str)>,
) -> (Settings, Vec<Problem>) {
    Settings::parse(pairs, &css_colour)
}

/// Reads any CSS colour.
pub fn css_colour(text: &str) -> Option<Colour> {
    Some(Colour::from_rgba(csscolorparser::parse(text).ok()?.to_rgba8()))
}

#[derive(Args)]
pub struct Threads {
    /// 1-1,024 [default: all cores]
    #[arg(long, value_parser = count::<1024>)]
    threads: Option<u32>,
}

impl Threads {
    /// Starts rayon's global thread pool with this many threads. Without the flag it passes 0,
    /// which lets rayon choose.
    pub fn start(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize);
        pool.build_global().context("could not start the threads")
    }
}

/// Parses a whole number from 1 to `MOST`, with or without marks between the thousands.
pub fn count<const MOST: u32>(text: &str) -> Result<u32, String> {
    let number =
        tilesaver_game::notation::parse_whole_number(text).map_err(|error| error.to_string())?;
    let in_range = u32::try_from(number).ok().filter(|number| (1..=MOST).contains(number));
    in_range
        .ok_or_else(|| format!("it must be from 1 to {}", tilesaver_game::notation::grouped(MOST)))
}

/// A progress bar, in which `counter` is an indicatif template for the count. It is drawn on
/// stderr, and only when that is a terminal.
pub fn progress_bar(length: u64, counter: &str) -> Result<ProgressBar> {
    let style =
        ProgressStyle::with_template(&format!("{{bar:32.cyan}} {counter}, {{eta}} left {{msg}}"))?;
    let bar = ProgressBar::new(length).with_style(style);
    bar.tick();
    Ok(bar)
}
