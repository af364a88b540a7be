//! What a player sees in a board: its lines, its corner, its pairs and its chain.

use tilesaver_game::{Board, CELLS, Direction, GameKind, Line, Rank, Rules, Slide};

use tilesaver_ai::eval::line_terms::unevenness;

const CORNERS: [usize; 4] = [0, 3, 12, 15];
/// The smallest rank that merges with its like in both games. Threes' 1 and 2 do not.
const SMALLEST_TWIN: Rank = 3;

/// A row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardLine(usize);

impl BoardLine {
    /// The rows from the top, and then the columns from the left.
    pub const ALL: [BoardLine; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The row and the column that a cell lies in.
    pub fn through(cell: usize) -> [BoardLine; 2] {
        [BoardLine(cell / 4), BoardLine(4 + cell % 4)]
    }

    /// The four rows if this is a row, and otherwise the four columns.
    pub fn parallels(self) -> impl Iterator<Item = BoardLine> {
        Self::ALL.into_iter().filter(move |other| other.0 / 4 == self.0 / 4)
    }

    pub fn cells(self) -> [usize; 4] {
        if self.0 < 4 { Direction::Left.line(self.0) } else { Direction::Up.line(self.0 - 4) }
    }

    pub fn ranks(self, board: &Board) -> Line {
        self.cells().map(|cell| board.0[cell])
    }

    /// The line's name. The outer columns are "first" and "last", since "left" and "right" are moves.
    pub fn name(self) -> &'static str {
        [
            "top row",
            "second row",
            "third row",
            "bottom row",
            "first column",
            "second column",
            "third column",
            "last column",
        ][self.0]
    }

    /// How far the line is from running from large to small, with big tiles counting far more. It is
    /// 0 for a line that is in order.
    pub fn disorder(self, board: &Board) -> i32 {
        unevenness(self.ranks(board), 4)
    }

    /// The cells of the nearest tile before `cell` in this line, and of the nearest after it.
    pub fn tiles_around(self, board: &Board, cell: usize) -> [Option<usize>; 2] {
        let tiles = || self.cells().into_iter().filter(|&other| board.0[other] != 0);
        [tiles().rfind(|&other| other < cell), tiles().find(|&other| other > cell)]
    }
}

/// Two tiles in a line that can merge, with no tile between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub cells: [usize; 2],
    /// The rank that they would make.
    pub made: Rank,
}

/// Every pair on a board.
pub fn pairs<'a>(rules: &dyn Rules, board: &'a Board) -> impl Iterator<Item = Pair> + use<'a> {
    let kind = rules.kind();
    neighbours(kind, board).filter_map(move |cells| {
        let made = match (kind, cells.map(|cell| board.0[cell])) {
            (GameKind::Threes, [1, 2] | [2, 1]) => 3,
            (GameKind::Threes, [..SMALLEST_TWIN, _]) => return None,
            (_, [one, other]) => (one == other).then_some(one + 1)?,
        };
        Some(Pair { cells, made })
    })
}

/// The pair that would make the largest tile.
pub fn largest_pair(rules: &dyn Rules, board: &Board) -> Option<Pair> {
    pairs(rules, board).max_by_key(|pair| pair.made)
}

/// Whether the tile in this cell is one of a pair.
pub fn is_paired(rules: &dyn Rules, board: &Board, cell: usize) -> bool {
    pairs(rules, board).any(|pair| pair.cells.contains(&cell))
}

/// Whether tiles of these two ranks are neighbours anywhere on a board.
pub fn are_neighbours(rules: &dyn Rules, board: &Board, [one, other]: [Rank; 2]) -> bool {
    neighbours(rules.kind(), board)
        .any(|cells| [[one, other], [other, one]].contains(&cells.map(|cell| board.0[cell])))
}

/// Whether two cells share a side.
pub fn touches(one: usize, other: usize) -> bool {
    (one % 4).abs_diff(other % 4) + (one / 4).abs_diff(other / 4) == 1
}

