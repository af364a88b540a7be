//! The scores that a set of 2048 tiles allows. docs/checking-scores.md derives them.

use tilesaver_game::{Board, CELLS, Rank};

use super::fours::Fours;

/// The rank of 131072, the largest tile that sixteen cells have room to build.
pub const TOP_RANK: Rank = 17;
/// The ranks of the small tiles, 64 down to 8, that [`Tiles::fullest_in_play`] takes in turn as the
/// least that each of its other cells holds.
const CLUTTER_RANKS: [Rank; 4] = [6, 5, 4, 3];

/// The ranks of a board's tiles, largest first. A tile's place is its index in that order.
pub struct Tiles(Vec<Rank>);

impl Tiles {
    pub fn of(board: &Board) -> Tiles {
        let mut ranks: Vec<Rank> = board.0.into_iter().filter(|&rank| rank > 0).collect();
        ranks.sort_by(|a, b| b.cmp(a));
        Tiles(ranks)
    }

    /// A single tile: the set worth the fewest points among those whose best tile has `rank`.
    pub fn lone(rank: Rank) -> Tiles {
        Tiles(vec![rank])
    }

    /// The set worth the most points among those with no tile above `rank`.
    pub fn fullest(rank: Rank) -> Tiles {
        Tiles((0..CELLS).map(|place| largest_rank_in(place).min(rank)).collect())
    }

    /// About the fullest set that real play reaches while its best tile has `rank`: two such tiles,
    /// about to merge, and the smaller tiles that pile up meanwhile.
    pub fn fullest_in_play(rank: Rank) -> Tiles {
        let in_place = |place: usize| match place {
            0 | 1 => rank,
            _ => rank.saturating_sub(2 + place as Rank).max(CLUTTER_RANKS[place % 4]).min(rank),
        };
        Tiles((0..CELLS).map(|place| in_place(place).min(largest_rank_in(place))).collect())
    }

    /// The first tile that could not have been built in the cells that the larger tiles leave free.
    /// It returns that tile's place, and the largest rank that the place allows.
    pub fn first_misfit(&self) -> Option<(usize, Rank)> {
        let place =
            self.0.iter().enumerate().position(|(place, &rank)| rank > largest_rank_in(place))?;
        Some((place, largest_rank_in(place)))
    }

    /// Whether `others` has every one of these tiles.
    pub fn are_among(&self, others: &Tiles) -> bool {
        let mut others = others.0.iter();
        self.0.iter().all(|rank| others.any(|other| other == rank))
    }

    /// The score if only 2s were dealt. Each dealt 4 takes 4 points off that score.
    fn score_from_twos(&self) -> u32 {
        self.0.iter().map(|&rank| (u32::from(rank) - 1) << rank).sum()
    }

    /// The score if every tile but a 2 was built from dealt 4s.
    pub fn least_score(&self) -> u32 {
        self.0.iter().map(|&rank| u32::from(rank).saturating_sub(2) << rank).sum()
    }

    /// The score with the fewest dealt 4s. Each tile that is as large as its place allows needed
    /// one.
    pub fn most_score(&self) -> u32 {
        let forced =
            self.0.iter().enumerate().filter(|&(place, &rank)| rank == largest_rank_in(place));
        self.score_from_twos() - 4 * forced.count() as u32
    }

    /// The distribution of the score over honest games that have these tiles.
    pub fn score_distribution(&self) -> ScoreDistribution {
        let sum = self.0.iter().map(|&rank| 1 << rank).sum();
        ScoreDistribution { from_twos: self.score_from_twos(), fours: Fours::given_sum(sum) }
    }
}

/// The largest tile that can be built while `place` larger tiles take up cells.
fn largest_rank_in(place: usize) -> Rank {
    TOP_RANK - place as Rank
}

/// The distribution of the score over honest games that have one set of tiles.
pub struct ScoreDistribution {
    from_twos: u32,
    fours: Fours,
}

impl ScoreDistribution {
    /// The chance of this score or a higher one.
    pub fn at_least(&self, score: u32) -> f64 {
        self.from_twos.checked_sub(score).map_or(0.0, |short| self.fours.at_most(short / 4))
    }

    /// The chance of this score or a lower one.
    pub fn at_most(&self, score: u32) -> f64 {
        self.fours.at_least(self.from_twos.saturating_sub(score) / 4)
    }

    /// The mean score, rounded up.
    pub fn mean(&self) -> u32 {
        self.from_twos.saturating_sub((4.0 * self.fours.mean()) as u32)
    }

    /// The lowest and the highest score of the middle 95% of games.
    pub fn middle(&self) -> [u32; 2] {
        [0.975, 0.025].map(|share| self.from_twos.saturating_sub(4 * self.fours.quantile(share)))
    }
}
