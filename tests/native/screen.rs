//! `tilesaver screen` as far as it goes with no display: snapshots, flags and the settings file.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;
use tiny_skia::Pixmap;

use crate::cli::{self, words};

/// A user with an empty home folder, no display, and no other programs.
pub struct User(pub TempDir);

impl User {
    pub fn new() -> User {
        User(tempfile::tempdir().unwrap())
    }

    /// The `tilesaver` command, set to run as this user and in the home folder.
    pub fn command(&self) -> Command {
        let mut command = cli::command();
        command.env_clear().env("HOME", self.0.path()).env("PATH", "").current_dir(&self.0);
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command().args(words(line)).output().unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }

    /// Runs `screen --snapshot` with these flags, and returns the picture and the warnings.
    fn snapshot(&self, flags: &str) -> (Pixmap, String) {
        let output = self.run(format!("screen --snapshot a.png --size 320x200 {flags}").trim());
        assert!(output.status.success(), "{output:?}");
        let picture = Pixmap::decode_png(&self.read("a.png").unwrap()).unwrap();
        (picture, String::from_utf8(output.stderr).unwrap())
    }
}

#[test]
fn a_snapshot_has_its_size_its_theme_and_its_moment() {
    let user = User::new();
    let corner = |flags| {
        let (picture, _) = user.snapshot(flags);
        assert_eq!((picture.width(), picture.height()), (320, 200));
        picture.data()[..4].to_vec()
    };
    assert!(corner("--theme night")[0] < 30 && corner("--theme paper")[0] > 220);
    assert_eq!(corner("--background #123456"), [0x12, 0x34, 0x56, 255]);
    assert_eq!(corner("--background transparent"), [0; 4]);
    let at = |seconds| user.snapshot(&format!("--seed a --at {seconds}")).0;
    assert!(at(2.5) == at(2.5) && at(2.5) != at(5.0));
    assert_eq!(fs::read_dir(&user.0).unwrap().count(), 1);
}

#[test]
fn bad_flags_are_refused_and_a_missing_display_is_named() {
    let user = User::new();
    user.write("notes.txt", "mine");
    for (line, cause) in [
        ("screen --snapshot notes.txt", "is no PNG file"),
        ("screen --snapshot none/a.png", "could not write"),
        ("screen --snapshot a.png --size 0x5", "from 1 to 8,192"),
        ("screen --snapshot a.png --size 640", "as in 1280x720"),
        ("screen --snapshot a.png --at NaN", "from 0 to 3600"),
        ("screen --speed fast", "--speed"),
        ("screen --window-id top", "a window's id"),
    ]
    .into_iter()
    .chain(
        cfg!(target_os = "linux")
            .then_some([
                ("screen", "could not open the display"),
                ("-root", "could not open the X11 display"),
                // Under a host, only the missing display can end it.
                ("--speed fast -window-id 0x1A", "could not open the X11 display"),
                ("--root --sped 3 --speed --controls on", "could not open the X11 display"),
                ("screen --window-id=7 --net none --size 0", "could not open the X11 display"),
                ("--root --net notes.txt", "could not open the X11 display"),
                ("--root --net notes.txt --player heuristic", "could not open the X11 display"),
                ("screen --sped 3", "unexpected argument"),
            ])
            .into_iter()
            .flatten(),
    ) {
        let output = user.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{line}: {message}");
    }
    assert_eq!(user.read("notes.txt").unwrap(), b"mine");
}

#[cfg(target_os = "linux")]
mod settings_file {
    use proptest::prelude::*;
    use test_support::cases;

    use super::*;

    const NAME: &str = ".config/tilesaver/settings.txt";

    /// The first file is in the form of version 1. The others hold the same settings as people
    /// might type and save them.
    #[test]
    fn it_gives_what_the_flags_give_and_the_flags_go_over_it() {
        let user = User::new();
        let expected = user.snapshot("--seed a --theme paper --accent #ff8800");
        let typed = "; mine\r\n\r\n Seed: “a”\r\nTHEME\t=\tPaper # light\r\naccent='#FF8800'";
        for file in [
            b"version = 1\n# speed = 4\nseed = a\ntheme = paper\naccent = #ff8800\n".to_vec(),
            typed.into(),
            typed.replace('\n', "").into(),
            format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            user.write(NAME, file);
            assert!(user.snapshot("") == expected);
        }
        assert!(user.snapshot("--theme night").0.data()[0] < 30);
    }

    #[test]
    fn what_is_wrong_with_it_gives_a_warning_and_the_rest_counts() {
        let user = User::new();
        for (line, warning) in [
            ("speed 8", "line 1: it is not"),
            ("sped = 8", "no such setting"),
            ("depth = deep", "\"deep\" is not"),
            ("version = 2", "version 2"),
        ] {
            user.write(NAME, format!("{line}\ntheme = paper"));
            let (picture, warnings) = user.snapshot("");
            assert!(picture.data()[0] > 220 && warnings.contains(warning), "{warnings}");
        }
        user.write(NAME, " ".repeat(64_001));
        assert!(user.snapshot("").1.contains("limit of 64 KB"));
    }

    #[test]
    fn a_bad_line_is_on_screen_for_a_few_seconds() {
        let user = User::new();
        let pictures = |file| {
            user.write(NAME, file);
            [2, 10].map(|seconds| user.snapshot(&format!("--size 640x400 --at {seconds}")).0)
        };
        let (clean, faulty) = (pictures("seed = a"), pictures("seed = a\nспид = 8"));
        assert!(clean[0] != faulty[0] && clean[1] == faulty[1]);
    }

    proptest! {
        #![proptest_config(cases(20))]

        #[test]
        fn no_flags_end_it_under_a_host(flags in "( (--(speed|sped|net|depth|at|player|window-id|board)(=[a-z0-9]{0,2})?|-[a-g]|--|[a-z0-9]{1,3})){1,5}") {
            let output = User::new().command().env("XSCREENSAVER_WINDOW", "7").args(words(&format!("--root{flags}"))).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            prop_assert!(message.contains("error: could not open the X11 display"), "{}", message);
        }

        #[test]
        fn it_plays_whatever_the_file_holds(text in "((seed|board|from|version|accent|.{0,3})[ =:#'\"]{0,3}.{0,9}\n){0,6}") {
            let user = User::new();
            user.write(NAME, text);
            prop_assert_eq!(user.snapshot("").0.width(), 320);
        }
    }
}
