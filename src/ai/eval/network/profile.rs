//! The profiles: for each way in which a network is used, the scale of its values and the tuning
//! of the search.

use std::rc::Rc;

use tilesaver_game::{GameKind, Packed, Rank};

use super::neural::Neural;
use super::tuples::TupleSpec;
use super::{MOVE, USUAL_CEILING};
use crate::eval::strategy::{Instability, Shortfall};
use crate::eval::{Deepening, LogOddsMargin, Margins, Tuning, Value};

/// The value of a game that is sure to go on, in a tight stretch of 2048. Moves there differ by far
/// less than one [`MOVE`], so this scale is finer than the others.
pub const TIGHT_TOP_VALUE: Value = 1 << 20;

/// How the search treats the values of an n-tuple network.
pub struct TupleProfile {
    /// The value of a lost game.
    pub dead: Value,
    pub tuning: Tuning,
}

impl TupleProfile {
    pub fn of(spec: TupleSpec) -> TupleProfile {
        let usual_instability = 4 * MOVE as u64;
        match spec.game {
            GameKind::Classic => TupleProfile {
                // Live boards in deep trouble sum to well below 0, and must still be told apart.
                dead: -3000 * MOVE,
                tuning: Tuning {
                    cost: 8,
                    margins: Margins { slight: MOVE as u32, serious: 200 * MOVE as u32 },
                    deepening: Deepening { three_ply_halvings: 6, halvings_a_ply: 1, growth: 6 },
                    strategy: Rc::new(Instability {
                        usual_slides: 6_000,
                        usual_instability,
                        // Weights that also serve the rest of the game value the endgame so
                        // unevenly that a deeper search plays it worse.
                        trusted_from: if spec.has_endgame { Value::MIN } else { 2500 * MOVE },
                    }),
                },
            },
            GameKind::Threes => TupleProfile {
                dead: 0,
                tuning: Tuning {
                    cost: 18,
                    margins: Margins { slight: MOVE as u32, serious: 15 * MOVE as u32 },
                    deepening: Deepening { three_ply_halvings: 5, halvings_a_ply: 1, growth: 12 },
                    strategy: Rc::new(Instability {
                        usual_slides: 12_000,
                        usual_instability,
                        trusted_from: Value::MIN,
                    }),
                },
            },
        }
    }
}

/// How the search treats the values of a neural network.
pub struct NeuralProfile {
    /// The value of a game that is sure to go on.
    pub top: Value,
    /// Forward pruning skips a reply whose estimate trails the best value so far by more than this.
    pub pruning_margin: LogOddsMargin,
    /// The highest rank to show the network on most boards.
    pub ceiling: Rank,
    /// The same when the board has six sizes of tile from 1024 up.
    pub crowded_ceiling: Rank,
    pub tuning: Tuning,
}

impl NeuralProfile {
    /// The profile of a neural network that values every board of a game. Its values count moves,
    /// up to its horizon.
    pub fn whole_games(neural: &Neural) -> NeuralProfile {
        let top = Value::from(neural.horizon) * MOVE;
        NeuralProfile {
            top,
            pruning_margin: LogOddsMargin::one_over(16),
            ceiling: USUAL_CEILING,
            crowded_ceiling: USUAL_CEILING,
            tuning: Tuning {
                cost: if neural.game == GameKind::Threes { 120 } else { 60 },
                margins: Margins { slight: top as u32 / 1000, serious: top as u32 / 50 },
                deepening: Deepening { three_ply_halvings: 3, halvings_a_ply: 2, growth: 4 },
                strategy: Rc::new(Shortfall {
                    top,
                    usual_slides: 1_500,
                    usual_shortfall: top / 4,
                    least_shortfall: 0,
                    most_shortfall: top / 4 * 3,
                    contention_margin: LogOddsMargin::one_over(10),
                    first_probe_halvings: 3,
                    first_probe_slides: 128,
                }),
            },
        }
    }

    /// The profile of a neural network that values only the tight boards of 2048. Those have few
    /// branches, so `auto` often gets to ten plies.
    pub fn tight_stretches() -> NeuralProfile {
        let top = TIGHT_TOP_VALUE;
        NeuralProfile {
            top,
            pruning_margin: LogOddsMargin::one_over(24),
            ceiling: USUAL_CEILING,
            // Six sizes from 1024 up need every rank to 32768. This network's training includes
            // such boards, so it is shown them as they are.
            crowded_ceiling: Packed::TOP_RANK,
            tuning: Tuning {
                cost: 40,
                margins: Margins { slight: top as u32 / 4000, serious: top as u32 / 50 },
                deepening: Deepening { three_ply_halvings: 3, halvings_a_ply: 1, growth: 2 },
                strategy: Rc::new(Shortfall {
                    top,
                    usual_slides: 24_000,
                    usual_shortfall: top / 8,
                    // A board that looks safe still gets a quarter of the usual budget. There are so
                    // many of those that their small errors add up.
                    least_shortfall: top / 16,
                    most_shortfall: top / 5,
                    // The margin is wide, because the network's rare large errors cost more games
                    // than all its small ones.
                    contention_margin: LogOddsMargin::one_over(2),
                    first_probe_halvings: 4,
                    first_probe_slides: 48,
                }),
            },
        }
    }

    /// The profile of a block network. It learns from boards with 32768 as they are. Renumbering
    /// them would close a gap between two big tiles, and so promise merges that will not come.
    pub fn block() -> NeuralProfile {
        NeuralProfile { ceiling: Packed::TOP_RANK, ..Self::tight_stretches() }
    }
}
