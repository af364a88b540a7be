//! Recipes: what a user adds to a Linux desktop so that it starts the screensaver when idle.
//!
//! A recipe starts a copy only if none runs, leaves a film alone, and says what it does to the
//! lock. docs/hosts.md has each of them, and a test keeps the two alike.

use std::env;

use anyhow::Result;

/// A kind of desktop that has a recipe of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Desktop {
    /// Any X11 desktop but GNOME and KDE.
    X11,
    Sway,
    Hyprland,
    Gnome,
    KdeWayland,
    KdeX11,
    /// Any other Wayland compositor.
    Wayland,
}

impl Desktop {
    pub const ALL: [Desktop; 7] = {
        use Desktop::*;
        [X11, Sway, Hyprland, Gnome, KdeWayland, KdeX11, Wayland]
    };

    /// The desktop that this program runs in, if the environment tells of one.
    pub fn current() -> Option<Desktop> {
        let text = |name| env::var(name).unwrap_or_default().to_lowercase();
        let (names, session) = (text("XDG_CURRENT_DESKTOP"), text("XDG_SESSION_TYPE"));
        let is = |name| names.split(':').any(|part| part == name);
        let has = |name| !text(name).is_empty();
        let is_x11 = session == "x11" || has("DISPLAY");
        let is_wayland = session == "wayland" || has("WAYLAND_DISPLAY");
        Some(match () {
            () if is("gnome") => Desktop::Gnome,
            () if is("kde") && is_x11 && !is_wayland => Desktop::KdeX11,
            () if is("kde") => Desktop::KdeWayland,
            () if is("sway") => Desktop::Sway,
            () if is("hyprland") || has("HYPRLAND_INSTANCE_SIGNATURE") => Desktop::Hyprland,
            () if has("SWAYSOCK") => Desktop::Sway,
            () if is_wayland => Desktop::Wayland,
            () if is_x11 => Desktop::X11,
            () => return None,
        })
    }

    /// The recipe for the program at this path. Its lines to copy are indented by four spaces.
    pub fn recipe(self, program: &str) -> Result<String> {
        let word = shlex::try_quote(program)?;
        // The pattern matches the whole command line, so that a `tilesaver train` is left alone. A
        // dot stands for each mark, which then needs no escape in any of the files.
        let is_mark = |mark: char| mark.is_ascii_punctuation() && !"/-_".contains(mark);
        let pattern = format!("'{} screen'", program.replace(is_mark, "."));
        let start = format!("pgrep -xf {pattern} >/dev/null || {word} screen");
        let stop = format!("pkill -xf {pattern}");
        let (start_word, stop_word) = (format!("{{ {start}; }} &"), shlex::try_quote(&stop)?);
        let start_word = shlex::try_quote(&start_word)?;
        let swayidle = format!("swayidle timeout 300 {start_word} resume {stop_word}");
        // A film that begins while the screensaver runs, such as the next episode, ends it.
        let poll = format!(
            r#"    while sleep 10; do
      [ "$(idle_ms)" -gt 300000 ] || continue
      if no_film; then
        {start} &
      else
        {stop}
      fi
    done"#
        );
        Ok(match self {
            Desktop::X11 => format!(
                "\
For xsecurelock, lock with:
    XSECURELOCK_SAVER={word} xsecurelock"
            ),
            Desktop::Sway => format!(
                "\
For sway, add to ~/.config/sway/config:
    exec {swayidle}
{LOCK_KEEPS_ITS_TIME}"
            ),
            Desktop::Hyprland => format!(
                "\
For Hyprland, add to ~/.config/hypr/hypridle.conf:
    listener {{
        timeout = 300
        on-timeout = pidof hyprlock || {}
    }}
This delays your lock: Hyprland restarts its idle timers when a window opens, so every later
timeout counts from the saver's start. A lock at 600 seconds then comes at 900. Add no on-resume:
it would end the saver at once, again and again, and the lock would never come.",
                // A single # starts a comment in that file.
                start.replace('#', "##")
            ),
            Desktop::Gnome => format!(
                r#"For GNOME, save this script, make it executable, and add it to Startup Applications:
    #!/bin/sh
    idle_ms() {{
      gdbus call --session --dest org.gnome.Mutter.IdleMonitor \
        --object-path /org/gnome/Mutter/IdleMonitor/Core \
        --method org.gnome.Mutter.IdleMonitor.GetIdletime | sed 's/.* //; s/,.*//'
    }}
    no_film() {{
      gdbus call --session --dest org.gnome.SessionManager --object-path /org/gnome/SessionManager \
        --method org.gnome.SessionManager.IsInhibited 8 | grep -q false
    }}
{poll}
The saver starts after 5 minutes, and is seen only if Screen Blank is set to more.
Raising Screen Blank delays your lock by as much."#
            ),
            Desktop::KdeWayland => format!(
                r#"For KDE Plasma on Wayland, install swayidle, and add this script to Autostart:
    #!/bin/sh
    agent=org.kde.Solid.PowerManagement.PolicyAgent
    no_film="gdbus call --session --dest $agent --object-path {KDE_AGENT} \
      --method $agent.HasInhibition 4 | grep -q false"
    start={start_word}
    exec swayidle timeout 300 "$no_film && $start" resume {stop_word}
{LOCK_KEEPS_ITS_TIME}"#
            ),
            Desktop::KdeX11 => format!(
                r#"For KDE Plasma on X11, install xprintidle, and add this script to Autostart:
    #!/bin/sh
    agent=org.kde.Solid.PowerManagement.PolicyAgent
    idle_ms() {{ xprintidle; }}
    no_film() {{
      gdbus call --session --dest $agent --object-path {KDE_AGENT} \
        --method $agent.HasInhibition 4 | grep -q false
    }}
{poll}
The saver starts after 5 minutes, and is seen only if Screen Locking is set to more.
Raising that time delays your lock by as much."#
            ),
            Desktop::Wayland => format!(
                "\
For other Wayland desktops, install swayidle, and start this with your session:
    {swayidle}
{LOCK_KEEPS_ITS_TIME}"
            ),
        })
    }
}

/// The D-Bus path at which KDE knows whether a program keeps the screen on.
const KDE_AGENT: &str = "/org/kde/Solid/PowerManagement/PolicyAgent";
const LOCK_KEEPS_ITS_TIME: &str = "\
The saver starts after 300 seconds, and does not lock. Your lock keeps its time and covers the
saver, so choose a shorter time here than the lock's.";
