//! `install` and `uninstall` for XScreenSaver, judged by the files that they leave. The tests in
//! tests/hosts run XScreenSaver itself.

use std::fs;

use crate::screen::User;

const NAME: &str = ".xscreensaver";
const RECEIPT: &str = ".local/state/tilesaver/installed.json";
const SETTINGS: &str = ".config/tilesaver/settings.txt";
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
    user.write(RECEIPT, r#"{"version":2}"#);
    assert!(String::from_utf8_lossy(&user.run("uninstall").stderr).contains("another version"));
    assert_eq!(dotfile_text(&user), installed);
    user.write(RECEIPT, r#"{"version":1,"before":{".xscreensaver":"mode: blank\n"}}"#);
    stdout_of(&user, "uninstall");
    assert!(dotfile_text(&user).contains("mode: blank\n"));
}

#[test]
fn add_joins_the_rotation_that_install_says_it_replaces() {
    let user = User::new();
    user.write(NAME, USERS_DOTFILE);
    assert!(stdout_of(&user, "install").contains("rotation. To join that instead"));
    assert!(stdout_of(&user, "install --add").contains("the only saver"));
    stdout_of(&user, "uninstall");
    assert!(!stdout_of(&user, "install --add").contains("rotation"));
    let joined = dotfile_text(&user);
    assert!(joined.contains("mode:\t\trandom\nselected:\t1\n"), "{joined}");
    assert!(joined.find("qix").unwrap() < joined.find("tilesaver screen --root").unwrap());
    assert!(stdout_of(&user, "install --add").contains("already lists"));
    stdout_of(&user, "install");
    stdout_of(&user, "uninstall");
    assert_eq!(user.read(NAME).unwrap(), USERS_DOTFILE);
}

/// Earlier versions wrote both files in place, so a kill could leave either of them cut short.
#[test]
fn files_that_were_cut_short_block_nothing() {
    for command in ["install", "install --add", "uninstall"] {
        let user = User::new();
        user.write(NAME, USERS_DOTFILE);
        stdout_of(&user, "install");
        user.write(NAME, "");
        stdout_of(&user, command);
        stdout_of(&user, "uninstall");
        assert_eq!(user.read(NAME).unwrap(), USERS_DOTFILE);

        stdout_of(&user, "install");
        user.write(RECEIPT, r#"{"version":1,"bef"#);
        let output = user.run(command);
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stderr).contains("damaged")
        );
        stdout_of(&user, "uninstall");
        assert!(dotfile_text(&user).contains("qix") && !dotfile_text(&user).contains("tilesaver"));
    }
}

#[test]
fn a_template_of_any_version_is_valid_with_every_line_in_use_and_goes_if_unedited() {
    let user = User::new();
    stdout_of(&user, "install");
    let current = String::from_utf8(user.read(SETTINGS).unwrap()).unwrap();
    for template in [&current, include_str!("../data/settings-v1-template.txt")] {
        let in_use =
            |line: &str| line.replacen("# ", if line.contains(" =") { "" } else { "# " }, 1);
        user.write(SETTINGS, template.lines().map(in_use).collect::<Vec<_>>().join("\n"));
        let output = user.run("screen --snapshot a.png --size 8x8");
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        user.write(SETTINGS, template);
        stdout_of(&user, "install");
        stdout_of(&user, "uninstall");
        assert_eq!(user.read(SETTINGS), None);
    }
}

#[test]
fn the_form_can_undo_each_line_of_the_settings_file() {
    let user = User::new();
    stdout_of(&user, "install");
    let form = user.read(".local/share/tilesaver/tilesaver.xml").unwrap();
    let form = String::from_utf8(form).unwrap();
    let picture = |flags: &str| {
        stdout_of(
            &user,
            &format!("screen --snapshot a.png --size 320x200 --at 1 --seed a {flags}"),
        );
        user.read("a.png")
    };
    let flags =
        ["--theme night", "--panel on", "--depth 2", "--background=", "--board=", "--from="];
    assert!(flags.iter().all(|flag| form.contains(&format!("arg-set=\"{flag}\""))), "{form}");
    // A field with a default would pass no flag when it is set to that default.
    assert!(!form.contains("default="));
    let expected = picture("--speed 4");
    let board = "2 4 8 0 0 0 0 0 0 0 0 0 0 0 0 0";
    let file = format!("theme=paper\npanel=off\ndepth=1\nbackground=red\nfrom=64\nboard={board}");
    user.write(SETTINGS, file);
    assert!(picture("--speed 4") != expected && picture(&flags.join(" ")) == expected);
}
