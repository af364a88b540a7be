//! `tilesaver hint`.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::{Map, Value, json};
use tilesaver::game::{Direction, Outlook, Position, Rules};
use tilesaver::notation::{grouped, parse_board, parse_tile, tidied};
use tilesaver::search::Thoughts;

use super::options::PlayerOptions;
use super::{board_lines, input, print};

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
        let board = parse_board(&input::board_text(&self.board)?, rules).context("board")?;
        ensure!(
            self.next.is_none() || rules.has_outlook(),
            "--next: {} has no preview",
            rules.name()
        );
        let outlook =
            rules.has_outlook().then(|| outlook(self.next.as_deref().unwrap_or("1,2,3"), rules));
        let position = Position { board, outlook: outlook.transpose().context("--next")? };
        let thoughts = *self.player.player(&settings)?.thinker().think(&position, settings.depth);
        if self.json {
            print(as_json(rules, &position, &thoughts))
        } else {
            print(as_text(rules, &position, &thoughts))
        }
    }
}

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

fn as_json(rules: &dyn Rules, position: &Position, thoughts: &Thoughts) -> Value {
    let describe = |direction: Direction| {
        let slide = rules.slide(&position.board, direction).map(|slide| {
            let (board, value) = (rules.tile_values(&slide.after), thoughts.value(direction));
            let mut fields = json!({ "board": board, "gain": slide.gain, "value": value });
            if rules.has_outlook() {
                fields["entry_cells"] = slide.far_ends().collect();
            }
            fields
        });
        (direction.name().to_owned(), json!(slide))
    };
    let moves: Map<_, _> = Direction::ALL.into_iter().map(describe).collect();
    json!({ "best": thoughts.best().map(Direction::name), "moves": moves })
}

fn as_text(rules: &dyn Rules, position: &Position, thoughts: &Thoughts) -> String {
    let mut lines = vec![board_lines(rules, &position.board), String::new()];
    let Some(best) = thoughts.best() else {
        lines.push("No move is left: the game is over.".into());
        return lines.join("\n");
    };
    for direction in Direction::ALL {
        let verdict = match thoughts.value(direction).zip(thoughts.value(best)) {
            None => "blocked".into(),
            Some(_) if direction == best => "best".into(),
            Some((value, best)) if value == best => "as good".into(),
            Some((value, best)) => format!("-{}", grouped(best.abs_diff(value))),
        };
        lines.push(format!("{:>7}{verdict:>14}", direction.name()));
    }
    lines.push(format!("\nPlay {} (depth {}).", best.name(), thoughts.plies));
    lines.join("\n")
}
