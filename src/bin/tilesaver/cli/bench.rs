//! `tilesaver bench`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Args;
use serde_json::{Map, Value, json};
use tilesaver::game::{Direction, Seed};
use tilesaver::lab::{Batch, Estimate, Report};
use tilesaver::notation::grouped;
use tilesaver::saver::settings::Id;
use tilesaver::search::Depth;

use super::gpu::{self, Adapter};
use super::options::{PlayerOptions, Threads, count, progress_bar};
use super::recorder::Recorder;
use super::{note, print};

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
            None | Some("") => format!("{:08x}", Seed::from_entropy()?.0 as u32),
            Some(text) => text.to_owned(),
        };
        let settings = self
            .player
            .settings(&[(Id::Seed, &Some(seed_text.clone())), (Id::Board, &self.board)])?;
        if let Some(caution) = settings.caution() {
            note(format!("warning: {caution}"));
        }
        let batch = Batch {
            rules: settings.rules(),
            seed: settings.seed.unwrap_or(Seed::from_text(&seed_text)),
            board: settings.board,
            games: self.games,
            depth: match settings.depth {
                Depth::Fixed(plies) if self.unpruned => Depth::Unpruned(plies),
                Depth::Auto if self.unpruned => bail!("--unpruned needs a fixed --depth"),
                depth => depth,
            },
        };
        let gpu = self.gpu.then(|| gpu::prepare(batch, settings.player));
        let gpu = gpu.transpose().context("--gpu")?;
        let player = self.player.player(&settings)?;
        self.threads.start()?;
        let recorder =
            self.record.as_ref().map(|folder| Recorder::new(folder, batch)).transpose()?;
        let progress = progress_bar(self.games.into(), "{pos} of {len} games")?;
        let on_game = |index, directions: &[Direction]| {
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
        if self.json {
            print(as_json(&report, &seed_text, adapter))?;
        } else {
            print(as_text(&report, &seed_text, adapter))?;
        }
        recorder.map_or(Ok(()), Recorder::finish).map(|()| ExitCode::SUCCESS)
    }
}

fn as_json(report: &Report, seed: &str, adapter: Option<Adapter>) -> Value {
    let by_tile = |read: fn(&Estimate) -> Value| -> Map<_, _> {
        report.reached.iter().map(|(tile, rate)| (tile.to_string(), read(rate))).collect()
    };
    let mut fields = json!({
        "games": report.games,
        "seed": seed,
        "moves": report.moves,
        "mean_score": report.mean_score.value,
        "mean_score_interval": [report.mean_score.low, report.mean_score.high],
        "median_score": report.median_score,
        "reached": by_tile(|rate| json!(rate.value)),
        "reached_intervals": by_tile(|rate| json!([rate.low, rate.high])),
        "ms_per_move": report.ms_per_move,
        "slides_per_second": report.slides_per_second,
        "games_per_hour": report.games_per_hour,
        "signature": report.signature,
    });
    if let Some(Adapter { name, is_software }) = adapter {
        fields["adapter"] = name.into();
        fields["software_adapter"] = is_software.into();
    }
    fields
}

fn as_text(report: &Report, seed: &str, adapter: Option<Adapter>) -> String {
    let whole = |number: f64| grouped(number.round() as u64);
    let Estimate { value, low, high } = report.mean_score;
    let mut lines = vec![
        format!("games         {} with seed {seed}", grouped(report.games as u64)),
        match report.games {
            1 => format!("mean score    {} (one game gives no interval)", whole(value)),
            _ => format!("mean score    {} (95%: {} to {})", whole(value), whole(low), whole(high)),
        },
        format!("median score  {}", whole(report.median_score)),
        format!(
            "thinking      {:.4} ms a move, over {} moves",
            report.ms_per_move,
            grouped(report.moves)
        ),
        format!(
            "speed         {} slides a second, {} games an hour",
            whole(report.slides_per_second),
            whole(report.games_per_hour)
        ),
        format!("signature     {}", report.signature),
    ];
    lines.extend(adapter.map(|Adapter { name, is_software }| {
        format!("adapter       {name}{}", if is_software { ": software, on the CPU" } else { "" })
    }));
    lines.push("\n   tile   reached   95% interval".into());
    // From the last tile that every game made to the first that none did.
    let first = report.reached.iter().rposition(|(_, rate)| rate.value == 1.0).unwrap_or(0);
    for (tile, rate) in &report.reached[first..] {
        let [value, low, high] = [rate.value, rate.low, rate.high].map(|share| 100.0 * share);
        lines.push(format!("{tile:>7}{value:>9.1}%{low:>8.1} to {high:.1}"));
        if value == 0.0 {
            break;
        }
    }
    lines.join("\n")
}