/// A rank as a measure of size. Threes' 1 and 2 are of one size, which is just under the 3.
pub fn size(rules: &dyn Rules, rank: Rank) -> Rank {
    if rules.kind() == GameKind::Threes { rank.max(2) } else { rank }
}

/// The cells of every two tiles that a slide can bring together. In 2048 empty cells may lie between
/// them, and in Threes, where tiles move only one cell, none may.
fn neighbours(kind: GameKind, board: &Board) -> impl Iterator<Item = [usize; 2]> {
    let in_line = move |line: BoardLine| {
        let cells = line.cells();
        (0..3).filter(move |&step| board.0[cells[step]] != 0).filter_map(move |step| {
            let next = (step + 1..4).find(|&next| board.0[cells[next]] != 0)?;
            (kind == GameKind::Classic || next == step + 1).then_some([cells[step], cells[next]])
        })
    };
    BoardLine::ALL.into_iter().flat_map(in_line)
}

/// The longest chain, as its cells from the top down. A chain starts at a largest tile, and each of
/// its tiles is a neighbour of the one before and half its size.
pub fn longest_chain(rules: &dyn Rules, board: &Board) -> Vec<usize> {
    chains(rules, board).into_iter().max_by_key(Vec::len).unwrap_or_default()
}

/// The shortest chain that ends in a pair, with the pair's second tile as its last cell. Merging
/// along it from that end makes a new largest tile, in one merge fewer than it has cells.
pub fn ripe_chain(rules: &dyn Rules, board: &Board) -> Option<Vec<usize>> {
    let ripened = |mut chain: Vec<usize>| {
        let last = *chain.last()?;
        let pair = pairs(rules, board).find(|pair| pair.cells.contains(&last))?;
        chain.push(pair.cells[0] + pair.cells[1] - last);
        Some(chain)
    };
    chains(rules, board).into_iter().find_map(ripened)
}

/// Every chain, shorter ones first. This is a breadth-first search.
fn chains(rules: &dyn Rules, board: &Board) -> Vec<Vec<usize>> {
    let (top, links): (_, Vec<_>) = (board.top_rank(), neighbours(rules.kind(), board).collect());
    let smallest = if rules.kind() == GameKind::Threes { SMALLEST_TWIN } else { 1 };
    let mut chains: Vec<_> =
        (0..CELLS).filter(|&cell| board.0[cell] == top).map(|cell| vec![cell]).collect();
    let mut extended = 0;
    while let Some(chain) = chains.get(extended).cloned() {
        let last = chain[chain.len() - 1];
        let beside =
            links.iter().filter(|link| link.contains(&last)).map(|link| link[0] + link[1] - last);
        let halves =
            beside.filter(|&cell| board.0[cell] + 1 == board.0[last] && board.0[cell] >= smallest);
        chains.extend(halves.map(|cell| [&chain[..], &[cell]].concat()));
        extended += 1;
    }
    chains
}

/// The corner that holds a tile of the board's largest size, if any does.
pub fn cornered_tile(board: &Board) -> Option<usize> {
    CORNERS.into_iter().find(|&cell| board.0[cell] == board.top_rank())
}

/// The largest tile that a slide makes by merging.
pub fn largest_made(slide: &Slide) -> Option<Rank> {
    (0..CELLS).filter(|&cell| slide.merged[cell]).map(|cell| slide.after.0[cell]).max()
}

/// The cells that hold this rank.
pub fn cells_with(board: &Board, rank: Rank) -> Vec<usize> {
    (0..CELLS).filter(|&cell| board.0[cell] == rank).collect()
}

/// Every legal slide on a board.
pub fn slides(rules: &dyn Rules, board: &Board) -> Vec<Slide> {
    Direction::ALL.into_iter().filter_map(|direction| rules.slide(board, direction)).collect()
}
