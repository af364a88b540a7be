//! Flags that several commands share. Settings go through the page's own parser.

use anyhow::{Context, Result, bail};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use tilesaver::saver::Settings;

/// Who plays what.
#[derive(Args)]
pub struct PlayerOptions {
    /// 2048 [default: 2048]
    #[arg(long)]
    game: Option<String>,
    /// heuristic [default: heuristic]
    #[arg(long)]
    player: Option<String>,
    /// Own moves looked ahead, 1-6 [default: 2]
    #[arg(long)]
    depth: Option<String>,
}

impl PlayerOptions {
    /// These flags and the command's `others`. Refuses whatever the page would warn about.
    pub fn settings(&self, others: &[(&str, &Option<String>)]) -> Result<Settings> {
        let own = [("game", &self.game), ("player", &self.player), ("depth", &self.depth)];
        let pairs =
            own.iter().chain(others).filter_map(|(name, value)| Some((*name, value.as_deref()?)));
        let (settings, problems) =
            Settings::parse(pairs, &|text| csscolorparser::parse(text).is_ok());
        if let Some(problem) = problems.first() {
            bail!("--{}: {}", problem.name, problem.cause);
        }
        Ok(settings)
    }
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
    let number = tilesaver::record::parse_whole_number(text).map_err(|error| error.to_string())?;
    let in_range = u32::try_from(number).ok().filter(|number| (1..=MOST).contains(number));
    in_range.ok_or_else(|| format!("it must be from 1 to {}", tilesaver::record::grouped(MOST)))
}

/// On stderr, and only when that is a terminal.
pub fn progress_bar(length: u64, counter: &str) -> Result<ProgressBar> {
    let style =
        ProgressStyle::with_template(&format!("{{bar:32.cyan}} {counter}, {{eta}} left {{msg}}"))?;
    let bar = ProgressBar::new(length).with_style(style);
    bar.tick();
    Ok(bar)
}
