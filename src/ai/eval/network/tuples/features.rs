//! The features of an n-tuple network: which weights a board selects.

use std::sync::LazyLock;

use tilesaver_game::{GameKind, Packed, Rank, Row, RowTable};

use super::{ENDGAME_SUMS, TupleSpec};

/// The lowest rank of a big tile. Each lower rank is its own symbol.
const FIRST_BIG: Rank = 7;
/// The number of things that a cell can hold, as a tuple sees it. A table's index has a digit in
/// this base for each of six cells.
pub const SYMBOLS: usize = 12;
const BIG_TILE_SETS: usize = 1 << (16 - FIRST_BIG);

/// There is a table for each of two tuples, the hook and the block, at the edge and one line in.
pub const TABLES: usize = 4;
pub const TABLE_SIZE: usize = SYMBOLS.pow(6);
/// The number of weights in one stage: the tables, and then one for each set of big tiles.
pub const WEIGHTS: usize = TABLES * TABLE_SIZE + BIG_TILE_SETS;
/// The number of weights that a board selects. Three tables are looked up in all eight symmetries.
/// The block in the middle is its own mirror image, so it has four. The set of big tiles adds one.
pub const ACTIVE_FEATURES: usize = 8 * 3 + 4 + 1;

/// Where half the sum of a line's tiles starts, in the word that also holds its set of big tiles.
/// Two spare bits lie between them, so that four such words can be added without a carry.
const HALF_SUM_SHIFT: u32 = BIG_TILE_SETS.ilog2() + 2;

/// The symbol for each rank, on a board with this set of big tiles.
///
/// Big tiles are named by their order, not their size, so that all endgames with the same room to
/// spare share what they learn. The first missing size still uses up a symbol, as does every rank
/// below `literal_ranks`. The largest tiles all get the last symbol.
fn symbols(big_tiles: usize, literal_ranks: Rank) -> [u8; 16] {
    let mut symbols = std::array::from_fn(|rank| rank as u8);
    let mut next = FIRST_BIG;
    for (step, symbol) in symbols[usize::from(FIRST_BIG)..].iter_mut().enumerate() {
        *symbol = next.min(SYMBOLS as u8 - 1);
        let is_first_gap = step == big_tiles.trailing_ones() as usize;
        next += u8::from(big_tiles >> step & 1 == 1 || is_first_gap || next < literal_ranks);
    }
    symbols
}

/// What a line of symbols, read from one end, adds to the index of each tuple.
///
/// The hook is a whole line and two cells of the next; the block is three cells of each. Digits
/// follow a path through the tuple, so that neighbouring digits are neighbouring cells.
#[derive(Clone, Copy)]
struct Digits {
    hook_line: u32,
    hook_tip: u32,
    block_half: u32,
}

impl Digits {
    fn of([a, b, c, d]: [u32; 4]) -> Digits {
        let base = SYMBOLS as u32;
        Digits {
            hook_line: (((d * base + c) * base + b) * base + a) * base * base,
            hook_tip: a * base + b,
            block_half: (c * base * base + b) * base * base + a,
        }
    }
}

struct Tables {
    /// For each line, its set of big tiles, and from [`HALF_SUM_SHIFT`] up half the sum of its
    /// tiles.
    contents: RowTable<u32>,
    /// For each game and set of big tiles, a map from a byte of two ranks to a byte of two symbols.
    renamed: [Vec<[u8; 256]>; GameKind::ALL.len()],
    /// For each line of symbols, its digits when read forwards and when read backwards.
    digits: RowTable<[Digits; 2]>,
}

static LOOKUPS: LazyLock<Tables> = LazyLock::new(|| {
    let pairs = |symbols: [u8; 16]| {
        std::array::from_fn(|pair| symbols[pair >> 4] << 4 | symbols[pair & 15])
    };
    Tables {
        contents: RowTable::build(|line| {
            let set = line.iter().fold(0, |set, rank| set | 1 << rank) >> FIRST_BIG;
            let half_sum: u32 = line.iter().map(|rank| 1 << rank >> 1).sum();
            half_sum << HALF_SUM_SHIFT | set
        }),
        renamed: GameKind::ALL.map(|game| {
            // Bonus tiles bring any size back into play, so in Threes their sizes matter.
            let literal_ranks = match game {
                GameKind::Classic => FIRST_BIG,
                GameKind::Threes => 10,
            };
            (0..BIG_TILE_SETS).map(|set| pairs(symbols(set, literal_ranks))).collect()
        }),
        digits: RowTable::build(|line| {
            let [a, b, c, d] = line.map(u32::from);
            [Digits::of([a, b, c, d]), Digits::of([d, c, b, a])]
        }),
    }
});

