//! The steps of a move, and what leads from each step to the next.

use tilesaver_ai::search::Depth;
use tilesaver_explain::{Analysis, Hazard};
use tilesaver_game::Direction;

use super::Show;
use crate::bars::Bars;
use crate::cascade::Cascade;
use crate::director::{Director, TreeUse, explained_move_ms, explains_every_move, has_moments};
use crate::driver::Driver;
use crate::effects::Announcement;
use crate::hindsight::Inquest;
use crate::mode::Mode;
use crate::moments::{Cue, Moment};
use crate::tempo::{self, Tempo};
use crate::timeline::Milestone;
use crate::{Caption, MomentKind};

/// How long Game Over lasts, and how long when a flashback can follow it.
const GAME_OVER_MS: f64 = 5000.0;
const BEFORE_FLASHBACK_MS: f64 = 3500.0;
/// The longest moment for a move that the viewer asked for. It is shorter than the usual moment,
/// because a paused show already says why it would play that move.
const REQUESTED_MOMENT_MS: f64 = 5500.0;

/// How far the current move has come. Most moves go through `Thinking` and `Sliding` alone.
#[derive(Default)]
pub enum Step {
    /// The move has not been chosen. The search runs, unless it was finished in an earlier step.
    #[default]
    Thinking,
    /// The search is done, and the show waits for a person's move or for the end of a pause.
    Waiting(Analysis),
    /// Play holds for a moment.
    Holding { moment: Box<dyn Moment>, then: AfterMoment },
    /// The move has been played, and its tiles are on their way.
    Sliding {
        analysis: Analysis,
        /// Whether a tour came before the move.
        was_explained: bool,
        /// The moment that will follow the slide.
        next_moment: Option<Box<dyn Moment>>,
    },
    /// No move is left. Meanwhile the inquest looks for the move at which the game turned.
    GameOver(Inquest),
}

/// How play goes on when a moment ends.
pub enum AfterMoment {
    /// The moment came before this move, which is now played.
    Play(Analysis),
    /// The moment came after a move, and the search for the next begins.
    Think,
    NextGame,
}

impl Step {
    /// The finished search, from when the move is chosen until its tiles have slid.
    pub fn analysis(&self) -> Option<&Analysis> {
        match self {
            Step::Waiting(analysis)
            | Step::Holding { then: AfterMoment::Play(analysis), .. }
            | Step::Sliding { analysis, .. } => Some(analysis),
            _ => None,
        }
    }

    pub fn moment(&self) -> Option<&dyn Moment> {
        if let Step::Holding { moment, .. } = self { Some(&**moment) } else { None }
    }

    pub fn is_moment_before_move(&self) -> bool {
        matches!(self, Step::Holding { then: AfterMoment::Play(_), .. })
    }

    /// Whether this is Game Over, or a moment that follows it.
    pub fn is_after_game(&self) -> bool {
        matches!(self, Step::GameOver(_) | Step::Holding { then: AfterMoment::NextGame, .. })
    }
}

impl Show {
    /// The one way into a step. It does what must happen whenever a step of that kind begins.
    pub(super) fn enter(&mut self, step: Step, now_ms: f64) {
        match &step {
            // Every moment starts with empty bars, which a moment before a move fills again.
            Step::Holding { then: AfterMoment::Play(_), .. } => {
                (self.effects.bars, self.effects.announcement) = (Bars::default(), None);
            }
            // A moment after a move is the milestone in which a cascade ends.
            Step::Holding { .. } => {
                (self.effects.bars, self.director.cascade) = (Bars::default(), None)
            }
            Step::GameOver(_) => {
                self.director.cascade = None;
                self.live.report_game_over();
            }
            Step::Thinking | Step::Waiting(_) | Step::Sliding { .. } => {}
        }
        (self.step, self.step_began_ms, self.lesson) = (step, now_ms, Default::default());
    }

    /// How long the current step lasts. It is infinite if only a command can end the step.
    pub(super) fn step_ms(&self) -> f64 {
        let goes_on = self.is_automatic() || matches!(self.mode, Mode::OneMove { .. });
        match &self.step {
            Step::Thinking if self.is_automatic() => self.tempo().thinking,
            Step::Waiting(_) | Step::GameOver(_) if !goes_on => f64::INFINITY,
            Step::Thinking | Step::Waiting(_) => 0.0,
            Step::Holding { moment, .. } => moment.length_ms(),
            Step::Sliding { was_explained: true, .. } => self.effects.motion.tempo.sliding,
            // A rise in speed shortens the slide that is under way, so that it is felt at once.
            Step::Sliding { .. } => self.effects.motion.tempo.sliding.min(self.tempo().sliding),
            Step::GameOver(inquest) if inquest.has_moves() => BEFORE_FLASHBACK_MS,
            Step::GameOver(_) => GAME_OVER_MS,
        }
    }

