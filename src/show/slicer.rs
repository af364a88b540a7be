//! How much of a frame the search may take.

use tilesaver_ai::search::Thinker;

/// Milliseconds from any fixed start. It may move in steps as coarse as 100.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// A clock that stands still. A slice then ends after a fixed amount of work, the same every time.
pub const STOPPED_CLOCK: Clock = &|| 0.0;

const SLICE_MS: f64 = 3.0;
/// Shorter frames get shorter slices, so that a fast display costs no more each second.
pub const FULL_FRAME_MS: f64 = 1000.0 / 60.0;
/// Work between looks at the clock: some 20 µs on a desktop.
const CHUNK: u64 = 4096;
/// A clock that has moved by this little can end a slice by itself.
const FINE_STEP_MS: f64 = 1.5;
/// The most work a millisecond that is assumed under a coarse clock: a slow laptop's.
const CAUTIOUS_RATE: f64 = 50_000.0;
/// The share of the measured history that each slice keeps.
const MEMORY: f64 = 0.98;

/// Bounds slices by time, and by work where the clock is too coarse to see them.
///
/// A coarse clock ticks inside a slice only now and then, but over many slices those ticks add up
/// to the time spent, which gives the device's rate.
#[derive(Default)]
pub struct Slicer {
    has_fine_clock: bool,
    measured_work: f64,
    measured_ms: f64,
}

/// One frame's allowance.
pub struct Slice<'a> {
    clock: Clock<'a>,
    allowed_ms: f64,
    allowed_work: u64,
    started_ms: f64,
    spent_ms: f64,
    spent_work: u64,
    finest_step_ms: f64,
}

impl Slicer {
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
            finest_step_ms: f64::MAX,
        }
    }

    pub fn close(&mut self, slice: Slice) {
        self.has_fine_clock |= slice.finest_step_ms <= FINE_STEP_MS;
        if slice.spent_work > 0 {
            self.measured_work = self.measured_work * MEMORY + slice.spent_work as f64;
            self.measured_ms = self.measured_ms * MEMORY + slice.spent_ms;
        }
    }
}

impl Slice<'_> {
    /// Searches until `jobs` are done in all. Returns false when the slice ran out first.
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
            self.finest_step_ms = self.finest_step_ms.min(spent_ms - self.spent_ms);
            self.spent_ms = spent_ms;
        }
    }
}
