//! `tilesaver review`: lists the worst mistakes in a replay, as the learned player sees them.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_ai::search::Player;
use tilesaver_explain::{
    Analysis, Critique, Mistake, Opinion, REVIEW_DEPTH, grade_counts, reason_from_rules,
    share_agreed, worst_mistakes,
};
use tilesaver_game::notation::{counted, grouped};
use tilesaver_game::{Board, Classic, Game, GameKind, Recording, Rules, Slide};
use tilesaver_os::{input, print};
use tilesaver_record::claim::Evidence;
use tilesaver_record::referee::judge_replay;
use tilesaver_record::replay::{ADVICE, MAX_BYTES, Replay};

use super::options::progress_bar;
use crate::networks::built_in;

/// The fewest moves that a thread takes at a time, since each such share needs a search of its own.
const FEWEST_MOVES_A_THREAD: usize = 500;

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
        let network = Loader::new(built_in(GameKind::Classic), GameKind::Classic)?.finish();
        let player = Player::Learned(network.into());

        let opinions = weigh_moves(&recording, &player)?;
        let describe = |mistake| Entry::new(mistake, &recording, &player);
        let entries: Vec<_> = worst_mistakes(&opinions).into_par_iter().map(describe).collect();
        let end = recording.game_after(recording.moves());
        print(match self.json {
            true => as_json(&end, &opinions, &entries).to_string(),
            false => as_text(&end, &opinions, &entries),
        })
    }
}

/// The opinion of every move. A board's opinion does not depend on any other, so the cores share them.
fn weigh_moves(recording: &Recording, player: &Player) -> Result<Vec<Opinion>> {
    let mut game = recording.game_after(0);
    let turns = std::iter::from_fn(|| Some((game, recording.play(&mut game)?.slide.direction)));
    let moves: Vec<_> = turns.collect();
    let progress = progress_bar(moves.len() as u64, "moves reviewed: {human_pos} of {human_len}")?;
    let opinions = moves.par_iter().with_min_len(FEWEST_MOVES_A_THREAD).map_init(
        || player.reviewer(),
        |reviewer, (game, played)| {
            progress.inc(1);
            Opinion::of(game, *played, &mut **reviewer).expect("a recording's moves are legal")
        },
    );
    let opinions = opinions.collect();
    progress.finish_and_clear();
    Ok(opinions)
}

/// A mistake, with all that is printed about it.
struct Entry {
    mistake: Mistake,
    played: Slide,
    best: Slide,
    reason: String,
}

impl Entry {
    fn new(mistake: Mistake, recording: &Recording, player: &Player) -> Entry {
        let (game, mut reviewer) = (recording.game_after(mistake.number - 1), player.reviewer());
        reviewer.think(&game.position, REVIEW_DEPTH);
        let analysis = Analysis::new(game.rules, &game.position, &*reviewer);
        let critique = (analysis.as_ref().zip(recording.next_direction(&game)))
            .and_then(|(analysis, played)| Critique::of(analysis, played))
            .expect("a recording's moves are legal");
        let (played, best) = (critique.played.slide, critique.analysis.best().slide);
        let from_rules = || reason_from_rules(game.board(), best.direction, played.direction);
        Entry { mistake, played, best, reason: critique.sentence().unwrap_or_else(from_rules) }
    }

    fn as_json(&self) -> Value {
        json!({
            "move": self.mistake.number,
            "board": Classic.tile_values(&self.played.before),
            "played": self.played.direction.name(),
            "best": self.best.direction.name(),
            "loss": self.mistake.opinion.loss(),
            "grade": self.mistake.opinion.grade().name(),
            "run": self.mistake.run,
            "reason": self.reason,
        })
    }

    fn as_text(&self) -> String {
        let Entry { mistake, played, best, reason } = self;
        let (number, grade) = (grouped(mistake.number), mistake.opinion.grade().name());
        let run = mistake.run_in_words().map(|words| format!(" {words}")).unwrap_or_default();
        let boards = side_by_side([
            ("Before".into(), &played.before),
            (format!("Played {}", played.direction.title()), &played.after),
            (format!("Better: {}", best.direction.title()), &best.after),
        ]);
        format!("Move {number}: {grade}.{run}\n{reason}\n\n{boards}")
    }
}

fn as_json(end: &Game, opinions: &[Opinion], entries: &[Entry]) -> Value {
    json!({
        "score": end.score,
        "moves": end.moves,
        "agreed": share_agreed(opinions),
        "mistakes": entries.iter().map(Entry::as_json).collect::<Value>(),
    })
}

fn as_text(end: &Game, opinions: &[Opinion], entries: &[Entry]) -> String {
    let (score, moves) = (counted(end.score, "point"), counted(end.moves, "move"));
    let share = (100.0 * share_agreed(opinions)).round();
    let [blunders, mistakes, inaccuracies] = grade_counts(opinions).map(|(_, words)| words);
    let summary = format!(
        "{score} in {moves}. The learned player agrees with {share}% of them.\n\
         It finds {blunders}, {mistakes} and {inaccuracies}."
    );
    let entries = entries.iter().filter(|entry| entry.mistake.matters()).map(Entry::as_text);
    std::iter::once(summary).chain(entries).collect::<Vec<_>>().join("\n\n")
}

/// Three boards under their titles. They fit 80 columns with tiles of up to five digits.
fn side_by_side(boards: [(String, &Board); 3]) -> String {
    let tiles = boards.each_ref().map(|(_, board)| Classic.tile_values(board));
    let width = tiles.as_flattened().iter().max().map_or(0, |top| top.to_string().len()).max(3) + 1;
    let cell = |&value: &u32| match value {
        0 => format!("{:>width$}", "."),
        _ => format!("{value:>width$}"),
    };
    let titles = boards.map(|(title, _)| format!("{title:>0$}", 4 * width)).join("   ");
    let row = |row: usize| {
        tiles.map(|board| board[4 * row..][..4].iter().map(cell).collect::<String>()).join(" | ")
    };
    [titles, row(0), row(1), row(2), row(3)].join("\n")
}
