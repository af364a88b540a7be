//! `tilesaver solve`: solves an endgame of 2048 exactly, and adds its table to a network.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use tilesaver_ai::eval::network::MOST_TABLES;
use tilesaver_ai::eval::network::endgame::file::{MOST_AFTERSTATES, coded, endgame_of};
use tilesaver_ai::eval::network::endgame::{Endgame, Formation};
use tilesaver_ai::eval::network::file::{Loader, Sections};
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::notation::{counted, parse_tile};
use tilesaver_game::{Classic, GameKind, Seed};
use tilesaver_lab::solve::{Judgement, Solver, judge_player, judge_table, select};
use tilesaver_os::{note, print};

use super::addition::AdditionFiles;
use super::options::count;

/// The games by which a table is judged. Their seed is not among those that choose its boards.
const TABLE_GAMES: u32 = 20_000;
const JUDGING_SEED: Seed = Seed(0x7e57_0003);

#[derive(Clone, Copy, ValueEnum)]
enum FormationName {
    Block,
    Snake,
}

#[derive(Args)]
pub struct Solve {
    /// The tile to make, 8-512. It is the smallest of the six in the formation; 512 takes 5 GB
    goal: String,
    /// How the six big tiles stand
    #[arg(long, value_enum, ignore_case = true, default_value = "block")]
    formation: FormationName,
    /// The most boards that the table keeps, 1-1,000,000; each takes about 2 bytes
    #[arg(long, default_value = "300,000", value_parser = count::<{ MOST_AFTERSTATES as u32 }>)]
    boards: u32,
    /// Also measure the player at `auto` against perfect play, without and with the table
    #[arg(long, value_name = "GAMES", value_parser = count::<1_000_000>)]
    judge: Option<u32>,
    #[command(flatten)]
    files: AdditionFiles,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        let formation = Formation::ALL[self.formation as usize];
        let goal = parse_tile(&self.goal, &Classic).context("the goal")?;
        let endgame = Endgame::new(formation, goal).context("the goal must be from 8 to 512")?;
        let (file, _) = self.files.read()?;
        let mut sections = Sections::of(&file, GameKind::Classic)?;
        sections.tables.retain(|&table| endgame_of(table) != Some(endgame));
        ensure!(
            sections.tables.len() < MOST_TABLES,
            "a network holds at most {MOST_TABLES} tables"
        );
        let without = sections.joined(GameKind::Classic);

        let solver = &mut Solver::new(endgame).context("could not get the memory")?;
        note("Solving; the largest goal takes some minutes.");
        let table = select(solver, self.boards as usize);
        let (section, by_table) =
            (coded(&table), judge_table(solver, &table, TABLE_GAMES, JUDGING_SEED));
        let [solved, kept] =
            [solver.solved, table.size() as u64].map(|count| counted(count, "board"));
        print(format!("solved         {solved}"))?;
        print(format!("perfect play   passes {:.2}%", 100.0 * by_table.perfect))?;
        print(format!("table          {kept} in {}", counted(section.len() as u64, "byte")))?;
        print(line("table alone", by_table, "are not in it"))?;
        sections.tables.push(&section);
        print(self.files.write(&sections)?)?;

        let Some(games) = self.judge else { return Ok(ExitCode::SUCCESS) };
        for (name, file) in
            [("search alone", without), ("both", sections.joined(GameKind::Classic))]
        {
            let player = Player::Learned(Loader::new(&file, GameKind::Classic)?.finish().into());
            let judgement =
                judge_player(solver, &mut *player.thinker(), Depth::Auto, games, JUDGING_SEED);
            print(line(name, judgement, "shift a big tile"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A line that says what a player loses against perfect play, and why some moves are not judged.
fn line(
    player: &str,
    Judgement { regret, moves, unjudged, .. }: Judgement,
    reason: &str,
) -> String {
    format!(
        "{player:<15}loses {:.3} points a game, {:.5} a move; {:.2}% of moves {reason}",
        100.0 * regret,
        100.0 * regret / moves.max(1.0),
        100.0 * unjudged
    )
}
