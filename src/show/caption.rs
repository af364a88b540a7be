//! The caption under the board, and its wording for reasons, milestones and Game Over.

use std::ops::Range;

use tilesaver_explain::{Analysis, Reason, Sentence, with_article};
pub use tilesaver_game::notation::counted;
use tilesaver_game::notation::grouped;
use tilesaver_game::{Rank, Rules};

use super::Session;
use super::theme::{Inks, Rgb, Theme};
use super::timeline::Milestone;

/// How many moves before the end the largest tile must have left its corner for Game Over to blame
/// that. If the tile left later, the game was being lost already. If it left earlier, the game went
/// on too long for that to be the cause.
const DECISIVE_MOVES: Range<u32> = 10..150;

/// The role of a colour that sets something off. The theme supplies the colour itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Accent,
    Warning,
    Danger,
    /// The colour of the tile with this rank.
    Tile(Rank),
}

/// The words under the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    /// The first words, which are set off in the tone's colour and are all that a thumbnail shows.
    /// They may be empty.
    pub lead: String,
    pub rest: String,
    pub tone: Tone,
    /// Whether the caption stays for minutes. A thumbnail leaves such a caption out, because there
    /// it would lie over the board.
    pub is_lasting: bool,
}

impl Caption {
    pub fn new(lead: &str, rest: &str, tone: Tone) -> Caption {
        Caption { lead: lead.into(), rest: rest.into(), tone, is_lasting: false }
    }

    /// The same caption, marked as one that stays for minutes.
    pub fn lasting(self) -> Caption {
        Caption { is_lasting: true, ..self }
    }

    /// The whole caption as plain text.
    pub fn text(&self) -> String {
        [&*self.lead, &self.rest].join(" ").trim().into()
    }

    /// The caption that says why the best move won.
    pub fn for_reason(analysis: &Analysis, reason: &Reason) -> Caption {
        let Sentence { lead, rest } = analysis.sentence(reason);
        Caption { lead, rest, tone: Tone::Accent, is_lasting: false }
    }

    /// The caption for a new largest tile, such as "512 in 260 moves, after 1 gamble".
    pub fn for_milestone(session: &Session, Milestone { tile, moves }: Milestone) -> Caption {
        let after = match session.timeline.gambles {
            0 => String::new(),
            gambles => format!(", after {}", counted(gambles, "gamble")),
        };
        let value = session.game.rules.tile_value(tile).to_string();
        let remark = if session.is_touched {
            ". A game that a person has played in sets no record."
        } else {
            ""
        };
        Caption::new(
            &value,
            &format!("in {}{after}{remark}", counted(moves, "move")),
            Tone::Tile(tile),
        )
    }

    /// The caption that gives the chance of making 32768.
    pub fn for_prospect(percent: u32) -> Caption {
        let tone = match percent {
            60.. => Tone::Accent,
            30.. => Tone::Warning,
            _ => Tone::Danger,
        };
        Caption::new(&format!("{percent}% chance"), "of making 32768", tone).lasting()
    }

    /// The caption for a finished game: how far the game got, and the move at which it went wrong.
    pub fn for_game_over(Session { game, timeline, is_touched, .. }: &Session) -> Caption {
        let top = game.rules.tile_value(game.board().top_rank());
        // A person wants the score, and on a small screen the bar of buttons has the panel's room.
        let score = if *is_touched {
            format!("at {}, ", counted(game.score, "point"))
        } else {
            String::new()
        };
        let reach =
            format!("{score}with {} after {}.", with_article(top), counted(game.moves, "move"));
        if game.rules.ends_at_once(game.board()) {
            return Caption::new("Game won", &reach, Tone::Accent);
        }
        let lost_corner = timeline.last_cornered > 0
            && DECISIVE_MOVES.contains(&game.moves.saturating_sub(timeline.last_cornered));
        let turn = if lost_corner {
            let what = if *is_touched { "The corner was lost" } else { "It lost the corner" };
            format!("{what} at move {}.", grouped(timeline.last_cornered + 1))
        } else if timeline.last_roomy > 0 {
            format!("The board stayed crowded from move {}.", grouped(timeline.last_roomy + 1))
        } else {
            "No move is left.".into()
        };
        Caption::new("Game Over", &format!("{reach} {turn}"), Tone::Danger)
    }
}

impl Tone {
    /// The tone's colour as text on the surface that `inks` are for.
    pub fn colour(self, inks: Inks, theme: &Theme, rules: &dyn Rules) -> Rgb {
        match self {
            Tone::Accent => inks.accent,
            Tone::Warning => inks.warning,
            Tone::Danger => inks.danger,
            Tone::Tile(rank) => inks.adapted(theme.face(rank, rules).fill),
        }
    }
}
