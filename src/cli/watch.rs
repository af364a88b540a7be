//! `tilesaver watch`: the show's frame loop in a terminal.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use tilesaver_os::Stop;
use tilesaver_os::random_seed;
use tilesaver_os::{LocalTime, is_hangup, note};
use tilesaver_show::controls::Control;
use tilesaver_show::settings::{Id, View};
use tilesaver_show::{Command, STOPPED_CLOCK, Show};

use super::options::{ShowOptions, strict_settings};
use super::terminal::{ONLY_THE_BOARD, TerminalView};

/// The longest that the loop sleeps while the show is at rest, so that it soon notices a signal to
/// stop.
const LONGEST_REST_MS: f64 = 200.0;

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    show: ShowOptions,
    /// Take keys other than ESC: on or off [default: on]
    #[arg(long, num_args = 0..=1, default_missing_value = "on")]
    controls: Option<String>,
}

impl Watch {
    pub fn run(self) -> Result<ExitCode> {
        let controls = (Id::Controls, self.controls.or(Some("on".into())));
        let settings = strict_settings(&[self.show.flags()?, vec![controls]].concat())?;
        if let Some(caution) = settings.caution() {
            note(format!("warning: {caution}"));
        }
        if settings.view != View::Board {
            note(format!(
                "warning: view: {ONLY_THE_BOARD}; `tilesaver screen` has the other views"
            ));
        }
        ensure!(
            io::stdout().is_terminal(),
            "the show needs a terminal; `tilesaver --help` lists the other commands"
        );
        let mut view = TerminalView::new();
        let network = self.show.player.network(&settings)?;
        let mut show = Show::new(settings, random_seed()?);
        show.apply(Command::SupplyNetwork(network.map(|network| network as _)), STOPPED_CLOCK);
        let stop = Stop::on_signals()?;
        // This also installs a panic hook that restores the terminal.
        let terminal = ratatui::try_init().context("could not take over the terminal")?;
        // Dropping the terminal would panic if its window has closed.
        let mut terminal = ManuallyDrop::new(terminal);
        let outcome = play(&mut terminal, &mut show, &mut view, &stop);
        let restored = ratatui::try_restore().and(terminal.show_cursor());
        match outcome.and(restored) {
            Err(error) if !is_hangup(&error) => Err(error.into()),
            _ => Ok(ExitCode::SUCCESS),
        }
    }
}

/// Advances and draws the show, frame by frame, until a key or a signal ends it.
fn play(
    terminal: &mut DefaultTerminal,
    show: &mut Show,
    view: &mut TerminalView,
    stop: &Stop,
) -> io::Result<()> {
    let (started, events) = (Instant::now(), terminal_events());
    let clock = || 1000.0 * started.elapsed().as_secs_f64();
    let frame_time = Duration::from_secs_f64(1.0 / show.settings().fps);
    let (mut last_frame, mut local_time) = (started, LocalTime::default());
    while !stop.is_asked() {
        let now = Instant::now();
        show.advance(1000.0 * (now - last_frame).as_secs_f64(), &clock);
        // Only the page uses the show's events. They are dropped here so that they do not pile up.
        show.take_events();
        last_frame = now;
        if show.settings().clock
            && let Some(time) = local_time.if_changed()
        {
            show.apply(Command::SetTime(time), &clock);
        }
        terminal.draw(|frame| view.draw(&show.scene(), frame.buffer_mut()))?;
        let rest = Duration::from_secs_f64(show.rest_ms().min(LONGEST_REST_MS) / 1000.0);
        // Any event ends the wait, so that a resized terminal is drawn at once.
        match events.recv_timeout(frame_time.max(rest).saturating_sub(now.elapsed())) {
            Ok(event) => match event.as_key_press_event() {
                Some(key) if is_exit(key) => break,
                Some(key) if show.settings().controls => {
                    let control = control_for(key.code);
                    view.lists_keys = control == Some(Control::ListKeys) && !view.lists_keys;
                    if let Some(control) = control {
                        show.apply(Command::Press(control), &clock);
                    }
                    // An animation that the key began starts now, and not at the start of the wait.
                    last_frame = Instant::now();
                }
                _ => {}
            },
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Ok(())
}

/// The terminal's events. They are read on a thread of their own, because a read from a terminal
/// that has closed never returns. The next frame then fails to draw, which ends the show.
fn terminal_events() -> Receiver<Event> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(
        move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {},
    );
    receiver
}

/// The control for a key. The show knows keys by the names that browsers give them.
fn control_for(key: KeyCode) -> Option<Control> {
    let name = match key {
        KeyCode::Char(character) => as_latin(character).into(),
        KeyCode::Up | KeyCode::Right | KeyCode::Down | KeyCode::Left => format!("Arrow{key}"),
        KeyCode::Esc => "Escape".into(),
        _ => return None,
    };
    Control::for_key(&name).map(|(control, _)| control)
}

/// The character that a key of the Russian layout has on the American one. A terminal tells only what
/// was typed, and not which key it was.
fn as_latin(typed: char) -> char {
    let mut keys = "йцфывгртю".chars().zip("qwasduhn.".chars());
    keys.find(|&(russian, _)| typed.to_lowercase().eq([russian])).map_or(typed, |(_, latin)| latin)
}

/// Whether a key ends the show: the exit control's key, or one that ends most terminal programs.
fn is_exit(key: KeyEvent) -> bool {
    match key.code {
        KeyCode::Char(typed) if as_latin(typed).eq_ignore_ascii_case(&'q') => true,
        KeyCode::Char('c') => key.modifiers.contains(KeyModifiers::CONTROL),
        code => control_for(code) == Some(Control::Exit),
    }
}
