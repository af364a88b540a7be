//! `tilesaver hint`: searches one board, and explains the best move.

use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use serde_json::{Map, Value, json};
use tilesaver_ai::search::Thoughts;
use tilesaver_explain::{Analysis, Candidate, Reason, Term};
use tilesaver_game::notation::{BOARD_ADVICE, parse_preview, parse_saved_board, tidied};
use tilesaver_game::{Direction, Position, Rules};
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
    /// The move to compare the best one with: up, right, down or left [default: the runner-up]
    #[arg(long, value_name = "DIRECTION", value_parser = direction)]
    against: Option<Direction>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Hint {
    pub fn run(self) -> Result<ExitCode> {
        let settings = self.player.settings(&[])?;
        let rules = settings.rules();
        let board = parse_saved_board(&input::board_text(&self.board)?, rules)
            .map_err(|error| anyhow!("board: {error}\n{BOARD_ADVICE}"))?;
        let next = self.next.as_deref().or(rules.has_outlook().then_some("1,2,3"));
        let outlook = next.map(|next| parse_preview(next, rules));
        let position = Position { board, outlook: outlook.transpose().context("--next")? };
        let mut thinker = self.player.player(&settings)?.thinker();
        thinker.set_advising(true);
        let thoughts = *thinker.think(&position, settings.depth);
        let analysis = Analysis::new(rules, &position, &*thinker);
        let explained = analysis.as_ref().map(|analysis| match self.against {
            Some(rival) => (analysis, analysis.reason_against(rival)),
            None => (analysis, analysis.reason().clone()),
        });
        if self.json {
            print(as_json(rules, &thoughts, explained))
        } else {
            print(as_text(rules, &position, explained))
        }
    }
}

/// Reads `--against`: a direction's name or its first letter, in any case.
fn direction(text: &str) -> Result<Direction, String> {
    let text = tidied(text).to_lowercase();
    let is_named =
        |direction: &Direction| [direction.name(), &direction.name()[..1]].contains(&text.trim());
    Direction::ALL.into_iter().find(is_named).ok_or("give up, right, down or left".into())
}

fn as_json(
    rules: &dyn Rules,
    thoughts: &Thoughts,
    explained: Option<(&Analysis, Reason)>,
) -> Value {
    let analysis = explained.as_ref().map(|&(analysis, _)| analysis);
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
        "reason": explained.as_ref().map_or(GAME_OVER.into(), |(analysis, reason)| analysis.sentence(reason).text()),
        "because": explained.and_then(|(_, reason)| because(&reason)),
    })
}

/// The cause of a reason as JSON, or `None` if the reason has no rival or gives no cause.
fn because(reason: &Reason) -> Option<Value> {
    let new_tile = reason.new_tile.map(|outcome| outcome.spawn.cell);
    let term = reason.term.filter(|_| reason.leads.is_some());
    let kind = term.map(Term::name).or(new_tile.map(|_| "tile"))?;
    let mut cells: Vec<_> = reason.cells.iter().copied().chain(new_tile).collect();
    cells.sort_unstable();
    Some(json!({ "kind": kind, "rival": reason.rival?.name(), "cells": cells }))
}

fn as_text(
    rules: &dyn Rules,
    position: &Position,
    explained: Option<(&Analysis, Reason)>,
) -> String {
    let board = board_lines(rules, &position.board);
    let Some((analysis, reason)) = explained else { return format!("{board}\n\n{GAME_OVER}") };
    let row = |direction: Direction| {
        format!("{:>7}{:>14}", direction.name(), analysis.verdict(direction).word())
    };
    let (rows, best) = (Direction::ALL.map(row).join("\n"), analysis.best().direction().name());
    format!(
        "{board}\n\n{rows}\n\n{}\nPlay {best} (depth {}).",
        analysis.sentence(&reason).text(),
        analysis.plies
    )
}
