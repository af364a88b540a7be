//! Carries out commands, which are the only way for a front end to change a show, apart from
//! letting time pass.

use std::sync::Arc;

use tilesaver_ai::search::LearnedPlayer;

use super::Show;
use super::steps::{AfterMoment, Step};
use crate::ai::Ai;
use crate::appearance::Appearance;
use crate::controls::Control;
use crate::director::Director;
use crate::driver::Driver;
use crate::mode::Mode;
use crate::recorded::Recorded;
use crate::{Clock, Command, Settings, Timeline};

impl Show {
    /// Carries out a command, and brings the scene up to date with it. The clock limits the search
    /// that this may run. Returns false for a `Move`, an `Undo` or a `NoteInput` that was not possible.
    pub fn apply(&mut self, command: Command, clock: Clock) -> bool {
        let mut was_possible = true;
        match command {
            Command::Press(control) => self.press(control, clock),
            Command::LetAiPlay => self.let_ai_play(),
            // `OneMove` is a pause already, and a script that steps and then pauses expects its move.
            Command::Pause if matches!(self.mode, Mode::OneMove { .. }) => {}
            Command::Pause => self.pause(Mode::Paused),
            Command::Resume => self.resume(),
            Command::Suspend if self.mode.is_paused() => {}
            Command::Suspend => self.pause(Mode::Suspended),
            Command::Unsuspend if matches!(self.mode, Mode::Suspended(_)) => self.resume(),
            Command::Unsuspend => {}
            Command::OneMove { is_explained } => self.ask_for_one_move(is_explained),
            Command::Move(direction) => was_possible = self.play_by_hand(direction, clock),
            Command::Undo => was_possible = self.undo(),
            // This comes with every movement of a pointer, and must not run the search.
            Command::NoteInput => return self.note_input(),
            Command::Point(branch) => self.lesson.pointed = branch,
            Command::Watch(recording) => {
                self.mode.set_driver(Driver::Recorded(Recorded::new(recording).into()));
                self.live.set_timeline(Timeline::starting_at(0));
                self.seek(0);
            }
            Command::Seek(moves) => self.seek(moves),
            Command::ReviewSome => self.review_some(clock),
            Command::Configure(settings) => self.configure(settings),
            Command::SetPreferences(preferences) => {
                self.appearance = Appearance::new(&self.settings, preferences);
            }
            Command::SetViewport(viewport) => self.viewport = Some(viewport),
            Command::SetTime(time) => self.time = Some(time),
            Command::WanderAfter(wait_ms) => {
                self.wander.allow(wait_ms.map(|wait_ms| self.age_ms + wait_ms));
                // This comes with every movement of a pointer, and must not run the search.
                return true;
            }
            Command::SupplyNetwork(network) => self.supply_network(network),
            Command::Restore(session) => {
                self.live.replace(session);
                self.begin_session();
            }
            Command::BranchOff if self.settings.seed.is_none() => self.live.reseed(),
            Command::BranchOff => {}
        }
        self.catch_up(clock);
        was_possible
    }

    /// Carries out a key or a button. Most do the opposite of what the viewer sees: the pause key
    /// freezes an explained move that is still moving, although the show is paused already.
    fn press(&mut self, control: Control, clock: Clock) {
        let is_person = self.mode.person().is_some();
        match control {
            Control::TogglePause if is_person || self.looks_paused() => self.let_ai_play(),
            Control::TogglePause => self.pause(Mode::Paused),
            Control::ExplainOneMove if self.weigh_next_move() => {}
            // A lesson has explained the move already.
            Control::ExplainOneMove => self.ask_for_one_move(self.lesson.weighed.is_none()),
            Control::SwapDriver if is_person => self.let_ai_play(),
            Control::SwapDriver | Control::Arrow(_) => {
                self.take_over();
                self.resume();
                if let Control::Arrow(direction) = control {
                    self.play_by_hand(direction, clock);
                }
            }
            Control::Undo if self.undo() => self.resume(),
            Control::NewGame => self.begin_next_game_by_hand(),
            Control::ToggleAdvice => {
                self.shows_advice = !self.shows_advice;
                self.note_input();
            }
            Control::Undo | Control::ListKeys | Control::Fullscreen | Control::Exit => {}
        }
    }

    /// Stops play, in the mode that `paused` makes: `Mode::Paused` or `Mode::Suspended`.
    fn pause(&mut self, paused: fn(Driver) -> Mode) {
        if !self.mode.is_paused() {
            self.stand_still();
        }
        self.mode.switch_to(paused);
    }

