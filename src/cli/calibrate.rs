//! `tilesaver calibrate`: fits the chance of 32768 to a network, and checks it on other games.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use tilesaver_ai::eval::network::Forecast;
use tilesaver_ai::eval::network::file::Sections;
use tilesaver_ai::search::Player;
use tilesaver_game::{GameKind, Seed};
use tilesaver_lab::calibration::{
    FITTED_DEPTHS, Sample, brier_score, fifths, fit, samples, starting_boards,
};
use tilesaver_os::{note, print};

use super::addition::AdditionFiles;
use super::options::{Threads, count};

/// The seeds of the games that are fitted, and of those that are held out for the check.
const SEEDS: [Seed; 2] = [Seed(0xf17), Seed(0xc4ec)];
/// The endgames that are played for each whole game that looks for a starting board.
const ENDGAMES_AN_OPENING: u32 = 2;

#[derive(Args)]
pub struct Calibrate {
    /// Endgames to fit at each of three depths, 1-100,000; as many others check the fit
    #[arg(long, default_value = "2,000", value_parser = count::<100_000>)]
    games: u32,
    #[command(flatten)]
    files: AdditionFiles,
    #[command(flatten)]
    threads: Threads,
}

impl Calibrate {
    pub fn run(self) -> Result<ExitCode> {
        let (file, network) = self.files.read()?;
        let player = Player::Learned(network.into());
        self.threads.start()?;
        note("Playing the games to fit.");
        let forecast = fit(Forecast::UNFITTED, &self.play(&player, SEEDS[0])?.concat());
        note("Playing the games to check.");
        let held_out = self.play(&player, SEEDS[1])?;

        print(format!("numbers  {:?}", forecast.0))?;
        print("depth    Brier score, unfitted and fitted; each fifth's percent said and true")?;
        for (depth, samples) in ["1", "2", "auto"].into_iter().zip(&held_out) {
            let [before, after] =
                [Forecast::UNFITTED, forecast].map(|one| brier_score(one, samples));
            let pair = |(said, came_true)| format!("   {said:.1} {came_true:.1}");
            let fifths: String = fifths(forecast, samples).into_iter().map(pair).collect();
            print(format!("{depth:<9}{before:.4} {after:.4}{fifths}"))?;
        }
        let section = forecast.coded();
        let sections = Sections { forecast: &section, ..Sections::of(&file, GameKind::Classic)? };
        print(self.files.write(&sections)?)
    }

    /// The samples of one set of games, for each depth.
    fn play(&self, player: &Player, seed: Seed) -> Result<[Vec<Sample>; 3]> {
        let openings = self.games.div_ceil(ENDGAMES_AN_OPENING);
        let boards = starting_boards(player, openings, seed.child(0));
        let too_few = "no game came near 32768; it takes more --games, or a stronger network";
        ensure!(!boards.is_empty(), too_few);
        let samples =
            FITTED_DEPTHS.map(|depth| samples(player, &boards, depth, self.games, seed.child(1)));
        ensure!(samples.iter().all(|samples| !samples.is_empty()), too_few);
        Ok(samples)
    }
}
