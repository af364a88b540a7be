//! Which weights a board selects.

use std::sync::LazyLock;

use crate::game::{GameKind, Packed, Rank, RowTable};

/// Ranks below this are their own symbol. The rest are big tiles.
const FIRST_BIG: Rank = 7;
pub const SYMBOLS: usize = 12;
const BIG_TILE_SETS: usize = 1 << (16 - FIRST_BIG);

/// Two shapes, each at the edge and one line further in.
pub const TABLES: usize = 4;
pub const TABLE_SIZE: usize = SYMBOLS.pow(6);
/// The tables, and then one weight for each set of big tiles.
pub const WEIGHTS: usize = TABLES * TABLE_SIZE + BIG_TILE_SETS;
/// The middle block is its own mirror image, so it has four places where the others have eight.
pub const FEATURES: usize = 8 * 3 + 4 + 1;

/// Big tiles are named by their order, not their size, so that all endgames with the same room to
/// spare share what they learn. The first missing size keeps its place, as do all below
/// `literal_ranks`; the largest are all alike.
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

/// What a line of symbols, read from one end, adds to the index of each shape.
///
/// The hook is a whole line and two cells of the next; the block is three cells of each. Digits
/// follow a path through the shape, so that neighbouring digits are neighbouring cells.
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
    big_tiles: RowTable<u16>,
    /// For each game and set of big tiles, two ranks as two symbols.
    renamed: [Vec<[u8; 256]>; GameKind::ALL.len()],
    /// Forwards and backwards.
    digits: RowTable<[Digits; 2]>,
}

static LOOKUPS: LazyLock<Tables> = LazyLock::new(|| {
    let pairs = |symbols: [u8; 16]| {
        std::array::from_fn(|pair| symbols[pair >> 4] << 4 | symbols[pair & 15])
    };
    Tables {
        big_tiles: RowTable::build(|line| {
            line.iter().fold(0, |set, rank| set | 1 << rank) >> FIRST_BIG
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

#[derive(Clone, Copy)]
pub struct Features(&'static Tables, GameKind);

impl Features {
    pub fn shared(game: GameKind) -> Features {
        Features(&LOOKUPS, game)
    }

    /// Indices below [`WEIGHTS`]: each shape in all eight symmetries, and the set of big tiles.
    #[inline(always)]
    pub fn of(self, board: Packed) -> [u32; FEATURES] {
        let Tables { big_tiles, renamed, digits } = self.0;
        let [a, b, c, d] = board.rows();
        let set = usize::from(big_tiles[a] | big_tiles[b] | big_tiles[c] | big_tiles[d]);
        let renamed = &renamed[self.1 as usize][set];
        let mut symbols = 0;
        for shift in [0, 8, 16, 24, 32, 40, 48, 56] {
            symbols |= u64::from(renamed[usize::from((board.0 >> shift) as u8)]) << shift;
        }

        let mut features = [(TABLES * TABLE_SIZE + set) as u32; FEATURES];
        let (base, size) = (SYMBOLS as u32, TABLE_SIZE as u32);
        for (axis, board) in [Packed(symbols), Packed(symbols).transposed()].into_iter().enumerate()
        {
            let [a, b, c, d] = board.rows();
            for way in 0..2 {
                let (a, b, c, d) = (digits[a][way], digits[b][way], digits[c][way], digits[d][way]);
                let at = 7 * (2 * axis + way);
                for (at, (edge, inner, next)) in [(at, (a, b, c)), (at + 3, (d, c, b))] {
                    features[at] = edge.hook_line + inner.hook_tip;
                    features[at + 1] = size + inner.hook_line + next.hook_tip;
                    features[at + 2] = 2 * size + edge.block_half + base * inner.block_half;
                }
                let (b, c) = (b.block_half, c.block_half);
                features[at + 6] = 3 * size + b.min(c) + base * b.max(c);
            }
        }
        features
    }
}
