//! What the search and the show must know of an evaluator, besides its values.

use std::rc::Rc;

use super::strategy::Strategy;

/// The numbers that were measured or tuned for one evaluator.
#[derive(Clone)]
pub struct Tuning {
    /// The time of one slide and its evaluation, as a multiple of that time with 2048's heuristic.
    pub cost: u32,
    pub margins: Margins,
    pub deepening: Deepening,
    pub strategy: Rc<dyn Strategy>,
}

/// The gaps between two moves' values that count as slight and as serious. Each evaluator has a
/// scale of its own. At depth 2, about a tenth of all gaps are slight and a third are serious.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margins {
    pub slight: u32,
    pub serious: u32,
}

/// How the probes of `depth=auto` grow. Each has one more ply than the last, and a lower cut-off:
/// the likelihood below which a line of play is not followed any further.
#[derive(Clone, Copy)]
pub struct Deepening {
    /// How many times a likelihood of 1 is halved to give the cut-off at three plies.
    pub three_ply_halvings: u8,
    /// How many times each further ply halves the cut-off again.
    pub halvings_a_ply: u8,
    /// The effective branching factor: about how many times more slides each probe takes than the
    /// one before.
    pub growth: u64,
}