    /// Ends any kind of pause, and keeps the driver.
    fn resume(&mut self) {
        if self.mode.is_paused() {
            self.lesson = Default::default();
            self.mode.switch_to(Mode::Running);
            self.note_input();
            self.end_wait();
        }
    }

    fn let_ai_play(&mut self) {
        self.hand_back();
        self.resume();
    }

    /// Pauses, and has the AI play exactly one more move for this call.
    ///
    /// A moment that is explaining a move is cut short, and that move is played at once. If the
    /// director began the moment, its move is the one for this call. If an earlier call began it,
    /// its move belongs to that call, and another move follows.
    fn ask_for_one_move(&mut self, is_explained: bool) {
        self.hand_back();
        let had_earlier_request = self.mode.end_one_move();
        self.pause(Mode::Paused);
        if self.step.is_moment_before_move() {
            self.end_step(self.age_ms);
            if !had_earlier_request {
                return;
            }
        } else if self.step.is_after_game() && self.mode.review().is_none() {
            self.end_step(self.age_ms);
        }
        if let Step::Sliding { .. } = self.step {
            self.end_step(self.age_ms);
        }
        if !self.game().is_over() {
            self.mode.switch_to(|driver| Mode::OneMove { driver, is_explained });
        }
    }

    /// Goes from `Waiting` back to `Thinking` if moves now come by themselves. The finished search
    /// is kept, so that step only lets the usual time pass before the move.
    fn end_wait(&mut self) {
        self.update_time_lapse();
        if matches!(self.step, Step::Waiting(_)) && self.is_automatic() {
            self.enter(Step::Thinking, self.age_ms);
        }
    }

    /// Ends whatever is left of the last move, and starts the search on the board that it led to.
    pub(super) fn stand_still(&mut self) {
        self.effects.stand_still();
        match self.step {
            Step::Sliding { .. } => self.think_again(),
            // A milestone can follow a game's last move, and then gives way to Game Over.
            Step::Holding { then: AfterMoment::Think, .. } => self.begin_move(self.age_ms),
            _ => {}
        }
    }

    /// Starts the search afresh, unless the game is over.
    pub(super) fn think_again(&mut self) {
        if !self.game().is_over() {
            self.begin_move(self.age_ms);
        }
    }

    /// Shows a recorded game after this many moves.
    fn seek(&mut self, moves: u32) {
        let Some(review) = self.mode.review() else { return };
        self.live.jump_to(review.recording.game_after(moves));
        self.mode.end_one_move();
        self.effects.forget_last_move();
        self.begin_move(self.age_ms);
    }

    /// Spends a few milliseconds on the review of a recorded game, once the network has loaded.
    fn review_some(&mut self, clock: Clock) {
        if let Some(Driver::Recorded(recorded)) = self.mode.driver_mut()
            && let Some(player) = self.ai.learned_player()
        {
            self.live.set_timeline(recorded.review_some(player, clock));
        }
    }

    /// Replaces the settings, and restarts as much as the changed ones require.
    fn configure(&mut self, settings: Settings) {
        let (old, new) = (std::mem::replace(&mut self.settings, settings), &self.settings);
        let is_new_player = (old.game, old.player) != (new.game, new.player);
        let is_new_session =
            (old.game, old.seed, old.board, old.next) != (new.game, new.seed, new.board, new.next);
        let is_new_timing =
            (old.speed, old.pace, old.from, old.view) != (new.speed, new.pace, new.from, new.view);
        self.appearance = Appearance::new(new, self.appearance.preferences);
        self.wall.take_if(|_| is_new_player || is_new_session);
        if is_new_player {
            self.ai = Ai::new(new.game, new.player);
        }
        self.update_time_lapse();
        if is_new_session {
            self.live.start_afresh(&self.settings);
            self.begin_session();
        } else if is_new_player || old.depth != self.settings.depth {
            self.think_again();
        } else if is_new_timing && self.step.moment().is_some() && !self.mode.is_paused() {
            // Whoever changes the timing wants to see the change, and not the rest of a moment.
            self.end_step(self.age_ms);
        }
    }

    fn supply_network(&mut self, network: Option<Arc<dyn LearnedPlayer>>) {
        // The players differ only after a failed download, while the heuristic plays instead.
        let had_failed = self.ai.player() != self.settings.player;
        if self.awaits_network() || had_failed && network.is_some() {
            self.ai.supply_network(network);
            self.wall = None;
            self.think_again();
        }
    }

    /// Begins the session that has just replaced another.
    fn begin_session(&mut self) {
        self.director = Director::default();
        self.mode.set_driver(Driver::Ai);
        self.begin_game(self.age_ms);
    }
}
