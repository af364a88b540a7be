//! Composes the scene from the show's state. Nothing here changes the show.

use tilesaver_explain::{Analysis, Verdict};
use tilesaver_game::{Direction, Outlook};

use super::Show;
use super::steps::Step;
use crate::bars::Weighing;
use crate::driver::Driver;
use crate::tempo::FASTEST_READABLE_SPEED;
use crate::{Focus, MomentKind, PanelRow, Phase, Scene, SceneKind, Status, Tone, tiles};

impl Show {
    /// What is on screen just now.
    pub fn scene(&self) -> Scene<'_> {
        let (phase, playhead, motion) = (self.phase(), self.playhead(), &self.effects.motion);
        let glimpse = self.mode.time_lapse().and_then(|time_lapse| time_lapse.glimpse());
        let (game, palette) = (glimpse.unwrap_or(self.game()), &self.appearance.palette);
        let outlook = game.position.outlook.filter(|_| phase != Phase::GameOver);
        let preview = outlook.into_iter().flat_map(Outlook::preview);
        let mut scene = Scene {
            settings: &self.settings,
            palette,
            session: self.session(),
            age_ms: self.age_ms,
            is_animated: self.appearance.is_animated,
            kind: if self.wall.is_some() { SceneKind::Wall } else { SceneKind::Board },
            wall: self.wall.as_ref(),
            phase,
            moment: self
                .step
                .moment()
                .map_or(self.cascade().map(|_| MomentKind::Milestone), |moment| moment.kind()),
            driver: self.mode.driver().kind(),
            player: self.ai.player(),
            is_paused: self.mode.is_paused(),
            looks_paused: self.looks_paused(),
            shows_advice: self.shows_advice,
            game,
            move_number: game.moves,
            tiles: match playhead.is_animated && glimpse.is_none() {
                true => motion.tiles(game.board(), self.age_ms),
                false => tiles::resting(game.board()),
            },
            new_tiles: vec![],
            pointer: self.advice().map(|analysis| (analysis.best().direction(), Tone::Accent)),
            focus: self.advice().filter(|_| matches!(self.step, Step::Waiting(_))).map(|advice| {
                Focus { cells: advice.cells_before(advice.reason()), tone: Tone::Accent }
            }),
            chain: vec![],
            spotlight: 0.0,
            light: None,
            banner: self.shows_game_over().then(|| ("Game over".into(), Tone::Danger)),
            flood: None,
            tree: None,
            flourish: motion
                .flourish(self.age_ms)
                .filter(|&time| time >= 0.0 && playhead.is_animated),
            rim: self.shows_game_over().then_some(Tone::Danger),
            preview: preview.map(|rank| palette.theme.face(rank, game.rules)).collect(),
            clock: self.time.clone().filter(|_| self.settings.clock),
            wander: self.wander.whereabouts(self.age_ms),
            heading: self.heading(),
            rows: self.rows(),
            aside: None,
            last_move: None,
            caption: self.caption(),
        };
        if let Some(cascade) = self.cascade() {
            cascade.edit_scene(
                &mut scene,
                !playhead.is_animated || !motion.is_travelling(self.age_ms),
            );
            scene.flourish = None;
        }
        if let Some(moment) = self.step.moment() {
            moment.edit_scene(playhead, &mut scene);
        }
        if let (Driver::Recorded(recorded), Step::Waiting(analysis)) =
            (self.mode.driver(), &self.step)
        {
            recorded.edit_scene(analysis, &mut scene);
        }
        if let Some(person) = self.mode.person() {
            self.edit_for_person(person, &mut scene);
        }
        self.edit_for_tree(&mut scene);
        scene
    }

    /// What the rows say about the search. While a move slides, that is the search that chose it.
    pub(super) fn weighing(&self) -> Weighing {
        let (mut thoughts, analysis) = (*self.ai.thinker().thoughts(), self.analysis());
        if self.shows_game_over() {
            thoughts.branches = [None; 4];
        }
        let is_legible = !self.is_blurred() && !self.is_advice_hidden();
        let is_marked = is_legible && !self.awaits_network();
        let verdict = |direction: Direction| match thoughts.branches[direction as usize] {
            _ if !is_legible => None,
            None => Some(Verdict::Blocked),
            Some(_) => Some(analysis?.verdict(direction)),
        };
        let best = analysis.map(|analysis| analysis.best().direction());
        let mut weighing = Weighing {
            thoughts,
            final_best: analysis.map(|analysis| analysis.best_value),
            verdicts: Direction::ALL.map(verdict),
            highlighted: thoughts.current().filter(|_| is_marked),
            outlined: self.sliding_direction().or(best).filter(|_| is_marked),
        };
        if let Some(moment) = self.step.moment() {
            moment.edit_weighing(self.playhead(), &mut weighing);
        }
        weighing
    }

    fn rows(&self) -> [PanelRow; 4] {
        let Weighing { thoughts, verdicts, highlighted, outlined, .. } = self.weighing();
        let lengths = if self.is_advice_hidden() { [0.0; 4] } else { self.effects.bars.lengths };
        let (analysis, is_blurred) = (self.analysis(), self.is_blurred());
        Direction::ALL.map(|direction| PanelRow {
            direction,
            status: match thoughts.branches[direction as usize] {
                None => Status::Blocked,
                Some(_) if self.sliding_direction() == Some(direction) => Status::Chosen,
                Some(branch) if branch.is_done() => Status::Done,
                Some(_) if thoughts.current() == Some(direction) => Status::Thinking,
                Some(_) => Status::Waiting,
            },
            value: thoughts.value(direction),
            risk: analysis.and_then(|analysis| Some(analysis.candidate(direction)?.risk)),
            verdict: verdicts[direction as usize],
            is_highlighted: highlighted == Some(direction),
            is_outlined: outlined == Some(direction),
            length: lengths[direction as usize],
            is_stale: !is_blurred && thoughts.value(direction).is_none(),
        })
    }

    fn phase(&self) -> Phase {
        match self.step {
            // A cascade is one moment to the element's `state`, in which the phase never changes.
            Step::Sliding { .. } if self.cascade().is_none() => Phase::Sliding,
            _ if self.step.is_after_game() => Phase::GameOver,
            _ => Phase::Thinking,
        }
    }

    /// The finished search that the rows show. Game Over shows none.
    fn analysis(&self) -> Option<&Analysis> {
        self.step.analysis().filter(|_| !self.shows_game_over())
    }

    /// The search whose best move the board points at and the caption explains: while the show
    /// waits, and while a move slides that a moment has just explained.
    pub(super) fn advice(&self) -> Option<&Analysis> {
        let is_told =
            matches!(self.step, Step::Waiting(_) | Step::Sliding { was_explained: true, .. });
        self.step.analysis().filter(|_| is_told && !self.is_advice_hidden())
    }

    /// The move whose tiles are on their way. In a recorded game it need not be the best move.
    fn sliding_direction(&self) -> Option<Direction> {
        let turn = self.effects.motion.turn.filter(|_| matches!(self.step, Step::Sliding { .. }));
        turn.map(|turn| turn.slide.direction)
    }

    /// Whether the scene is that of Game Over. A pause during a game's last slide shows it at once.
    pub(super) fn shows_game_over(&self) -> bool {
        self.step.is_after_game() || self.mode.is_paused() && self.game().is_over()
    }

    /// Whether the show is paused, and is not explaining a move that the viewer asked for.
    pub(super) fn looks_paused(&self) -> bool {
        self.mode.is_paused() && (self.step.moment().is_none() || self.is_frozen())
    }

    fn is_advice_hidden(&self) -> bool {
        !self.shows_advice && self.mode.person().is_some()
    }

    /// Whether moves come too fast to follow. The rows then have no words and no marks, and their
    /// bars show the average of recent moves.
    pub(super) fn is_blurred(&self) -> bool {
        let is_fast =
            self.settings.speed > FASTEST_READABLE_SPEED || self.mode.time_lapse().is_some();
        let is_plain_move =
            matches!(self.step, Step::Thinking | Step::Sliding { was_explained: false, .. });
        is_fast && is_plain_move && self.is_automatic()
    }
}
