//! `tilesaver bench`: plays a batch of games without a show, and reports how well they went.

mod gpu;
mod recorder;
mod results;
mod starts;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use recorder::Recorder;
use results::Results;
use summary::Summary;
use tilesaver_ai::search::Depth;
use tilesaver_game::notation::{counted, parse_tile};
use tilesaver_game::{Direction, Game, GameKind, Seed};
use tilesaver_lab::{Batch, Estimate, Report, Starts};
use tilesaver_os::random_seed;
use tilesaver_os::{note, print};
use tilesaver_show::Settings;
use tilesaver_show::settings::Id;

use super::options::{PlayerOptions, Threads, count, progress_bar};

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    player: PlayerOptions,
    /// 1-1,000,000
    #[arg(long, default_value = "100", value_parser = count::<1_000_000>)]
    games: u32,
    /// Any text [default: random, and printed]
    #[arg(long)]
    seed: Option<String>,
    /// The first game's starting position
    #[arg(long)]
    board: Option<String>,
    /// Start the games from these boards, one a line, in turn; - reads standard input
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    starts: Option<PathBuf>,
    /// Stop a game once it holds this tile
    #[arg(long, value_name = "TILE")]
    until: Option<String>,
    /// Stop a game of 2048 once its tiles add up to this, and report the share that get there
    #[arg(long, value_name = "SUM", value_parser = count::<262_140>)]
    until_sum: Option<u32>,
    /// Write a line of JSON for each game into this new file
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Write each game of 2048 into this folder, as a replay that `check` reads
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Search full width at depths 4-6 too, as the GPU does
    #[arg(long)]
    unpruned: bool,
    /// Search on a GPU: 2048, heuristic, depths 1-5, full width. Needs the cargo feature `gpu`
    #[arg(long)]
    gpu: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Result<ExitCode> {
        let seed_text = match self.seed.as_deref().map(str::trim) {
            None | Some("") => format!("{:08x}", random_seed()?.0 as u32),
            Some(text) => text.to_owned(),
        };
        let settings = self
            .player
            .settings(&[(Id::Seed, Some(seed_text.clone())), (Id::Board, self.board.clone())])?;
        if let Some(caution) = settings.caution() {
            note(format!("warning: {caution}"));
        }
        let batch = self.batch(&settings, &seed_text)?;
        let gpu = self.gpu.then(|| gpu::prepare(batch.clone(), settings.player));
        let gpu = gpu.transpose().context("--gpu")?;
        let player = self.player.player(&settings)?;
        self.threads.start()?;
        let recorder =
            self.record.as_ref().map(|folder| Recorder::new(folder, batch.clone())).transpose()?;
        let results =
            self.results.as_deref().map(Results::create).transpose().context("--results")?;
        let counter = format!("{{human_pos}} of {}", counted(self.games, "game"));
        let progress = progress_bar(self.games.into(), &counter)?;
        let on_game = |index, game: &Game, directions: &[Direction]| {
            results.iter().for_each(|results| results.write(index, game));
            recorder.iter().for_each(|recorder| recorder.write(index, directions));
            progress.inc(1);
        };
        let (played, adapter) = if let Some(play) = gpu {
            let (played, adapter) = play(&on_game).context("--gpu")?;
            (played, Some(adapter))
        } else {
            (batch.play(&player, &on_game), None)
        };
        progress.finish_and_clear();
        let report = Report::new(&played, batch.rules);
        let passed = batch.until_sum.map(|_| {
            let passes = played.playouts.iter().filter(|playout| batch.has_arrived(&playout.game));
            Estimate::of_rate(passes.count(), report.games)
        });
        let summary = Summary {
            report,
            passed,
            batch: &batch,
            player: settings.player,
            seed: &seed_text,
            adapter,
        };
        print(if self.json { summary.as_json().to_string() } else { summary.as_text() })?;
        results.map_or(Ok(()), Results::finish).context("--results")?;
        recorder.map_or(Ok(()), Recorder::finish).map(|()| ExitCode::SUCCESS)
    }

    /// The batch that the flags describe.
    fn batch(&self, settings: &Settings, seed_text: &str) -> Result<Batch> {
        let rules = settings.rules();
        let until = self.until.as_ref().map(|text| parse_tile(text, rules));
        ensure!(
            self.until_sum.is_none() || settings.game == GameKind::Classic,
            "--until-sum is only for 2048"
        );
        Ok(Batch {
            until_sum: self.until_sum,
            rules,
            seed: settings.seed.unwrap_or(Seed::from_text(seed_text)),
            until: until.transpose().context("--until")?,
            starts: match &self.starts {
                Some(path) => Starts::InTurn(starts::read(path, rules).context("--starts")?.into()),
                None => settings.board.map_or(Starts::Dealt, Starts::First),
            },
            games: self.games,
            depth: match settings.depth {
                Depth::Fixed(plies) if self.unpruned => Depth::Unpruned(plies),
                Depth::Auto if self.unpruned => bail!("--unpruned needs a fixed --depth"),
                depth => depth,
            },
        })
    }
}
