//! The wall: the other games that fill the screen around the session's, with `view=wall`.
//!
//! The wall keeps a beat, and at each beat one of its games makes a move. However many games there
//! are, only a few are thus moving, and a frame has at most one shallow search. The games share one
//! thinker, which is never the session's, and nothing of them reaches the session.

mod plan;
mod small_game;

pub use plan::Plan;
pub use small_game::{SmallGame, TOP_RANKS};
use tilesaver_ai::search::{Depth, Thinker};
use tilesaver_game::{Rank, Seed, draw_one};

use crate::Settings;
use crate::picture::Viewport;
use crate::tempo::Tempo;

/// The least time between two beats, and the least in which every game gets one on average.
const BEAT_MS: f64 = 150.0;
const ROUND_MS: f64 = 3200.0;
/// The time between two beats with reduced motion, where a move is a jump that catches the eye.
const REDUCED_BEAT_MS: f64 = 700.0;
/// A small game's move, whose tiles glide more slowly than the session's.
const MOVE: Tempo = Tempo { thinking: 0.0, sliding: 0.0, travel: 320.0, swell: 200.0 };
/// The least time from one move of a game to its next.
const BREATH_MS: f64 = 1000.0;
/// The value of the smallest tile that lights its board up, and how long the light lasts.
const BIG_TILE: u32 = 384;
const LIGHT_MS: f64 = 3600.0;
/// How long a board takes to fade in or out, and how long a lost one stays.
const FADE_MS: f64 = 700.0;
const LOST_MS: f64 = 3000.0;
/// How long the large board stays in one place.
const STAY_MS: f64 = 150_000.0;

/// The other games, and where the session's game is among them.
pub struct Wall {
    pub(crate) plan: Plan,
    /// One game for each slot, row by row.
    pub games: Vec<SmallGame>,
    /// The one board that is lit, if any is.
    pub light: Option<Light>,
    /// The coming and going of the large board, its panel and the clock.
    pub(crate) fade: Fade,
    /// The wall's own time, which skips ahead when a pause puts everything at rest.
    pub(crate) now_ms: f64,
    next_beat_ms: f64,
    /// When the last of the animations that have begun will end.
    still_from_ms: f64,
    /// The seed of the large board's place, once it has left the middle, and that of its next.
    place: Option<Seed>,
    next_place: Seed,
    /// The seed of the last random choice.
    seed: Seed,
    thinker: Box<dyn Thinker>,
}

/// The celebration of a big tile on a small board.
#[derive(Clone, Copy)]
pub struct Light {
    pub slot: usize,
    pub rank: Rank,
    began_ms: f64,
}

/// When something begins to fade in, and when it will have faded out.
#[derive(Clone, Copy)]
pub struct Fade {
    comes_ms: f64,
    gone_ms: f64,
}

/// What the wall has to know of the show.
pub struct Surroundings<'a> {
    pub settings: &'a Settings,
    pub viewport: Viewport,
    pub is_animated: bool,
    /// Whether the show is paused or waits for its network, and so gets no frames.
    pub is_stopped: bool,
    /// Whether the session's game is at a peak, for which the other games stop.
    pub is_hushed: bool,
    pub has_caption: bool,
    /// Whether the large board may move, which it may not from under a person's hands.
    pub may_move: bool,
}

impl Fade {
    const SHOWN: Fade = Fade::coming(-FADE_MS);

    const fn coming(comes_ms: f64) -> Fade {
        Fade { comes_ms, gone_ms: f64::INFINITY }
    }

    /// The opacity at `now_ms`, from 0 to 1.
    pub fn opacity(self, now_ms: f64) -> f32 {
        (((now_ms - self.comes_ms).min(self.gone_ms - now_ms) / FADE_MS) as f32).clamp(0.0, 1.0)
    }
}

impl Light {
    /// How bright the light is at `now_ms`. It rises quickly once the tiles have arrived, holds, and
    /// sinks slowly.
    pub(crate) fn strength(self, now_ms: f64) -> f32 {
        let time = ((now_ms - self.began_ms) / LIGHT_MS) as f32;
        (10.0 * time).min(3.0 - 3.0 * time).clamp(0.0, 1.0)
    }
}

impl Wall {
    /// A wall that gets its games with the first call of [`Wall::advance`].
    pub(crate) fn new(thinker: Box<dyn Thinker>, seed: Seed) -> Wall {
        Wall {
            plan: Plan::default(),
            games: Vec::new(),
            light: None,
            fade: Fade::SHOWN,
            now_ms: 0.0,
            next_beat_ms: BEAT_MS,
            still_from_ms: 0.0,
            place: None,
            next_place: seed,
            seed,
            thinker,
        }
    }

    /// For how long the wall will look as it does, unless the show is stopped.
    pub(crate) fn rest_ms(&self, is_animated: bool) -> f64 {
        let is_moving = is_animated && self.now_ms < self.still_from_ms;
        if is_moving { 0.0 } else { self.next_beat_ms - self.now_ms }
    }

    /// Lets time pass, and fits the wall to the screen and the settings as they now are.
    pub(crate) fn advance(&mut self, elapsed_ms: f64, show: &Surroundings) {
        if show.is_stopped {
            // No frames will come, so whatever is under way ends at once.
            self.now_ms = self.now_ms.max(self.still_from_ms);
            self.renew(show);
        } else {
            self.now_ms += elapsed_ms;
            if self.now_ms >= self.next_beat_ms {
                self.renew(show);
                self.beat(show);
            }
        }
        self.fit(show);
        if show.is_stopped {
            self.now_ms = self.now_ms.max(self.still_from_ms);
        }
    }

