//! The heading and the caption of a scene, as they are before any moment edits them.

use tilesaver_ai::search::{Depth, PlayerKind};
use tilesaver_explain::{Analysis, moves_lost};
use tilesaver_game::Direction;

use super::Show;
use super::steps::Step;
use crate::caption::counted;
use crate::driver::{Agreement, Driver};
use crate::{Caption, Heading, Tone};

impl Show {
    pub(super) fn heading(&self) -> Heading {
        let title = match self.settings.depth {
            _ if self.shows_game_over() => "No legal move".into(),
            _ if self.mode.person().is_some() => "Your move".into(),
            _ if self.is_blurred() => "Average of recent moves".into(),
            _ if self.ai.thinker().thoughts().is_solved => "Solved endgame".into(),
            Depth::Auto => "Looks ahead as needed".into(),
            Depth::Fixed(plies) | Depth::Unpruned(plies) => {
                format!("Looks {} ahead", counted(plies.into(), "move"))
            }
        };
        let note = match self.ai.player() {
            _ if self.mode.is_paused() => "paused",
            PlayerKind::Learned => "self-taught",
            PlayerKind::Heuristic => "",
        };
        Heading { title, tone: self.shows_game_over().then_some(Tone::Danger), note: note.into() }
    }

    /// The most urgent thing to say. The cases are in the order of their urgency.
    pub(super) fn caption(&self) -> Option<Caption> {
        let sentence = || {
            self.advice().map_or(String::new(), |advice| advice.sentence(advice.reason()).text())
        };
        Some(match (self.mode.driver(), &self.step) {
            _ if self.shows_game_over() => Caption::for_game_over(self.session()),
            _ if self.awaits_network() => {
                Caption::new("Loading", "the learned player's network…", Tone::Accent)
            }
            _ if let Some(time_lapse) = self.mode.time_lapse() => {
                let goal = format!("to {}…", self.settings.rules().tile_value(time_lapse.goal));
                Caption::new("Fast-forward", &goal, Tone::Accent)
            }
            _ if let Some(announcement) = &self.effects.announcement => {
                announcement.caption.clone()
            }
            (Driver::Person(person), _) => {
                Caption::new(&agreement_in_words(person.agreement), &sentence(), Tone::Accent)
            }
            (Driver::Recorded(recorded), Step::Waiting(analysis)) => recorded_move_caption(
                recorded.review.recording.next_direction(self.game()),
                analysis,
            ),
            _ if let Some(advice) = self.advice() => Caption::for_reason(advice, advice.reason()),
            _ if let Some(percent) = self.session().timeline.prospect => {
                Caption::for_prospect(percent)
            }
            _ if self.settings.caution().is_some() => {
                Caption::new("Slow:", "at this depth, each move takes a long time", Tone::Warning)
                    .lasting()
            }
            _ => return None,
        })
    }
}

fn agreement_in_words(Agreement { advised, agreed }: Agreement) -> String {
    match advised {
        0 => "Your move.".into(),
        _ => format!("Agreed {agreed} of {advised}."),
    }
}

/// Says what a recorded game played next and what that cost, and then why the AI's own choice is
/// better.
fn recorded_move_caption(played: Option<Direction>, analysis: &Analysis) -> Caption {
    let Some(played) = played else {
        return Caption::new(
            "The replay ends here.",
            &analysis.sentence(analysis.reason()).text(),
            Tone::Accent,
        );
    };
    let (cost, tone) = match analysis.candidate(played).map_or(0, |played| moves_lost(played.gap)) {
        0 => (String::new(), Tone::Accent),
        loss => (format!(", at a cost of {}", counted(loss, "move")), Tone::Warning),
    };
    let reason = if played == analysis.best().direction() {
        analysis.reason().clone()
    } else {
        analysis.reason_against(played)
    };
    Caption::new(
        &format!("Played {}{cost}.", played.title()),
        &analysis.sentence(&reason).text(),
        tone,
    )
}
