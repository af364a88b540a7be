//! `tilesaver train`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use signal_hook::consts::TERM_SIGNALS;
use tilesaver::eval::network::file::MAGIC;
use tilesaver::game::Seed;
use tilesaver::lab::train::{Training, checkpoint, export};
use tilesaver::lab::{Batch, Report};
use tilesaver::notation::{grouped, parse_whole_number};
use tilesaver::saver::settings::Id;
use tilesaver::search::{Depth, Player};

use super::options::{Threads, count, help, progress_bar, strict_settings};
use super::{input, print};

const CURVE_GAMES: u32 = 200;

#[derive(Args)]
pub struct Train {
    /// Where the network goes
    #[arg(long, value_name = "FILE", default_value = "tilesaver.net")]
    out: PathBuf,
    #[arg(long, help = help(Id::Game))]
    game: Option<String>,
    /// Moves of self-play in all, those before a resume included
    #[arg(long, default_value = "1,000,000,000", value_parser = parse_whole_number)]
    moves: u64,
    /// Training resumes from this file if it exists [default: the output with .checkpoint added]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Seconds between checkpoints, each with a point of the learning curve
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = count::<86_400>)]
    every: u32,
    /// Any text; a resumed run keeps its own [default: random]
    #[arg(long)]
    seed: Option<String>,
    #[command(flatten)]
    threads: Threads,
}

impl Train {
    pub fn run(self) -> Result<ExitCode> {
        let checkpoint_path =
            self.checkpoint.clone().unwrap_or(self.out.with_added_extension("checkpoint"));
        let mut training = self.begin_or_resume(&checkpoint_path)?;
        self.threads.start()?;
        let is_interrupted = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            // The first signal saves, and a second ends the program at once.
            signal_hook::flag::register_conditional_default(signal, is_interrupted.clone())?;
            signal_hook::flag::register(signal, is_interrupted.clone())?;
        }
        let is_interrupted = || is_interrupted.load(Ordering::Relaxed);

        let progress = progress_bar(self.moves, "{human_pos} of {human_len} moves")?
            .with_position(training.moves());
        eprintln!(
            "{:>15} {:>15} {:>11} {:>12}",
            "moves", "moves a second", "mean score", "games won"
        );
        while training.moves() < self.moves && !is_interrupted() {
            if training.endgame_due().is_some_and(|due| training.moves() >= due) {
                training.add_endgame()?;
                progress.suspend(|| eprintln!("The endgame now has weights of its own."));
            }
            let goal = self.moves.min(training.endgame_due().unwrap_or(u64::MAX));
            let is_over = || training.moves() >= goal || is_interrupted();
            let course = training.course();
            while !is_over() {
                let (started, moves_before) = (Instant::now(), training.moves());
                course(&|| {
                    progress.set_position(training.moves());
                    is_over() || started.elapsed() > Duration::from_secs(self.every.into())
                });
                let rate =
                    (training.moves() - moves_before) as f64 / started.elapsed().as_secs_f64();
                checkpoint::save(&training, &checkpoint_path)
                    .with_context(|| format!("could not write {}", checkpoint_path.display()))?;
                let point = curve_point(&training, rate);
                progress.suspend(|| eprintln!("{point}"));
            }
        }
        progress.finish_and_clear();
        if is_interrupted() {
            eprintln!("Stopped. The same command goes on from {}.", checkpoint_path.display());
            return Ok(ExitCode::from(130));
        }
        let file = export(&training);
        checkpoint::replace_file(&self.out, &file)
            .with_context(|| format!("could not write {}", self.out.display()))?;
        print(format!(
            "Wrote {}: {} bytes, after {} moves.",
            self.out.display(),
            grouped(file.len() as u64),
            grouped(training.moves())
        ))
    }

    fn begin_or_resume(&self, checkpoint_path: &Path) -> Result<Training> {
        let settings = strict_settings(&[(Id::Game, &self.game), (Id::Seed, &self.seed)])?;
        let name = checkpoint_path.display();
        for path in [&*self.out, checkpoint_path] {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            ensure!(
                folder.is_none_or(|folder| folder.is_dir()),
                "the folder of {} does not exist",
                path.display()
            );
            ensure!(!path.is_dir(), "{} is a folder", path.display());
        }
        ensure!(
            resolved(&self.out)? != resolved(checkpoint_path)?,
            "--out and --checkpoint name the same file"
        );
        ensure!(
            !self.out.exists() || input::file_start(&self.out, MAGIC.len())? == MAGIC,
            "{} exists and is no network; choose another --out",
            self.out.display()
        );
        if !checkpoint_path.exists() {
            ensure!(
                !self.out.exists(),
                "{} exists, and there is no checkpoint to go on from; remove it or choose another --out",
                self.out.display()
            );
            return Ok(Training::new(
                settings.game,
                settings.seed.map_or_else(Seed::from_entropy, Ok)?,
            )?);
        }
        let training = checkpoint::load(checkpoint_path).with_context(|| name.to_string())?;
        ensure!(
            training.layout.game == settings.game,
            "{name} is a run of --game {}",
            training.layout.game.rules().name()
        );
        eprintln!("Resuming from {name} after {} moves.", grouped(training.moves()));
        Ok(training)
    }
}

/// For a file that may not exist yet, in a folder that does.
fn resolved(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    Ok(path.parent().unwrap_or(&path).canonicalize()?.join(path.file_name().unwrap_or_default()))
}

/// How the weights play now, with no search.
fn curve_point(training: &Training, moves_a_second: f64) -> String {
    let rules = training.layout.game.rules();
    let batch = Batch {
        rules,
        seed: training.seed,
        board: None,
        games: CURVE_GAMES,
        depth: Depth::Fixed(1),
    };
    let player = Player::Learned(training.snapshot().into());
    let report = Report::new(&batch.play(&player, &|_, _| {}), rules);
    let winning_tile = rules.tile_value(rules.winning_rank());
    let wins = report
        .reached
        .iter()
        .find(|(tile, _)| *tile == winning_tile)
        .map_or(0.0, |(_, rate)| rate.value);
    let [moves, rate, score] =
        [training.moves(), moves_a_second as u64, report.mean_score.value as u64].map(grouped);
    let column = "▇".repeat((report.mean_score.value / 8000.0).min(40.0) as usize);
    format!("{moves:>15} {rate:>15} {score:>11} {:>11.1}% {column}", 100.0 * wins)
}
