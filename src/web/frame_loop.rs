//! The `requestAnimationFrame` loop. While the show moves, one frame is requested at a time. While
//! it rests, a timer is pending instead, and when nothing plays, neither is.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use js_sys::Function;
use tilesaver_show::{Cadence, Command, Event, STOPPED_CLOCK, Show};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, Performance, Window};

use super::panic::has_panicked;
use super::surface::Surface;
use super::watchers::{Change, Watchers};

/// The interval of the watchdog timer, which plays the show if no animation frames come. Some
/// screensaver hosts stop those frames while on screen, but still run timers this often.
const WATCHDOG_MS: i32 = 1000;
/// The shortest rest that the loop sleeps through. A shorter one is not worth a timer, which may be
/// a frame late.
const SHORTEST_SLEEP_MS: f64 = 120.0;
/// How many paints in a row may fail before the engine gives up with a panic.
const MOST_FAILED_PAINTS: u32 = 60;

/// The loop that plays and paints one show until it is dropped.
pub struct FrameLoop {
    runner: Rc<RefCell<Runner>>,
    _watchers: Watchers,
}

/// The loop's state. The browser's callbacks hold it weakly, so they do not keep it alive.
struct Runner {
    surface: Surface,
    /// The page's callback for when there are events to take, or the play state has changed.
    notify: Function,
    performance: Performance,
    /// Whether an animation frame has come since the watchdog last looked.
    has_had_frame: bool,
    /// How many paints in a row have failed.
    failed_paints: u32,
    frame_request: Option<i32>,
    /// The pending timer's handle, and how long it was set for.
    sleep: Option<(i32, f64)>,
    /// How long the loop has slept since the last frame that it played.
    slept_ms: f64,
    watchdog: Option<i32>,
    on_frame: Closure<dyn Fn(f64)>,
    on_wake: Closure<dyn Fn()>,
    on_watchdog: Closure<dyn Fn()>,
}

impl FrameLoop {
    pub fn new(
        surface: Surface,
        container: HtmlElement,
        notify: Function,
    ) -> Result<FrameLoop, JsValue> {
        let performance =
            surface.window.performance().ok_or_else(|| JsError::new("there is no clock"))?;
        let runner = Rc::new_cyclic(|runner| {
            let [for_frames, for_wake, for_watchdog] = [(); 3].map(|()| runner.clone());
            RefCell::new(Runner {
                surface,
                notify,
                performance,
                sleep: None,
                slept_ms: 0.0,
                has_had_frame: false,
                failed_paints: 0,
                frame_request: None,
                watchdog: None,
                on_frame: Closure::new(move |now| run(&for_frames, |runner| runner.frame(now))),
                on_wake: Closure::new(move || run(&for_wake, Runner::wake)),
                on_watchdog: Closure::new(move || run(&for_watchdog, Runner::check_for_frames)),
            })
        });
        let watched = Rc::downgrade(&runner);
        let watchers = Watchers::new(
            container,
            Rc::new(move |change| run(&watched, |runner| runner.apply_change(change))),
        )?;
        Ok(FrameLoop { runner, _watchers: watchers })
    }

    /// Calls `read` with the show, and returns its result.
    pub fn read<T>(&self, read: impl FnOnce(&Show) -> T) -> T {
        read(&self.runner.borrow().surface.show)
    }

    /// Sends the show a command, and paints the result at once. Returns what `Show::apply` does.
    pub fn apply(&self, command: Command) -> bool {
        let runner = &mut *self.runner.borrow_mut();
        let result = runner.surface.show.apply(command, &|| runner.performance.now());
        runner.interrupt_sleep();
        runner.paint();
        runner.schedule();
        result
    }

    pub fn take_events(&self) -> Vec<Event> {
        self.runner.borrow_mut().surface.show.take_events()
    }
}

/// Runs a browser callback, and then tells the page if there is news. The page may call back in or
/// free the engine, so the runner is no longer borrowed by then.
fn run(runner: &Weak<RefCell<Runner>>, action: impl FnOnce(&mut Runner)) {
    let Some(runner) = runner.upgrade().filter(|_| !has_panicked()) else { return };
    let (notify, has_new_play_state, has_events) = {
        let runner = &mut *runner.borrow_mut();
        action(runner);
        runner.schedule();
        let has_new_play_state = std::mem::take(&mut runner.surface.has_new_play_state);
        (runner.notify.clone(), has_new_play_state, runner.surface.show.has_events())
    };
    drop(runner);
    if has_new_play_state || has_events {
        // The browser reports a listener's exception itself.
        let _ = notify.call1(&JsValue::NULL, &has_new_play_state.into());
    }
}

impl Runner {
    fn frame(&mut self, now_ms: f64) {
        self.frame_request = None;
        self.has_had_frame = true;
        self.play(now_ms);
    }

    /// Ends a sleep when its timer fires.
    fn wake(&mut self) {
        self.slept_ms += self.sleep.take().map_or(0.0, |(_, length_ms)| length_ms);
        self.request_frame();
    }

    /// Ends a sleep after a command, which may have ended the rest. Whatever the command set going is
    /// dated one frame back, so that the very next frame shows it moving.
    fn interrupt_sleep(&mut self) {
        if self.sleep.is_some() {
            self.stop();
            self.slept_ms = 1000.0 / 60.0;
        }
    }

