//! The flashback, which follows Game Over. It rewinds to the move at which the game turned, plays
//! it again, and says whether that was bad luck or a poor choice.

use std::ops::Range;

use tilesaver_explain::{Fact, Reason, damage_done, damages, percent, with_article};
use tilesaver_game::notation::grouped;
use tilesaver_game::{Direction, Turn};

use super::{Cue, Moment, Playhead};
use crate::bars::Weighing;
use crate::caption::counted;
use crate::director::Director;
use crate::hindsight::{Judged, PastMove};
use crate::tiles::{self, ease_out};
use crate::{Caption, Focus, MomentKind, Scene, SceneKind, Session, Tone};

/// When the game runs backwards, and the most moves that this shows. More would only flicker.
const REWIND_MS: Range<f64> = 0.0..1200.0;
const MOST_REWOUND: usize = 8;
/// When the tiles slide, when the new tile falls, and when a flashback to bad luck ends.
const SLIDE_MS: Range<f64> = 2100.0..2600.0;
const FALL_MS: Range<f64> = 2800.0..3300.0;
const LENGTH_MS: f64 = 7000.0;
/// After a poor choice, when the tiles slide the better way instead, and when that flashback ends.
const BETTER_MS: Range<f64> = 5700.0..6100.0;
const POOR_CHOICE_MS: f64 = 8600.0;

struct Flashback {
    judged: Judged,
    /// The moves that the rewind takes back, the latest first. The last is the judged one.
    rewound: Vec<PastMove>,
    verdict: Caption,
    /// The cells that the verdict is about, on the board with the new tile.
    cells: Vec<usize>,
    /// After a poor choice, why the better move is better.
    better: Option<Reason>,
}

pub fn offer(cue: Cue, _: &Session, director: &mut Director) -> Option<Box<dyn Moment>> {
    let Cue::AfterGame { inquest } = cue else { return None };
    let judged = inquest.turning_point()?;
    director.has_time_for_flashback().then_some(())?;
    let (verdict, cells) =
        if judged.is_poor_choice { (poor_choice(judged), vec![]) } else { bad_luck(judged)? };
    let better =
        judged.is_poor_choice.then(|| judged.analysis.reason_against(judged.past.direction));
    let later = inquest.moves_from(&judged.past);
    let stride = later.len().div_ceil(MOST_REWOUND).max(1);
    let rewound = later.iter().copied().step_by(stride).rev().collect();
    Some(Box::new(Flashback { judged: judged.clone(), rewound, verdict, cells, better }))
}

fn poor_choice(Judged { past, analysis, .. }: &Judged) -> Caption {
    let (played, risk) = (
        past.direction.title(),
        analysis.candidate(past.direction).map_or(0.0, |played| played.risk),
    );
    let rest = match risk > analysis.best().risk {
        true => format!("it gambled on {played}, and need not have."),
        false => format!("it played {played}, looking only {} ahead.", counted(past.plies, "move")),
    };
    Caption::new("A poor choice:", &rest, Tone::Danger)
}

/// The verdict on an unlucky tile, with the cells that it is about.
fn bad_luck(
    Judged { turn: Turn { slide, spawn }, analysis, .. }: &Judged,
) -> Option<(Caption, Vec<usize>)> {
    let (rules, outcomes) = (analysis.rules, &analysis.candidate(slide.direction)?.outcomes);
    let came = outcomes.iter().find(|outcome| outcome.spawn == *spawn)?;
    let better = percent(
        outcomes.iter().filter(|other| other.value > came.value).map(|other| other.chance).sum(),
    );
    let (damage, cells) = damages(rules, slide, *spawn).into_iter().next().unzip();
    let did = match damage {
        _ if !rules.can_move(&spawn.onto(&slide.after)) => "ended the game".into(),
        Some(damage) => damage_done(rules, damage, spawn.rank),
        None => "came in the wrong place".into(),
    };
    let tile = rules.tile_value(spawn.rank);
    let rest = match better {
        0 => format!("this {tile} {did}."),
        _ => format!(
            "this {tile} {did}. There was {}% chance of a better tile.",
            with_article(better)
        ),
    };
    Some((
        Caption::new("Bad luck:", &rest, Tone::Warning),
        [cells.unwrap_or_default(), vec![spawn.cell]].concat(),
    ))
}

