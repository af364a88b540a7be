//! The input features of the neural network: which of them a board makes active.
//!
//! The features are numbered in groups. Each constant that ends in `_FEATURES`, apart from
//! [`ACTIVE_FEATURES`], is the number of a group's first feature.

use std::sync::LazyLock;

use tilesaver_game::{GameKind, Line, Packed, Rank, Row, RowTable, Rules};

use super::order::{FIRST_ORDERED, RankOrder, SETS};
use super::symmetry::Symmetry;

/// Each of the 24 pairs of neighbouring cells has a feature for each two ranks. The pairs go by
/// line: the four rows of the board, and then its four columns.
pub const PAIR_FEATURES: usize = 0;
/// Each of the 8 lines has a feature for each outline. A line's outline says which of its cells are
/// empty, and which of its tiles could merge with each other.
pub const LINE_FEATURES: usize = PAIR_FEATURES + 24 * 256;
pub const MOST_OUTLINES: usize = 96;
/// Each two neighbouring rows have a feature for each set of their six diagonals along which the
/// two tiles could merge.
pub const DIAGONAL_FEATURES: usize = LINE_FEATURES + 8 * MOST_OUTLINES;
/// There is a feature for each set of big tiles.
pub const BIG_TILE_FEATURES: usize = DIAGONAL_FEATURES + 3 * 64;
/// There is a feature for each value of the context's low number, and then for each of its high
/// one.
pub const LOW_CONTEXT_FEATURES: usize = BIG_TILE_FEATURES + 512;
pub const HIGH_CONTEXT_FEATURES: usize = LOW_CONTEXT_FEATURES + 128;
/// The number of features in all.
pub const FEATURES: usize = HIGH_CONTEXT_FEATURES + 256;

/// The number of features that every board has: pairs, lines, diagonals, big tiles and context.
pub const ACTIVE_FEATURES: usize = 24 + 8 + 3 + 1 + 2;
/// The numbers of a board's active features.
pub type FeatureList = [u16; ACTIVE_FEATURES];

/// The lowest rank of a big tile.
const FIRST_BIG: Rank = 7;
/// Where half the sum of a line's tiles starts, in the word that also holds its set of big tiles.
/// Two spare bits lie between them, so that four such words can be added without a carry.
const HALF_SUM_SHIFT: u32 = 11;
/// The lowest bit of every cell.
const CELL_BITS: u64 = 0x1111_1111_1111_1111;

/// A board as the neural network sees it: in its canonical orientation, with the big tiles top
/// left.
pub struct Input {
    /// How the board was turned.
    pub symmetry: Symmetry,
    /// The turned board. In 2048 its largest tiles are also renamed by their order.
    pub board: Packed,
    /// A bit for each direction in which the turned board can slide.
    pub legal: u32,
    pub features: FeatureList,
}

/// What the features need to know of one row or column.
#[derive(Clone, Copy)]
struct LineFacts {
    /// The line's set of big tiles, and from [`HALF_SUM_SHIFT`] up half the sum of its tiles,
    /// counted as in 2048.
    contents: u32,
    /// How much more of the tiles' weight lies towards the line's start than towards its end.
    lean: i16,
    /// The number of the line's outline.
    outline: u8,
    /// Bit 0 is set if the line can slide towards its start, and bit 2 if towards its end.
    slides: u8,
}

struct Tables {
    lines: RowTable<LineFacts>,
    /// Each outline, by its number: four bits for the empty cells, then six for the pairs that
    /// could merge.
    outlines: Vec<u16>,
    /// The renaming for each set of the largest tiles.
    orders: Vec<RankOrder>,
}

static TABLES: [LazyLock<Tables>; 2] = [
    LazyLock::new(|| Tables::of(GameKind::Classic.rules())),
    LazyLock::new(|| Tables::of(GameKind::Threes.rules())),
];