    /// The watchdog's action: plays one frame if a requested animation frame has not come.
    fn check_for_frames(&mut self) {
        let is_starved = !std::mem::take(&mut self.has_had_frame) && self.frame_request.is_some();
        // A background tab gets no frames either, and should sleep. A screensaver's host is told
        // from such a tab by filling the screen.
        if is_starved && fills_the_screen(&self.surface.window) {
            self.play(self.performance.now());
        }
    }

    /// Advances the show to `now_ms` and paints it, unless the frame cap skips this frame.
    fn play(&mut self, now_ms: f64) {
        let Surface { show, cadence, .. } = &mut self.surface;
        let Some(elapsed_ms) = cadence.admit(now_ms, show.settings().fps) else { return };
        // A frame's time stamp can be from before its timer fired.
        let elapsed_ms = elapsed_ms.max(std::mem::take(&mut self.slept_ms));
        show.advance(elapsed_ms, &|| self.performance.now());
        self.paint();
    }

    /// Applies a change that a watcher reported, and paints the result.
    fn apply_change(&mut self, change: Change) {
        match change {
            Change::Size(size) => {
                self.surface.resize(size);
                self.surface.put_off_wandering();
            }
            Change::Input => {
                self.surface.put_off_wandering();
                if !self.surface.show.apply(Command::NoteInput, STOPPED_CLOCK) {
                    return;
                }
                self.interrupt_sleep();
            }
            Change::OnScreen(is_on_screen) => self.surface.is_on_screen = is_on_screen,
            Change::Preferences(preferences) => {
                self.surface
                    .show
                    .apply(Command::SetPreferences(preferences), &|| self.performance.now());
            }
            Change::Pointer(..) if !self.surface.show.scene().looks_paused => return,
            Change::Pointer(x, y) => {
                let branch = self.surface.painter.branch_at(x, y);
                self.surface.show.apply(Command::Point(branch), &|| self.performance.now());
            }
            Change::Blanked => self.surface.painter.start_afresh(),
        }
        self.paint();
    }

    /// Paints the show. A canvas call fails when memory is short or a context is lost, and then the
    /// next frame paints everything again.
    fn paint(&mut self) {
        let Err(error) = self.surface.paint() else {
            return self.failed_paints = 0;
        };
        self.surface.painter.start_afresh();
        self.failed_paints += 1;
        if self.failed_paints == MOST_FAILED_PAINTS {
            panic!(
                "the canvas keeps failing: {}",
                String::from(js_sys::Object::from(error).to_string())
            );
        }
    }

    /// Arranges what comes next: a frame, a sleep, or a stop if the show is hidden or waits for a
    /// command.
    fn schedule(&mut self) {
        let rest_ms = self.surface.show.rest_ms();
        if !self.surface.is_visible() || rest_ms == f64::INFINITY && self.failed_paints == 0 {
            return self.stop();
        }
        if self.frame_request.is_none() && self.sleep.is_none() {
            match rest_ms - self.slept_ms {
                rest_ms @ SHORTEST_SLEEP_MS..
                    if self.failed_paints == 0 && self.surface.cadence.has_begun() =>
                {
                    self.sleep_for(rest_ms)
                }
                _ => self.request_frame(),
            }
        }
        if self.watchdog.is_none() {
            let callback = self.on_watchdog.as_ref().unchecked_ref();
            self.watchdog = self
                .surface
                .window
                .set_interval_with_callback_and_timeout_and_arguments_0(callback, WATCHDOG_MS)
                .ok();
        }
    }

    fn request_frame(&mut self) {
        let request =
            self.surface.window.request_animation_frame(self.on_frame.as_ref().unchecked_ref());
        self.frame_request =
            Some(request.unwrap_or_else(|_| panic!("the browser refused an animation frame")));
    }

    fn sleep_for(&mut self, length_ms: f64) {
        let callback = self.on_wake.as_ref().unchecked_ref();
        let timer = self
            .surface
            .window
            .set_timeout_with_callback_and_timeout_and_arguments_0(callback, length_ms as i32);
        self.sleep =
            Some((timer.unwrap_or_else(|_| panic!("the browser refused a timer")), length_ms));
    }

    /// Cancels the pending frame, the timer and the watchdog.
    fn stop(&mut self) {
        if let Some((timer, _)) = self.sleep.take() {
            self.surface.window.clear_timeout_with_handle(timer);
        }
        self.slept_ms = 0.0;
        if let Some(request) = self.frame_request.take() {
            // Cancelling fails only for an argument of the wrong type.
            let _ = self.surface.window.cancel_animation_frame(request);
        }
        if let Some(watchdog) = self.watchdog.take() {
            self.surface.window.clear_interval_with_handle(watchdog);
        }
        self.surface.cadence = Cadence::default();
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.stop();
    }
}

fn fills_the_screen(window: &Window) -> bool {
    let covers = |inner: Result<JsValue, JsValue>, screen: Result<i32, JsValue>| {
        Some(inner.ok()?.as_f64()? >= screen.ok()?.into())
    };
    window.screen().is_ok_and(|screen| {
        covers(window.inner_width(), screen.width()) == Some(true)
            && covers(window.inner_height(), screen.height()) == Some(true)
    })
}
