//! What the show has on screen just now, in terms that suit any painter.
//!
//! The rows, the board and the caption are all read from the one current step, which is why they
//! cannot contradict each other.

use tilesaver_ai::explain::{Analysis, Verdict, percent};
use tilesaver_ai::search::{PlayerKind, Thoughts};
use tilesaver_game::{CELLS, Direction, Game, Outlook};

use super::{Phase, Show, Step};
use crate::settings::Motion;
use crate::theme::Face;
use crate::tour::{Beat, Tour};
use crate::{Moment, NewTile, Row, Tile, tiles};

/// Above this speed no one can read a single move's verdicts.
const FASTEST_READABLE_SPEED: f64 = 8.0;

impl Show {
    pub fn phase(&self) -> Phase {
        match self.step.what {
            Step::Thinking | Step::Waiting(_) | Step::Touring(..) | Step::Milestone => {
                Phase::Thinking
            }
            Step::Sliding { .. } => Phase::Sliding,
            Step::GameOver => Phase::GameOver,
        }
    }

    pub fn moment(&self) -> Option<Moment> {
        match &self.step.what {
            Step::Touring(_, tour) => Some(tour.moment),
            Step::Milestone => Some(Moment::Milestone),
            _ => None,
        }
    }

    /// Who really plays.
    pub fn player(&self) -> PlayerKind {
        self.ai.player()
    }

    /// The game on screen, which in a time-lapse is a little behind the one being played.
    pub fn shown_game(&self) -> &Game {
        self.glimpse.as_ref().map_or(&self.session.game, |glimpse| &glimpse.what)
    }

    /// A pause during the last slide shows the end at once.
    pub fn shows_game_over(&self) -> bool {
        self.phase() == Phase::GameOver || self.is_paused && self.session.game.is_over()
    }

    /// After a move, and until the next is begun, the thoughts that led to it.
    pub fn thoughts(&self) -> Thoughts {
        let thoughts = *self.ai.thinker().thoughts();
        match self.tour() {
            Some((_, tour, beat)) => tour.thoughts(beat),
            None if self.shows_game_over() => Thoughts { branches: [None; 4], ..thoughts },
            None => thoughts,
        }
    }

    /// There is one from when the move is chosen until it has been played.
    pub fn analysis(&self) -> Option<&Analysis> {
        match &self.step.what {
            Step::Waiting(analysis) | Step::Touring(analysis, _) => Some(analysis),
            Step::Sliding { analysis, .. } if !self.shows_game_over() => Some(analysis),
            _ => None,
        }
    }

    /// The move that is being played.
    pub fn chosen(&self) -> Option<Direction> {
        self.motion.turn.filter(|_| self.phase() == Phase::Sliding).map(|turn| turn.slide.direction)
    }

    /// Whether it stands still because of a pause. A step that is being explained does not.
    pub fn looks_paused(&self) -> bool {
        self.is_paused && (self.moment().is_none() || self.is_frozen())
    }

    /// The word in a direction's row, which is given only once it means something.
    pub fn verdict(&self, direction: Direction) -> Option<Verdict> {
        if self.is_blurred() || self.is_advice_hidden() {
            return None;
        }
        let Some(branch) = self.thoughts().branches[direction as usize] else {
            return Some(Verdict::Blocked);
        };
        let analysis = self.analysis()?;
        match self.tour() {
            None | Some((.., Beat::Verdict { .. })) => Some(analysis.verdict(direction)),
            // A risk needs no comparison, so it is told as soon as its direction has been tried.
            Some((_, tour, _)) if branch.is_done() => {
                match percent(analysis.risk_of_losing(analysis.candidate(direction)?)) {
                    0 => (tour.moment == Moment::CloseCall).then_some(Verdict::Safe),
                    risk => Some(Verdict::Risk(risk)),
                }
            }
            Some(_) => None,
        }
    }