impl Flashback {
    /// Shows the tiles sliding back to where they came from, while the rewind lasts.
    fn show_rewind(&self, playhead: Playhead, scene: &mut Scene) {
        let taken_back = playhead.share_of(REWIND_MS) * self.rewound.len() as f32;
        if let Some(past) = self.rewound.get(taken_back as usize)
            && let Some(turn) = past.turn()
        {
            scene.tiles = tiles::sliding(&turn.slide, 1.0 - ease_out(taken_back.fract()));
            scene.move_number = past.game.moves;
            scene.banner = Some(("Rewinding".into(), Tone::Warning));
        }
    }

    /// Shows the move that the second search prefers, with its reason if it has a simple one.
    fn show_better_move(&self, reason: &Reason, playhead: Playhead, scene: &mut Scene) {
        let analysis = &self.judged.analysis;
        let (best, slid) = (analysis.best(), ease_out(playhead.share_of(BETTER_MS)));
        let direction = best.direction().title();
        let rest = match reason.fact {
            Fact::NothingSimple => {
                format!("a search {} deep finds it.", counted(analysis.plies, "move"))
            }
            _ => analysis.sentence(reason).rest,
        };
        scene.caption =
            Some(Caption::new(&format!("{direction} was better:"), &rest, Tone::Accent));
        scene.banner = Some((format!("If it had played {direction}"), Tone::Accent));
        (scene.rim, scene.pointer) = (Some(Tone::Accent), Some((best.direction(), Tone::Accent)));
        (scene.tiles, scene.focus) = (tiles::sliding(&best.slide, slid), None);
        if slid == 1.0 {
            scene.point_at(Focus { cells: analysis.cells_after(reason, best), tone: Tone::Accent });
        }
    }
}

impl Moment for Flashback {
    fn kind(&self) -> Option<MomentKind> {
        None
    }

    fn length_ms(&self) -> f64 {
        if self.better.is_some() { POOR_CHOICE_MS } else { LENGTH_MS }
    }

    fn rest_ms(&self, playhead: Playhead) -> f64 {
        let spans = [REWIND_MS, SLIDE_MS, FALL_MS, BETTER_MS];
        playhead.rest_ms(&spans[..3 + usize::from(self.better.is_some())], self.length_ms())
    }

    fn edit_weighing(&self, _: Playhead, weighing: &mut Weighing) {
        let Judged { past, thoughts, analysis, .. } = &self.judged;
        *weighing = Weighing {
            thoughts: *thoughts,
            final_best: Some(analysis.best_value),
            verdicts: Direction::ALL.map(|direction| Some(analysis.verdict(direction))),
            highlighted: Some(past.direction),
            outlined: Some(analysis.best().direction()),
        };
    }

    fn edit_scene<'a>(&'a self, playhead: Playhead, scene: &mut Scene<'a>) {
        let Judged { past, turn: Turn { slide, spawn }, analysis, .. } = &self.judged;
        let lead = format!("Back to move {}", grouped(past.game.moves));
        let when = format!(
            "({} from the end)",
            counted(scene.session.game.moves - past.game.moves, "move")
        );
        (scene.kind, scene.game, scene.rim) =
            (SceneKind::Flashback, &past.game, Some(Tone::Warning));
        scene.move_number = past.game.moves;
        scene.entitle("In hindsight", Tone::Warning);
        scene.heading.note = format!("looking {} ahead", analysis.plies);
        scene.banner = Some(("Where it went wrong".into(), Tone::Warning));
        (scene.tiles, scene.caption) =
            (tiles::resting(&slide.before), Some(Caption::new(&lead, &when, Tone::Warning)));
        self.show_rewind(playhead, scene);
        if playhead.elapsed_ms >= SLIDE_MS.start {
            scene.tiles = tiles::sliding(slide, ease_out(playhead.share_of(SLIDE_MS)));
            scene.pointer = Some((slide.direction, self.verdict.tone));
        }
        if playhead.elapsed_ms >= FALL_MS.start {
            let fallen = playhead.share_of(FALL_MS);
            scene.tiles.push(tiles::falling(*spawn, fallen));
            if fallen == 1.0 {
                scene.caption = Some(self.verdict.clone());
                scene.point_at(Focus { cells: self.cells.clone(), tone: self.verdict.tone });
            }
        }
        if let Some(reason) =
            self.better.as_ref().filter(|_| playhead.elapsed_ms >= BETTER_MS.start)
        {
            self.show_better_move(reason, playhead, scene);
        }
    }
}
