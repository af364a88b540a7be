//! The session in play, with what a save leaves out: the game's recording, the moves to take back,
//! and the events.

use std::collections::VecDeque;

use tilesaver_explain::Hazard;
use tilesaver_game::{Direction, Game, Recording, Seed, Turn};

use crate::person::Agreement;
use crate::timeline::Milestone;
use crate::{Session, Settings, Timeline};

const MOST_UNDOS: usize = 200;

/// Something that happened in the game, with the game as it stood just afterwards.
#[derive(Clone, Copy)]
pub enum Event {
    Move(Direction, Game),
    /// A move in this direction was taken back.
    Undo(Direction, Game),
    Win(Game),
    GameOver(Game),
}

/// How things stood before a move, so that the move can be taken back.
struct BeforeMove {
    game: Game,
    timeline: Timeline,
    agreement: Agreement,
    direction: Direction,
}

/// The only owner of a show's [`Session`]: every change to the game goes through here.
pub struct LiveSession {
    session: Session,
    /// The seed of a session whose settings name none.
    random_seed: Seed,
    /// The game so far, if it is one of 2048 and all of it was played here from the usual opening.
    recording: Option<Recording>,
    undo_stack: VecDeque<BeforeMove>,
    /// Whether this game has had its `Win` event, which comes once even if the move is taken back.
    has_won: bool,
    events: Vec<Event>,
}

impl LiveSession {
    pub fn new(settings: &Settings, random_seed: Seed) -> LiveSession {
        let session = first_session(settings, random_seed);
        LiveSession {
            recording: Recording::from_opening(&session.game).filter(|_| settings.board.is_none()),
            session,
            random_seed,
            undo_stack: VecDeque::new(),
            has_won: false,
            events: Vec::new(),
        }
    }

    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Starts a new session for these settings, with other random tiles than any before.
    pub fn start_afresh(&mut self, settings: &Settings) {
        let events = self.take_events();
        *self = LiveSession { events, ..LiveSession::new(settings, self.next_random_seed()) };
    }

    /// Goes on with another session. If its game is over, its next game starts.
    pub fn replace(&mut self, session: Session) {
        (self.session, self.recording) = (session, None);
        self.leave_finished_game();
    }

    /// Starts the session's next game if this one is over, with nothing to take back.
    pub fn leave_finished_game(&mut self) {
        if self.session.game.is_over() {
            self.session.start_next_game();
            self.recording = Recording::from_opening(&self.session.game);
        }
        self.undo_stack.clear();
        self.has_won = false;
    }

    /// Draws the session's new tiles from another seed from now on.
    pub fn reseed(&mut self) {
        let seed = self.next_random_seed();
        self.session.reseed(seed);
    }

    /// Plays a legal move, and counts it in the tally and the timeline. For a person's move,
    /// `person_agreement` is how often that person has followed the advice, which an undo restores.
    pub fn play(
        &mut self,
        direction: Direction,
        hazard: Hazard,
        person_agreement: Option<Agreement>,
    ) -> (Option<Turn>, Option<Milestone>) {
        let (before, session) = (self.session.game, &mut self.session);
        if self.undo_stack.len() == MOST_UNDOS {
            self.undo_stack.pop_front();
        }
        self.undo_stack.push_back(BeforeMove {
            game: before,
            timeline: session.timeline.clone(),
            agreement: person_agreement.unwrap_or_default(),
            direction,
        });
        session.is_touched |= person_agreement.is_some();
        let turn = session.game.play(direction);
        if let Some((recording, turn)) = self.recording.as_mut().zip(turn) {
            recording.push(&turn);
        }
        session.count_move(before.board().top_rank());
        let milestone = session.timeline.note(before.board(), hazard, &session.game);
        self.report_move(&before, direction);
        (turn, milestone)
    }

    /// Takes the last move back, and returns the agreement from before it. `None` if there is none.
    pub fn undo(&mut self) -> Option<Agreement> {
        let BeforeMove { game, timeline, agreement, direction } = self.undo_stack.pop_back()?;
        self.session.take_back(game, timeline);
        self.recording.iter_mut().for_each(Recording::pop);
        self.events.push(Event::Undo(direction, game));
        Some(agreement)
    }

    /// Shows a position of a recorded game. Such a game sets no record and cannot be taken back.
    pub fn jump_to(&mut self, game: Game) {
        (self.session.game, self.session.is_touched) = (game, true);
        self.recording = None;
        self.undo_stack.clear();
    }

    /// Plays a recorded game's next move. The tally ignores it, and the review makes the timeline.
    pub fn play_recorded(&mut self, recording: &Recording) -> Option<Turn> {
        let before = self.session.game;
        let turn = recording.play(&mut self.session.game)?;
        self.report_move(&before, turn.slide.direction);
        Some(turn)
    }

    /// Shows the timeline that the review of a recorded game has made.
    pub fn set_timeline(&mut self, timeline: Timeline) {
        self.session.timeline = timeline;
    }

    /// Queues the `GameOver` event, which is due only once the last move's tiles have slid.
    pub fn report_game_over(&mut self) {
        self.events.push(Event::GameOver(self.session.game));
    }

    fn report_move(&mut self, before: &Game, direction: Direction) {
        let game = self.session.game;
        self.events.push(Event::Move(direction, game));
        let new_ranks = before.board().top_rank() + 1..=game.board().top_rank();
        if new_ranks.contains(&game.rules.winning_rank()) && !self.has_won {
            self.has_won = true;
            self.events.push(Event::Win(game));
        }
    }

    fn next_random_seed(&mut self) -> Seed {
        // No game has this index, so the new seed repeats none of the old seed's games.
        self.random_seed = self.random_seed.child(u64::MAX);
        self.random_seed
    }
}

fn first_session(settings: &Settings, random_seed: Seed) -> Session {
    let mut session =
        Session::new(settings.rules(), settings.seed.unwrap_or(random_seed), settings.board);
    let outlook = &mut session.game.position.outlook;
    *outlook = settings.next.or(*outlook);
    session
}
