//! The last step of a search, which corrects its values where they say nothing about when the game
//! is lost.

use tilesaver_game::Tree;

use super::Branch;
use crate::eval::Value;

/// The value of surviving one more move, among root moves that all lose.
const MOVE: Value = 1000;
/// Survival is counted at most this many moves ahead. That bounds the work where the game only
/// looks lost, because rounding hid a faint chance, and the tree is still large.
const MOST_MOVES_COUNTED: u8 = 3;

/// Changes the values of a finished search so that a later loss is worth more than an earlier one.
/// `options` are the afterstates of the root moves, and `dead` is the value of a lost game.
pub fn prefer_later_losses<T: Tree>(
    tree: T,
    options: [T::Node; 4],
    branches: &mut [Option<Branch>; 4],
    plies: u8,
    dead: Value,
) {
    let is_all_lost = branches.iter().flatten().all(|branch| branch.value() == Some(dead));
    for (branch, afterstate) in branches.iter_mut().zip(options) {
        let Some(branch) = branch else { continue };
        if is_all_lost {
            branch.settle(dead + life(tree, afterstate, MOST_MOVES_COUNTED.min(plies - 1)));
        } else if plies == 1
            && tree.outcomes(afterstate).0.all(|(node, _)| tree.slides(node).1 == 0)
        {
            // One ply does not look at the new tile, and so cannot see that each ends the game.
            branch.settle(dead);
        }
    }
}

/// The value of the moves that can be expected after an afterstate, counting at most `most` of
/// them.
fn life<T: Tree>(tree: T, afterstate: T::Node, most: u8) -> Value {
    let Some(fewer) = most.checked_sub(1) else { return 0 };
    let (outcomes, total) = tree.outcomes(afterstate);
    let mut sum = 0;
    for (node, weight) in outcomes {
        let (options, legal) = tree.slides(node);
        let replies = (0..4).filter(|index| legal >> index & 1 != 0);
        let best = replies.map(|index| MOVE + life(tree, options[index], fewer)).max();
        sum += i64::from(best.unwrap_or(0)) * i64::from(weight);
    }
    crate::eval::mean(sum, total)
}
