//! The board on which games are played. It holds every tile, unlike the search's packed board.

/// A tile's place in its game's sequence of tiles, or 0 for an empty cell. In 2048 it is the
/// exponent, so a 2 has rank 1 and a 2048 has rank 11.
pub type Rank = u8;

/// The ranks of a row or a column, starting at the wall that its tiles slide towards.
pub type Line = [Rank; 4];

pub const CELLS: usize = 16;

/// The rank in each cell of a 4x4 board, row by row from the top left.
///
/// ```
/// # use tilesaver_game::Board;
/// let board = Board([11, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]);
/// assert_eq!((board.top_rank(), board.sum_of_powers()), (11, 2048 + 2 + 4));
/// assert_eq!(board.empty_cells().count(), 13);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board(pub [Rank; CELLS]);

impl Board {
    /// The rank of the largest tile, or 0 for an empty board.
    pub fn top_rank(&self) -> Rank {
        self.0.into_iter().max().unwrap_or(0)
    }

    /// The indices of the empty cells, in ascending order.
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let cells = self.0;
        (0..CELLS).filter(move |&cell| cells[cell] == 0)
    }

    /// The set of ranks on the board: bit `r` is set when a tile has rank `r`.
    pub fn ranks_present(&self) -> u32 {
        self.0.iter().fold(0, |present, &rank| present | 1 << rank) & !1
    }

    /// The sum of 2 to the power of each tile's rank. In 2048 that is the sum of the tiles.
    pub fn sum_of_powers(&self) -> u32 {
        self.0.iter().map(|&rank| 1 << rank & !1).sum()
    }

    /// The board with its big tiles lowered into unused ranks, until no tile is above `ceiling` or
    /// no rank is unused. This lets an evaluator judge tiles that are too large for its tables.
    ///
    /// Equal tiles stay equal and the order holds, so the same moves are legal. The highest gap
    /// closes first, because the tiles above it are the furthest from merging.
    ///
    /// ```
    /// # use tilesaver_game::Board;
    /// let board = Board([16, 15, 9, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    /// assert_eq!(board.renumbered(15).0[..4], [15, 14, 9, 1]);
    /// ```
    pub fn renumbered(mut self, ceiling: Rank) -> Board {
        while self.top_rank() > ceiling {
            let present = self.ranks_present();
            let Some(gap) = (1..self.top_rank()).rfind(|rank| present >> rank & 1 == 0) else {
                break;
            };
            self.0 = self.0.map(|rank| rank - Rank::from(rank > gap));
        }
        self
    }
}
