//! How the time of one move is shared out.

/// Below this many milliseconds a move, an animation would be one or two random frames of flicker.
const SHORTEST_ANIMATED_MOVE_MS: f64 = 45.0;
/// The verdicts show while the tiles slide, so that gets the larger share of a move.
const THINKING_SHARE: f64 = 0.42;
/// A move that a moment explained is played at this speed, so that it can be followed.
const SPEED_AFTER_MOMENT: f64 = 1.2;

/// The speeds, in moves a second, of a person's move and of a move asked for during a pause.
pub const PERSON_SPEED: f64 = 4.0;
pub const REQUESTED_MOVE_SPEED: f64 = 3.0;
/// Above this many moves a second, no one can read the words about a single move.
pub const FASTEST_READABLE_SPEED: f64 = 8.0;
/// The least and the most moves a second in a time-lapse.
const TIME_LAPSE_SPEEDS: (f64, f64) = (400.0, 2000.0);

/// All in milliseconds.
#[derive(Clone, Copy, Default)]
pub struct Tempo {
    pub thinking: f64,
    /// The sliding phase, during which the chosen direction stays outlined.
    pub sliding: f64,
    /// The tiles' travel, and then the swell of merged and new tiles, which may run on into the
    /// next move's thinking.
    pub travel: f64,
    pub swell: f64,
}

impl Tempo {
    pub fn new(moves_a_second: f64) -> Tempo {
        let period = 1000.0 / moves_a_second;
        let animated = if period >= SHORTEST_ANIMATED_MOVE_MS { period } else { 0.0 };
        Tempo {
            thinking: THINKING_SHARE * period,
            sliding: (1.0 - THINKING_SHARE) * period,
            travel: (0.42 * animated).min(190.0),
            swell: (0.44 * animated).min(220.0),
        }
    }

    /// The tempo of a time-lapse to the tile with this value. Making a tile takes about half its
    /// value in moves, so that many moves a second get there in about half a second.
    pub fn for_time_lapse(goal: u32) -> Tempo {
        Tempo::new(f64::from(goal).max(TIME_LAPSE_SPEEDS.0).min(TIME_LAPSE_SPEEDS.1))
    }

    /// The moment leaves the tiles where they are going, so they have no way to travel.
    pub fn after_moment() -> Tempo {
        Tempo { thinking: 0.0, travel: 0.0, ..Tempo::new(SPEED_AFTER_MOMENT) }
    }

    pub fn period(self) -> f64 {
        self.thinking + self.sliding
    }
}
