//! The show through time: think, perhaps hold for a moment, slide, and in the end Game Over.

use tilesaver_ai::explain::{Analysis, Hazard};
use tilesaver_game::{Direction, Rank};

use super::{Event, Request, Show, Since, Step};
use crate::bars::Bars;
use crate::director::{explains_every_move, holds};
use crate::driver::Driver;
use crate::slicer::Slice;
use crate::tempo::Tempo;
use crate::tiles::BoardMotion;
use crate::tour::Tour;
use crate::{Caption, Clock};

const GAME_OVER_MS: f64 = 5000.0;
/// How long play holds for a milestone, and for one that wins or goes beyond.
const MILESTONE_MS: f64 = 1800.0;
const WIN_MS: f64 = 3200.0;
/// A viewer who steps has already read the sentence, so that moment is shorter.
const STEPPED_TOUR_MS: f64 = 5500.0;
const STEPPING_SPEED: f64 = 3.0;
const NEWS_MS: f64 = 4000.0;
/// A longer gap between frames than the show asked for is a pause, and is not caught up on.
const LONGEST_FRAME_MS: f64 = 250.0;
const USUAL_FRAME_MS: f64 = 1000.0 / 60.0;
/// A time-lapse plays as many moves a second as its tile's value, within these bounds. Making a
/// tile takes about half its value in moves.
const TIME_LAPSE_SPEEDS: (f64, f64) = (400.0, 2000.0);
/// It shows a new board only this often, so that it does not strobe.
const GLIMPSE_MS: f64 = 180.0;
/// How quickly the bars follow the search, and how slowly when moves are too fast to follow.
const BAR_LAG_MS: f64 = 55.0;
const BLURRED_BAR_LAG_MS: f64 = 900.0;

impl Show {
    /// Plays `elapsed_ms` of the show. The clock only limits the search's share of this frame.
    pub fn advance(&mut self, elapsed_ms: f64, clock: Clock) {
        let rest_ms = self.rest_ms();
        if rest_ms == f64::INFINITY {
            return;
        }
        let elapsed_ms = match elapsed_ms > rest_ms + LONGEST_FRAME_MS {
            true => self.tempo().period().min(LONGEST_FRAME_MS).max(rest_ms),
            false => elapsed_ms,
        };
        let previous_frame_ms = self.age_ms;
        self.age_ms += elapsed_ms;
        if self.driver.person().is_some_and(|person| self.age_ms >= person.hands_back_ms()) {
            self.hand_back();
        }
        self.work(elapsed_ms, previous_frame_ms, clock);

        let age_ms = self.age_ms;
        self.news.take_if(|news| age_ms >= news.since_ms + NEWS_MS);
        let glimpse = self.glimpse.take().filter(|glimpse| age_ms < glimpse.since_ms + GLIMPSE_MS);
        self.glimpse = self
            .time_lapse_goal()
            .map(|_| glimpse.unwrap_or(Since { what: self.session.game, since_ms: age_ms }));
        // Nothing moved during the rest, so the bars get no credit for it.
        self.move_bars((elapsed_ms - rest_ms).max(0.0));
    }

    /// Gives a show that is waiting one slice at once, so that its advice comes without a frame.
    pub fn think_now(&mut self, clock: Clock) {
        if self.is_waiting() {
            self.work(USUAL_FRAME_MS, self.age_ms, clock);
            self.move_bars(0.0);
        }
    }

    /// For how long nothing will change. A frame loop can sleep through this time. It is infinite
    /// when only a viewer or a network can change anything.
    pub fn rest_ms(&self) -> f64 {
        let is_moving = self.is_animated() && self.motion.is_moving(self.age_ms);
        if is_moving || self.bars.is_moving() {
            return 0.0;
        }
        let step_rest_ms = match &self.step.what {
            _ if self.awaits_network() || self.is_frozen() => f64::INFINITY,
            Step::Thinking => self.ai.progress() * self.step_ms() - self.step_age_ms(),
            Step::Touring(_, tour) => tour.beat(self.step_age_ms(), self.is_animated()).1,
            _ => self.step_ms() - self.step_age_ms(),
        };
        let news_ends_ms = self.news.as_ref().map(|news| news.since_ms + NEWS_MS);
        let timers = [news_ends_ms, self.driver.person().map(|person| person.hands_back_ms())];
        let timers = timers.into_iter().flatten().filter(|_| !self.is_paused);
        timers.map(|due_ms| due_ms - self.age_ms).fold(step_rest_ms, f64::min).max(0.0)
    }

    /// The tile of the `from` setting, until the game holds it.
    pub(super) fn time_lapse_goal(&self) -> Option<Rank> {
        let game = &self.session.game;
        let is_ahead = |&tile: &Rank| game.board().top_rank() < tile && !game.is_over();
        self.settings
            .from
            .filter(is_ahead)
            .filter(|_| !self.is_waiting() && !self.session.is_touched)
    }

