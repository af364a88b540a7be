//! `install` and `uninstall`, for XScreenSaver. tests/hosts runs the host itself.

use std::fs;

use crate::screen::User;

const NAME: &str = ".xscreensaver";
const THEIRS: &[u8] =
    b"# caf\xe9\ntimeout:\t0:05:00\nmode:\t\trandom\nselected:\t1\n\nprograms:\t\\\n\
    - GL: \"Maze\" maze --root \\n\\\n\tqix --root \\n\n\npointerHysteresis: 10";

fn said(user: &User, command: &str) -> String {
    let output = user.run(command);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn text(user: &User) -> String {
    String::from_utf8_lossy(&user.read(NAME).unwrap()).into()
}

#[test]
fn it_keeps_other_settings_is_safe_to_repeat_and_leaves_nothing() {
    let user = User::new();
    user.write("real", THEIRS);
    std::os::unix::fs::symlink("real", user.0.path().join(NAME)).unwrap();
    assert!(said(&user, "install").contains("Changed"));
    let installed = text(&user);
    for part in ["0:05:00", "mode:\tone\nselected:\t0\n", "tilesaver screen --root \\n \\\n", "qix"]
    {
        assert!(installed.contains(part), "{installed}");
    }
    let again = said(&user, "install");
    assert!(text(&user) == installed && !again.contains("Changed") && !again.contains("Wrote"));

    said(&user, "uninstall");
    assert!(user.read("real").unwrap() == THEIRS && user.0.path().join(NAME).is_symlink());
    for folder in [".config", ".local/share", ".local/state"] {
        assert_eq!(fs::read_dir(user.0.path().join(folder)).unwrap().count(), 0);
    }
    assert!(said(&user, "uninstall").contains("not installed"));
}

#[test]
fn uninstall_keeps_what_the_user_changed_since() {
    for installs_again in [false, true] {
        let user = User::new();
        user.write(NAME, THEIRS);
        said(&user, "install");
        user.write(
            NAME,
            text(&user).replace("0:05", "0:09").replace("selected:\t0", "selected:\t1"),
        );
        user.write(".config/tilesaver/settings.txt", "speed = 9");
        if installs_again {
            said(&user, "install");
        }
        said(&user, "uninstall");
        let left = text(&user);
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
    let advice = said(&user, "install");
    assert!(
        ["swayidle", "hypridle", "XSECURELOCK_SAVER="].iter().all(|host| advice.contains(host))
    );
    assert_eq!(user.read(NAME), None);

    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_tilesaver"), user.0.path().join("xscreensaver"))
        .unwrap();
    assert!(
        user.command().arg("install").env("PATH", user.0.path()).output().unwrap().status.success()
    );
    assert!(text(&user).contains("tilesaver screen --root"));
    let form =
        String::from_utf8(user.read(".local/share/tilesaver/tilesaver.xml").unwrap()).unwrap();
    let flags = form.split('"').filter(|word| word.starts_with("--") && word.contains(' '));
    let help = said(&user, "screen --help");
    assert!(
        flags.clone().count() > 10
            && flags.into_iter().all(|flag| help.contains(flag.split(' ').next().unwrap()))
    );
    said(&user, "uninstall");
    assert_eq!(user.read(NAME), None);
}

#[test]
fn a_receipt_of_version_1_is_obeyed_and_any_other_is_refused() {
    let user = User::new();
    user.write(NAME, "");
    said(&user, "install");
    let installed = text(&user);
    let receipt = ".local/state/tilesaver/installed.json";
    for (bad, cause) in [("{", "damaged"), (r#"{"version":2}"#, "another version")] {
        user.write(receipt, bad);
        assert!(String::from_utf8_lossy(&user.run("uninstall").stderr).contains(cause));
        assert_eq!(text(&user), installed);
    }
    user.write(receipt, r#"{"version":1,"before":{".xscreensaver":"mode: blank\n"}}"#);
    said(&user, "uninstall");
    assert!(text(&user).contains("mode: blank\n"));
}
