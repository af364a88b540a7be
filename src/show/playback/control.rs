//! What a viewer can do to the show: pause it, step it, play it, and watch a replay in it.

use tilesaver_ai::explain::{Hazard, Review};
use tilesaver_game::{Direction, Game, Recording};

use super::{Event, Request, Show, Since, Step};
use crate::driver::{Agreement, Driver, Person, Replay};
use crate::tempo::Tempo;
use crate::tiles::BoardMotion;
use crate::{Clock, Timeline};

const MOST_UNDOS: usize = 200;
/// A person's moves slide as they do at this speed.
const PERSON_SPEED: f64 = 4.0;
const REVIEW_SLICE_MS: f64 = 4.0;
/// Ends a slice of the review where the clock is too coarse to.
const MOST_REVIEWED_A_SLICE: usize = 50;

/// How things stood before a move.
pub(super) struct Earlier {
    game: Game,
    timeline: Timeline,
    agreement: Agreement,
    direction: Direction,
}

impl Show {
    /// A pause finishes the move on screen, and goes on to weigh the next. Only a moment and Game
    /// Over stay just as they are.
    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused && !self.is_paused {
            self.stand_still();
        }
        self.is_paused = is_paused;
        self.end_wait();
        self.request = self.request.filter(|_| is_paused);
        self.move_bars(0.0);
    }

    /// Pauses, and plays one move as soon as it is chosen. A move that is being explained is
    /// played at once, and another is explained only if this one is to be.
    pub fn step(&mut self, is_explained: bool) {
        self.hand_back();
        self.set_paused(true);
        let was_explaining = self.request.take().is_some();
        match self.step.what {
            Step::Touring(..) => {
                self.end_step(self.age_ms);
                if !was_explaining {
                    return;
                }
            }
            Step::GameOver if self.driver.review().is_none() => self.end_step(self.age_ms),
            _ => {}
        }
        if matches!(self.step.what, Step::Sliding { .. }) {
            self.end_step(self.age_ms);
        }
        if !self.session.game.is_over() {
            self.request = Some(if is_explained { Request::ExplainedMove } else { Request::Move });
        }
    }

    /// From here on the AI only advises. A replay cannot be taken over.
    pub fn take_over(&mut self) {
        let last_input_ms = self.age_ms;
        match &mut self.driver {
            Driver::Replay(_) => return,
            Driver::Person(person) => return person.last_input_ms = last_input_ms,
            Driver::Ai => {}
        }
        self.driver = Driver::Person(Person { agreement: Agreement::default(), last_input_ms });
        self.request = None;
        if matches!(self.step.what, Step::Touring(..)) {
            // The search is done, and only its tour is dropped.
            self.step.what = Step::Thinking;
        }
        self.stand_still();
    }

    pub fn hand_back(&mut self) {
        if self.driver.person().is_some() {
            self.driver = Driver::Ai;
            self.end_wait();
        }
    }

    /// Returns false, and changes nothing, if the move is blocked. It never waits for the search.
    pub fn play_by_hand(&mut self, direction: Direction, clock: Clock) -> bool {
        let game = self.session.game;
        if game.rules.slide(game.board(), direction).is_none() || self.driver.review().is_some() {
            return false;
        }
        self.take_over();
        // One slice is enough for a shallow search, whose advice then counts.
        self.think_now(clock);
        let agrees = self.analysis().and_then(|advice| Some(advice.candidate(direction)?.gap == 0));
        self.session.is_touched = true;
        self.play(direction, Hazard::of(&game, direction), Tempo::new(PERSON_SPEED), self.age_ms);
        if let (Driver::Person(Person { agreement, .. }), Some(agrees)) = (&mut self.driver, agrees)
        {
            agreement.advised += 1;
            agreement.agreed += u32::from(agrees);
        }
        self.go_on_from_here();
        true
    }

    /// Takes the game over, and the last move back. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.history.pop_back() else { return false };
        self.take_over();
        self.session.take_back(earlier.game, earlier.timeline);
        if let Driver::Person(person) = &mut self.driver {
            person.agreement = earlier.agreement;
        }
        self.events.push(Event::Undo(earlier.direction, earlier.game));
        (self.motion, self.news) = (BoardMotion::default(), None);
        self.go_on_from_here();
        true
    }

    pub fn shows_advice(&self) -> bool {
        !self.hides_advice
    }

    /// For a person who wants to play without it.
    pub fn toggle_advice(&mut self) {
        self.hides_advice = !self.hides_advice;
        if self.driver.person().is_some() {
            self.take_over();
        }
    }

    /// The settings should name the learned player, at the review's depth.
    pub fn watch(&mut self, recording: Recording) {
        let review = Review::new(recording);
        self.driver = Driver::Replay(Box::new(Replay {
            review,
            timeline: Timeline::starting_at(0),
            thinker: None,
        }));
        self.session.is_touched = true;
        self.history.clear();
        self.seek(0);
    }

    /// Shows the replay after this many moves.
    pub fn seek(&mut self, moves: u32) {
        if let Some(review) = self.driver.review() {
            self.session.game = review.recording.game_after(moves);
            (self.motion, self.news, self.request) = (BoardMotion::default(), None, None);
            self.go_on_from_here();
        }
    }

    /// Reviews the replay for one slice, once there is a network to do it with.
    pub fn review_some(&mut self, clock: Clock) {
        let Driver::Replay(replay) = &mut self.driver else { return };
        let Replay { review, timeline, thinker } = &mut **replay;
        *thinker = thinker.take().or_else(|| Some(self.ai.learned_player()?.reviewer()));
        let (Some(thinker), deadline_ms) = (thinker, clock() + REVIEW_SLICE_MS) else { return };
        for _ in (0..MOST_REVIEWED_A_SLICE).take_while(|_| clock() < deadline_ms) {
            let before = review.game;
            let Some(direction) = review.advance(&mut **thinker) else { break };
            timeline.note(before.board(), Hazard::of(&before, direction), &review.game);
        }
        self.session.timeline = timeline.clone();
    }

    pub(super) fn remember(&mut self, direction: Direction) {
        if self.history.len() == MOST_UNDOS {
            self.history.pop_front();
        }
        self.history.push_back(Earlier {
            game: self.session.game,
            timeline: self.session.timeline.clone(),
            agreement: self.driver.person().map_or(Agreement::default(), |person| person.agreement),
            direction,
        });
    }

    /// Play goes on at its usual pace, with the search already done.
    fn end_wait(&mut self) {
        if matches!(self.step.what, Step::Waiting(_)) && !self.is_waiting() {
            self.step = Since { what: Step::Thinking, since_ms: self.age_ms };
        }
    }

    /// Ends whatever is moving, and keeps only a caption that is about the last move.
    fn stand_still(&mut self) {
        self.news = self.news.take().filter(|news| news.since_ms == self.motion.began_ms);
        (self.motion, self.glimpse) = (BoardMotion::default(), None);
        let is_between_moves = matches!(self.step.what, Step::Sliding { .. } | Step::Milestone);
        if is_between_moves && !self.session.game.is_over() {
            self.begin_thinking(self.age_ms);
        }
    }

    fn go_on_from_here(&mut self) {
        if self.session.game.is_over() {
            self.events.push(Event::GameOver(self.session.game));
            self.step = Since { what: Step::GameOver, since_ms: self.age_ms };
        } else {
            self.begin_thinking(self.age_ms);
        }
        self.move_bars(0.0);
    }
}
