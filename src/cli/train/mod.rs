//! `tilesaver train`: trains a network by self-play, with checkpoints and a learning curve.

mod files;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use files::RunFiles;
use tilesaver_ai::eval::network::file::MAX_BYTES;
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::GameKind;
use tilesaver_game::notation::{counted, grouped, parse_whole_number};
use tilesaver_lab::train::{NeuralTraining, Training, TupleTraining, checkpoint};
use tilesaver_lab::{Batch, Report};
use tilesaver_os::Stop;
use tilesaver_os::input::file_start;
use tilesaver_os::print;
use tilesaver_os::random_seed;
use tilesaver_show::settings::{Id, Settings};

use super::options::{Threads, count, progress_bar, strict_settings};

/// How many games are played for each point of the learning curve.
const CURVE_GAMES: u32 = 200;
/// The exit code of a run that was stopped. It is what shells give for SIGINT: 128 + 2.
const STOPPED_EXIT_CODE: u8 = 130;

#[derive(Args)]
pub struct Train {
    /// Where the network goes
    #[arg(long, value_name = "FILE", default_value = "tilesaver.net")]
    out: PathBuf,
    #[arg(long, help = Id::Game.setting().help())]
    game: Option<String>,
    /// Start from this network instead of from nothing; a resumed run no longer needs it
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// With --from in 2048: take the n-tuple part, which coaches the neural one, from this network
    #[arg(long, value_name = "FILE", requires = "from")]
    coach: Option<PathBuf>,
    /// Train an n-tuple part instead of a neural part; a resumed run keeps its kind
    #[arg(long, conflicts_with = "from")]
    tuples: bool,
    /// With --from in 2048: train a further neural part, which builds a block of the big tiles
    #[arg(long, requires = "from", conflicts_with = "coach")]
    block: bool,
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
        let settings =
            strict_settings(&[(Id::Game, self.game.clone()), (Id::Seed, self.seed.clone())])?;
        let stop = Stop::on_signals()?;
        let checkpoint =
            self.checkpoint.clone().unwrap_or(self.out.with_added_extension("checkpoint"));
        let files = RunFiles::claim(&self.out, &checkpoint)?;
        self.threads.start()?;
        let mut training = match checkpoint.exists() {
            true => resume(&files, &settings, &stop)?,
            false => self.start(&settings)?,
        };
        self.train(&mut training, &files, &stop)?;
        if stop.is_asked() {
            stop.say(format!("Stopped. The same command goes on from {}.", checkpoint.display()));
            return Ok(ExitCode::from(STOPPED_EXIT_CODE));
        }
        let network = training.export();
        files.write_network(&training, &network)?;
        let (bytes, moves) = (grouped(network.len() as u64), counted(training.moves(), "move"));
        print(format!("Wrote {}: {bytes} bytes, after {moves}.", self.out.display()))
    }

    /// Begins a new run, as the flags describe it.
    fn start(&self, settings: &Settings) -> Result<Training> {
        let (game, seed) = (settings.game, settings.seed.map_or_else(random_seed, Ok)?);
        let mut run = match &self.from {
            None if self.tuples => return Ok(Training::Tuples(TupleTraining::new(game, seed)?)),
            None => NeuralTraining::new(game, seed),
            Some(path) if self.block => {
                ensure!(game == GameKind::Classic, "--block is only for 2048");
                NeuralTraining::for_block(&file_start(path, MAX_BYTES + 1)?, seed)
                    .with_context(|| path.display().to_string())?
            }
            Some(path) => NeuralTraining::from_file(&file_start(path, MAX_BYTES + 1)?, game, seed)
                .with_context(|| path.display().to_string())?,
        };
        if let Some(path) = &self.coach {
            let name = path.display();
            ensure!(game == GameKind::Classic, "--coach is only for 2048");
            let is_taken = run.take_coach(&file_start(path, MAX_BYTES + 1)?);
            ensure!(is_taken.with_context(|| name.to_string())?, "{name} has no n-tuple part");
        }
        Ok(Training::Neural(run.into()))
    }

    /// Trains until the run has its moves or is asked to stop. Whenever this returns without an
    /// error, the checkpoint has every move that was played.
    fn train(&self, training: &mut Training, files: &RunFiles, stop: &Stop) -> Result<()> {
        let counter = format!("{{human_pos}} of {}", counted(self.moves, "move"));
        let progress = progress_bar(self.moves, &counter)?.with_position(training.moves());
        stop.say(format!(
            "{:>15} {:>15} {:>11} {:>12}",
            "moves", "moves a second", "mean score", "games won"
        ));
        while training.moves() < self.moves && !stop.is_asked() {
            let (started, moves_before) = (Instant::now(), training.moves());
            training.learn(self.moves, &|moves| {
                progress.set_position(moves);
                stop.is_asked() || started.elapsed() > Duration::from_secs(self.every.into())
            })?;
            let rate = (training.moves() - moves_before) as f64 / started.elapsed().as_secs_f64();
            files.write_checkpoint(training)?;
            if !stop.is_asked() {
                let point = curve_point(training, rate);
                progress.suspend(|| stop.say(point));
            }
        }
        progress.finish_and_clear();
        Ok(())
    }
}

/// Loads the run in the checkpoint, and makes sure that it may go on with these settings and files.
fn resume(files: &RunFiles, settings: &Settings, stop: &Stop) -> Result<Training> {
    let name = files.checkpoint.display();
    let training = checkpoint::load(&files.checkpoint).with_context(|| name.to_string())?;
    let game = training.game();
    ensure!(game == settings.game, "{name} is a run of --game {}", game.rules().name());
    files.add_missing_receipt(&training)?;
    files.ensure_output_is_from(&training)?;
    stop.say(format!("Resuming from {name} after {}.", counted(training.moves(), "move")));
    Ok(training)
}

/// A line of the learning curve: how well the weights play now, with no search.
fn curve_point(training: &Training, moves_a_second: f64) -> String {
    let rules = training.game().rules();
    let batch = Batch::new(rules, training.seed(), CURVE_GAMES, Depth::Fixed(1));
    let player = Player::Learned(training.snapshot().into());
    let report = Report::new(&batch.play(&player, &|_, _, _| {}), rules);
    let winning_tile = rules.tile_value(rules.winning_rank());
    let wins = report
        .reached
        .iter()
        .find(|(tile, _)| *tile == winning_tile)
        .map_or(0.0, |(_, rate)| rate.value);
    let [moves, rate, score] =
        [training.moves(), moves_a_second as u64, report.mean_score.value as u64].map(grouped);
    // The bar has a block for each 10,000 points, and at most 40.
    let column = "▇".repeat((report.mean_score.value / 10_000.0).min(40.0) as usize);
    format!("{moves:>15} {rate:>15} {score:>11} {:>11.1}% {column}", 100.0 * wins)
}
