//! `tilesaver check`: says whether a claimed score or a replay can be true.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use serde_json::{Value, json};
use tilesaver_game::notation::{counted, grouped};
use tilesaver_game::{Classic, Rules};
use tilesaver_os::{input, print};
use tilesaver_record::claim::{Evidence, Finding, Plausibility, judge_claim, parse_score};
use tilesaver_record::referee::{Ending, judge_replay};
use tilesaver_record::replay::{ADVICE, MAX_BYTES, Replay};

use super::board_lines;

#[derive(Args)]
pub struct Check {
    /// The claimed score
    #[arg(long, required_unless_present = "replay")]
    score: Option<String>,
    /// The best tile, such as 2048 or 16k
    #[arg(long, conflicts_with_all = ["board", "replay"])]
    tile: Option<String>,
    /// The whole board, or only its tiles above 4; - reads it from standard input
    #[arg(long, conflicts_with = "replay")]
    board: Option<String>,
    /// A 2048verse, 2048league or 2048next replay of at most 10 MB; - reads it from standard input
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    /// Prints the finding. The exit code is 0 for a plausible claim, and 1 for any other.
    pub fn run(self) -> Result<ExitCode> {
        let score = self.score.as_deref().map(parse_score).transpose()?;
        let (finding, ending) = match &self.replay {
            Some(path) => {
                let replay = Replay::parse(&input::file_start(path, MAX_BYTES + 1)?);
                replay
                    .and_then(|replay| judge_replay(&replay, score, Evidence::Nothing))
                    .map_err(|error| anyhow!("{}: {error}\n{ADVICE}", path.display()))?
            }
            None => {
                let board = self.board.map(|board| input::board_text(&[board])).transpose()?;
                let evidence = Evidence::parse(self.tile.as_deref(), board.as_deref())?;
                (judge_claim(score.context("give --score or --replay")?, evidence)?, None)
            }
        };
        if self.json {
            print(as_json(&finding, ending))?;
        } else {
            print(as_text(&finding, ending))?;
        }
        Ok(ExitCode::from(u8::from(finding.plausibility != Plausibility::Plausible)))
    }
}

fn as_json(finding: &Finding, ending: Option<Ending>) -> Value {
    let Finding { plausibility, reason, possible, usual, played, .. } = finding;
    let mut fields = json!({
        "verdict": plausibility.name(),
        "reason": reason,
        "min": possible[0],
        "max": possible[1],
        "usual_min": usual[0],
        "usual_max": usual[1],
        "played_min": played.map(|range| range[0]),
        "played_max": played.map(|range| range[1]),
    });
    if let Some(Ending { board, score, moves }) = ending {
        fields["score"] = score.into();
        fields["moves"] = moves.into();
        fields["board"] = json!(Classic.tile_values(&board));
    }
    fields
}

fn as_text(finding: &Finding, ending: Option<Ending>) -> String {
    let mut lines = vec![format!("{}: {}", finding.plausibility.name(), finding.reason)];
    if let Some(Ending { board, score, moves }) = ending {
        lines.push(format!("\n{}", board_lines(&Classic, &board)));
        lines.push(format!("\nscore     {} in {}", grouped(score), counted(moves, "move")));
    }
    for (name, range) in [("possible", Some(finding.possible)), ("played", finding.played)] {
        if let Some([low, high]) = range.filter(|_| finding.shows_ranges) {
            lines.push(format!("{name:<10}{} to {}", grouped(low), grouped(high)));
        }
    }
    lines.join("\n")
}
