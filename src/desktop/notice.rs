//! The notice: a caption that tells the viewer, for a few seconds, about a bad setting. A host shows
//! no one the warnings on standard error.

use std::ops::Range;

use tilesaver_show::{Caption, Scene, Tone};

/// When the notice is on screen, in seconds from the window's opening. It lasts long enough to be
/// read after a host's fade.
const SHOWN_SECONDS: Range<f64> = 0.5..8.0;
/// The most characters of a fault that are shown, which fill two lines of the caption.
const LONGEST_FAULT: usize = 110;

/// The notice's caption, if anything is wrong.
pub struct Notice(Option<Caption>);

impl Notice {
    /// A notice that gives the first of the faults, and counts the others.
    pub fn of(faults: &[String]) -> Notice {
        Notice(faults.split_first().map(|(first, others)| {
            // The font has only ASCII's letters.
            let printable = |letter: char| {
                if letter.is_ascii_graphic() || "… ".contains(letter) { letter } else { '?' }
            };
            let mut words: String = first.chars().take(LONGEST_FAULT).map(printable).collect();
            if first.chars().count() > LONGEST_FAULT {
                words.push('…');
            }
            if !others.is_empty() {
                words += &format!(" (and {} more)", others.len());
            }
            Caption::new("Settings:", &words, Tone::Warning)
        }))
    }

    /// The scene with the notice in place of its caption, if the notice is shown at this age.
    pub fn over<'a>(&self, scene: Scene<'a>, age_seconds: f64) -> Scene<'a> {
        match &self.0 {
            Some(caption) if SHOWN_SECONDS.contains(&age_seconds) => {
                Scene { caption: Some(caption.clone()), ..scene }
            }
            _ => scene,
        }
    }

    /// How long it is, from this age, until the notice next comes or goes. It may be infinite.
    pub fn rest_seconds(&self, age_seconds: f64) -> f64 {
        let next =
            [SHOWN_SECONDS.start, SHOWN_SECONDS.end].into_iter().find(|&time| time > age_seconds);
        next.filter(|_| self.0.is_some()).map_or(f64::INFINITY, |time| time - age_seconds)
    }
}
