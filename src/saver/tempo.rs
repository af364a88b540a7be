//! How the time of one move is shared out.

/// Below this many milliseconds a move, an animation would be one or two random frames of flicker.
const SHORTEST_ANIMATED_MOVE_MS: f64 = 45.0;

/// All in milliseconds.
#[derive(Clone, Copy)]
pub struct Tempo {
    pub period: f64,
    pub thinking: f64,
    /// The sliding phase, during which the chosen direction stays outlined.
    pub sliding: f64,
    /// The tiles' travel, and then the swell of merged and new tiles. Both may run on into the
    /// next move's thinking.
    pub travel: f64,
    pub swell: f64,
}

impl Tempo {
    pub fn new(moves_a_second: f64, is_animated: bool) -> Tempo {
        let period = 1000.0 / moves_a_second;
        let animated =
            if is_animated && period >= SHORTEST_ANIMATED_MOVE_MS { period } else { 0.0 };
        Tempo {
            period,
            thinking: 0.6 * period,
            sliding: 0.4 * period,
            travel: (0.42 * animated).min(190.0),
            swell: (0.44 * animated).min(220.0),
        }
    }
}