/// What a network takes from the board as a whole: which stage values it, and its set of big tiles.
#[derive(Clone, Copy)]
pub struct Overview {
    pub stage: usize,
    big_tiles: usize,
}

impl Overview {
    /// The index of the weight for the set of big tiles.
    #[inline(always)]
    pub fn feature(self) -> u32 {
        (TABLES * TABLE_SIZE + self.big_tiles) as u32
    }
}

/// The indices, below [`WEIGHTS`], of the weights that a board selects: each tuple in all its
/// symmetries, and last the set of big tiles.
pub type FeatureList = [u32; ACTIVE_FEATURES];

/// Finds the features of boards for one n-tuple network.
#[derive(Clone, Copy)]
pub struct FeatureExtractor(&'static Tables, TupleSpec);

impl FeatureExtractor {
    /// An extractor. Its lookup tables are built on the first call, and shared by all later ones.
    pub fn shared(spec: TupleSpec) -> FeatureExtractor {
        FeatureExtractor(&LOOKUPS, spec)
    }

    #[inline(always)]
    pub fn overview(self, board: Packed) -> Overview {
        let ([a, b, c, d], contents) = (board.rows(), &self.0.contents);
        let (a, b, c, d) = (contents[a], contents[b], contents[c], contents[d]);
        let sum = 2 * ((a + b + c + d) >> HALF_SUM_SHIFT);
        Overview {
            stage: usize::from(self.1.has_endgame && ENDGAME_SUMS.contains(&sum)),
            big_tiles: (a | b | c | d) as usize % BIG_TILE_SETS,
        }
    }

    /// The stage that values the board, and the weights that the board selects there.
    #[inline(always)]
    pub fn of(self, board: Packed) -> (usize, FeatureList) {
        let overview = self.overview(board);
        let groups = self.map_groups(board, overview, |group| group);
        let mut features = [overview.feature(); ACTIVE_FEATURES];
        features[..ACTIVE_FEATURES - 1].copy_from_slice(groups.as_flattened());
        (overview.stage, features)
    }

    /// Calls `map` on the tuples' features in four groups: along the rows and along the columns,
    /// each read both ways. A group's features are from tables 0, 1, 2, 0, 1, 2 and 3.
    #[inline(always)]
    pub fn map_groups<T>(
        self,
        board: Packed,
        overview: Overview,
        map: impl Fn([u32; 7]) -> T,
    ) -> [T; 4] {
        let Tables { renamed, digits, .. } = self.0;
        let board = board.renamed(&renamed[self.1.game as usize][overview.big_tiles]);
        let (rows, columns) = (board.rows(), board.transposed().rows());
        [
            map(group(digits, rows, 0)),
            map(group(digits, rows, 1)),
            map(group(digits, columns, 0)),
            map(group(digits, columns, 1)),
        ]
    }
}

/// The features of the tuples that lie along these lines, read forwards if `way` is 0 and backwards
/// if it is 1.
#[inline(always)]
fn group(digits: &RowTable<[Digits; 2]>, [a, b, c, d]: [Row; 4], way: usize) -> [u32; 7] {
    let (a, b, c, d) = (&digits[a][way], &digits[b][way], &digits[c][way], &digits[d][way]);
    let (base, size) = (SYMBOLS as u32, TABLE_SIZE as u32);
    [
        a.hook_line + b.hook_tip,
        size + b.hook_line + c.hook_tip,
        2 * size + a.block_half + base * b.block_half,
        d.hook_line + c.hook_tip,
        size + c.hook_line + b.hook_tip,
        2 * size + d.block_half + base * c.block_half,
        3 * size + b.block_half.min(c.block_half) + base * b.block_half.max(c.block_half),
    ]
}
