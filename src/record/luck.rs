//! Whether the new tiles of a replay of 2048 look dealt by chance. The tests are for 2048 only:
//! they assume that a new tile is a 2 or a 4, in any empty cell alike.
//!
//! One test counts the 4s. The others each count a pattern, which is something that a cheat would
//! want a new tile to do or not to do. They compare fair dealing with tilted dealing, in which the
//! odds of the pattern, p / (1 - p), are multiplied by a factor called the tilt.

use tilesaver_game::notation::grouped;
use tilesaver_game::{Board, CELLS, Rank};

use super::claim::UNLIKELY;
use super::fours::{CHANCE_OF_FOUR, Fours};

/// A pattern's words for a message, and the test of whether a new tile fits it. The test gets the
/// board with the new tile, and that tile's cell.
type Pattern = (&'static str, fn(&Board, usize) -> bool);

const PATTERNS: [Pattern; 5] = [
    ("ended the game", |board, _| {
        !board.0.contains(&0) && (0..CELLS).all(|cell| !is_beside(board, cell, board.0[cell]))
    }),
    ("landed beside an equal tile", |board, cell| is_beside(board, cell, board.0[cell])),
    ("landed beside the best tile", |board, cell| is_beside(board, cell, board.top_rank())),
    ("took the first empty cell", |board, cell| !board.0[..cell].contains(&0)),
    ("took the last empty cell", |board, cell| !board.0[cell..].contains(&0)),
];

/// The tilts that are tried for each pattern. Each is an alternative hypothesis in a
/// likelihood-ratio test.
const TILTS: [f64; 8] = [0.01, 0.125, 0.5, 0.8, 1.25, 2.0, 8.0, 100.0];

/// Whether a neighbour of `cell` has this rank.
fn is_beside(board: &Board, cell: usize, rank: Rank) -> bool {
    let (column, row) = (cell % 4, cell / 4);
    (column > 0 && board.0[cell - 1] == rank)
        || (column < 3 && board.0[cell + 1] == rank)
        || (row > 0 && board.0[cell - 4] == rank)
        || (row < 3 && board.0[cell + 4] == rank)
}

/// How often one pattern occurred in a game, against how often chance would have it occur.
#[derive(Clone, Copy, Default)]
struct PatternTally {
    seen: u32,
    expected: f64,
    /// For each tilt, the log of the likelihood ratio: how much better the tilt explains the game
    /// than chance does. By Ville's inequality, at most one honest game in `r` reaches a ratio of
    /// `r`, whatever the player's moves.
    log_ratios: [f64; TILTS.len()],
}

/// The statistics of a game's new tiles so far.
#[derive(Default)]
pub struct Luck {
    tiles: u32,
    fours: u32,
    tallies: [PatternTally; PATTERNS.len()],
}

impl Luck {
    /// Counts a tile of `rank` that arrives in the empty `cell` of `board`.
    pub fn observe(&mut self, board: &Board, cell: usize, rank: Rank) {
        self.tiles += 1;
        self.fours += u32::from(rank == 2);
        let cells = board.empty_cells().count() as f64;
        for (tally, (_, pattern)) in self.tallies.iter_mut().zip(PATTERNS) {
            let fits = |cell: usize, rank| {
                let mut board = *board;
                board.0[cell] = rank;
                pattern(&board, cell)
            };
            let chance_in = |cell| {
                (1.0 - CHANCE_OF_FOUR) * f64::from(fits(cell, 1))
                    + CHANCE_OF_FOUR * f64::from(fits(cell, 2))
            };
            let (chance, happened) =
                (board.empty_cells().map(chance_in).sum::<f64>() / cells, fits(cell, rank));
            tally.seen += u32::from(happened);
            tally.expected += chance;
            for (log_ratio, tilt) in tally.log_ratios.iter_mut().zip(TILTS) {
                *log_ratio +=
                    (if happened { tilt } else { 1.0 } / (1.0 + (tilt - 1.0) * chance)).ln();
            }
        }
    }

    /// A description of something about these tiles that honest games do less than once in a
    /// million, if there is any such thing.
    pub fn oddity(&self) -> Option<String> {
        let describe = |what: &str, seen: u32, expected: f64| {
            let [seen, tiles, expected] = [seen, self.tiles, (expected + 0.5) as u32].map(grouped);
            format!("{seen} of its {tiles} new tiles {what}, where chance gives about {expected}")
        };
        let distribution = Fours::given_count(self.tiles);
        if distribution.at_most(self.fours).min(distribution.at_least(self.fours)) < UNLIKELY {
            return Some(describe("were 4s", self.fours, distribution.mean()));
        }
        // Bonferroni's correction: every pattern and tilt is another chance of a false alarm.
        let threshold = ((PATTERNS.len() * TILTS.len()) as f64 / UNLIKELY).ln();
        let is_odd = |(tally, _): &(&PatternTally, Pattern)| {
            tally.log_ratios.iter().any(|&ratio| ratio > threshold)
        };
        let (tally, (what, _)) = self.tallies.iter().zip(PATTERNS).find(is_odd)?;
        Some(describe(what, tally.seen, tally.expected))
    }
}
