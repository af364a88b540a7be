//! A recorded game in the show: its review, and what the scene says of its moves.

use tilesaver_ai::search::{Player, Thinker};
use tilesaver_explain::{Analysis, Hazard, Review, moves_lost};
use tilesaver_game::{Game, Recording};

use crate::caption::counted;
use crate::{Caption, Clock, Timeline, Tone};

/// How long one call of [`Recorded::review_some`] works.
const REVIEW_SLICE_MS: f64 = 4.0;
/// The most moves that one such call reviews, in case the clock is too coarse to end it.
const MOST_REVIEWED_A_SLICE: usize = 50;

/// A recorded game that is being watched, and its review, which goes on beside the watching.
pub struct Recorded {
    pub review: Review,
    /// The timeline of the moves that have been reviewed so far.
    pub timeline: Timeline,
    /// The review searches with a thinker of its own, so as not to disturb the search on screen.
    reviewer: Option<Box<dyn Thinker>>,
}

impl Recorded {
    pub fn new(recording: Recording) -> Recorded {
        let (review, timeline) = (Review::new(recording), Timeline::starting_at(0));
        Recorded { review, timeline, reviewer: None }
    }

    /// Reviews a few more moves with the learned player.
    pub fn review_some(&mut self, player: &Player, clock: Clock) {
        let reviewer = self.reviewer.get_or_insert_with(|| player.reviewer());
        let deadline_ms = clock() + REVIEW_SLICE_MS;
        for _ in (0..MOST_REVIEWED_A_SLICE).take_while(|_| clock() < deadline_ms) {
            let before = self.review.game;
            let Some(direction) = self.review.advance(&mut **reviewer) else { break };
            self.timeline.note(before.board(), Hazard::of(&before, direction), &self.review.game);
        }
    }

    /// Says what a recorded game played next and what that cost, and then why the AI's own choice is
    /// better.
    pub fn caption(&self, game: &Game, analysis: &Analysis) -> Caption {
        let Some(played) = self.review.recording.next_direction(game) else {
            return Caption::new(
                "The replay ends here.",
                &analysis.sentence(analysis.reason()).text(),
                Tone::Accent,
            );
        };
        let (cost, tone) =
            match analysis.candidate(played).map_or(0, |played| moves_lost(played.gap)) {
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
}
