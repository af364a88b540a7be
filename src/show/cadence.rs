//! The frame cap: which of a display's frames the show uses, and which it skips. The cap is the
//! `fps` setting, and its interval is the time between frames at that rate.

/// How early or late a frame may come and still be on time, as a share of the cap's interval.
const SLACK: f64 = 0.08;

/// A frame limiter, which keeps a frame loop to the `fps` setting on a display of any refresh rate.
#[derive(Default)]
pub struct Cadence {
    /// The time of the last frame that was used.
    last_ms: Option<f64>,
    /// The time at which the next frame is due.
    due_ms: f64,
}

impl Cadence {
    /// Whether any frame has been used. Until then a frame loop must not sleep, since it would have
    /// no frame to measure the sleep from.
    pub fn has_begun(&self) -> bool {
        self.last_ms.is_some()
    }

    /// Decides on the display's frame at `now_ms`. Returns the milliseconds since the last frame
    /// that was used, or `None` if this frame is to be skipped.
    pub fn admit(&mut self, now_ms: f64, fps: f64) -> Option<f64> {
        let interval = 1000.0 / fps;
        // Before the first frame there is no gap, and -1 stands for that.
        let gap = self.last_ms.map_or(-1.0, |last| now_ms - last);
        // The first frame, or a clock that went backwards, starts the count afresh.
        let is_fresh = gap < 0.0;
        if !is_fresh && now_ms < self.due_ms - interval * SLACK {
            return None;
        }
        // If the cap does not divide the display's rate, counting from the last due time meets the
        // cap on average. If it does, counting from this frame avoids a skipped frame now and then.
        let follows_display = (gap - interval).abs() < interval * SLACK;
        let is_far_behind = now_ms - self.due_ms > interval;
        self.due_ms = interval
            + if is_fresh || follows_display || is_far_behind { now_ms } else { self.due_ms };
        self.last_ms = Some(now_ms);
        Some(gap.max(0.0))
    }
}
