//! One session being shown. This file sets it up and changes it, `play` moves it through time,
//! `control` lets a viewer in, and `view` and `words` say what is on screen.

mod control;
mod play;
mod view;
mod words;

use std::collections::VecDeque;
use std::sync::Arc;

use tilesaver_ai::eval::Network;
use tilesaver_ai::explain::Analysis;
use tilesaver_game::{Direction, Game, Seed};

use super::ai::Ai;
use super::bars::Bars;
use super::director::Director;
use super::driver::Driver;
use super::settings::ThemeChoice;
use super::slicer::Slicer;
use super::theme::{NIGHT, PAPER, Palette};
use super::tiles::BoardMotion;
use super::tour::Tour;
use super::{Caption, Session, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Thinking,
    Sliding,
    GameOver,
}

/// Each holds the game as it stood just then.
#[derive(Clone, Copy)]
pub enum Event {
    Move(Direction, Game),
    /// The direction is that of the move taken back.
    Undo(Direction, Game),
    Win(Game),
    GameOver(Game),
}

/// What the viewer's system asks for. The `auto` settings follow it.
#[derive(Clone, Copy, Default)]
pub struct Preferences {
    pub reduced_motion: bool,
    pub light: bool,
}

/// A move goes through these in order, and most only think and slide.
enum Step {
    Thinking,
    /// For a person, or for the end of a pause.
    Waiting(Analysis),
    Touring(Analysis, Tour),
    Sliding {
        analysis: Analysis,
        was_explained: bool,
        holds_after: bool,
    },
    Milestone,
    GameOver,
}

/// One move that a viewer asked for during a pause.
#[derive(Clone, Copy, PartialEq)]
enum Request {
    Move,
    ExplainedMove,
}

/// Something, and when it began.
struct Since<T> {
    what: T,
    since_ms: f64,
}

pub struct Show {
    settings: Settings,
    preferences: Preferences,
    palette: Palette,
    session: Session,
    /// Stands in when the settings name no seed.
    spare_seed: Seed,
    ai: Ai,
    driver: Driver,
    director: Director,
    slicer: Slicer,
    bars: Bars,
    motion: BoardMotion,
    step: Since<Step>,
    /// The caption of a milestone or a passing close call, which stays for a while as play goes on.
    news: Option<Since<Caption>>,
    /// The game as a time-lapse last showed it.
    glimpse: Option<Since<Game>>,
    events: Vec<Event>,
    is_paused: bool,
    request: Option<Request>,
    history: VecDeque<control::Earlier>,
    hides_advice: bool,
    /// The `win` event comes once a game, even if the winning move is taken back.
    has_won: bool,
    /// Playing time. Every other time is on this scale.
    age_ms: f64,
}

impl Show {
    pub fn new(settings: Settings, spare_seed: Seed) -> Show {
        let mut show = Show {
            preferences: Preferences::default(),
            palette: palette(&settings, Preferences::default()),
            session: fresh_session(&settings, spare_seed),
            spare_seed,
            ai: Ai::new(settings.game, settings.player),
            director: Director::default(),
            slicer: Slicer::default(),
            bars: Bars::default(),
            motion: BoardMotion::default(),
            step: Since { what: Step::Thinking, since_ms: 0.0 },
            news: None,
            glimpse: None,
            events: Vec::new(),
            is_paused: false,
            driver: Driver::Ai,
            request: None,
            history: VecDeque::new(),
            hides_advice: false,
            has_won: false,
            age_ms: 0.0,
            settings,
        };
        show.begin_game(0.0);
        show
    }

    /// Another seed or starting board starts a new session; the rest applies to the game in play.
    pub fn configure(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.settings, settings);
        let new = &self.settings;
        self.palette = palette(new, self.preferences);
        let is_new_player = (old.game, old.player) != (new.game, new.player);
        if is_new_player {
            self.ai = Ai::new(new.game, new.player);
        }
        let is_holding = matches!(self.step.what, Step::Touring(..) | Step::Milestone);
        let is_new_pace = (old.speed, old.pace, old.from) != (new.speed, new.pace, new.from);
        if (old.game, old.seed, old.board) != (new.game, new.seed, new.board) {
            self.spare_seed = self.spare_seed.child(u64::MAX);
            self.resume(fresh_session(new, self.spare_seed));
        } else if is_new_player || old.depth != new.depth {
            self.think_again();
        } else if is_holding && is_new_pace && !self.is_paused {
            self.end_step(self.age_ms);
        }
        self.move_bars(0.0);
    }

    pub fn awaits_network(&self) -> bool {
        self.ai.awaits_network()
    }

    /// Ends the wait for this game's network. With `None` the heuristic plays until one comes.
    pub fn supply_network(&mut self, network: Option<Arc<Network>>) {
        if self.awaits_network() || self.ai.player() != self.settings.player && network.is_some() {
            self.ai.supply_network(network);
            self.think_again();
        }
    }

    /// A seed that was asked for is kept.
    pub fn branch_off(&mut self) {
        if self.settings.seed.is_none() {
            self.spare_seed = self.spare_seed.child(u64::MAX);
            self.session.reseed(self.spare_seed);
        }
    }

    pub fn resume(&mut self, session: Session) {
        self.session = session;
        if self.session.game.is_over() {
            self.session.start_next_game();
        }
        (self.director, self.driver, self.request) = (Director::default(), Driver::Ai, None);
        self.begin_game(self.age_ms);
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
        self.palette = palette(&self.settings, preferences);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn age_ms(&self) -> f64 {
        self.age_ms
    }

    fn think_again(&mut self) {
        if !self.session.game.is_over() {
            self.begin_thinking(self.age_ms);
            self.move_bars(0.0);
        }
    }
}

fn fresh_session(settings: &Settings, spare_seed: Seed) -> Session {
    Session::new(settings.rules(), settings.seed.unwrap_or(spare_seed), settings.board)
}

fn palette(settings: &Settings, preferences: Preferences) -> Palette {
    let theme = match settings.theme {
        ThemeChoice::Paper => &PAPER,
        ThemeChoice::Auto if preferences.light => &PAPER,
        ThemeChoice::Night | ThemeChoice::Auto => &NIGHT,
    };
    Palette::new(theme, settings.accent, settings.background)
}
