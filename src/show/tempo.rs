//! How the time of one move is shared out. A move has a thinking phase and then a sliding phase. In
//! the sliding phase the tiles travel to their new cells, and then merged and new tiles swell.

/// The shortest move that is animated. In less time, an animation would be one or two random frames
/// of flicker.
const SHORTEST_ANIMATED_MOVE_MS: f64 = 45.0;
/// The share of a move's time that goes to thinking. The slide gets more, because the verdicts show
/// while the tiles slide.
const THINKING_SHARE: f64 = 0.42;
/// The speed, in moves a second, of a move that a moment explained. It is slow enough to follow.
const SPEED_AFTER_MOMENT: f64 = 1.2;

/// The speed of a person's move, in moves a second.
pub const PERSON_SPEED: f64 = 4.0;
/// The speed of a move that the viewer asks for during a pause.
pub const REQUESTED_MOVE_SPEED: f64 = 3.0;
/// The highest speed at which a viewer can read the words about a single move.
pub const FASTEST_READABLE_SPEED: f64 = 8.0;
/// The least and the most moves a second in a time-lapse.
const TIME_LAPSE_SPEEDS: (f64, f64) = (400.0, 2000.0);

/// The lengths of a move's phases and of its animations, in milliseconds.
#[derive(Clone, Copy, Default)]
pub struct Tempo {
    /// The thinking phase, over which the search is spread.
    pub thinking: f64,
    /// The sliding phase, during which the chosen direction stays outlined.
    pub sliding: f64,
    /// The tiles' travel to their new cells, which begins with the sliding phase.
    pub travel: f64,
    /// The swell of merged and new tiles, which follows the travel and may run on into the next
    /// move's thinking.
    pub swell: f64,
}

impl Tempo {
    pub fn new(moves_a_second: f64) -> Tempo {
        let period = 1000.0 / moves_a_second;
        let animated = if period >= SHORTEST_ANIMATED_MOVE_MS { period } else { 0.0 };
        Tempo {
            thinking: THINKING_SHARE * period,
            sliding: (1.0 - THINKING_SHARE) * period,
            // Each animation takes a share of the move, up to a limit in milliseconds, so that
            // tiles still move briskly in slow play.
            travel: (0.42 * animated).min(190.0),
            swell: (0.44 * animated).min(220.0),
        }
    }

    /// The tempo of a time-lapse to the tile with this value. Making a tile takes about half its
    /// value in moves, so that many moves a second get there in about half a second.
    pub fn for_time_lapse(goal: u32) -> Tempo {
        Tempo::new(f64::from(goal).max(TIME_LAPSE_SPEEDS.0).min(TIME_LAPSE_SPEEDS.1))
    }

    /// The tempo of a move that a moment explained. It has no thinking and no travel, because the
    /// moment has shown the search and has left the tiles in their new cells.
    pub fn after_moment() -> Tempo {
        Tempo { thinking: 0.0, travel: 0.0, ..Tempo::new(SPEED_AFTER_MOMENT) }
    }

    /// The tempo of a move whose new tile a moment has shown too, so that nothing is left to animate.
    pub fn after_new_tile() -> Tempo {
        Tempo { sliding: 100.0, ..Tempo::default() }
    }

    /// The tempo of a move in a cascade, whose tiles travel slowly enough to follow each merge.
    pub fn for_cascade(period: f64) -> Tempo {
        Tempo { travel: 0.4 * period, swell: 0.35 * period, ..Tempo::new(1000.0 / period) }
    }

    /// The length of the whole move.
    pub fn period(self) -> f64 {
        self.thinking + self.sliding
    }
}
