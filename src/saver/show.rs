//! Think, slide, and in the end Game Over.

use std::sync::Arc;

use super::bars::Bars;
use super::driver::Driver;
use super::settings::Motion;
use super::slicer::{Slice, Slicer};
use super::tempo::Tempo;
use super::theme::{Face, NIGHT};
use super::tiles::BoardMotion;
use super::{Bar, Clock, Session, Settings, Tile, tiles};
use crate::eval::Network;
use crate::game::{Direction, Game, Outlook, Seed};
use crate::search::{Depth, PlayerKind, Thoughts};

const GAME_OVER_MS: f64 = 4000.0;
const GAME_OVER_FADE_MS: f64 = 600.0;
/// A longer gap between frames is a pause, and is not caught up on.
const LONGEST_FRAME_MS: f64 = 250.0;
/// The bars cannot be followed through a shorter move. They then show one decision in this time.
const READABLE_MS: f64 = 120.0;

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
    Win(Game),
    GameOver(Game),
}

pub struct Show {
    settings: Settings,
    session: Session,
    /// Stands in when the settings name no seed.
    spare_seed: Seed,
    driver: Driver,
    slicer: Slicer,
    bars: Bars,
    events: Vec<Event>,
    phase: Phase,
    motion: BoardMotion,
    system_reduces_motion: bool,
    /// Playing time. The times below are on this scale.
    age_ms: f64,
    previous_frame_ms: f64,
    phase_began_ms: f64,
    bars_aimed_ms: f64,
}

impl Show {
    pub fn new(settings: Settings, spare_seed: Seed) -> Show {
        let mut show = Show {
            session: fresh_session(&settings, spare_seed),
            driver: Driver::new(settings.game, settings.player),
            settings,
            spare_seed,
            slicer: Slicer::default(),
            bars: Bars::default(),
            events: Vec::new(),
            phase: Phase::Thinking,
            motion: BoardMotion::default(),
            system_reduces_motion: false,
            age_ms: 0.0,
            previous_frame_ms: 0.0,
            phase_began_ms: 0.0,
            bars_aimed_ms: 0.0,
        };
        show.begin_game();
        show.bars.ease(1.0, 0.0);
        show
    }

