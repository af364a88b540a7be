//! The recipes that `install` prints for each desktop. Their commands are run against stand-ins for
//! the desktop's programs. tests/hosts runs sway's and xsecurelock's under the real ones.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::screen::User;

/// A data folder whose name needs quoting in a shell, and holds the marks of a pattern.
const DATA: &str = "Jo's (data) [1]+";
const SWAY: &str = "XDG_CURRENT_DESKTOP=sway WAYLAND_DISPLAY=w DISPLAY=:0";
const HYPRLAND: &str = "XDG_CURRENT_DESKTOP=Hyprland WAYLAND_DISPLAY=w";
const GNOME: &str = "XDG_CURRENT_DESKTOP=ubuntu:GNOME WAYLAND_DISPLAY=w DISPLAY=:0";
const KDE_WAYLAND: &str = "XDG_CURRENT_DESKTOP=KDE WAYLAND_DISPLAY=w DISPLAY=:0";
const KDE_X11: &str = "XDG_CURRENT_DESKTOP=KDE DISPLAY=:0";
const NIRI: &str = "XDG_CURRENT_DESKTOP=niri WAYLAND_DISPLAY=w";

/// What `install` prints in a session with these variables.
fn advice(user: &User, variables: &str) -> String {
    let mut command = user.command();
    command.arg("install").env("XDG_DATA_HOME", user.0.path().join(DATA));
    command.envs(variables.split(' ').filter_map(|pair| pair.split_once('=')));
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

/// Runs a desktop's recipe, and returns what it did: "start", "stop" or both. `state` sets the
/// variables that the stand-ins answer from, and a loop makes one round.
fn actions(user: &User, advice: &str, state: &str) -> String {
    let saver = format!("{DATA}/tilesaver/tilesaver");
    let is_ours = r#"[ "$1" = -xf ] && echo "$SAVER screen" | grep -Eqx "$2""#;
    let gdbus = r#"case "$*" in
        *IdleMonitor.GetIdletime) echo "(uint64 $IDLE,)" ;;
        *"SessionManager.IsInhibited 8" | *"PolicyAgent.HasInhibition 4") echo "($FILM,)" ;;
    esac"#;
    for (name, script) in [
        (&*saver, r#"[ "$*" = screen ] && echo start"#),
        ("bin/gdbus", gdbus),
        ("bin/xprintidle", "echo $IDLE"),
        ("bin/pidof", "$LOCKED"),
        ("bin/pgrep", &format!("{is_ours} && $RUNNING")),
        ("bin/pkill", &format!("{is_ours} && echo stop")),
        ("bin/swayidle", r#"if $RESUMES; then sh -c "$5"; else sh -c "$3"; fi"#),
        ("bin/sleep", r#"rm "$HOME/round" 2>/dev/null"#),
    ] {
        user.write(name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(user.0.path().join(name), Permissions::from_mode(0o755)).unwrap();
    }
    user.write("round", "");
    let lines: Vec<_> = advice.lines().filter_map(|line| line.strip_prefix("    ")).collect();
    let hypridle = lines.iter().find_map(|line| line.trim().strip_prefix("on-timeout = "));
    let state = format!("IDLE=300001 FILM=false RUNNING=false LOCKED=false RESUMES=false {state}");
    let output = Command::new("/bin/sh")
        .args(["-c", hypridle.unwrap_or(&lines.join("\n"))])
        .env_clear()
        .envs([("HOME", user.0.path()), ("SAVER", &user.0.path().join(saver))])
        .env("PATH", format!("{}/bin:/usr/bin:/bin", user.0.path().display()))
        .envs(state.split(' ').filter_map(|pair| pair.split_once('=')))
        .output()
        .unwrap();
    assert!(output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

#[test]
fn a_recipe_starts_one_copy_and_leaves_a_film_alone() {
    let (resumes, film) = (("RESUMES=true", "stop"), ("FILM=true", ""));
    let polling = [("IDLE=299999", ""), ("FILM=true", "stop")];
    let user = User::new();
    for (desktop, cases) in [
        (SWAY, &[resumes][..]),
        (NIRI, &[resumes]),
        (HYPRLAND, &[("LOCKED=true", "")]),
        (KDE_WAYLAND, &[resumes, film]),
        (KDE_X11, &polling),
        (GNOME, &polling),
    ] {
        let advice = advice(&user, desktop);
        for (state, expected) in [("", "start"), ("RUNNING=true", "")].iter().chain(cases) {
            assert_eq!(actions(&user, &advice, state), *expected, "{state}\n{advice}");
        }
    }
}

#[test]
fn install_prints_only_this_desktops_recipe_and_what_it_does_to_the_lock() {
    let user = User::new();
    for (desktop, name, lock) in [
        (SWAY, "sway", "lock keeps its time"),
        (NIRI, "other Wayland", "lock keeps its time"),
        (HYPRLAND, "Hyprland", "delays your lock"),
        (KDE_WAYLAND, "KDE Plasma on Wayland", "lock keeps its time"),
        (KDE_X11, "KDE Plasma on X11", "delays your lock"),
        (GNOME, "GNOME", "delays your lock"),
        ("XDG_CURRENT_DESKTOP=XFCE DISPLAY=:0", "xsecurelock", "lock with"),
    ] {
        let advice = advice(&user, desktop);
        for expected in [&format!("\nFor {name}"), lock, "screen --edit", "install --recipes"] {
            assert!(advice.contains(expected), "{advice}");
        }
        assert_eq!(advice.matches("\n\nFor ").count(), 1, "{advice}");
        assert!(!advice.contains("on-resume ="));
    }
}

#[test]
fn the_manual_has_each_recipe_and_printing_them_changes_nothing() {
    let user = User::new();
    let recipes = String::from_utf8(user.run("install --recipes").stdout).unwrap();
    assert_eq!(fs::read_dir(&user.0).unwrap().count(), 0);
    let program = format!("{}/.local/share/tilesaver/tilesaver", user.0.path().display());
    let recipes = recipes
        .replace(&program, "tilesaver")
        .replace("XSECURELOCK_SAVER=", "XSECURELOCK_SAVER=/full/path/");
    let lines: Vec<_> = recipes.lines().filter(|line| line.starts_with("    ")).collect();
    assert!(lines.len() > 40);
    let unquoted = |text: &str| text.replace(['\'', '"'], "");
    let manual = unquoted(include_str!("../../docs/hosts.md"));
    for line in lines {
        assert!(manual.contains(unquoted(line).trim()), "{line}");
    }
}
