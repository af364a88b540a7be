//! How the search works with each kind of network.

use tilesaver_game::{GameKind, Packed, Rank};

use super::neural::Neural;
use super::tuples::TupleSpec;
use super::{MOVE, USUAL_CEILING};
use crate::eval::{AutoPlan, Danger, Focus, LogOddsMargin, Margins, Tuning, Value};

/// The value of a sure thing in a tight stretch, where moves differ by far less than a move's worth.
pub const TIGHT_TOP_VALUE: Value = 1 << 20;
const USUAL_UNREST: u64 = 4 * MOVE as u64;

/// How the search treats the values of an n-tuple network.
pub struct TupleProfile {
    pub tuning: Tuning,
    /// The value of a lost game.
    pub dead: Value,
}

/// How the search treats the values of a neural network.
pub struct NeuralProfile {
    pub tuning: Tuning,
    /// The value of a game that is sure to go on.
    pub top: Value,
    /// Forward pruning skips a reply whose estimate trails the best reply's value by more than this.
    pub pruning_margin: LogOddsMargin,
    /// The highest rank to show the network when the board has six sizes of tile from 1024 up.
    pub crowded_ceiling: Rank,
}

const CLASSIC_TUPLES: Tuning = Tuning {
    cost: 8,
    margins: Margins { slight: MOVE as u32, serious: 200 * MOVE as u32 },
    auto: AutoPlan {
        usual_slides: 6_000,
        focus: Focus::Unrest { usual: USUAL_UNREST },
        two_ply_halvings: None,
        first_halvings: 6,
        halvings_a_ply: 1,
        growth: 6,
        trusted_from: Value::MIN,
    },
};

const THREES_TUPLES: Tuning = Tuning {
    cost: 18,
    margins: Margins { slight: MOVE as u32, serious: 15 * MOVE as u32 },
    auto: AutoPlan {
        usual_slides: 12_000,
        focus: Focus::Unrest { usual: USUAL_UNREST },
        two_ply_halvings: None,
        first_halvings: 5,
        halvings_a_ply: 1,
        growth: 12,
        trusted_from: Value::MIN,
    },
};

/// For a neural part that judges every board. `top` is the value of a game that is sure to go on.
fn whole_games(game: GameKind, top: Value) -> Tuning {
    Tuning {
        cost: if game == GameKind::Threes { 120 } else { 60 },
        margins: Margins { slight: top as u32 / 1000, serious: top as u32 / 50 },
        auto: AutoPlan {
            usual_slides: 1_500,
            focus: Focus::Danger(Danger {
                top,
                usual: top / 4,
                most: top / 4 * 3,
                contending_parts: 10,
                first_slides: 128,
            }),
            two_ply_halvings: Some(3),
            first_halvings: 3,
            halvings_a_ply: 2,
            growth: 4,
            trusted_from: Value::MIN,
        },
    }
}

/// Crowded boards have few branches, so this often gets to ten plies. It drops a move only when
/// that is far behind, since the network's rare large errors cost more than all its small ones.
const TIGHT_STRETCHES: Tuning = Tuning {
    cost: 40,
    margins: Margins {
        slight: TIGHT_TOP_VALUE as u32 / 4000,
        serious: TIGHT_TOP_VALUE as u32 / 50,
    },
    auto: AutoPlan {
        usual_slides: 24_000,
        focus: Focus::Danger(Danger {
            top: TIGHT_TOP_VALUE,
            usual: TIGHT_TOP_VALUE / 8,
            most: TIGHT_TOP_VALUE / 5,
            contending_parts: 2,
            first_slides: 48,
        }),
        two_ply_halvings: Some(4),
        first_halvings: 3,
        halvings_a_ply: 1,
        growth: 2,
        trusted_from: Value::MIN,
    },
};

impl TupleProfile {
    pub fn of(spec: TupleSpec) -> TupleProfile {
        if spec.game == GameKind::Threes {
            return TupleProfile { tuning: THREES_TUPLES, dead: 0 };
        }
        let mut tuning = CLASSIC_TUPLES;
        // Shared weights value the endgame so unevenly that a deeper search plays it worse.
        if !spec.has_endgame {
            tuning.auto.trusted_from = 2500 * MOVE;
        }
        // Sums of live boards in deep trouble go well below 0, and must still be told apart.
        TupleProfile { tuning, dead: -3000 * MOVE }
    }
}

impl NeuralProfile {
    pub fn whole_games(neural: &Neural) -> NeuralProfile {
        let top = Value::from(neural.horizon) * MOVE;
        NeuralProfile {
            tuning: whole_games(neural.game, top),
            top,
            pruning_margin: LogOddsMargin::one_over(16),
            crowded_ceiling: USUAL_CEILING,
        }
    }

    pub fn tight_stretches() -> NeuralProfile {
        NeuralProfile {
            tuning: TIGHT_STRETCHES,
            top: TIGHT_TOP_VALUE,
            pruning_margin: LogOddsMargin::one_over(24),
            crowded_ceiling: Packed::TOP_RANK,
        }
    }
}
