//! `tilesaver hint`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::{Map, Value, json};
use tilesaver::game::{Direction, Position, Rules};
use tilesaver::record::{grouped, parse_board};
use tilesaver::search::Thoughts;

use super::options::PlayerOptions;
use super::{input, print};

#[derive(Args)]
pub struct Hint {
    /// 16 tile values in rows, a drawn grid, or the 16-digit code of ranks [default: standard input]
    board: Vec<String>,
    #[command(flatten)]
    player: PlayerOptions,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Hint {
    pub fn run(self) -> Result<ExitCode> {
        let settings = self.player.settings(&[])?;
        let rules = settings.rules();
        let board = parse_board(&input::board_text(&self.board)?, rules).context("board")?;
        let position = Position { board };
        let thoughts = *self.player.player(&settings)?.thinker().think(&position, settings.depth());
        if self.json {
            print(as_json(rules, &position, &thoughts))
        } else {
            print(as_text(rules, &position, &thoughts))
        }
    }
}

fn as_json(rules: &dyn Rules, position: &Position, thoughts: &Thoughts) -> Value {
    let describe = |direction: Direction| {
        let slide = rules.slide(&position.board, direction).map(|slide| {
            json!({ "board": rules.tile_values(&slide.after), "gain": slide.gain, "value": thoughts.value(direction) })
        });
        (direction.name().to_owned(), json!(slide))
    };
    let moves: Map<_, _> = Direction::ALL.into_iter().map(describe).collect();
    json!({ "best": thoughts.best().map(Direction::name), "moves": moves })
}

fn as_text(rules: &dyn Rules, position: &Position, thoughts: &Thoughts) -> String {
    let cell =
        |&value: &u32| if value == 0 { format!("{:>7}", ".") } else { format!("{value:>7}") };
    let values = rules.tile_values(&position.board);
    let mut lines: Vec<String> =
        values.chunks(4).map(|row| row.iter().map(cell).collect()).collect();
    lines.push(String::new());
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
