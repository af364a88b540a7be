//! Signals, closed pipes, and the show on a real terminal.
//!
//! Every wait here ends when the command does, and [`command`] gives that a deadline.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::{FromRawFd, OwnedFd};
use std::process::{Child, Stdio};
use std::ptr::null_mut;

use tilesaver_lab::train::checkpoint;

use crate::cli::{assert_refused, command};

fn signal(child: &Child, signal: i32) {
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

/// Stops a training run by sending it `signals`, or if there are none, by closing its stderr.
fn assert_locked_and_saved(signals: &[i32]) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("a.net");
    let train = ["train", "--threads", "1", "--every", "1", "--out", out.to_str().unwrap()];
    let mut child = command().args(train).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    // The heading, and the first point of the curve.
    lines.nth(1).unwrap().unwrap();
    assert_refused(&train, "another `train` is using");
    signals.iter().for_each(|&each| signal(&child, each));
    let lines = (!signals.is_empty()).then_some(lines);
    assert_eq!(child.wait().unwrap().code(), Some(130), "{signals:?}");
    assert!(lines.is_none_or(|lines| lines.last().unwrap().unwrap().starts_with("Stopped.")));
    assert!(checkpoint::load(&out.with_added_extension("checkpoint")).unwrap().moves() > 0);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

/// Each run trains for a second or two of the clock, so they run side by side.
#[test]
fn train_is_locked_and_saves_on_any_polite_signal_or_a_closed_pipe() {
    std::thread::scope(|scope| {
        for signals in [&[libc::SIGHUP][..], &[libc::SIGINT, libc::SIGINT, libc::SIGTERM], &[]] {
            scope.spawn(move || assert_locked_and_saved(signals));
        }
    });
}

#[test]
fn an_error_with_stderr_closed_is_still_exit_2() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(command().args(["hint", "2"]).stderr(writer).status().unwrap().code(), Some(2));
}

/// Starts the show on a new pseudo-terminal, and waits until it has drawn. It returns the process
/// and the terminal's outer end.
fn watch(flags: &[&str]) -> (Child, File) {
    let (mut outer, mut inner) = (0, 0);
    let mut size = libc::winsize { ws_row: 30, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
    let (mut outer, inner) = unsafe {
        assert_eq!(libc::openpty(&mut outer, &mut inner, null_mut(), null_mut(), &raw mut size), 0);
        for end in [outer, inner] {
            libc::fcntl(end, libc::F_SETFD, libc::FD_CLOEXEC);
        }
        (File::from_raw_fd(outer), OwnedFd::from_raw_fd(inner))
    };
    let end = || inner.try_clone().unwrap();
    let child = command().args(flags).stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
    // While this process holds the inner end, reading would not notice that the show has ended.
    drop(inner);
    read_until(&mut outer, "SCORE");
    (child, outer)
}

/// Reads the terminal until the show has written `text`.
fn read_until(terminal: &mut File, text: &str) {
    let (mut seen, mut buffer) = (Vec::new(), [0; 4096]);
    while !String::from_utf8_lossy(&seen).contains(text) {
        let count = terminal.read(&mut buffer).unwrap_or(0);
        assert!(count > 0, "the show ended before it wrote {text:?}");
        seen.extend(&buffer[..count]);
    }
}

/// Waits for the show to restore its terminal and succeed. The terminal is read to its end, since
/// on macOS a process cannot exit while its output waits there.
fn assert_ends_cleanly(mut child: Child, mut terminal: File) {
    read_until(&mut terminal, "\x1b[?1049l");
    while terminal.read(&mut [0; 4096]).is_ok_and(|count| count > 0) {}
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

/// Only Linux is known to fail every call on a closed terminal with EIO.
#[cfg(target_os = "linux")]
#[test]
fn watch_ends_quietly_when_its_terminal_closes() {
    let (mut child, terminal) = watch(&[]);
    drop(terminal);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn watch_restores_its_terminal_on_a_hangup() {
    let (child, terminal) = watch(&[]);
    signal(&child, libc::SIGHUP);
    assert_ends_cleanly(child, terminal);
}

#[test]
fn the_terminal_takes_the_keys_of_the_page() {
    let (child, mut terminal) = watch(&["--paused", "--board", test_support::CLOSE_CALL]);
    for (key, text) in [("?", "Arrows"), ("\x1b[A", "Agreed"), ("u", "You"), (" ", "If")] {
        terminal.write_all(key.as_bytes()).unwrap();
        read_until(&mut terminal, text);
    }
    terminal.write_all(b"q").unwrap();
    assert_ends_cleanly(child, terminal);
}
