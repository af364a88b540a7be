//! A test of the design: a kind of moment that the state machine has never heard of.

use tilesaver_game::Seed;

use super::Show;
use crate::director::Director;
use crate::moments::{Cue, Moment, Playhead};
use crate::{Caption, MomentKind, Phase, Scene, Session, Settings, Tone};

/// A moment that shows one word for a second.
struct Banner(&'static str);

impl Moment for Banner {
    fn kind(&self) -> Option<MomentKind> {
        Some(MomentKind::Decision)
    }

    fn length_ms(&self) -> f64 {
        1000.0
    }

    fn edit_scene(&self, _: Playhead, scene: &mut Scene) {
        scene.caption = Some(Caption::new(self.0, "", Tone::Accent));
    }
}

fn offer_banner(cue: Cue, _: &Session, _: &mut Director) -> Option<Box<dyn Moment>> {
    Some(Box::new(Banner(match cue {
        Cue::BeforeMove { .. } | Cue::Explain { .. } => "before",
        Cue::AfterMove { .. } => "after",
        Cue::AfterGame { .. } => "at the end",
    })))
}

#[test]
fn a_new_kind_of_moment_plays_at_every_cue_with_nothing_but_its_offer() {
    // The first game is lost in one move.
    let (settings, _) = Settings::parse([("board", "0789234567892345")], &|_| None);
    let mut show = Show { offers: &[offer_banner], ..Show::new(settings, Seed(1)) };
    let mut seen = Vec::new();
    for _ in 0..1400 {
        show.advance(10.0, &|| 0.0);
        let scene = show.scene();
        if scene.moment.is_some() {
            seen.push((scene.caption.unwrap().lead, scene.phase, scene.game.moves));
        }
    }
    seen.dedup();
    let expected = [
        ("before", Phase::Thinking, 0),
        ("after", Phase::Thinking, 1),
        ("at the end", Phase::GameOver, 1),
        ("before", Phase::Thinking, 0),
        ("after", Phase::Thinking, 1),
    ];
    assert_eq!(seen[..5], expected.map(|(word, phase, moves)| (word.to_owned(), phase, moves)));
}
