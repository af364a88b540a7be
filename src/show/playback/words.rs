//! The heading and the caption of a scene, as they are before any moment edits them.

use tilesaver_ai::search::{Depth, PlayerKind};

use super::Show;
use crate::caption::counted;
use crate::{Caption, Heading, Tone};

impl Show {
    pub(super) fn heading(&self) -> Heading {
        let is_solved = self.ai.thinker().thoughts().is_solved && !self.is_blurred();
        let title = match self.settings.depth {
            _ if self.shows_game_over() => "No legal move".into(),
            _ if self.mode.person().is_some() => "Your move".into(),
            _ if self.is_blurred() => "Average of recent moves".into(),
            _ if is_solved => "Solved endgame".into(),
            Depth::Auto => "Looks ahead as needed".into(),
            Depth::Fixed(plies) | Depth::Unpruned(plies) => {
                format!("Looks {} ahead", counted(plies, "move"))
            }
        };
        let note = match self.ai.player() {
            _ if self.mode.is_paused() => "paused",
            _ if is_solved => "from a table",
            PlayerKind::Learned => "self-taught",
            PlayerKind::Heuristic => "",
        };
        Heading { title, tone: self.shows_game_over().then_some(Tone::Danger), note: note.into() }
    }

    /// The most urgent thing to say. The cases are in the order of their urgency.
    pub(super) fn caption(&self) -> Option<Caption> {
        Some(if self.shows_game_over() {
            Caption::for_game_over(self.session())
        } else if self.awaits_network() {
            Caption::new("Loading", "the learned player's network…", Tone::Accent)
        } else if let Some(time_lapse) = self.mode.time_lapse() {
            let goal = format!("to {}…", self.settings.rules().tile_value(time_lapse.goal));
            Caption::new("Fast-forward", &goal, Tone::Accent)
        } else if let Some(announcement) = &self.effects.announcement {
            announcement.caption.clone()
        } else if let Some(advice) = self.advice() {
            Caption::for_reason(advice, advice.reason())
        } else if let Some(percent) = self.session().timeline.prospect {
            Caption::for_prospect(percent)
        } else {
            self.settings.caution()?;
            Caption::new("Slow:", "at this depth, each move takes a long time", Tone::Warning)
                .lasting()
        })
    }
}
