//! `tilesaver review`: lists the worst mistakes in a replay, as the learned player sees them.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use serde_json::{Value, json};
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_ai::search::Player;
use tilesaver_explain::{self as explain, Mistake};
use tilesaver_game::notation::grouped;
use tilesaver_game::{Classic, GameKind, Rules};
use tilesaver_os::{input, print};
use tilesaver_record::claim::Evidence;
use tilesaver_record::referee::judge_replay;
use tilesaver_record::replay::{ADVICE, MAX_BYTES, Replay};

use super::board_lines;
use super::options::progress_bar;
use crate::networks::built_in;

#[derive(Args)]
pub struct Review {
    /// A replay that `check` reads; - reads it from standard input
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Review {
    pub fn run(self) -> Result<ExitCode> {
        let name = self.file.display();
        let unread = |error| anyhow!("{name}: {error}\n{ADVICE}");
        let replay =
            Replay::parse(&input::file_start(&self.file, MAX_BYTES + 1)?).map_err(unread)?;
        let (finding, ending) = judge_replay(&replay, None, Evidence::Nothing).map_err(unread)?;
        let recording = ending.and_then(|ending| replay.recording(ending.moves));
        let recording =
            recording.with_context(|| format!("{name} cannot be reviewed. {}", finding.reason))?;

        let progress = progress_bar(recording.moves().into(), "{human_pos} of {human_len} moves")?;
        let network = Loader::new(built_in(GameKind::Classic), GameKind::Classic)?.finish();
        let (mut review, mut thinker) =
            (explain::Review::new(recording), Player::Learned(network.into()).reviewer());
        while review.advance(&mut *thinker).is_some() {
            progress.inc(1);
        }
        progress.finish_and_clear();
        if self.json { print(as_json(&review)) } else { print(as_text(&review)) }
    }
}

/// The share of moves that the learned player agrees with. It is 1 for a game with no moves.
fn share_agreed(review: &explain::Review) -> f64 {
    if review.game.moves == 0 {
        1.0
    } else {
        f64::from(review.agreed) / f64::from(review.game.moves)
    }
}

fn as_json(review: &explain::Review) -> Value {
    let describe = |mistake: &Mistake| {
        json!({
            "move": mistake.number,
            "board": Classic.tile_values(&mistake.board),
            "played": mistake.played.name(),
            "best": mistake.best.name(),
            "loss": mistake.loss,
            "reason": mistake.reason,
        })
    };
    json!({
        "score": review.game.score,
        "moves": review.game.moves,
        "agreed": share_agreed(review),
        "mistakes": review.mistakes.iter().map(describe).collect::<Value>(),
    })
}

fn as_text(review: &explain::Review) -> String {
    let [score, moves] = [review.game.score, review.game.moves].map(grouped);
    let mut paragraphs = vec![format!(
        "{score} points in {moves} moves. The learned player agrees with {:.0}% of them.",
        100.0 * share_agreed(review)
    )];
    paragraphs.push(match review.mistakes.len() {
        0 => "It finds no mistake.".into(),
        _ => "The worst mistakes, by how many moves shorter it expects the game to be for each:"
            .into(),
    });
    paragraphs.extend(review.mistakes.iter().map(|mistake| {
        let [number, loss] = [mistake.number, mistake.loss].map(grouped);
        let (played, best) = (mistake.played.name(), mistake.best.name());
        format!(
            "Move {number}: played {played}, but {best} is better by {loss}.\n{}\n{}",
            mistake.reason,
            board_lines(&Classic, &mistake.board)
        )
    }));
    paragraphs.join("\n\n")
}