    /// The tempo of a move that comes by itself.
    pub(super) fn tempo(&self) -> Tempo {
        match self.mode.time_lapse() {
            Some(lapse) => Tempo::for_time_lapse(self.settings.rules().tile_value(lapse.goal)),
            None if let Some(cascade) = self.cascade() => {
                let (own, usual) =
                    (cascade.tempo(self.game().rules), Tempo::new(self.settings.speed));
                if own.period() > usual.period() { own } else { usual }
            }
            None if explains_every_move(&self.settings) => Tempo::after_moment(),
            None => Tempo::new(self.director.speed(&self.settings)),
        }
    }

    /// Ends the current step, and enters the one that follows it.
    pub(super) fn end_step(&mut self, now_ms: f64) {
        if matches!(self.step, Step::Holding { .. } | Step::GameOver(_)) && self.is_automatic() {
            self.director.note_hold(self.step_ms(), &self.settings);
        }
        match std::mem::take(&mut self.step) {
            Step::Thinking | Step::Waiting(_) => self.decide(now_ms),
            Step::Holding { moment, then: AfterMoment::Play(analysis) } => {
                self.play_chosen_move(analysis, Some(&*moment), now_ms);
            }
            Step::Sliding { next_moment: Some(moment), .. } if !self.is_frozen() => {
                // The panel must not go on showing the last search, which was about another board.
                self.restart_search();
                self.enter(Step::Holding { moment, then: AfterMoment::Think }, now_ms);
            }
            Step::Sliding { .. } | Step::Holding { then: AfterMoment::Think, .. } => {
                self.begin_move(now_ms);
                self.cross_if_due(now_ms);
            }
            Step::GameOver(inquest)
                if let Some(moment) = self.moment_at(Cue::AfterGame { inquest: &inquest }) =>
            {
                self.enter(Step::Holding { moment, then: AfterMoment::NextGame }, now_ms);
            }
            Step::GameOver(_) | Step::Holding { then: AfterMoment::NextGame, .. } => {
                self.live.leave_finished_game();
                self.begin_game(now_ms);
            }
        }
    }

    /// Lets the board and the panel change sides, if that is due and the board has the stage. The move
    /// that has just begun waits for it.
    fn cross_if_due(&mut self, now_ms: f64) {
        let is_plain = matches!(self.step, Step::Thinking) && self.cascade().is_none();
        let has_sides = self.wall.is_none() && self.tree_use() != TreeUse::Always;
        if is_plain && has_sides && self.is_automatic() {
            let (has_panel, is_animated) = (self.settings.panel, self.appearance.is_animated);
            let wait_ms = self.wander.cross_if_due(now_ms, has_panel, is_animated);
            self.step_began_ms += wait_ms;
            self.director.note_slow_move(wait_ms);
        }
    }

    /// Begins a game at the board that the session now has, with nothing left of the game before.
    pub(super) fn begin_game(&mut self, now_ms: f64) {
        self.ai.begin_game();
        (self.effects, self.hindsight) = Default::default();
        (self.director.cascade, self.director.failed_cascade) = (None, None);
        self.update_time_lapse();
        self.begin_move(now_ms);
    }

    /// Starts the search on the board as it stands, or shows Game Over if no move is left.
    pub(super) fn begin_move(&mut self, now_ms: f64) {
        if self.game().is_over() {
            let is_lost = !self.game().rules.ends_at_once(self.game().board());
            let inquest = (is_lost && self.may_hold()).then(|| self.hindsight.inquest(self.game()));
            return self.enter(Step::GameOver(inquest.unwrap_or_default()), now_ms);
        }
        self.restart_search();
        self.enter(Step::Thinking, now_ms);
    }

    /// Drops the last search's results, and points the search at the current board. The search
    /// itself runs only in `Step::Thinking`. For a recorded game it is the review's search.
    fn restart_search(&mut self) {
        let is_advice = self.mode.person().is_some();
        // A person has time, so the advice does not depend on how deep the show plays.
        let depth = if is_advice { Depth::Auto } else { self.settings.depth };
        self.ai.set_reviewing(self.mode.review().is_some());
        self.ai.begin_move(&self.live.session().game.position, depth, is_advice);
    }

    /// Starts or ends a time-lapse. One runs until the game holds the tile of the `from` setting,
    /// unless a person has played in that game.
    pub(super) fn update_time_lapse(&mut self) {
        let (game, is_touched) = (self.game(), self.session().is_touched);
        let goal = self.settings.from.filter(|&tile| game.board().top_rank() < tile);
        self.mode.set_time_lapse_goal(goal.filter(|_| !is_touched && !game.is_over()));
    }

