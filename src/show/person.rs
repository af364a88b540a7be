//! A person at the controls: the verdict on that person's last move, and when the AI takes over again.

use tilesaver_ai::search::Thinker;
use tilesaver_explain::{Analysis, Reason, Verdict};
use tilesaver_game::{Direction, Game};

use crate::slicer::Slice;

/// A person who gives no input for this long hands the game back to the AI.
const PATIENCE_MS: f64 = 60_000.0;
/// The seconds at the end of that time which are counted down on screen.
const WARNING_SECONDS: f64 = 10.0;

pub struct Person {
    pub agreement: Agreement,
    /// When the person last gave input. It is `None` for one who took over a paused show, which the
    /// AI never takes back by itself.
    last_input_ms: Option<f64>,
    /// The person's last move. An undo leaves none.
    pub last_move: Option<LastMove>,
}

/// How often a person has played a best move.
#[derive(Clone, Copy, Default)]
pub struct Agreement {
    /// The moves that were judged. One that the next move follows too soon is not.
    pub judged: u32,
    /// Those of the judged moves that were a best move.
    pub agreed: u32,
}

/// A move that a person has played, and what the AI thinks of it.
pub struct LastMove {
    pub direction: Direction,
    opinion: Opinion,
}

enum Opinion {
    /// The move came before the advice was ready, so the search of the game before it goes on.
    Pending(Box<dyn Thinker>, Game),
    Known(Box<Judgement>),
}

/// The verdict on a move, by a finished search of the position before it.
pub struct Judgement {
    pub analysis: Analysis,
    /// One of `Best`, `AsGood`, `Worse` and `Bad`.
    pub verdict: Verdict,
    /// After a bad move, why the best one was better.
    pub reason: Option<Reason>,
}

impl LastMove {
    pub fn judgement(&self) -> Option<&Judgement> {
        if let Opinion::Known(judgement) = &self.opinion { Some(judgement) } else { None }
    }
}

impl Person {
    pub fn new(now_ms: f64, was_paused: bool) -> Person {
        let last_input_ms = (!was_paused).then_some(now_ms);
        Person { agreement: Agreement::default(), last_input_ms, last_move: None }
    }

    /// Notes that the person is still there.
    pub fn note_input(&mut self, now_ms: f64) {
        self.last_input_ms = self.last_input_ms.and(Some(now_ms));
    }

    /// The whole seconds until the AI takes the game back, once they are being counted down.
    pub fn countdown(&self, now_ms: f64) -> Option<u32> {
        let seconds = self.seconds_left(now_ms)?;
        (seconds <= WARNING_SECONDS).then_some(seconds as u32)
    }

    /// When the countdown next begins or changes. A frame loop wakes for each of its seconds, so none
    /// of them goes by unseen.
    pub fn next_tick_ms(&self, now_ms: f64) -> Option<f64> {
        let seconds = (self.seconds_left(now_ms)? - 1.0).min(WARNING_SECONDS);
        Some(self.last_input_ms? + PATIENCE_MS - 1000.0 * seconds)
    }

    fn seconds_left(&self, now_ms: f64) -> Option<f64> {
        Some(((self.last_input_ms? + PATIENCE_MS - now_ms) / 1000.0).ceil())
    }

    /// Notes a move in `game`, with the search of that position, which need not be finished.
    pub fn note_move(&mut self, game: Game, direction: Direction, search: Box<dyn Thinker>) {
        self.last_move = Some(LastMove { direction, opinion: Opinion::Pending(search, game) });
    }

    /// Whether the last move still waits for its verdict.
    pub fn awaits_verdict(&self) -> bool {
        self.last_move.as_ref().is_some_and(|last| last.judgement().is_none())
    }

    /// Goes on with the search that judges the last move, for as long as the slice lasts.
    pub fn judge(&mut self, slice: &mut Slice) {
        let Some(LastMove { direction, opinion }) = &mut self.last_move else { return };
        if let Opinion::Pending(search, game) = opinion
            && slice.run(&mut **search, u32::MAX)
        {
            let analysis = Analysis::new(game.rules, &game.position, &**search)
                .expect("the move that was played is legal");
            let gap = analysis.candidate(*direction).map(|played| played.gap);
            self.agreement.judged += 1;
            self.agreement.agreed += u32::from(gap == Some(0));
            let verdict = analysis.verdict_by_value(*direction);
            let reason = (verdict == Verdict::Bad).then(|| analysis.correction(*direction));
            *opinion = Opinion::Known(Box::new(Judgement { analysis, verdict, reason }));
        }
    }
}
