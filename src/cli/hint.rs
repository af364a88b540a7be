//! `tilesaver hint`: searches one board, and explains the best move.

use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use serde_json::{Map, Value, json};
use tilesaver_ai::explain::{Analysis, Candidate};
use tilesaver_ai::search::Thoughts;
use tilesaver_game::notation::{BOARD_ADVICE, parse_board, parse_tile, tidied};
use tilesaver_game::{Direction, Outlook, Position, Rules};
use tilesaver_os::{input, print};

use super::board_lines;
use super::options::PlayerOptions;

const GAME_OVER: &str = "No move is left: the game is over.";

#[derive(Args)]
pub struct Hint {
    /// 16 tile values in rows, a drawn grid, or the 16-digit code of ranks [default: standard input]
    board: Vec<String>,
    #[command(flatten)]
    player: PlayerOptions,
    /// Threes: the previewed tile, or a bonus set such as 6,12,24 [default: any of 1, 2 and 3]
    #[arg(long, value_name = "TILE")]
    next: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Hint {
    pub fn run(self) -> Result<ExitCode> {
        let settings = self.player.settings(&[])?;
        let rules = settings.rules();
        let board = parse_board(&input::board_text(&self.board)?, rules)
            .map_err(|error| anyhow!("board: {error}\n{BOARD_ADVICE}"))?;
        ensure!(
            self.next.is_none() || rules.has_outlook(),
            "--next: {} has no preview",
            rules.name()
        );
        let outlook =
            rules.has_outlook().then(|| outlook(self.next.as_deref().unwrap_or("1,2,3"), rules));
        let position = Position { board, outlook: outlook.transpose().context("--next")? };
        let mut thinker = self.player.player(&settings)?.thinker();
        thinker.set_advising(true);
        let thoughts = *thinker.think(&position, settings.depth);
        let analysis = Analysis::new(rules, &position, &thoughts, thinker.margins());
        if self.json {
            print(as_json(rules, &thoughts, analysis.as_ref()))
        } else {
            print(as_text(rules, &position, analysis.as_ref()))
        }
    }
}

/// Reads the preview of Threes that `--next` gives.
fn outlook(next: &str, rules: &dyn Rules) -> Result<Outlook> {
    let next = tidied(next);
    let mut ranks = match parse_tile(&next, rules) {
        Ok(rank) => vec![rank],
        Err(_) => {
            let words =
                next.split(|mark| " ,;/|{}[]".contains(mark)).filter(|word| !word.is_empty());
            words.map(|word| parse_tile(word, rules)).collect::<Result<_, _>>()?
        }
    };
    ranks.sort_unstable();
    let ends = ranks.first().zip(ranks.last());
    let outlook = ends.and_then(|(&lowest, &highest)| Outlook::showing(lowest..=highest));
    outlook.filter(|outlook| outlook.preview().eq(ranks)).context(
        "a preview is 1, 2, 3, or up to three bonus tiles in a row from 6 to 1536, such as 6,12,24",
    )
}

fn as_json(rules: &dyn Rules, thoughts: &Thoughts, analysis: Option<&Analysis>) -> Value {
    let describe = |direction: Direction| {
        let Candidate { slide, risk, .. } = analysis?.candidate(direction)?;
        let mut fields = json!({
            "board": rules.tile_values(&slide.after),
            "gain": slide.gain,
            "value": thoughts.value(direction),
            "risk": risk,
            "verdict": analysis?.verdict(direction).word(),
        });
        if rules.has_outlook() {
            fields["entry_cells"] = slide.far_ends().collect();
        }
        Some(fields)
    };
    let moves =
        Direction::ALL.map(|direction| (direction.name().into(), json!(describe(direction))));
    json!({
        "best": analysis.map(|analysis| analysis.best().direction().name()),
        "moves": Map::from_iter(moves),
        "reason": analysis.map_or(GAME_OVER.into(), Analysis::sentence),
    })
}

fn as_text(rules: &dyn Rules, position: &Position, analysis: Option<&Analysis>) -> String {
    let board = board_lines(rules, &position.board);
    let Some(analysis) = analysis else { return format!("{board}\n\n{GAME_OVER}") };
    let row = |direction: Direction| {
        format!("{:>7}{:>14}", direction.name(), analysis.verdict(direction).word())
    };
    let (rows, best) = (Direction::ALL.map(row).join("\n"), analysis.best().direction().name());
    format!("{board}\n\n{rows}\n\n{}\nPlay {best} (depth {}).", analysis.sentence(), analysis.plies)
}
