//! The true board, wide enough for every tile.

/// A tile's step on its game's ladder, 0 for an empty cell. In 2048 it is the exponent.
pub type Rank = u8;

/// A row or a column, starting at the wall that it slides towards.
pub type Line = [Rank; 4];

pub const CELLS: usize = 16;

/// Cells in rows from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board(pub [Rank; CELLS]);

impl Board {
    pub fn top_rank(&self) -> Rank {
        self.0.into_iter().max().unwrap_or(0)
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let cells = self.0;
        (0..CELLS).filter(move |&cell| cells[cell] == 0)
    }

    /// Bit `r` is set when a tile of rank `r` is on the board.
    pub fn ranks_present(&self) -> u32 {
        self.0.iter().fold(0, |present, &rank| present | 1 << rank) & !1
    }

    /// In 2048, the sum of the tiles.
    pub fn sum_of_powers(&self) -> u32 {
        self.0.iter().map(|&rank| 1 << rank & !1).sum()
    }

    /// Lowers the big tiles into unused ranks until none is above `ceiling`, or none is unused.
    ///
    /// Equal tiles stay equal and the order holds, so the same moves are legal. The highest gap
    /// closes first, because those tiles are the furthest from merging.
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
