//! Moves the show through time, one frame after another.

use super::Show;
use super::steps::Step;
use crate::Clock;
use crate::mode::Mode;
use crate::moments::Playhead;
use crate::person::Person;
use crate::slicer::{FULL_FRAME_MS, Slice};

/// A frame that comes this much later than the show asked for means that the show was out of sight
/// or the machine was asleep. That time is not caught up on.
const LONGEST_DELAY_MS: f64 = 250.0;
/// How far the bars lag behind the search: usually, and when moves are too fast to follow.
const BAR_LAG_MS: f64 = 55.0;
const BLURRED_BAR_LAG_MS: f64 = 900.0;

impl Show {
    /// Plays `elapsed_ms` of the show. The clock only limits how long the search runs in this call.
    pub fn advance(&mut self, elapsed_ms: f64, clock: Clock) {
        let rest_ms = self.rest_ms();
        if rest_ms == f64::INFINITY {
            return;
        }
        let elapsed_ms = match elapsed_ms > rest_ms + LONGEST_DELAY_MS {
            true => self.tempo().period().min(LONGEST_DELAY_MS).max(rest_ms),
            false => elapsed_ms,
        };
        let (previous_frame_ms, now_ms) = (self.age_ms, self.age_ms + elapsed_ms);
        self.age_ms = now_ms;
        self.wander.walk(previous_frame_ms, now_ms);
        if self.timed_person().is_some_and(|person| person.countdown(now_ms) == Some(0)) {
            self.hand_back();
        }
        self.run_steps(elapsed_ms, previous_frame_ms, clock);

        self.effects.announcement.take_if(|announcement| now_ms >= announcement.ends_ms());
        if let Mode::TimeLapse(time_lapse) = &mut self.mode {
            time_lapse.refresh_glimpse(self.live.session().game, now_ms);
        }
        self.advance_wall(elapsed_ms);
        // The bars stood still during the rest, so they move only for the time after it.
        self.move_bars((elapsed_ms - rest_ms).max(0.0));
    }

    /// For how long the scene will stay as it is, so that a frame loop can sleep. It is infinite
    /// when only a command can change anything.
    pub fn rest_ms(&self) -> f64 {
        let (effects, playhead) = (&self.effects, self.playhead());
        if playhead.is_animated && effects.motion.is_moving(self.age_ms)
            || effects.bars.is_moving()
            || self.mode.person().is_some_and(Person::awaits_verdict)
            || self.wander.is_crossing(self.age_ms)
        {
            return 0.0;
        }
        let step_rest_ms = match &self.step {
            _ if self.awaits_network() || self.is_frozen() => f64::INFINITY,
            // The next job is due when the share of the time reaches the share of the jobs done.
            Step::Thinking => self.ai.progress() * self.step_ms() - playhead.elapsed_ms,
            Step::GameOver(inquest) if !inquest.is_done() => 0.0,
            Step::Holding { moment, .. } => moment.rest_ms(playhead),
            _ => self.step_ms() - playhead.elapsed_ms,
        };
        let step_rest_ms = step_rest_ms.min(self.wall_rest_ms());
        let deadlines = [
            effects.announcement.as_ref().map(|announcement| announcement.ends_ms()),
            self.mode.person().and_then(|person| person.next_tick_ms(self.age_ms)),
        ];
        let deadlines = deadlines.into_iter().flatten().filter(|_| !self.mode.is_paused());
        deadlines.map(|due_ms| due_ms - self.age_ms).fold(step_rest_ms, f64::min).max(0.0)
    }

    /// Where the show is within the current step.
    pub(super) fn playhead(&self) -> Playhead {
        Playhead {
            elapsed_ms: self.age_ms - self.step_began_ms,
            is_animated: self.appearance.is_animated && !self.is_frozen(),
            is_frozen: self.is_frozen(),
        }
    }

    /// Brings the scene up to date without a frame. A show that waits for the viewer gets one slice
    /// of search, which at the usual depths is enough for its advice to be there at once.
    pub(super) fn catch_up(&mut self, clock: Clock) {
        if !self.is_automatic() {
            self.run_steps(FULL_FRAME_MS, self.age_ms, clock);
        }
        self.advance_wall(0.0);
        self.move_bars(0.0);
    }

    /// Ends every step whose time is up. All their searches share the one slice of this frame.
    fn run_steps(&mut self, frame_ms: f64, previous_frame_ms: f64, clock: Clock) {
        let mut slice = self.ai.slicer.open(frame_ms, clock);
        if let Some(person) = self.mode.person_mut() {
            person.judge(&mut slice);
        }
        while !self.awaits_network() && !self.is_frozen() && self.work_on_step(&mut slice) {
            // The next step begins when this one was due to end, but not before the last frame:
            // a sudden rise in speed must not play again through time that has been shown.
            self.end_step((self.step_began_ms + self.step_ms()).max(previous_frame_ms));
        }
        self.ai.slicer.close(slice);
    }

    /// Runs the search if the step has one. Returns whether the step is over.
    fn work_on_step(&mut self, slice: &mut Slice) -> bool {
        let (elapsed_ms, length_ms) = (self.age_ms - self.step_began_ms, self.step_ms());
        let is_due = elapsed_ms >= length_ms;
        if let Step::Thinking = self.step {
            // The jobs are spread over the step, so that the bars really are running averages.
            let share = if is_due { 1.0 } else { elapsed_ms / length_ms };
            if !self.ai.think(share, slice) {
                // A late search delays the move, and that time is never made up.
                self.step_began_ms = self.step_began_ms.max(self.age_ms - length_ms);
                return false;
            }
        }
        if let Step::GameOver(inquest) = &mut self.step {
            inquest.work(&mut self.ai, slice);
            return is_due && inquest.is_done();
        }
        is_due
    }

    fn move_bars(&mut self, elapsed_ms: f64) {
        let weighing = self.weighing();
        let lag_ms = if self.is_blurred() { BLURRED_BAR_LAG_MS } else { BAR_LAG_MS };
        // A show that stands still gets no further frames in which the bars could ease.
        let stands_still = self.is_frozen() || !self.is_automatic() && self.step.moment().is_none();
        let bars = &mut self.effects.bars;
        bars.aim(&weighing, self.ai.thinker().margins());
        bars.ease(elapsed_ms, lag_ms);
        bars.snap(weighing.verdicts.map(|verdict| stands_still || verdict.is_some()));
    }
}
