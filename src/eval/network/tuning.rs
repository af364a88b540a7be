//! How the search works with each kind of network.

use super::{MOVE, Network};
use crate::eval::{AutoPlan, Danger, Focus, Margins, Tuning, Value};
use crate::game::GameKind;

/// The value of a sure thing in a tight stretch, where moves differ by far less than a move's worth.
pub const TIGHT_TOP_VALUE: Value = 1 << 20;
const USUAL_UNREST: u64 = 4 * MOVE as u64;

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

/// `top` is the value of a game that is sure to go on.
fn neural_alone(game: GameKind, top: Value) -> Tuning {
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

impl Network {
    pub(super) fn tuning(&self) -> Tuning {
        let has_endgame = self.tuples.as_ref().is_some_and(|tuples| tuples.layout.has_endgame);
        match (self.game, &self.neural) {
            _ if self.parts_take_turns() => TIGHT_STRETCHES,
            (game, Some(_)) => neural_alone(game, self.top_value()),
            (GameKind::Classic, None) if has_endgame => CLASSIC_TUPLES,
            // Shared weights value the endgame so unevenly that a deeper search plays it worse.
            (GameKind::Classic, None) => Tuning {
                auto: AutoPlan { trusted_from: 2500 * MOVE, ..CLASSIC_TUPLES.auto },
                ..CLASSIC_TUPLES
            },
            (GameKind::Threes, None) => THREES_TUPLES,
        }
    }

    /// What the neural part gives a game that is sure to go on.
    pub(super) fn top_value(&self) -> Value {
        let horizon = self.neural.as_ref().map_or(0, |neural| neural.horizon);
        if self.parts_take_turns() { TIGHT_TOP_VALUE } else { Value::from(horizon) * MOVE }
    }

    /// The value of a lost game.
    pub(super) fn dead(&self) -> Value {
        // In 2048, n-tuple sums of live boards in deep trouble go well below 0, and must still be
        // told apart.
        if self.game == GameKind::Classic && self.neural.is_none() { -3000 * MOVE } else { 0 }
    }
}