impl Tables {
    fn of(rules: &dyn Rules) -> Tables {
        let game = rules.kind();
        // Few of the 1,024 outlines can occur, so they are numbered in the order that they do.
        let (mut numbers, mut outlines) = ([u8::MAX; 1024], Vec::new());
        let lines = RowTable::build(|line @ [a, b, c, d]| {
            let outline = outline(game, line);
            if numbers[usize::from(outline)] == u8::MAX {
                numbers[usize::from(outline)] = outlines.len() as u8;
                outlines.push(outline);
            }
            let weight = |rank: Rank| (1_i32 << rank >> 4) as i16;
            let gives_way =
                |ahead: Rank, rank: Rank| rank != 0 && (ahead == 0 || ahead == partner(game, rank));
            let to_start = gives_way(a, b) || gives_way(b, c) || gives_way(c, d);
            let to_end = gives_way(b, a) || gives_way(c, b) || gives_way(d, c);
            let sizes: [u32; 4] = [1 << a, 1 << b, 1 << c, 1 << d];
            let set = (sizes[0] | sizes[1] | sizes[2] | sizes[3]) >> FIRST_BIG;
            let half_sum = sizes[0] / 2 + sizes[1] / 2 + sizes[2] / 2 + sizes[3] / 2;
            LineFacts {
                contents: half_sum << HALF_SUM_SHIFT | set,
                lean: 3 * (weight(a) - weight(d)) + weight(b) - weight(c),
                outline: numbers[usize::from(outline)],
                slides: u8::from(to_start) | u8::from(to_end) << 2,
            }
        });
        Tables { lines, outlines, orders: (0..SETS).map(RankOrder::new).collect() }
    }
}

/// The rank that a tile of this rank merges with.
pub fn partner(game: GameKind, rank: Rank) -> Rank {
    if game == GameKind::Threes && matches!(rank, 1 | 2) { 3 - rank } else { rank }
}

fn outline(game: GameKind, [a, b, c, d]: Line) -> u16 {
    let empty = |rank: Rank| u16::from(rank == 0);
    let fit = |one: Rank, other: Rank| u16::from(one != 0 && partner(game, one) == other);
    let neighbours = fit(a, b) | fit(b, c) << 1 | fit(c, d) << 2;
    let distant = fit(a, c) | fit(b, d) << 1 | fit(a, d) << 2;
    empty(a) | empty(b) << 1 | empty(c) << 2 | empty(d) << 3 | neighbours << 4 | distant << 7
}