    /// Follows a finished search with a wait, a moment, or the move itself.
    fn decide(&mut self, now_ms: f64) {
        let (game, thinker) = (&self.live.session().game, self.ai.thinker());
        let analysis = Analysis::new(game.rules, &game.position, thinker)
            .expect("thinking starts only with a legal move");
        let recorded = self.mode.review().map(|review| review.recording.next_direction(game));
        if recorded == Some(None) {
            // The recording has run out, so the move that was asked for cannot be played.
            self.mode.end_one_move();
        }
        let is_requested =
            matches!(self.mode, Mode::OneMove { is_explained: true, .. }) && recorded.is_none();
        if !self.is_automatic() && !matches!(self.mode, Mode::OneMove { .. }) {
            return self.enter(Step::Waiting(analysis), now_ms);
        }
        let may_hold = self.may_hold();
        self.director.tree_use = self.tree_use();
        let (session, director) = (self.live.session(), &mut self.director);
        let moment_at = |cue, director: &mut Director| {
            self.offers.iter().find_map(|offer| offer(cue, session, director))
        };
        let explain = |longest_ms| Cue::Explain { analysis: &analysis, thinker, longest_ms };
        let mut moment = None;
        if is_requested {
            moment = moment_at(explain(REQUESTED_MOMENT_MS), director);
        } else if may_hold {
            director.note_move(&self.settings);
            moment = moment_at(Cue::BeforeMove { analysis: &analysis, thinker }, director);
            if moment.is_none() && director.cascade.is_none() && explains_every_move(&self.settings)
            {
                moment = moment_at(
                    explain(explained_move_ms(&self.settings) - Tempo::after_moment().period()),
                    director,
                );
            }
        }
        match moment {
            Some(moment) => {
                self.enter(Step::Holding { moment, then: AfterMoment::Play(analysis) }, now_ms);
            }
            None => self.play_chosen_move(analysis, None, now_ms),
        }
    }

    /// The cascade that is being played. A pause hides it, and a move during a pause ends it.
    pub(super) fn cascade(&self) -> Option<Cascade> {
        self.director.cascade.filter(|_| self.may_hold())
    }

    /// Whether play may hold for a moment that no one asked for.
    fn may_hold(&self) -> bool {
        matches!(self.mode, Mode::Running(Driver::Ai)) && has_moments(&self.settings)
    }

    /// The first moment that offers itself for a cue after a move or a game, if play may hold.
    fn moment_at(&mut self, cue: Cue) -> Option<Box<dyn Moment>> {
        let offers = self.may_hold().then_some(self.offers)?;
        offers.iter().find_map(|offer| offer(cue, self.live.session(), &mut self.director))
    }

    /// Plays the move that the search chose, or the next move of a recorded game. `moment` is the one
    /// that came before the move, if any did.
    fn play_chosen_move(&mut self, analysis: Analysis, moment: Option<&dyn Moment>, now_ms: f64) {
        let was_explained =
            moment.is_some_and(|moment| moment.kind() == Some(MomentKind::Decision));
        let was_requested = self.mode.end_one_move();
        let tempo = if let Some(moment) = moment {
            moment.tempo_after()
        } else if was_requested {
            Tempo::new(tempo::REQUESTED_MOVE_SPEED)
        } else {
            self.tempo()
        };
        let next_moment = match self.mode.review() {
            Some(review) => {
                let turn = self.live.play_recorded(&review.recording);
                self.effects.motion.follow(turn, tempo, now_ms);
                None
            }
            None => self.play_for_ai(&analysis, tempo, now_ms),
        };
        self.enter(Step::Sliding { analysis, was_explained, next_moment }, now_ms);
        // If this move has ended the game during a pause, time has stopped and the tiles would never
        // arrive. The show therefore goes to Game Over at once.
        if self.is_frozen() {
            self.end_step(now_ms);
        }
    }

    /// Plays the AI's best move. Returns the moment that is to follow it.
    fn play_for_ai(
        &mut self,
        analysis: &Analysis,
        tempo: Tempo,
        now_ms: f64,
    ) -> Option<Box<dyn Moment>> {
        let was_time_lapse = self.mode.time_lapse().is_some();
        self.hindsight.note(*self.game(), analysis);
        let prospect = self.ai.prospect(self.game().board(), self.settings.depth);
        let hazard = Hazard { prospect, ..analysis.hazard() };
        let milestone = self.play(analysis.best().direction(), hazard, tempo, now_ms);
        if was_time_lapse {
            return None;
        }
        self.moment_at(Cue::AfterMove { milestone })
    }

    /// Plays a legal move for the AI or a person, and sets its effects going. Returns the milestone
    /// that the move made, unless a time-lapse hurries past it. `hazard` has the move's risk, which
    /// the timeline records.
    pub(super) fn play(
        &mut self,
        direction: Direction,
        hazard: Hazard,
        tempo: Tempo,
        now_ms: f64,
    ) -> Option<Milestone> {
        if !self.is_automatic() {
            // The caption must now be free for the advice on the next move.
            self.effects.announcement = None;
        }
        self.director.cascade = self.cascade();
        let person_agreement = self.mode.person().map(|person| person.agreement);
        let (turn, milestone) = self.live.play(direction, hazard, person_agreement);
        self.effects.motion.follow(turn, tempo, now_ms);
        self.update_time_lapse();
        let milestone = milestone.filter(|_| self.mode.time_lapse().is_none())?;
        let caption = Caption::for_milestone(self.session(), milestone);
        self.effects.announcement = Some(Announcement { caption, since_ms: now_ms });
        self.effects.motion.begin_flourish();
        Some(milestone)
    }
}
