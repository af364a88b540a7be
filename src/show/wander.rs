//! The wander: how an unattended picture moves about the screen, so that it does not burn in.
//!
//! It has two parts. The picture walks along a path through all the room that it has, and every few
//! minutes it makes a crossing, in which the board and the panel change sides. The picture starts in
//! the middle, and its first crossing takes it to the path.

use tilesaver_game::Seed;

/// The time between two steps of the walk. Each step repaints the whole picture in a native window.
const STEP_MS: f64 = 1000.0;
/// The steps in which the walk goes there and back, across and down. Both are primes, so the path
/// covers an area, not a line.
const ROUND_TRIPS: [u32; 2] = [1297, 557];
/// The time from one crossing to the next.
const STAY_MS: f64 = 170_000.0;
const CROSSING_MS: f64 = 1600.0;

/// The state of a show's wander. All its times are ages of the show.
pub struct Wander {
    /// When the picture may go on wandering. Until then it keeps its place.
    free_from_ms: f64,
    steps: u32,
    /// Whether the first crossing takes the panel to the other side, and not just to the path.
    swaps_first: bool,
    /// The places before and after the last crossing.
    places: [Place; 2],
    /// When the last crossing began.
    crossed_ms: f64,
}

/// Where the picture is between two crossings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// Whether the picture has left the middle for the path.
    pub is_on_path: bool,
    /// Whether the panel is on the other side of the board than at first.
    pub is_swapped: bool,
}

/// How far the picture has wandered at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Whereabouts {
    /// The point of the path, in shares of the room across and down, from 0 to 1.
    pub point: [f32; 2],
    /// The places before and after the last crossing.
    pub places: [Place; 2],
    /// How far that crossing has come, from 0 to 1.
    pub crossing: f32,
}

impl Wander {
    /// A wander that has yet to be allowed. The seed picks the start of its path and its first side,
    /// so that a saver that is often restarted does not wear one place.
    pub fn new(seed: Seed) -> Wander {
        let bits = seed.child(0).0;
        Wander {
            free_from_ms: f64::INFINITY,
            steps: bits as u32 >> 8,
            swaps_first: bits & 1 == 1,
            places: Default::default(),
            crossed_ms: f64::NEG_INFINITY,
        }
    }

    /// Keeps the picture in its place until `free_from_ms`. With `None` it returns to the middle, and
    /// stays there.
    pub fn allow(&mut self, free_from_ms: Option<f64>) {
        self.free_from_ms = free_from_ms.unwrap_or(f64::INFINITY);
        if free_from_ms.is_none() {
            (self.places, self.crossed_ms) = (Default::default(), f64::NEG_INFINITY);
        }
    }

    /// Takes the steps that are due between two frames.
    pub fn walk(&mut self, from_ms: f64, to_ms: f64) {
        if from_ms >= self.free_from_ms {
            self.steps += (to_ms / STEP_MS) as u32 - (from_ms / STEP_MS) as u32;
        }
    }

    /// Begins a crossing if one is due, and returns how long play must wait for it. A picture with
    /// no panel needs only the first.
    pub fn cross_if_due(&mut self, now_ms: f64, has_panel: bool, is_animated: bool) -> f64 {
        let Place { is_on_path, is_swapped } = self.places[1];
        if now_ms < self.free_from_ms.max(self.crossed_ms + STAY_MS) || is_on_path && !has_panel {
            return 0.0;
        }
        let is_swapped = if is_on_path { !is_swapped } else { self.swaps_first };
        self.places = [self.places[1], Place { is_on_path: true, is_swapped }];
        let length_ms = if is_animated { CROSSING_MS } else { 0.0 };
        self.crossed_ms = now_ms + length_ms - CROSSING_MS;
        length_ms
    }

    pub fn is_crossing(&self, now_ms: f64) -> bool {
        now_ms < self.crossed_ms + CROSSING_MS
    }

    pub fn whereabouts(&self, now_ms: f64) -> Whereabouts {
        // This is a triangle wave, which spends as long at the edges as anywhere else.
        let share = |trip: u32| (2.0 * (self.steps % trip) as f32 / trip as f32 - 1.0).abs();
        Whereabouts {
            point: [share(ROUND_TRIPS[0]), share(ROUND_TRIPS[1])],
            places: self.places,
            crossing: ((now_ms - self.crossed_ms) / CROSSING_MS).min(1.0) as f32,
        }
    }
}