/// Finds the features of boards in one game.
#[derive(Clone, Copy)]
pub struct FeatureExtractor(&'static Tables, GameKind);

impl FeatureExtractor {
    /// An extractor. Its lookup tables are built on a game's first call, and shared by all later
    /// ones.
    pub fn shared(game: GameKind) -> FeatureExtractor {
        FeatureExtractor(&TABLES[game as usize], game)
    }

    /// The outline that each number stands for: four bits for the empty cells, three for the
    /// neighbours that could merge, and three for the other pairs that could.
    pub fn outlines(self) -> &'static [u16] {
        &self.0.outlines
    }

    /// Turns a board to its canonical orientation, and finds its features.
    ///
    /// 2048 has no context of its own. Its context features tell instead the sum of the tiles
    /// modulo 1024, and which of the larger tiles would merge in a chain.
    #[inline(always)]
    pub fn extract(self, board: Packed, context: u32) -> Input {
        let (board, links) = match self.1 {
            GameKind::Classic => self.in_order(board),
            GameKind::Threes => (board, 0),
        };
        let symmetry = Symmetry::for_leans(self.lean(board), self.lean(board.transposed()));
        let board = symmetry.board(board);
        let mut features = [0; ACTIVE_FEATURES];
        let (contents, sideways) = self.extract_lines(board, 0, &mut features);
        let (_, upright) = self.extract_lines(board.transposed(), 4, &mut features);
        let [top, middle, bottom, _] = self.matching_diagonals(board).rows();
        let diagonals = |index: u16, bits: Row| {
            DIAGONAL_FEATURES as u16 + 64 * index + (bits & 3 | bits >> 2 & 12 | bits >> 4 & 48)
        };
        let (low, high) = match self.1 {
            GameKind::Classic => (contents.half_sum % 128, contents.half_sum / 128 % 4 + 4 * links),
            GameKind::Threes => (context % 128, context >> 8 & 255),
        };
        features[32..].copy_from_slice(&[
            diagonals(0, top),
            diagonals(1, middle),
            diagonals(2, bottom),
            BIG_TILE_FEATURES as u16 + contents.big_tiles as u16,
            LOW_CONTEXT_FEATURES as u16 + low as u16,
            HIGH_CONTEXT_FEATURES as u16 + high as u16,
        ]);
        // Up and down are bits 0 and 2. Left is bit 3 and right is bit 1.
        let legal = upright | (sideways & 1) << 3 | (sideways & 4) >> 1;
        Input { symmetry, board, legal: legal.into(), features }
    }

    /// The board with its largest tiles renamed by their order, and the links that the renaming
    /// hides.
    #[inline(always)]
    fn in_order(self, board: Packed) -> (Packed, u32) {
        let ([a, b, c, d], lines) = (board.rows(), &self.0.lines);
        let contents =
            lines[a].contents | lines[b].contents | lines[c].contents | lines[d].contents;
        let order = &self.0.orders[(contents % 512) as usize >> (FIRST_ORDERED - FIRST_BIG)];
        (order.board(board), order.links.into())
    }

    /// How much more of the tiles' weight lies on the left of the board than on the right.
    #[inline(always)]
    fn lean(self, board: Packed) -> i32 {
        let ([a, b, c, d], lean) = (board.rows(), |row| i32::from(self.0.lines[row].lean));
        lean(a) + lean(b) + lean(c) + lean(d)
    }

    /// Fills in four features for each row of `board`. Returns what the rows hold, and their
    /// [`LineFacts::slides`] together.
    #[inline(always)]
    fn extract_lines(
        self,
        board: Packed,
        first_line: usize,
        features: &mut FeatureList,
    ) -> (Contents, u8) {
        let [a, b, c, d] = board.rows();
        let a = self.extract_line(a, first_line, features);
        let b = self.extract_line(b, first_line + 1, features);
        let c = self.extract_line(c, first_line + 2, features);
        let d = self.extract_line(d, first_line + 3, features);
        let contents = Contents {
            big_tiles: (a.contents | b.contents | c.contents | d.contents) % 512,
            half_sum: (a.contents + b.contents + c.contents + d.contents) >> HALF_SUM_SHIFT,
        };
        (contents, a.slides | b.slides | c.slides | d.slides)
    }

    #[inline(always)]
    fn extract_line(self, cells: Row, line: usize, features: &mut FeatureList) -> LineFacts {
        let (facts, first_pair) = (self.0.lines[cells], (PAIR_FEATURES + 3 * 256 * line) as u16);
        features[4 * line..4 * line + 4].copy_from_slice(&[
            first_pair + (cells & 255),
            first_pair + 256 + (cells >> 4 & 255),
            first_pair + 512 + (cells >> 8),
            (LINE_FEATURES + MOST_OUTLINES * line) as u16 + u16::from(facts.outline),
        ]);
        facts
    }

    /// Two bits for each cell, about the 2x2 square whose top left corner it is. Bit 0 is set if
    /// the tiles of the falling diagonal could merge, and bit 1 if those of the rising one could.
    #[inline(always)]
    fn matching_diagonals(self, Packed(cells): Packed) -> Packed {
        let is_one_or_two = Packed(cells & (12 * CELL_BITS)).empty_bits() & (cells ^ cells >> 1);
        let partners = if self.1 == GameKind::Threes { cells ^ (3 * is_one_or_two) } else { cells };
        let matches = |upper: u64, lower: u64| {
            Packed(upper ^ lower).empty_bits() & !Packed(upper).empty_bits()
        };
        Packed(matches(cells, partners >> 20) | matches(cells >> 4, partners >> 16) << 1)
    }
}

/// A whole board's set of big tiles, and half the sum of its tiles.
struct Contents {
    big_tiles: u32,
    half_sum: u32,
}