    /// Another seed or starting board starts a new session; the rest applies to the game in play.
    pub fn configure(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.settings, settings);
        let origin = |settings: &Settings| (settings.rules().name(), settings.seed, settings.board);
        let is_new_player = (old.game, old.player) != (self.settings.game, self.settings.player);
        if is_new_player {
            self.driver = Driver::new(self.settings.game, self.settings.player);
        }
        if origin(&old) != origin(&self.settings) {
            self.spare_seed = self.spare_seed.child(u64::MAX);
            self.resume(fresh_session(&self.settings, self.spare_seed));
        } else if is_new_player || old.depth != self.settings.depth {
            self.think_again();
        }
    }

    pub fn awaits_network(&self) -> bool {
        self.driver.awaits_network()
    }

    /// Ends the wait for this game's network. With `None` the heuristic plays instead.
    pub fn supply_network(&mut self, network: Option<Arc<Network>>) {
        if self.driver.awaits_network() {
            self.driver.supply_network(network);
            self.think_again();
        }
    }

    fn think_again(&mut self) {
        if !self.session.game.is_over() {
            self.phase_began_ms = self.age_ms;
            self.begin_thinking();
        }
    }

    pub fn resume(&mut self, session: Session) {
        self.session = session;
        if self.session.game.is_over() {
            self.session.start_next_game();
        }
        self.phase_began_ms = self.age_ms;
        self.begin_game();
    }

    pub fn set_system_reduces_motion(&mut self, reduces: bool) {
        self.system_reduces_motion = reduces;
    }

    /// Plays `elapsed_ms` of the show. The clock only limits the search's share of this frame.
    pub fn advance(&mut self, elapsed_ms: f64, clock: Clock) {
        let tempo = self.tempo();
        let is_pause = elapsed_ms > LONGEST_FRAME_MS;
        let elapsed_ms = if is_pause { tempo.period.min(LONGEST_FRAME_MS) } else { elapsed_ms };
        self.previous_frame_ms = self.age_ms;
        self.age_ms += elapsed_ms;
        let mut slice = self.slicer.open(elapsed_ms, clock);
        while !self.driver.awaits_network() && self.finish_phase(tempo, &mut slice) {}
        self.slicer.close(slice);

        let since_turn = self.age_ms - self.motion.began_ms;
        if tempo.period >= READABLE_MS || since_turn >= READABLE_MS {
            self.aim_bars();
        }
        let is_readable = tempo.period.max(since_turn) >= READABLE_MS;
        self.bars.ease(
            elapsed_ms,
            if is_readable { (0.2 * tempo.period).clamp(50.0, 90.0) } else { 400.0 },
        );
    }

    /// Returns whether the phase ended, in which case the next may have time left to use.
    fn finish_phase(&mut self, tempo: Tempo, slice: &mut Slice) -> bool {
        let length = match self.phase {
            Phase::Thinking => tempo.thinking,
            Phase::Sliding => tempo.sliding,
            Phase::GameOver => GAME_OVER_MS,
        };
        let progress = (self.age_ms - self.phase_began_ms) / length;
        if self.phase == Phase::Thinking {
            // Jobs are spread over the phase, so that the bars really are running averages.
            if !self.driver.think(progress, slice) {
                // A late search delays the move; the time is never made up.
                self.phase_began_ms = self.phase_began_ms.max(self.age_ms - length);
                return false;
            }
        }
        if progress < 1.0 {
            return false;
        }
        // The lower bound keeps a sudden rise in speed from replaying the time already spent.
        self.phase_began_ms = (self.phase_began_ms + length).max(self.previous_frame_ms);
        match self.phase {
            Phase::Thinking => self.play_best_move(),
            Phase::Sliding if self.session.game.is_over() => self.phase = Phase::GameOver,
            Phase::Sliding => self.begin_thinking(),
            Phase::GameOver => {
                self.session.start_next_game();
                self.begin_game();
            }
        }
        if self.phase == Phase::GameOver {
            self.events.push(Event::GameOver(self.session.game));
        }
        true
    }

    fn begin_game(&mut self) {
        self.driver.begin_game();
        self.motion = BoardMotion::default();
        self.begin_thinking();
        self.aim_bars();
    }

    fn begin_thinking(&mut self) {
        self.phase = Phase::Thinking;
        self.driver.begin_move(&self.session.game.position, self.settings.depth);
    }

    fn play_best_move(&mut self) {
        let Session { game, tally, .. } = &mut self.session;
        let top_before = game.board().top_rank();
        let direction = self
            .driver
            .thinker()
            .thoughts()
            .best()
            .expect("thinking starts only with a legal move");
        self.motion.follow(game.play(direction), self.phase_began_ms);
        self.phase = Phase::Sliding;
        self.events.push(Event::Move(direction, *game));
        if tally.note(game, top_before) {
            self.events.push(Event::Win(*game));
        }
        // Counted with the last move, so that a save made during its slide has the game too.
        if game.is_over() {
            tally.finish(game);
        }
        if self.age_ms - self.bars_aimed_ms >= READABLE_MS {
            self.aim_bars();
        }
    }

    fn aim_bars(&mut self) {
        self.bars_aimed_ms = self.age_ms;
        self.bars.aim(&self.thoughts(), self.chosen());
    }

    fn tempo(&self) -> Tempo {
        let is_animated = match self.settings.motion {
            Motion::Auto => !self.system_reduces_motion,
            motion => motion == Motion::Full,
        };
        Tempo::new(self.settings.speed, is_animated)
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

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn age_ms(&self) -> f64 {
        self.age_ms
    }

    /// While sliding, the thoughts that led to the move.
    pub fn thoughts(&self) -> Thoughts {
        let thoughts = *self.driver.thinker().thoughts();
        if self.phase == Phase::GameOver {
            Thoughts { branches: [None; 4], ..thoughts }
        } else {
            thoughts
        }
    }

    /// The heading over the bars.
    pub fn method(&self) -> String {
        if self.driver.awaits_network() {
            return "Loading the network…".into();
        }
        let player =
            if self.driver.player() == PlayerKind::Learned { "Learned" } else { "Expectimax" };
        match self.settings.depth {
            Depth::Auto => format!("{player} · auto depth"),
            _ => format!("{player} · depth {}", self.driver.thinker().thoughts().plies),
        }
    }

    pub fn chosen(&self) -> Option<Direction> {
        self.motion.turn.filter(|_| self.phase == Phase::Sliding).map(|turn| turn.slide.direction)
    }

    pub fn bars(&self) -> &[Bar; 4] {
        &self.bars.bars
    }

    pub fn tiles(&self) -> Vec<Tile> {
        self.motion.tiles(self.session.game.board(), self.age_ms, self.tempo())
    }

    /// The tiles that may come next, in a game that shows them.
    pub fn preview(&self) -> Vec<Face> {
        let game = &self.session.game;
        let outlook = game.position.outlook.filter(|_| self.phase != Phase::GameOver);
        outlook
            .into_iter()
            .flat_map(Outlook::preview)
            .map(|rank| NIGHT.face(rank, game.rules))
            .collect()
    }

    /// The glow of the game's best tile, which rises and fades just after it is made.
    pub fn record_glow(&self) -> f32 {
        self.motion.record_glow(self.age_ms)
    }

    /// How far Game Over has faded in.
    pub fn curtain(&self) -> f32 {
        let time = (self.age_ms - self.phase_began_ms) / GAME_OVER_FADE_MS;
        if self.phase == Phase::GameOver { tiles::ease_out(time as f32) } else { 0.0 }
    }
}

fn fresh_session(settings: &Settings, spare_seed: Seed) -> Session {
    Session::new(settings.rules(), settings.seed.unwrap_or(spare_seed), settings.board)
}