    /// Gives every slot a game, and notes which of them are covered.
    fn fit(&mut self, show: &Surroundings) {
        self.plan = Plan::new(show.viewport, show.settings, self.place);
        let count = (self.plan.columns * self.plan.rows) as usize;
        self.games.truncate(count);
        for slot in 0..count {
            if slot == self.games.len() {
                let game = SmallGame::new(show.settings.rules(), self.next_seed());
                self.games.push(game);
            }
            let is_covered = self.plan.covers(self.plan.slot(slot), show.has_caption);
            if std::mem::replace(&mut self.games[slot].is_covered, is_covered) && !is_covered {
                self.games[slot].fade.comes_ms = self.animate_for(FADE_MS) - FADE_MS;
            }
        }
    }

    /// Replaces whatever has faded out: a lost game, the large board's place, and the light.
    fn renew(&mut self, show: &Surroundings) {
        let now_ms = self.now_ms;
        if now_ms >= self.fade.gone_ms {
            self.place = Some(self.next_place);
            self.fade = Fade::coming(self.animate_for(FADE_MS) - FADE_MS);
        }
        for slot in 0..self.games.len() {
            if now_ms >= self.games[slot].fade.gone_ms {
                if self.games[slot].game.is_over() {
                    self.games[slot] = SmallGame::new(show.settings.rules(), self.next_seed());
                }
                self.games[slot].fade = Fade::coming(self.animate_for(FADE_MS) - FADE_MS);
            }
        }
        self.light.take_if(|light| now_ms >= light.began_ms + LIGHT_MS);
    }

    /// Moves one game, or sends the large board on its way if it has stayed long enough.
    fn beat(&mut self, show: &Surroundings) {
        let (now_ms, count) = (self.now_ms, self.games.len());
        let beat_ms = if show.is_animated { BEAT_MS } else { REDUCED_BEAT_MS };
        self.next_beat_ms = now_ms + beat_ms.max(ROUND_MS / count.max(1) as f64);
        let has_stayed = now_ms >= self.fade.comes_ms + STAY_MS && self.fade.gone_ms.is_infinite();
        if has_stayed && show.may_move {
            self.leave_place(show);
        } else if !show.is_hushed {
            // Of a few games drawn by lot, the one that has waited longest moves. The order then
            // has no pattern, and yet no game stands for long.
            let (mut chosen, mut moved_ms) = (None, now_ms - BREATH_MS);
            let random = &mut self.next_seed().random();
            for _ in 0..count.min(4) {
                let slot = draw_one(0..count, random);
                let SmallGame { motion, fade, is_covered, .. } = &self.games[slot];
                let last_ms = motion.turn.map_or(-BREATH_MS, |_| motion.began_ms);
                if last_ms < moved_ms && fade.gone_ms.is_infinite() && !is_covered {
                    (chosen, moved_ms) = (Some(slot), last_ms);
                }
            }
            if let Some(slot) = chosen {
                self.play(slot, show.settings);
            }
        }
    }

    /// Chooses the large board's next place, and fades out both it and the games that are there.
    fn leave_place(&mut self, show: &Surroundings) {
        let mut next = self.plan;
        // A small screen may have no other place, so the tries are few.
        for _ in 0..4 {
            if next.large.overlaps(self.plan.large) {
                self.next_place = self.next_seed();
                next = Plan::new(show.viewport, show.settings, Some(self.next_place));
            }
        }
        self.fade.gone_ms = self.animate_for(FADE_MS);
        for (slot, small) in self.games.iter_mut().enumerate() {
            if next.covers(next.slot(slot), false) {
                small.fade.gone_ms = small.fade.gone_ms.min(self.fade.gone_ms);
            }
        }
    }

    /// Plays one move of the game in a slot. A search of two plies needs no transposition table.
    fn play(&mut self, slot: usize, settings: &Settings) {
        let (small, now_ms) = (&mut self.games[slot], self.now_ms);
        let depth = Depth::Fixed(if settings.depth == Depth::Fixed(1) { 1 } else { 2 });
        let best = self.thinker.think(&small.game.position, depth).best();
        let turn = best.and_then(|direction| small.game.play(direction));
        small.motion.follow(turn, MOVE, now_ms);
        let mut length_ms = MOVE.travel + MOVE.swell;
        let mut rank = 0;
        if let Some(turn) = &turn {
            for (&tile, is_merged) in turn.slide.after.0.iter().zip(turn.slide.merged) {
                rank = rank.max(if is_merged { tile } else { 0 });
            }
        }
        if small.game.is_over() {
            (small.fade.gone_ms, length_ms) = (now_ms + LOST_MS, LOST_MS);
        } else if small.game.rules.tile_value(rank) >= BIG_TILE {
            length_ms = MOVE.travel + LIGHT_MS;
            match &mut self.light {
                None => self.light = Some(Light { slot, rank, began_ms: now_ms + MOVE.travel }),
                Some(light) if light.slot == slot => light.rank = light.rank.max(rank),
                Some(_) => {}
            }
        }
        self.animate_for(length_ms);
    }

    /// Asks for frames for this long from now. Returns when that time ends.
    fn animate_for(&mut self, length_ms: f64) -> f64 {
        self.still_from_ms = self.still_from_ms.max(self.now_ms + length_ms);
        self.now_ms + length_ms
    }

    fn next_seed(&mut self) -> Seed {
        // No game of a session has this index, so the wall repeats none of them.
        self.seed = self.seed.child(u64::MAX - 1);
        self.seed
    }
}
