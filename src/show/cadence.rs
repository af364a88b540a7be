//! Which of a display's frames to use, under a frame cap.

/// Frames this close to the cap's interval, as a share of it, are taken as on time.
const SLACK: f64 = 0.08;

#[derive(Default)]
pub struct Cadence {
    last_ms: Option<f64>,
    due_ms: f64,
}

impl Cadence {
    /// Until a frame has been used, there is no time to count a sleep from.
    pub fn has_begun(&self) -> bool {
        self.last_ms.is_some()
    }

    /// The time since the last frame used, or `None` to skip this one.
    pub fn admit(&mut self, now_ms: f64, fps: f64) -> Option<f64> {
        let interval = 1000.0 / fps;
        let gap = self.last_ms.map_or(-1.0, |last| now_ms - last);
        // The first frame, or a clock that went backwards, starts the count afresh.
        let is_fresh = gap < 0.0;
        if !is_fresh && now_ms < self.due_ms - interval * SLACK {
            return None;
        }
        // Keeping to the due times gives the cap on average where it does not divide the display's
        // rate. Where it does, following the display avoids a skipped frame now and then.
        let follows_display = (gap - interval).abs() < interval * SLACK;
        let is_far_behind = now_ms - self.due_ms > interval;
        self.due_ms = interval
            + if is_fresh || follows_display || is_far_behind { now_ms } else { self.due_ms };
        self.last_ms = Some(now_ms);
        Some(gap.max(0.0))
    }
}
