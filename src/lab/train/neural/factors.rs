//! Feature factorisation: features that have something in common learn it together.
//!
//! In training, a feature's embedding is the sum of a vector of its own and of one for each of its
//! factors. A rare feature thus starts from what common ones have learned.

use std::collections::HashMap;

use tilesaver_ai::eval::network::neural::features::*;
use tilesaver_game::{GameKind, Rank};

/// Something that several features have in common.
#[derive(PartialEq, Eq, Hash)]
enum Factor {
    /// This cell holds this rank.
    CellHolds(usize, Rank),
    CellHoldsAtLeast(usize, Rank),
    /// The tiles in this pair of neighbouring cells are so related.
    PairRelates(usize, Relation),
    /// The feature is in the group that starts at the feature `group`, and its number there has the
    /// digit `value` in this `place`.
    Digit {
        group: usize,
        place: usize,
        value: usize,
    },
}

/// How the contents of two neighbouring cells are related.
#[derive(PartialEq, Eq, Hash)]
enum Relation {
    /// Which of the two cells are empty.
    Empty(bool, bool),
    Merges,
    /// Which of the two tiles are a 1 or a 2 of Threes.
    Small(bool, bool),
    RanksApart(i8),
}

/// The factors of every feature in one game.
pub struct Factors {
    /// For each feature, the numbers of its factors.
    pub of_feature: Vec<Vec<usize>>,
    /// The number of different factors.
    pub count: usize,
}

impl Factors {
    /// Numbers the factors in the order in which they first occur. Checkpoints depend on that
    /// order.
    pub fn of(game: GameKind) -> Factors {
        let mut numbers = HashMap::new();
        let mut number = |found: Factor| {
            let next = numbers.len();
            *numbers.entry(found).or_insert(next)
        };
        let of_feature = (0..FEATURES)
            .map(|feature| factors_of(game, feature).into_iter().map(&mut number).collect());
        Factors { of_feature: of_feature.collect(), count: numbers.len() }
    }
}

fn factors_of(game: GameKind, feature: usize) -> Vec<Factor> {
    let digit = |group: usize, place: usize, value: usize| Factor::Digit { group, place, value };
    let set_bits = |group: usize, bits: usize| {
        (0..10).filter(|bit| bits >> bit & 1 == 1).map(|bit| digit(group, bit, 1)).collect()
    };
    match feature {
        PAIR_FEATURES..LINE_FEATURES => pair_factors(
            game,
            feature / 256,
            [feature % 16, feature / 16 % 16].map(|rank| rank as Rank),
        ),
        LINE_FEATURES..DIAGONAL_FEATURES => {
            let number = (feature - LINE_FEATURES) % MOST_OUTLINES;
            let Some(&outline) = FeatureExtractor::shared(game).outlines().get(number) else {
                return vec![];
            };
            let [empty, neighbours, distant] = [outline % 16, outline >> 4 & 7, outline >> 7];
            let digits = [empty, neighbours, distant].into_iter().enumerate();
            digits.map(|(place, value)| digit(feature - number, place, value.into())).collect()
        }
        DIAGONAL_FEATURES..BIG_TILE_FEATURES => {
            let bits = (feature - DIAGONAL_FEATURES) % 64;
            set_bits(feature - bits, bits)
        }
        BIG_TILE_FEATURES..LOW_CONTEXT_FEATURES => {
            set_bits(BIG_TILE_FEATURES, feature - BIG_TILE_FEATURES)
        }
        LOW_CONTEXT_FEATURES..HIGH_CONTEXT_FEATURES => {
            let number = feature - LOW_CONTEXT_FEATURES;
            let digits = match game {
                GameKind::Classic => [number % 4, number / 4 % 8, number / 32],
                GameKind::Threes => [number % 5, number / 5 % 5, number / 25],
            };
            (0..3).map(|place| digit(LOW_CONTEXT_FEATURES, place, digits[place])).collect()
        }
        _ => {
            let number = feature - HIGH_CONTEXT_FEATURES;
            match game {
                GameKind::Classic => set_bits(HIGH_CONTEXT_FEATURES, number),
                GameKind::Threes => vec![digit(HIGH_CONTEXT_FEATURES, 0, number / 4)],
            }
        }
    }
}

fn pair_factors(game: GameKind, pair: usize, ranks @ [first, second]: [Rank; 2]) -> Vec<Factor> {
    let (line, step) = (pair / 3, pair % 3);
    let cell = |step| if line < 4 { 4 * line + step } else { 4 * step + line - 4 };
    let is_small = |rank| partner(game, rank) != rank;
    let relation = match ranks {
        [0, _] | [_, 0] => Relation::Empty(first == 0, second == 0),
        _ if partner(game, first) == second => Relation::Merges,
        _ if is_small(first) || is_small(second) => {
            Relation::Small(is_small(first), is_small(second))
        }
        _ => Relation::RanksApart((first as i8 - second as i8).clamp(-3, 3)),
    };
    let mut factors = vec![Factor::PairRelates(pair, relation)];
    for (cell, rank) in [(cell(step), first), (cell(step + 1), second)] {
        factors.push(Factor::CellHolds(cell, rank));
        let thresholds: &[Rank] = match game {
            GameKind::Classic => &[4, 6, 8, 10],
            GameKind::Threes => &[8, 11],
        };
        let passed = thresholds.iter().copied().filter(|&least| rank >= least);
        factors.extend(passed.map(|least| Factor::CellHoldsAtLeast(cell, least)));
    }
    factors
}