    pub fn rows(&self) -> [Row; 4] {
        let thoughts = self.thoughts();
        let best = self.chosen().or(self.analysis().map(|analysis| analysis.best().direction()));
        let (highlighted, outlined) = match self.tour() {
            _ if self.is_blurred() || self.awaits_network() || self.is_advice_hidden() => {
                (None, None)
            }
            None if self.moment().is_some() => (None, None),
            Some((_, tour, Beat::Trial { index, .. })) => {
                (Some(tour.trials[index].direction), None)
            }
            Some((.., Beat::Opening)) => (None, None),
            Some((.., Beat::Verdict { .. })) | None => (thoughts.current(), best),
        };
        Direction::ALL.map(|direction| Row {
            direction,
            is_highlighted: highlighted == Some(direction),
            is_outlined: outlined == Some(direction),
            verdict: self.verdict(direction),
            length: if self.is_advice_hidden() {
                0.0
            } else {
                self.bars.lengths[direction as usize]
            },
            is_stale: !self.is_blurred() && thoughts.value(direction).is_none(),
        })
    }

    pub fn tiles(&self) -> Vec<Tile> {
        let board = self.shown_game().board();
        match self.tour() {
            Some((analysis, tour, Beat::Trial { index, way, .. }))
                if let Some(tried) = analysis.candidate(tour.trials[index].direction) =>
            {
                tiles::tried(&tried.slide, way)
            }
            Some((analysis, _, Beat::Verdict { way })) => tiles::tried(&analysis.best().slide, way),
            _ if self.is_animated() && self.glimpse.is_none() => {
                self.motion.tiles(board, self.age_ms)
            }
            _ => tiles::resting(board),
        }
    }

    /// All the new tiles of the direction being tried, and how many of them are showing.
    pub fn new_tiles(&self) -> (&[NewTile], usize) {
        match self.tour() {
            Some((_, tour, Beat::Trial { index, way: 1.0, dealt })) => {
                (&tour.trials[index].new_tiles, dealt)
            }
            _ => (&[], 0),
        }
    }

    /// During a moment or a wait, the wall that the tiles are being sent to, or are about to be.
    pub fn pointed_direction(&self) -> Option<Direction> {
        match (self.tour(), &self.step.what) {
            (Some((_, tour, Beat::Trial { index, .. })), _) => Some(tour.trials[index].direction),
            _ if self.is_advice_hidden() => None,
            (Some((analysis, _, Beat::Verdict { .. })), _)
            | (_, Step::Waiting(analysis))
            | (_, Step::Sliding { analysis, was_explained: true, .. }) => {
                Some(analysis.best().direction())
            }
            _ => None,
        }
    }

    /// The cells whose tiles the caption speaks of.
    pub fn mentioned_cells(&self) -> [bool; CELLS] {
        let board = self.session.game.board();
        match self.tour() {
            Some((analysis, _, Beat::Verdict { way: 1.0 })) => analysis.reason().cells,
            None if self.moment() == Some(Moment::Milestone) => {
                board.0.map(|rank| rank == board.top_rank())
            }
            _ => [false; CELLS],
        }
    }

    /// How far the celebration of a new largest tile has come, from 0 to 1.
    pub fn flourish(&self) -> Option<f32> {
        self.motion.flourish(self.age_ms).filter(|&time| time >= 0.0 && self.is_animated())
    }

    /// The tiles that may come next, in a game that shows them.
    pub fn preview(&self) -> Vec<Face> {
        let game = self.shown_game();
        let outlook = game.position.outlook.filter(|_| self.phase() != Phase::GameOver);
        let ranks = outlook.into_iter().flat_map(Outlook::preview);
        ranks.map(|rank| self.palette.theme.face(rank, game.rules)).collect()
    }

    pub(super) fn is_animated(&self) -> bool {
        !self.is_frozen()
            && match self.settings.motion {
                Motion::Auto => !self.preferences.reduced_motion,
                motion => motion == Motion::Full,
            }
    }

    pub(super) fn is_advice_hidden(&self) -> bool {
        self.hides_advice && self.driver.person().is_some()
    }

    pub(super) fn is_too_fast_to_read(&self) -> bool {
        self.settings.speed > FASTEST_READABLE_SPEED
    }

    /// Moves are too fast to follow, so the rows have only slow bars.
    pub(super) fn is_blurred(&self) -> bool {
        let is_fast = self.is_too_fast_to_read() || self.time_lapse_goal().is_some();
        let is_still =
            !matches!(self.step.what, Step::Thinking | Step::Sliding { was_explained: false, .. });
        is_fast && !is_still && !self.is_waiting()
    }

    pub(super) fn tour(&self) -> Option<(&Analysis, &Tour, Beat)> {
        let Step::Touring(analysis, tour) = &self.step.what else { return None };
        Some((analysis, tour, tour.beat(self.step_age_ms(), self.is_animated()).0))
    }
}
