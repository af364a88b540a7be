//! A recorded game in the show: its review, and what the scene says of its moves.

use tilesaver_ai::search::{LearnedPlayer, PlayerKind, Thinker};
use tilesaver_explain::{Analysis, Critique, Grade, Hazard, Review};
use tilesaver_game::{Game, Recording};

use crate::{Caption, Clock, Focus, Scene, Timeline, Tone};

/// How long one call of [`Recorded::review_some`] works.
const REVIEW_SLICE_MS: f64 = 4.0;
/// The most moves that one such call reviews, in case the clock is too coarse to end it.
const MOST_REVIEWED_A_SLICE: usize = 50;

/// A recorded game that is being watched, and its review, which goes on beside the watching.
pub struct Recorded {
    pub review: Review,
    /// The timeline of the moves that have been reviewed so far.
    timeline: Timeline,
    /// The review searches with a thinker of its own, so as not to disturb the search on screen.
    reviewer: Option<Box<dyn Thinker>>,
}

impl Recorded {
    pub fn new(recording: Recording) -> Recorded {
        let (review, timeline) = (Review::new(recording), Timeline::starting_at(0));
        Recorded { review, timeline, reviewer: None }
    }

    /// Reviews a few more moves with the learned player, and returns the timeline to show. That is
    /// empty until the review is done, since Game Over would take the end of half a timeline for the
    /// game's turning point.
    pub fn review_some(&mut self, player: &dyn LearnedPlayer, clock: Clock) -> Timeline {
        let reviewer = self.reviewer.get_or_insert_with(|| player.reviewer());
        let deadline_ms = clock() + REVIEW_SLICE_MS;
        for _ in (0..MOST_REVIEWED_A_SLICE).take_while(|_| clock() < deadline_ms) {
            let before = self.review.game;
            let Some(direction) = self.review.advance(&mut **reviewer) else { break };
            self.timeline.note(before.board(), Hazard::of(&before, direction), &self.review.game);
        }
        let is_done = self.review.game.moves == self.review.recording.moves();
        if is_done { self.timeline.clone() } else { Timeline::starting_at(0) }
    }

    /// The move that was played next in `game`, whose search this is. `None` at the recording's end.
    pub fn critique<'a>(&self, game: &Game, analysis: &'a Analysis) -> Option<Critique<'a>> {
        Critique::of(analysis, self.review.recording.next_direction(game)?)
    }

    /// Makes the scene of a game that waits be about the move that was played next: the board points
    /// that way, and the caption grades the move and says why the best one is better.
    pub fn edit_scene(&self, analysis: &Analysis, scene: &mut Scene) {
        let Some(critique) = self.critique(scene.game, analysis) else {
            let advice = analysis.sentence(analysis.reason()).text();
            scene.caption = Some(Caption::new("The replay ends here.", &advice, Tone::Accent));
            return;
        };
        let played = critique.played.direction();
        // The heuristic stands in for a network that did not load, and its values have no grades.
        let grade = Some(critique.opinion.grade()).filter(|_| scene.player == PlayerKind::Learned);
        let tone = match grade {
            Some(Grade::Blunder) => Tone::Danger,
            Some(Grade::Inaccuracy | Grade::Mistake) => Tone::Warning,
            _ => Tone::Accent,
        };
        let lead = match grade {
            Some(grade) => format!("Played {}: {}.", played.title(), grade.name()),
            None => format!("Played {}.", played.title()),
        };
        let rest = critique.sentence().unwrap_or_else(|| match analysis.best().direction() {
            best if best == played => "The AI would play it too.".to_owned(),
            best => format!("{} is better.", best.title()),
        });
        scene.move_number += 1;
        scene.pointer = Some((played, tone));
        scene.focus = Some(Focus { cells: analysis.cells_before(&critique.reason), tone });
        scene.caption = Some(Caption::new(&lead, &rest, tone));
    }
}
