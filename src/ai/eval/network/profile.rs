//! How the search works with each kind of network.

use tilesaver_game::{GameKind, Packed, Rank};

use super::{MOVE, Network, USUAL_CEILING};
use crate::eval::{AutoPlan, Danger, Focus, Margins, Tuning, Value};

/// The value of a sure thing in a tight stretch, where moves differ by far less than a move's worth.
pub const TIGHT_TOP_VALUE: Value = 1 << 20;
const USUAL_UNREST: u64 = 4 * MOVE as u64;

pub struct Profile {
    pub tuning: Tuning,
    /// The value of a lost game.
    pub dead: Value,
    /// The highest rank shown on a board with six sizes of tile from 1024 up.
    pub crowded_ceiling: Rank,
    /// `None` without a neural part.
    pub odds: Option<Odds>,
}

/// How a neural part's values stand for the chance that a game goes on.
#[derive(Clone, Copy)]
pub struct Odds {
    /// The value of a game that is sure to.
    pub top: Value,
    /// A reply is skipped when its guessed log-odds trail the best one's by over 1 / this.
    pub hopeless_parts: i64,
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

impl Profile {
    pub fn of(network: &Network) -> Profile {
        let plain =
            |tuning| Profile { tuning, dead: 0, crowded_ceiling: USUAL_CEILING, odds: None };
        match (network.game, &network.neural) {
            _ if network.parts_take_turns() => Profile {
                // Six sizes fit only with the top rank, and a coached part has practised with it.
                crowded_ceiling: Packed::TOP_RANK,
                odds: Some(Odds { top: TIGHT_TOP_VALUE, hopeless_parts: 24 }),
                ..plain(TIGHT_STRETCHES)
            },
            (game, Some(neural)) => {
                let top = Value::from(neural.horizon) * MOVE;
                let odds = Some(Odds { top, hopeless_parts: 16 });
                Profile { odds, ..plain(whole_games(game, top)) }
            }
            (GameKind::Classic, None) => {
                let mut tuning = CLASSIC_TUPLES;
                // Shared weights value the endgame so unevenly that a deeper search plays it worse.
                if !network.tuples.as_ref().is_some_and(|tuples| tuples.spec.has_endgame) {
                    tuning.auto.trusted_from = 2500 * MOVE;
                }
                // Sums of live boards in deep trouble go well below 0, and must still be told apart.
                Profile { dead: -3000 * MOVE, ..plain(tuning) }
            }
            (GameKind::Threes, None) => plain(THREES_TUPLES),
        }
    }
}
