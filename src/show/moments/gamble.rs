//! The moment for a gamble, which is a move that the AI plays although it risks the game. The tiles
//! slide, the empty cells show which new tiles would end the game, and then the real one falls.

use tilesaver_explain::{Analysis, Candidate, GAMBLE_RISK, Outcome, percent, with_article};
use tilesaver_game::{Direction, Rules};

use super::{Cue, Moment, Playhead};
use crate::director::Director;
use crate::tempo::Tempo;
use crate::tiles::{self, ease_out};
use crate::{Aside, Caption, Focus, MomentKind, NewTile, Scene, Session, Tone};

const SLIDE_MS: f64 = 350.0;
/// How long the odds are shown: for the first gamble of a run, and for those that follow it.
const FIRST_ODDS_MS: f64 = 2400.0;
const LATER_ODDS_MS: f64 = 1400.0;
const FALL_MS: f64 = 800.0;
const VERDICT_MS: f64 = 900.0;

struct Gamble {
    played: Candidate,
    /// The chance that the new tile ends the game at once.
    sudden_loss: f64,
    /// The safest move, if that has less risk.
    safer_move: Option<Direction>,
    follows_another: bool,
    /// When the new tile begins to fall.
    fall_ms: f64,
}

/// Every move that could be the game's last is held, so no game ends unannounced. Of the other
/// gambles, the first of a run is.
pub fn offer(cue: Cue, session: &Session, _: &mut Director) -> Option<Box<dyn Moment>> {
    let (Cue::BeforeMove { analysis, .. } | Cue::Explain { analysis, .. }) = cue else {
        return None;
    };
    let risk = analysis.risk_of_losing(analysis.best());
    if risk < GAMBLE_RISK {
        return None;
    }
    let follows_another = session.timeline.is_in_a_run_of_gambles(session.game.moves + 1);
    let gamble = Gamble::new(analysis, follows_another);
    let is_held =
        gamble.sudden_loss > 0.0 || !follows_another || matches!(cue, Cue::Explain { .. });
    is_held.then(|| Box::new(gamble) as _)
}

impl Gamble {
    fn new(analysis: &Analysis, follows_another: bool) -> Gamble {
        let played = analysis.best().clone();
        let fatal =
            played.outcomes.iter().filter(|outcome| ends_game(analysis.rules, &played, outcome));
        let sudden_loss = match fatal.clone().count() {
            all if all == played.outcomes.len() => 1.0,
            _ => fatal.map(|outcome| outcome.chance).sum(),
        };
        let safest = analysis.candidates.iter().min_by_key(|other| percent(other.risk));
        let safer_move = safest
            .filter(|other| percent(other.risk) < percent(played.risk))
            .map(Candidate::direction);
        let fall_ms = SLIDE_MS + if follows_another { LATER_ODDS_MS } else { FIRST_ODDS_MS };
        Gamble { played, sudden_loss, safer_move, follows_another, fall_ms }
    }

    /// The caption that gives the odds.
    fn odds(&self) -> Caption {
        let (direction, risk) = (self.played.direction().title(), percent(self.played.risk));
        let stake = match (percent(self.sudden_loss), risk) {
            (100, _) => "ends the game, whatever comes.".into(),
            (_, 100) => "loses within two moves, whatever comes.".into(),
            (sudden, _) => {
                let when = if sudden == risk { "at once" } else { "within two moves" };
                format!("has {}% chance of losing {when}.", with_article(risk))
            }
        };
        match self.safer_move {
            Some(safer) => Caption::new(
                "A gamble:",
                &format!("{direction} {stake} {} is safer, but rates lower.", safer.title()),
                Tone::Warning,
            ),
            None if risk == 100 => {
                Caption::new("No way out:", &format!("{direction} {stake}"), Tone::Danger)
            }
            None => Caption::new("No safe move:", &format!("{direction} {stake}"), Tone::Warning),
        }
    }