    /// Moves are made only when a viewer asks for them.
    pub(super) fn is_waiting(&self) -> bool {
        let game = &self.session.game;
        self.is_paused
            || match &self.driver {
                Driver::Ai => false,
                Driver::Person(_) => true,
                Driver::Replay(replay) => replay.review.recording.next_direction(game).is_none(),
            }
    }

    /// A pause came during a moment, or at the very end of a game.
    pub(super) fn is_frozen(&self) -> bool {
        let is_in_moment = matches!(self.step.what, Step::Touring(..)) && self.request.is_none();
        self.is_paused && (is_in_moment || self.session.game.is_over())
    }

    fn work(&mut self, frame_ms: f64, previous_frame_ms: f64, clock: Clock) {
        let mut slice = self.slicer.open(frame_ms, clock);
        while !self.awaits_network() && !self.is_frozen() && self.work_on_step(&mut slice) {
            // The lower bound keeps a sudden rise in speed from replaying the time already spent.
            self.end_step((self.step.since_ms + self.step_ms()).max(previous_frame_ms));
        }
        self.slicer.close(slice);
    }

    pub(super) fn step_age_ms(&self) -> f64 {
        self.age_ms - self.step.since_ms
    }

    fn tempo(&self) -> Tempo {
        match self.time_lapse_goal() {
            Some(tile) => {
                let value = f64::from(self.settings.rules().tile_value(tile));
                Tempo::new(value.max(TIME_LAPSE_SPEEDS.0).min(TIME_LAPSE_SPEEDS.1))
            }
            None if explains_every_move(&self.settings) => Tempo::after_moment(),
            None => Tempo::new(self.director.speed(&self.settings)),
        }
    }

    fn step_ms(&self) -> f64 {
        let game = &self.session.game;
        match &self.step.what {
            Step::Thinking if self.is_waiting() => 0.0,
            Step::Thinking => self.tempo().thinking,
            Step::Waiting(_) | Step::GameOver if self.is_waiting() && self.request.is_none() => {
                f64::INFINITY
            }
            Step::Waiting(_) => 0.0,
            Step::Touring(_, tour) => tour.length_ms,
            // The shorter of the two, so that a rise in speed is felt at once.
            Step::Sliding { was_explained: false, .. } => {
                self.motion.tempo.sliding.min(self.tempo().sliding)
            }
            Step::Sliding { was_explained: true, .. } => self.motion.tempo.sliding,
            Step::Milestone if game.board().top_rank() >= game.rules.winning_rank() => WIN_MS,
            Step::Milestone => MILESTONE_MS,
            Step::GameOver => GAME_OVER_MS,
        }
    }

    /// Returns whether the step is over, in which case the next may have time left to use.
    fn work_on_step(&mut self, slice: &mut Slice) -> bool {
        let length_ms = self.step_ms();
        let is_due = self.step_age_ms() >= length_ms;
        if let Step::Thinking = self.step.what {
            // Jobs are spread over the step, so that the bars really are running averages.
            let share = if is_due { 1.0 } else { self.step_age_ms() / length_ms };
            if !self.ai.think(share, slice) {
                // A late search delays the move; the time is never made up.
                self.step.since_ms = self.step.since_ms.max(self.age_ms - length_ms);
                return false;
            }
        }
        is_due
    }

    pub(super) fn end_step(&mut self, now_ms: f64) {
        if matches!(self.step.what, Step::Touring(..) | Step::Milestone | Step::GameOver)
            && !self.is_waiting()
        {
            self.director.note_hold(self.step_ms(), &self.settings);
        }
        match std::mem::replace(&mut self.step.what, Step::Thinking) {
            Step::Thinking | Step::Waiting(_) => self.decide(now_ms),
            Step::Touring(analysis, _) => self.play_chosen_move(analysis, true, now_ms),
            Step::Sliding { .. } if self.session.game.is_over() => {
                self.events.push(Event::GameOver(self.session.game));
                self.step = Since { what: Step::GameOver, since_ms: now_ms };
            }
            Step::Sliding { holds_after: true, .. } => {
                // The rows wait empty, since the last move's verdicts were about another board.
                self.bars = Bars::default();
                self.begin_thinking(now_ms);
                self.step.what = Step::Milestone;
            }
            Step::Sliding { .. } | Step::Milestone => self.begin_thinking(now_ms),
            Step::GameOver => {
                self.session.start_next_game();
                self.begin_game(now_ms);
            }
        }
    }

    pub(super) fn begin_game(&mut self, now_ms: f64) {
        self.ai.begin_game();
        (self.motion, self.bars) = (BoardMotion::default(), Bars::default());
        (self.news, self.glimpse, self.has_won) = (None, None, false);
        self.history.clear();
        self.begin_thinking(now_ms);
    }

    pub(super) fn begin_thinking(&mut self, now_ms: f64) {
        self.step = Since { what: Step::Thinking, since_ms: now_ms };
        self.ai.set_reviewing(self.driver.review().is_some());
        self.ai.begin_move(&self.session.game.position, self.settings.depth);
    }

