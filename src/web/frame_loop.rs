//! The requestAnimationFrame loop. At most one request is pending, and none when nothing plays.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, MediaQueryList, Performance};

use super::panic::has_panicked;
use super::stage::Stage;
use super::watchers::{Change, Watchers};
use super::{snapshot, window};
use crate::saver::{Cadence, Show};

/// Some screensaver hosts stop animation frames while on screen, but still run timers this often.
const WATCHDOG_MS: i32 = 1000;
const MOST_FAILED_PAINTS: u32 = 60;

pub struct FrameLoop {
    runner: Rc<RefCell<Runner>>,
    _watchers: Watchers,
}

struct Runner {
    stage: Stage,
    emit: Function,
    performance: Performance,
    reduced_motion: Option<MediaQueryList>,
    is_playing: bool,
    has_had_frame: bool,
    failed_paints: u32,
    frame_request: Option<i32>,
    watchdog: Option<i32>,
    on_frame: Closure<dyn Fn(f64)>,
    on_watchdog: Closure<dyn Fn()>,
}

impl FrameLoop {
    pub fn new(
        stage: Stage,
        canvas: HtmlCanvasElement,
        emit: Function,
    ) -> Result<FrameLoop, JsValue> {
        let performance =
            window().performance().ok_or_else(|| JsError::new("there is no clock"))?;
        let reduced_motion = window().match_media("(prefers-reduced-motion: reduce)")?;
        let runner = Rc::new_cyclic(|runner| {
            let (for_frames, for_watchdog) = (runner.clone(), runner.clone());
            RefCell::new(Runner {
                stage,
                emit,
                performance,
                reduced_motion,
                is_playing: false,
                has_had_frame: false,
                failed_paints: 0,
                frame_request: None,
                watchdog: None,
                on_frame: Closure::new(move |now| run(&for_frames, |runner| runner.frame(now))),
                on_watchdog: Closure::new(move || run(&for_watchdog, Runner::each_second)),
            })
        });
        let watched = Rc::downgrade(&runner);
        let watchers = Watchers::new(
            canvas,
            Rc::new(move |change| run(&watched, |runner| runner.take_in(change))),
        )?;
        Ok(FrameLoop { runner, _watchers: watchers })
    }

    pub fn read<T>(&self, read: impl FnOnce(&Show) -> T) -> T {
        read(&self.runner.borrow().stage.show)
    }

    pub fn change(&self, change: impl FnOnce(&mut Show)) {
        let mut runner = self.runner.borrow_mut();
        change(&mut runner.stage.show);
        runner.paint();
    }

    pub fn is_playing(&self) -> bool {
        self.runner.borrow().is_playing
    }

    pub fn set_playing(&self, is_playing: bool) {
        let mut runner = self.runner.borrow_mut();
        runner.is_playing = is_playing;
        runner.follow_motion_preference();
        runner.schedule();
        runner.paint();
    }
}

/// Runs a browser callback, and then emits what happened. Listeners may call back in or free the
/// saver, so the runner is no longer borrowed by then.
fn run(runner: &Weak<RefCell<Runner>>, action: impl FnOnce(&mut Runner)) {
    let Some(runner) = runner.upgrade().filter(|_| !has_panicked()) else { return };
    let (events, emit) = {
        let mut runner = runner.borrow_mut();
        action(&mut runner);
        runner.schedule();
        (runner.stage.show.take_events(), runner.emit.clone())
    };
    drop(runner);
    for (name, detail) in events.iter().map(snapshot::event) {
        // The browser reports a listener's exception itself.
        let _ = emit.call2(&JsValue::NULL, &name.into(), &detail);
    }
}

impl Runner {
    fn frame(&mut self, now_ms: f64) {
        self.frame_request = None;
        self.has_had_frame = true;
        self.play(now_ms);
    }

    fn each_second(&mut self) {
        self.follow_motion_preference();
        // A background tab gets no frames either, and should sleep. It does not fill the screen.
        if !std::mem::take(&mut self.has_had_frame) && fills_the_screen() {
            self.play(self.performance.now());
        }
    }

    fn follow_motion_preference(&mut self) {
        let reduces = self.reduced_motion.as_ref().is_some_and(MediaQueryList::matches);
        self.stage.show.set_system_reduces_motion(reduces);
    }

    fn play(&mut self, now_ms: f64) {
        let Stage { show, cadence, .. } = &mut self.stage;
        let Some(elapsed_ms) = cadence.admit(now_ms, show.settings().fps) else { return };

        show.advance(elapsed_ms, &|| self.performance.now());
        self.paint();
    }

    fn take_in(&mut self, change: Change) {
        match change {
            Change::Size(size) => self.stage.size = size,
            Change::OnScreen(is_on_screen) => self.stage.is_on_screen = is_on_screen,
            Change::Blanked => self.stage.painter.start_afresh(),
        }
        self.paint();
    }

    /// A canvas call fails when memory is short or a context is lost. The next frame tries again.
    fn paint(&mut self) {
        let Err(error) = self.stage.paint(self.is_playing && self.stage.is_visible()) else {
            return self.failed_paints = 0;
        };
        self.stage.painter.start_afresh();
        self.failed_paints += 1;
        if self.failed_paints == MOST_FAILED_PAINTS {
            panic!(
                "the canvas keeps failing: {}",
                String::from(js_sys::Object::from(error).to_string())
            );
        }
    }

    fn schedule(&mut self) {
        if !(self.is_playing && self.stage.is_visible()) {
            return self.stop();
        }
        if self.frame_request.is_none() {
            let request = window().request_animation_frame(self.on_frame.as_ref().unchecked_ref());
            self.frame_request =
                Some(request.unwrap_or_else(|_| panic!("the browser refused an animation frame")));
        }
        if self.watchdog.is_none() {
            let callback = self.on_watchdog.as_ref().unchecked_ref();
            self.watchdog = window()
                .set_interval_with_callback_and_timeout_and_arguments_0(callback, WATCHDOG_MS)
                .ok();
        }
    }

    fn stop(&mut self) {
        if let Some(request) = self.frame_request.take() {
            // Fails only for an argument of the wrong type.
            let _ = window().cancel_animation_frame(request);
        }
        if let Some(watchdog) = self.watchdog.take() {
            window().clear_interval_with_handle(watchdog);
        }
        self.stage.cadence = Cadence::default();
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.stop();
    }
}

fn fills_the_screen() -> bool {
    let window = window();
    let covers = |inner: Result<JsValue, JsValue>, screen: Result<i32, JsValue>| {
        Some(inner.ok()?.as_f64()? >= screen.ok()?.into())
    };
    window.screen().is_ok_and(|screen| {
        covers(window.inner_width(), screen.width()) == Some(true)
            && covers(window.inner_height(), screen.height()) == Some(true)
    })
}
