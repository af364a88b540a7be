//! The line under the board, and the words for a game's turning points.

use std::ops::Range;

use tilesaver_ai::explain::{Analysis, percent, with_article};
use tilesaver_game::notation::grouped;
use tilesaver_game::{Rank, Rules};

use super::Session;
use super::theme::{Inks, Rgb, Theme};
use super::timeline::Milestone;

/// A corner that was lost this many moves before the end decided the game. Later than that it is a
/// symptom, and earlier than that the game survived it.
const DECISIVE_MOVES: Range<u32> = 10..150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Accent,
    Warning,
    Danger,
    Tile(Rank),
}

/// `lead` is set off in the tone's colour, and is all that a thumbnail shows. It may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub lead: String,
    pub rest: String,
    pub tone: Tone,
    /// It stays for minutes. So a thumbnail, where it would lie over the board, leaves it out.
    pub is_lasting: bool,
}

impl Caption {
    pub fn new(lead: &str, rest: &str, tone: Tone) -> Caption {
        Caption { lead: lead.into(), rest: rest.into(), tone, is_lasting: false }
    }

    pub fn lasting(self) -> Caption {
        Caption { is_lasting: true, ..self }
    }

    pub fn text(&self) -> String {
        [&*self.lead, &self.rest].join(" ").trim().into()
    }

    pub fn for_milestone(session: &Session, Milestone { tile, moves }: Milestone) -> Caption {
        let after = match session.timeline.close_calls {
            // The moves before an old save are unknown.
            _ if session.timeline.first_move > 0 => String::new(),
            0 => ", without a close call".into(),
            calls => format!(", after {}", counted(calls, "close call")),
        };
        let value = session.game.rules.tile_value(tile).to_string();
        Caption::new(&value, &format!("in {}{after}", counted(moves, "move")), Tone::Tile(tile))
    }

    /// For a close call that play does not hold for.
    pub fn for_close_call(analysis: &Analysis, moves: u32) -> Caption {
        let risk = with_article(percent(analysis.worst_risk()));
        Caption::new(
            "Close call",
            &format!("at move {}: one way had {risk}% risk", grouped(moves)),
            Tone::Warning,
        )
    }

    pub fn for_prospect(percent: u32) -> Caption {
        let tone = match percent {
            60.. => Tone::Accent,
            30.. => Tone::Warning,
            _ => Tone::Danger,
        };
        Caption::new(&format!("{percent}% chance"), "of making 32768", tone).lasting()
    }

    /// How far the game got, and where it turned.
    pub fn for_game_over(Session { game, timeline, .. }: &Session) -> Caption {
        let top = game.rules.tile_value(game.board().top_rank());
        let reach = format!("with {} after {}.", with_article(top), counted(game.moves, "move"));
        if game.rules.ends_at_once(game.board()) {
            return Caption::new("Game won", &reach, Tone::Accent);
        }
        let lost_corner = timeline.last_cornered > 0
            && DECISIVE_MOVES.contains(&game.moves.saturating_sub(timeline.last_cornered));
        let turn = if lost_corner {
            format!("It lost the corner at move {}.", grouped(timeline.last_cornered + 1))
        } else if timeline.last_roomy > 0 {
            format!("The board stayed crowded from move {}.", grouped(timeline.last_roomy + 1))
        } else {
            "No move is left.".into()
        };
        Caption::new("Game Over", &format!("{reach} {turn}"), Tone::Danger)
    }
}

impl Tone {
    pub fn colour(self, inks: Inks, theme: &Theme, rules: &dyn Rules) -> Rgb {
        match self {
            Tone::Accent => inks.accent,
            Tone::Warning => inks.warning,
            Tone::Danger => inks.danger,
            Tone::Tile(rank) => inks.adapted(theme.face(rank, rules).fill),
        }
    }
}

pub fn counted(count: u32, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