    fn decide(&mut self, now_ms: f64) {
        let (game, thinker) = (&self.session.game, self.ai.thinker());
        let analysis =
            Analysis::new(game.rules, &game.position, thinker.thoughts(), thinker.margins())
                .expect("thinking starts only with a legal move");
        let recorded = self.driver.review().map(|review| review.recording.next_direction(game));
        self.request = self.request.filter(|_| recorded != Some(None));
        let longest_tour_ms = match self.request {
            None if self.is_waiting() => {
                return self.step = Since { what: Step::Waiting(analysis), since_ms: now_ms };
            }
            _ if recorded.is_some() || self.time_lapse_goal().is_some() => None,
            Some(request) => (request == Request::ExplainedMove).then_some(STEPPED_TOUR_MS),
            None if explains_every_move(&self.settings) => {
                Some(1000.0 / self.settings.speed - Tempo::after_moment().period())
            }
            None => self.director.wants_moment(&analysis, &self.settings).then_some(f64::INFINITY),
        };
        let Some(longest_ms) = longest_tour_ms else {
            return self.play_chosen_move(analysis, false, now_ms);
        };
        let tour = Tour::new(&analysis, thinker, longest_ms);
        (self.bars, self.news) = (Bars::default(), None);
        self.step = Since { what: Step::Touring(analysis, tour), since_ms: now_ms };
    }

    /// The AI's move, or the replay's.
    fn play_chosen_move(&mut self, analysis: Analysis, was_explained: bool, now_ms: f64) {
        let tempo = match self.request.take() {
            _ if was_explained => Tempo::after_moment(),
            Some(_) => Tempo::new(STEPPING_SPEED),
            None => self.tempo(),
        };
        let (was_time_lapse, close_calls) =
            (self.time_lapse_goal().is_some(), self.session.timeline.close_calls);
        let recorded = self
            .driver
            .review()
            .and_then(|review| review.recording.next_direction(&self.session.game));
        let prospect =
            self.ai.prospect(self.session.game.board(), analysis.best_value, self.settings.depth);
        let is_milestone = self.play(
            recorded.unwrap_or(analysis.best().direction()),
            Hazard { prospect, ..analysis.hazard() },
            tempo,
            now_ms,
        );
        let is_passing = !was_explained && !was_time_lapse && !is_milestone && !self.is_waiting();
        if self.session.timeline.close_calls > close_calls
            && is_passing
            && !self.is_too_fast_to_read()
        {
            let caption = Caption::for_close_call(&analysis, self.session.game.moves);
            self.news = Some(Since { what: caption, since_ms: now_ms });
        }
        let holds_after =
            is_milestone && holds(&self.settings) && !was_time_lapse && !self.is_waiting();
        self.step = Since {
            what: Step::Sliding { analysis, was_explained, holds_after },
            since_ms: now_ms,
        };
        if self.is_frozen() {
            self.end_step(now_ms);
        }
    }

    /// Any legal move, by anyone. Returns whether it is celebrated as a milestone.
    pub(super) fn play(
        &mut self,
        direction: Direction,
        hazard: Hazard,
        tempo: Tempo,
        now_ms: f64,
    ) -> bool {
        let before = *self.session.game.board();
        self.news = self.news.take().filter(|_| !self.is_waiting());
        let (turn, milestone) = if let Some(review) = self.driver.review() {
            // Its timeline is the review's, and it counts for nothing.
            (review.recording.play(&mut self.session.game), None)
        } else {
            self.remember(direction);
            let turn = self.session.game.play(direction);
            self.session.count_move(before.top_rank());
            (turn, self.session.timeline.note(&before, hazard, &self.session.game))
        };
        let game = self.session.game;
        self.motion.follow(turn, tempo, now_ms);
        self.events.push(Event::Move(direction, game));
        let is_win =
            (before.top_rank() + 1..=game.board().top_rank()).contains(&game.rules.winning_rank());
        if is_win && !std::mem::replace(&mut self.has_won, true) {
            self.events.push(Event::Win(game));
        }
        let Some(milestone) = milestone.filter(|_| self.time_lapse_goal().is_none()) else {
            return false;
        };
        self.news = Some(Since {
            what: Caption::for_milestone(&self.session, milestone),
            since_ms: now_ms,
        });
        self.motion.begin_flourish();
        true
    }

    pub(super) fn move_bars(&mut self, elapsed_ms: f64) {
        let thoughts = self.thoughts();
        let best_so_far = || thoughts.value(thoughts.best()?);
        // A tour knows the winner, and so its first bar need not lead for want of a rival.
        let best = self.analysis().map(|analysis| analysis.best_value).or_else(best_so_far);
        self.bars.aim(&thoughts, best, self.ai.thinker().margins());
        self.bars.ease(elapsed_ms, if self.is_blurred() { BLURRED_BAR_LAG_MS } else { BAR_LAG_MS });
        for direction in Direction::ALL {
            if self.is_waiting() && self.moment().is_none()
                || self.is_frozen()
                || self.verdict(direction).is_some()
            {
                self.bars.snap(direction);
            }
        }
    }
}
