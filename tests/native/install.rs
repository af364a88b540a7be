//! `install` and `uninstall` for XScreenSaver, judged by the files that they leave. The tests in
//! tests/hosts run XScreenSaver itself.

use std::fs;

use crate::screen::User;

const NAME: &str = ".xscreensaver";
/// A dotfile from before the install, with a byte that is not UTF-8 and no final newline.
const USERS_DOTFILE: &[u8] =
    b"# caf\xe9\ntimeout:\t0:05:00\nmode:\t\trandom\nselected:\t1\n\nprograms:\t\\\n\
    - GL: \"Maze\" maze --root \\n\\\n\tqix --root \\n\n\npointerHysteresis: 10";

/// Runs a command line that must succeed, and returns what it printed.
fn stdout_of(user: &User, command: &str) -> String {
    let output = user.run(command);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn dotfile_text(user: &User) -> String {
    String::from_utf8_lossy(&user.read(NAME).unwrap()).into()
}

#[test]
fn it_keeps_other_settings_is_safe_to_repeat_and_leaves_nothing() {
    let user = User::new();
    user.write("real", USERS_DOTFILE);
    std::os::unix::fs::symlink("real", user.0.path().join(NAME)).unwrap();
    assert!(stdout_of(&user, "install").contains("Changed"));
    let installed = dotfile_text(&user);
    for expected in
        ["0:05:00", "mode:\tone\nselected:\t0\n", "tilesaver screen --root \\n \\\n", "qix"]
    {
        assert!(installed.contains(expected), "{installed}");
    }
    let again = stdout_of(&user, "install");
    assert!(
        dotfile_text(&user) == installed && !again.contains("Changed") && !again.contains("Wrote")
    );

    stdout_of(&user, "uninstall");
    assert!(user.read("real").unwrap() == USERS_DOTFILE && user.0.path().join(NAME).is_symlink());
    for folder in [".config", ".local/share", ".local/state"] {
        assert_eq!(fs::read_dir(user.0.path().join(folder)).unwrap().count(), 0);
    }
    assert!(stdout_of(&user, "uninstall").contains("not installed"));
}

#[test]
fn uninstall_keeps_what_the_user_changed_since() {
    for installs_again in [false, true] {
        let user = User::new();
        user.write(NAME, USERS_DOTFILE);
        stdout_of(&user, "install");
        user.write(
            NAME,
            dotfile_text(&user).replace("0:05", "0:09").replace("selected:\t0", "selected:\t1"),
        );
        user.write(".config/tilesaver/settings.txt", "speed = 9");
        if installs_again {
            stdout_of(&user, "install");
        }
        stdout_of(&user, "uninstall");
        let left = dotfile_text(&user);
        assert!(
            left.contains("0:09:00\nmode:\tone\nselected:\t0\n") && !left.contains("tilesaver"),
            "{left}"
        );
        assert!(user.read(".config/tilesaver/settings.txt").is_some());
    }
}

#[test]
fn a_dotfile_is_made_only_for_an_xscreensaver_that_is_there() {
    let user = User::new();
    let advice = stdout_of(&user, "install");
    assert!(
        ["swayidle", "hypridle", "XSECURELOCK_SAVER="].iter().all(|host| advice.contains(host))
    );
    assert_eq!(user.read(NAME), None);

    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_tilesaver"), user.0.path().join("xscreensaver"))
        .unwrap();
    assert!(
        user.command().arg("install").env("PATH", user.0.path()).output().unwrap().status.success()
    );
    assert!(dotfile_text(&user).contains("tilesaver screen --root"));
    let form =
        String::from_utf8(user.read(".local/share/tilesaver/tilesaver.xml").unwrap()).unwrap();
    let flags = form.split('"').filter(|word| word.starts_with("--") && word.contains(' '));
    let help = stdout_of(&user, "screen --help");
    assert!(
        flags.clone().count() > 10
            && flags.into_iter().all(|flag| help.contains(flag.split(' ').next().unwrap()))
    );
    stdout_of(&user, "uninstall");
    assert_eq!(user.read(NAME), None);
}

#[test]
fn a_receipt_of_version_1_is_obeyed_and_any_other_is_refused() {
    let user = User::new();
    user.write(NAME, "");
    stdout_of(&user, "install");
    let installed = dotfile_text(&user);
    let receipt = ".local/state/tilesaver/installed.json";
    for (bad, cause) in [("{", "damaged"), (r#"{"version":2}"#, "another version")] {
        user.write(receipt, bad);
        assert!(String::from_utf8_lossy(&user.run("uninstall").stderr).contains(cause));
        assert_eq!(dotfile_text(&user), installed);
    }
    user.write(receipt, r#"{"version":1,"before":{".xscreensaver":"mode: blank\n"}}"#);
    stdout_of(&user, "uninstall");
    assert!(dotfile_text(&user).contains("mode: blank\n"));
}
