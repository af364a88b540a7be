//! Time slicing: how much of each frame the search may take.
//!
//! The search's share of one frame is a slice. With a fine clock, a slice ends when its time is up.
//! Some browsers give only a coarse clock, whose ticks are longer than a slice, and a slice then
//! ends after the work that should fit in that time.

use tilesaver_ai::search::Thinker;

/// A function that gives the milliseconds since any fixed start. Its ticks may be as long as 100
/// ms.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// A clock that stands still. A slice then ends after a fixed amount of work, the same every time.
pub const STOPPED_CLOCK: Clock = &|| 0.0;

/// The time that the search may take in a frame of [`FULL_FRAME_MS`] or longer.
const SLICE_MS: f64 = 3.0;
/// The shortest frame that gets a whole slice. Shorter frames get shorter slices, so that a fast
/// display costs no more each second.
pub const FULL_FRAME_MS: f64 = 1000.0 / 60.0;
/// The work between two looks at the clock, in the units of [`Thinker::advance`]. It takes some 20
/// µs on a desktop.
const CHUNK: u64 = 4096;
/// The longest tick of a fine clock. Once the clock has made a tick this short, slices are bounded
/// by time alone.
const FINE_TICK_MS: f64 = 1.5;
/// The most work a millisecond that is assumed under a coarse clock. It is a slow laptop's rate.
const CAUTIOUS_RATE: f64 = 50_000.0;
/// The decay of the running sums of work and time: the share of each that is kept at every slice.
const MEMORY: f64 = 0.98;

/// Bounds slices by time, and by work where the clock is too coarse to see them.
///
/// A coarse clock ticks inside a slice only now and then, but over many slices those ticks add up
/// to the time spent, which gives the device's rate.
#[derive(Default)]
pub struct Slicer {
    has_fine_clock: bool,
    /// The work and the time of recent slices, as decaying sums. Their ratio is the device's rate.
    measured_work: f64,
    measured_ms: f64,
}

/// The time and the work that the search may spend in one frame, and how much of each it has spent.
pub struct Slice<'a> {
    clock: Clock<'a>,
    allowed_ms: f64,
    allowed_work: u64,
    started_ms: f64,
    spent_ms: f64,
    spent_work: u64,
    /// The shortest tick that the clock has made during this slice.
    finest_tick_ms: f64,
}

impl Slicer {
    /// Begins the slice of a frame that is `frame_ms` long.
    pub fn open<'a>(&self, frame_ms: f64, clock: Clock<'a>) -> Slice<'a> {
        let allowed_ms = SLICE_MS * (frame_ms / FULL_FRAME_MS).min(1.0);
        let rate = match self.has_fine_clock {
            true => f64::MAX,
            false if self.measured_ms > 0.0 => {
                CAUTIOUS_RATE.min(self.measured_work / self.measured_ms)
            }
            false => CAUTIOUS_RATE,
        };
        Slice {
            clock,
            allowed_ms,
            allowed_work: ((allowed_ms * rate) as u64).max(CHUNK / 4),
            started_ms: clock(),
            spent_ms: 0.0,
            spent_work: 0,
            finest_tick_ms: f64::MAX,
        }
    }

    /// Ends a slice, and learns from it how fine the clock is and how fast the device is.
    pub fn close(&mut self, slice: Slice) {
        self.has_fine_clock |= slice.finest_tick_ms <= FINE_TICK_MS;
        if slice.spent_work > 0 {
            self.measured_work = self.measured_work * MEMORY + slice.spent_work as f64;
            self.measured_ms = self.measured_ms * MEMORY + slice.spent_ms;
        }
    }
}

impl Slice<'_> {
    /// Searches until the move has `jobs` jobs done, or has none left. Returns false if the slice
    /// ran out first.
    pub fn run(&mut self, thinker: &mut dyn Thinker, jobs: u32) -> bool {
        while thinker.thoughts().current().is_some() && thinker.thoughts().jobs_done() < jobs {
            if self.spent_ms >= self.allowed_ms || self.spent_work >= self.allowed_work {
                return false;
            }
            self.spent_work +=
                thinker.advance(jobs, CHUNK.min(self.allowed_work - self.spent_work));
            self.look_at_clock();
        }
        true
    }

    fn look_at_clock(&mut self) {
        let spent_ms = (self.clock)() - self.started_ms;
        if spent_ms > self.spent_ms {
            self.finest_tick_ms = self.finest_tick_ms.min(spent_ms - self.spent_ms);
            self.spent_ms = spent_ms;
        }
    }
}
