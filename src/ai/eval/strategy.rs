//! The strategies by which `depth=auto` shares out its time: what a chess engine calls time
//! management.
//!
//! `auto` deepens its search probe by probe, and after each probe asks a strategy how many slides
//! the board deserves. Slides stand for time, so that play is the same on every machine. Each
//! evaluator names the strategy that suits the meaning of its values. Every `usual_slides` is set
//! so that a move averages under 3 ms in a desktop browser.

use super::{LogOddsMargin, Value};

/// What is known of a board with at least two legal moves, after a probe.
pub struct Findings {
    /// The number of different tiles on the board.
    pub tile_sizes: u32,
    /// The values of the best and the second-best move.
    pub leaders: [Value; 2],
    /// The values of the same two moves in the probe before, if there was one.
    pub earlier: Option<[Value; 2]>,
}

/// A rule for how much search a board deserves.
pub trait Strategy {
    /// The most slides that the whole search of this board should take. 0 ends the deepening.
    fn budget(&self, findings: &Findings) -> u64;

    /// A root move whose value is below this is not searched any deeper.
    fn contention_threshold(&self, _best: Value) -> Value {
        Value::MIN
    }

    /// The cut-off of the first probe, which has two plies: `n` stands for a likelihood of 2^-n. With
    /// `None` that probe is exact.
    fn first_probe_halvings(&self) -> Option<u8> {
        None
    }

    /// The fewest slides that the first probe is taken to cost, when `auto` predicts the cost of a
    /// deeper one.
    fn first_probe_slides(&self) -> u64 {
        0
    }
}

/// The heuristics' strategy: more sizes of tile get more search. Each size takes up a cell for a
/// long time, and a game is lost when the cells run out.
pub struct TileSizes {
    /// The budget for nine sizes. Each size more doubles it and each size fewer halves it, up to
    /// eight times as much and down to an eighth.
    pub usual_slides: u64,
}

impl Strategy for TileSizes {
    fn budget(&self, findings: &Findings) -> u64 {
        const USUAL_SIZES: u32 = 9;
        let sizes = findings.tile_sizes.clamp(USUAL_SIZES - 3, USUAL_SIZES + 3);
        (self.usual_slides << sizes) >> USUAL_SIZES
    }
}

/// The n-tuple networks' strategy: unstable values get more search. The instability is how far the
/// last probe moved either of the two best values. These values estimate the game's outcome, so
/// the last correction foretells the size of the next.
pub struct Instability {
    /// The budget at the usual instability. It grows in proportion, up to 16 times as much.
    pub usual_slides: u64,
    /// The instability that gets `usual_slides`. It is a tuned scale, in the evaluator's values.
    pub usual_instability: u64,
    /// The lowest best value at which the search deepens past its second probe. Some networks' low
    /// values are so uneven that a deeper search plays worse by them.
    pub trusted_from: Value,
}

impl Strategy for Instability {
    fn budget(&self, findings: &Findings) -> u64 {
        /// A deeper search hardly ever overturns a lead of this many times the instability.
        const SAFE_LEAD: u64 = 8;
        // It takes two probes to measure the instability, so the first leaves room for a second.
        let Some(earlier) = findings.earlier else { return 4 * self.usual_slides };
        let [best, second] = findings.leaders;
        let instability = u64::from(best.abs_diff(earlier[0]).max(second.abs_diff(earlier[1])));
        if best < self.trusted_from || u64::from(best.abs_diff(second)) > SAFE_LEAD * instability {
            return 0;
        }
        self.usual_slides * instability.min(16 * self.usual_instability) / self.usual_instability
    }
}

/// The neural networks' strategy: a likely loss gets more search, as long as two moves are close.
/// A value stands for the chance that the game survives the network's horizon, a few hundred moves.
/// The shortfall is how far the best value lies below certainty.
pub struct Shortfall {
    /// The value of certain survival.
    pub top: Value,
    /// The budget at the usual shortfall. It grows with the square of the shortfall.
    pub usual_slides: u64,
    /// The shortfall that gets `usual_slides`. It is a tuned scale, in the evaluator's values.
    pub usual_shortfall: Value,
    /// The budget is never less than at this shortfall.
    pub least_shortfall: Value,
    /// The budget stops growing at this shortfall.
    pub most_shortfall: Value,
    /// A deeper search seldom picks a move that trails the best one by more than this.
    pub contention_margin: LogOddsMargin,
    /// The first probe's cut-off, as `n` in 2^-n. Even that probe is pruned, since the network is slow.
    pub first_probe_halvings: u8,
    /// What the first probe costs with an empty transposition table. The search for the move before
    /// often leaves one whole probe in the table, and the probe after that one would then be
    /// predicted to cost far too little.
    pub first_probe_slides: u64,
}

impl Strategy for Shortfall {
    fn budget(&self, findings: &Findings) -> u64 {
        let [best, second] = findings.leaders;
        if second < self.contention_threshold(best) {
            return 0;
        }
        let square = |gap: Value| u64::from(gap.unsigned_abs()).pow(2);
        let shortfall = (self.top - best).max(self.least_shortfall).min(self.most_shortfall);
        self.usual_slides * square(shortfall) / square(self.usual_shortfall)
    }

    fn contention_threshold(&self, best: Value) -> Value {
        self.contention_margin.below(best, self.top)
    }

    fn first_probe_halvings(&self) -> Option<u8> {
        Some(self.first_probe_halvings)
    }

    fn first_probe_slides(&self) -> u64 {
        self.first_probe_slides
    }
}
