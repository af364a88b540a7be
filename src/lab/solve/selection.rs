//! The choice of the afterstates that a table keeps: those whose absence would cost most.
//!
//! The table grows in rounds. Each plays games by the table so far, and charges every perfect move
//! that it lacks with the regret of the move played instead. The most charged are then added.

use std::collections::HashMap;

use tilesaver_ai::eval::Value;
use tilesaver_ai::eval::network::TIGHT_TOP_VALUE;
use tilesaver_ai::eval::network::endgame::{Key, Odds, Slid, Table};
use tilesaver_game::Seed;

use super::Solver;
use super::games::{Moves, play, table_move};

/// The share of its full size that the table has after each round, in percent.
const ROUNDS: [usize; 3] = [60, 85, 100];
/// A round plays a game for each this many afterstates of the full size.
const AFTERSTATES_A_GAME: usize = 2;
/// What a move is taken to cost where the table has nothing and a search must play. It is the same
/// for every board: to favour those in trouble would fill the table with afterstates that are bad
/// moves elsewhere, and are played there whenever the good move is missing.
const SEARCH_REGRET: f64 = 0.0003;

/// A table of at most `size` afterstates. The same arguments always give the same table.
pub fn select(solver: &mut Solver, size: usize) -> Table {
    let mut kept: Vec<(Key, Odds)> = Vec::new();
    for (round, percent) in ROUNDS.into_iter().enumerate() {
        let table = Table::new(solver.endgame, kept.iter().copied());
        let mut charges: HashMap<Key, (f64, Odds)> = HashMap::new();
        let random = &mut Seed(round as u64).random();
        for _ in 0..size.div_ceil(AFTERSTATES_A_GAME) {
            let choose = &mut |_, moves: &Moves| table_move(&table, moves);
            play(solver, random, choose, |step| {
                let Slid::Kept(key) = step.perfect else { return };
                let charge = step.regret.unwrap_or(SEARCH_REGRET);
                if step.regret != Some(0.0) && table.value(step.perfect).is_none() {
                    let value = (step.chance * f64::from(TIGHT_TOP_VALUE)).round() as Value;
                    charges.entry(key).or_insert((0.0, Odds::of_value(value))).0 += charge;
                }
            });
        }
        let mut charges: Vec<_> = charges.into_iter().collect();
        charges
            .sort_unstable_by(|one, other| other.1.0.total_cmp(&one.1.0).then(one.0.cmp(&other.0)));
        charges.truncate(size * percent / 100 - kept.len());
        kept.extend(charges.into_iter().map(|(key, (_, odds))| (key, odds)));
    }
    Table::new(solver.endgame, kept.into_iter())
}
