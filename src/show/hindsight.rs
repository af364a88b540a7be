//! Hindsight: the AI's last moves, which are searched again once the game is lost, to find the move
//! at which it turned.

use std::collections::VecDeque;

use tilesaver_ai::eval::{Margins, Value};
use tilesaver_ai::search::{Depth, Thoughts};
use tilesaver_explain::Analysis;
use tilesaver_game::{Direction, Game, Turn};

use crate::ai::Ai;
use crate::slicer::Slice;

/// How many moves are remembered. A game that went on for longer than this after a setback had
/// recovered from it.
const MOST_MOVES: usize = 150;
/// How many of the very last moves are searched again.
const LAST_MOVES_JUDGED: usize = 20;
/// The least cost of a turning point, as a share of the greatest cost of any move. The last tiles of
/// a game always cost most, but the game has usually turned before them.
const TURNING_SHARE: f64 = 0.08;

/// One of the AI's moves.
#[derive(Clone, Copy)]
pub struct PastMove {
    /// The game just before the move.
    pub game: Game,
    pub direction: Direction,
    /// How many moves ahead the search looked.
    pub plies: u8,
    /// What the search expected of the move, on the scale that has these margins.
    value: Value,
    margins: Margins,
}

impl PastMove {
    /// The slide and the new tile that followed, found by playing the move again on a copy.
    pub fn turn(&self) -> Option<Turn> {
        { self.game }.play(self.direction)
    }
}

/// The latest moves of the game in play, as far back as the AI has made them all.
#[derive(Default)]
pub struct Hindsight(VecDeque<PastMove>);

impl Hindsight {
    /// Remembers that the best move of this analysis is about to be played.
    pub fn note(&mut self, game: Game, analysis: &Analysis) {
        let &Analysis { best_value: value, margins, plies, .. } = analysis;
        if self.0.back().is_some_and(|last| last.game.moves + 1 != game.moves) {
            self.0.clear();
        }
        if self.0.len() == MOST_MOVES {
            self.0.pop_front();
        }
        self.0.push_back(PastMove {
            game,
            direction: analysis.best().direction(),
            plies,
            value,
            margins,
        });
    }

    /// The inquest into a game that the AI has just lost. It looks at the last moves, and at the
    /// earlier one after which the search's value fell furthest and never came back.
    pub fn inquest(&self, end: &Game) -> Inquest {
        let Some(last) = self.0.back().filter(|last| last.game.moves + 1 == end.moves) else {
            return Inquest::default();
        };
        let mut pending: Vec<_> = self.0.iter().rev().take(LAST_MOVES_JUDGED).copied().collect();
        let (mut best_later, mut deepest) = (last.value, None);
        for (age, past) in
            self.0.iter().rev().take_while(|past| past.margins == last.margins).enumerate()
        {
            let fall = past.value.saturating_sub(best_later);
            if age >= LAST_MOVES_JUDGED && fall > deepest.map_or(0, |(fall, _)| fall) {
                deepest = Some((fall, *past));
            }
            best_later = best_later.max(past.value);
        }
        pending.extend(deepest.map(|(_, past)| past));
        Inquest { remembered: self.0.iter().copied().collect(), pending, ..Inquest::default() }
    }
}

/// A move as the second search sees it.
#[derive(Clone)]
pub struct Judged {
    pub past: PastMove,
    pub turn: Turn,
    pub thoughts: Thoughts,
    pub analysis: Analysis,
    /// Whether the choice of move is to blame, and not the new tile. It can be only by the word of a
    /// deeper search than the one that chose.
    pub is_poor_choice: bool,
    /// The value that was lost to the choice or to the tile.
    cost: i64,
}

/// The second search of some moves of a lost game, at `depth=auto`. It runs during Game Over.
#[derive(Default)]
pub struct Inquest {
    /// The game's last moves, in the order of play.
    remembered: Vec<PastMove>,
    /// The moves still to be judged, the latest first.
    pending: Vec<PastMove>,
    /// Whether the search of the next of those has begun.
    is_searching: bool,
    /// The moves that have been judged, in the order of play.
    judged: Vec<Judged>,
}

impl Inquest {
    pub fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn has_moves(&self) -> bool {
        !self.is_done() || !self.judged.is_empty()
    }

    /// The moves from this one to the end of the game.
    pub fn moves_from(&self, first: &PastMove) -> &[PastMove] {
        let start = self.remembered.partition_point(|past| past.game.moves < first.game.moves);
        &self.remembered[start..]
    }

    /// Judges moves until the slice runs out or all are done.
    pub fn work(&mut self, ai: &mut Ai, slice: &mut Slice) {
        while let Some(&past) = self.pending.last() {
            if !self.is_searching {
                ai.begin_move(&past.game.position, Depth::Auto, false);
            }
            self.is_searching = !ai.think(1.0, slice);
            if self.is_searching {
                return;
            }
            self.pending.pop();
            self.judged.extend(Judged::of(past, ai));
        }
    }

    /// The move at which the game turned: the earliest that cost much, and whose cost was never made
    /// up again.
    pub fn turning_point(&self) -> Option<&Judged> {
        let weight =
            |judged: &Judged| judged.cost as f64 / f64::from(judged.analysis.margins.serious);
        let is_lasting = |&(index, judged): &(usize, &Judged)| {
            let Analysis { best_value, margins, .. } = judged.analysis;
            let mut later = self.judged[index + 1..]
                .iter()
                .map(|later| &later.analysis)
                .filter(|later| later.margins == margins);
            judged.cost > 0
                && later.all(|later| {
                    i64::from(later.best_value) < i64::from(best_value) - judged.cost / 2
                })
        };
        let setbacks = self.judged.iter().enumerate().filter(is_lasting).map(|(_, judged)| judged);
        let greatest = setbacks.clone().map(weight).fold(0.0, f64::max);
        setbacks
            .clone()
            .find(|judged| weight(judged) >= TURNING_SHARE * greatest)
            .or(self.judged.last())
    }
}

impl Judged {
    /// Judges a move by the search that the AI has just finished on its position.
    fn of(past: PastMove, ai: &Ai) -> Option<Judged> {
        let analysis = Analysis::new(past.game.rules, &past.game.position, ai.thinker())?;
        let (played, turn) = (analysis.candidate(past.direction)?, past.turn()?);
        let came = played.outcomes.iter().find(|outcome| outcome.spawn == turn.spawn)?;
        let bad_luck =
            i64::from(analysis.best_value) - i64::from(played.gap) - i64::from(came.value?);
        let is_judge = analysis.plies > past.plies && played.gap > analysis.margins.slight;
        let poor_choice = if is_judge { played.gap.into() } else { 0 };
        // A tile that the better move would not have risked is the choice's fault too.
        let is_poor_choice =
            is_judge && (poor_choice >= bad_luck || played.gap >= analysis.margins.serious);
        let cost = if is_poor_choice { poor_choice + bad_luck.max(0) } else { bad_luck };
        Some(Judged {
            past,
            turn,
            thoughts: *ai.thinker().thoughts(),
            analysis,
            is_poor_choice,
            cost,
        })
    }
}