    /// The caption once a new tile has come.
    fn verdict(&self, rules: &dyn Rules, outcome: &Outcome) -> Caption {
        let tile = with_article(rules.tile_value(outcome.spawn.rank));
        let (lead, rest, tone) = match percent(outcome.risk) {
            0 if self.played.risk >= 0.5 => {
                ("It survives, against the odds!", String::new(), Tone::Accent)
            }
            0 => ("It survives.", format!("The new tile is {tile}."), Tone::Accent),
            100 if ends_game(rules, &self.played, outcome) => {
                ("It loses.", format!("The new tile is {tile}."), Tone::Danger)
            }
            100 => ("It is doomed:", "the next move will be the last.".into(), Tone::Danger),
            _ => ("Still alive,", "but the next move is not safe.".into(), Tone::Warning),
        };
        Caption::new(lead, &rest, tone)
    }
}

fn ends_game(rules: &dyn Rules, played: &Candidate, outcome: &Outcome) -> bool {
    !rules.can_move(&outcome.spawn.onto(&played.slide.after))
}

impl Moment for Gamble {
    fn kind(&self) -> Option<MomentKind> {
        Some(MomentKind::CloseCall)
    }

    fn length_ms(&self) -> f64 {
        self.fall_ms + FALL_MS + VERDICT_MS
    }

    fn rest_ms(&self, playhead: Playhead) -> f64 {
        playhead.rest_ms(&[0.0..SLIDE_MS, self.fall_ms..self.fall_ms + FALL_MS], self.length_ms())
    }

    fn tempo_after(&self) -> Tempo {
        Tempo::after_new_tile()
    }

    fn edit_scene(&self, playhead: Playhead, scene: &mut Scene) {
        let (rules, slide) = (scene.game.rules, &self.played.slide);
        let slid = ease_out(playhead.share_of(0.0..SLIDE_MS));
        let title = match percent(self.played.risk) {
            100 => "The last moves",
            _ if self.follows_another => "Still gambling",
            _ => "A gamble",
        };
        let odds = self.odds();
        scene.entitle(title, odds.tone);
        scene.banner = Some((title.into(), odds.tone));
        scene.aside = Some(Aside::Survival(100 - percent(self.played.risk)));
        // The light is the stronger, the more is at stake.
        let strength = 0.5 + 0.5 * self.played.risk as f32;
        scene.light = Some((odds.tone, strength));
        (scene.tiles, scene.chain) = (tiles::sliding(slide, slid), vec![]);
        (scene.rim, scene.pointer) = (Some(odds.tone), Some((slide.direction, odds.tone)));
        scene.caption = Some(odds);
        if slid < 1.0 {
            return;
        }
        let chip = |outcome: &Outcome| {
            let (note, tone) = match percent(outcome.risk) {
                0 => ("safe", Tone::Accent),
                100 => ("fatal", Tone::Danger),
                _ => ("risky", Tone::Warning),
            };
            NewTile { spawn: outcome.spawn, tone: Some(tone), note: note.into() }
        };
        scene.tiles.iter_mut().for_each(|tile| tile.is_dim = true);
        scene.new_tiles = self.played.outcomes.iter().map(chip).collect();
        // A copy of the game gets the same tile as the game itself will.
        let dealt = { *scene.game }.play(slide.direction).map(|turn| turn.spawn);
        let outcome = self.played.outcomes.iter().find(|outcome| Some(outcome.spawn) == dealt);
        let Some(outcome) = outcome.filter(|_| playhead.elapsed_ms >= self.fall_ms) else { return };
        let fallen = playhead.share_of(self.fall_ms..self.fall_ms + FALL_MS);
        scene.tiles.push(tiles::falling(outcome.spawn, fallen));
        scene.new_tiles.retain(|chip| chip.spawn.cell != outcome.spawn.cell && fallen < 1.0);
        if fallen == 1.0 {
            let verdict = self.verdict(rules, outcome);
            scene.focus = Some(Focus { cells: vec![outcome.spawn.cell], tone: verdict.tone });
            (scene.rim, scene.pointer) =
                (Some(verdict.tone), Some((slide.direction, verdict.tone)));
            scene.tiles.iter_mut().for_each(|tile| tile.is_dim = false);
            (scene.light, scene.banner, scene.aside) = (Some((verdict.tone, strength)), None, None);
            scene.caption = Some(verdict);
        }
    }
}
