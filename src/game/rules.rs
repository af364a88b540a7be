//! What a sliding-tile game must define, and what follows from it.

use super::{Board, CELLS, Direction, GameKind, Line, Outlook, Random, Rank};

/// The state that a move is chosen from. It holds all that a player can know, and nothing hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    /// What is known of the tiles to come. Only Threes has an outlook.
    pub outlook: Option<Outlook>,
}

/// The result of sliding one line.
pub struct LineSlide {
    pub after: Line,
    /// Where each tile went, counted from the wall.
    pub destinations: [usize; 4],
}

/// A legal move, up to the moment before the new tile arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub direction: Direction,
    pub before: Board,
    /// The afterstate: the board once the tiles have slid and merged.
    pub after: Board,
    /// The points that the merges earn.
    pub gain: u32,
    /// The cell that each tile of `before` went to.
    pub destinations: [u8; CELLS],
    /// The cells of `after` that hold a freshly merged tile.
    pub merged: [bool; CELLS],
}

impl Slide {
    /// The cell furthest from the wall in each line that moved, in ascending order. The new tile of
    /// Threes enters in one of these.
    pub fn far_ends(&self) -> impl Iterator<Item = usize> + Clone {
        let lines = (0..4).map(|index| self.direction.line(index));
        let has_moved = |cells: &[usize; 4]| {
            cells.iter().any(|&cell| self.before.0[cell] != self.after.0[cell])
        };
        lines.filter(has_moved).map(|cells| cells[3])
    }
}

/// A new tile, and the cell where it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawn {
    pub cell: usize,
    pub rank: Rank,
    /// Whether the tile follows its line in from the edge, as in Threes, or appears in place.
    pub slides_in: bool,
}

impl Spawn {
    /// The board with this tile on it.
    pub fn onto(self, board: &Board) -> Board {
        let mut board = *board;
        board.0[self.cell] = self.rank;
        board
    }
}

/// The rules of a sliding-tile game. A game defines how one line slides and how tiles are dealt,
/// and the moves of a whole board follow from that.
///
/// ```
/// # use tilesaver_game::{Board, Classic, Direction, Rules};
/// let two_2s = Board([1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
/// let slide = Classic.slide(&two_2s, Direction::Right).unwrap();
/// assert_eq!((Classic.tile_values(&slide.after)[3], slide.gain), (4, 4));
/// assert_eq!(Classic.slide(&two_2s, Direction::Up), None);
/// ```
pub trait Rules: Sync {
    fn kind(&self) -> GameKind;

    /// The game's name in settings and messages.
    fn name(&self) -> &'static str;

    /// The number on a tile, 0 for an empty cell.
    fn tile_value(&self, rank: Rank) -> u32;

    /// The rank of the largest tile that a game can reach.
    fn top_rank(&self) -> Rank;

    /// The rank of the tile that counts as a win. Play goes on after it.
    fn winning_rank(&self) -> Rank;

    /// The points for making a tile of this rank by merging.
    fn merge_gain(&self, rank: Rank) -> u32;

    /// The points for a tile that is dealt, or that is on the opening board.
    fn dealt_points(&self, _rank: Rank) -> u32 {
        0
    }

    /// Whether positions have an [`Outlook`].
    fn has_outlook(&self) -> bool {
        false
    }

    /// Whether the game is over although tiles could move.
    fn ends_at_once(&self, _board: &Board) -> bool {
        false
    }

    /// Slides one line towards its first cell.
    fn slide_line(&self, line: Line) -> LineSlide;

    /// The first position of a game, on the given board if there is one.
    fn opening(&self, board: Option<Board>, random: &mut Random) -> Position;

    /// Every tile that can be dealt after `slide`, with its weight, by cell and then by rank.
    fn new_tiles(&self, outlook: Option<Outlook>, slide: &Slide) -> Vec<(Spawn, u32)>;

    /// Finishes a move: `position` becomes the board after `slide`, with the new tile.
    fn deal(&self, position: &mut Position, slide: &Slide, random: &mut Random) -> Spawn;

    /// The number on the tile in each cell.
    fn tile_values(&self, board: &Board) -> [u32; CELLS] {
        board.0.map(|rank| self.tile_value(rank))
    }

    /// Slides the whole board. It returns `None` if the move would change nothing, or the game has
    /// [ended at once](Self::ends_at_once).
    fn slide(&self, board: &Board, direction: Direction) -> Option<Slide> {
        let mut slide = Slide {
            direction,
            before: *board,
            after: *board,
            gain: 0,
            destinations: [0; CELLS],
            merged: [false; CELLS],
        };
        for index in 0..4 {
            let cells = direction.line(index);
            let line = cells.map(|cell| board.0[cell]);
            let LineSlide { after, destinations } = self.slide_line(line);
            for step in 0..4 {
                let target = destinations[step];
                slide.after.0[cells[step]] = after[step];
                slide.destinations[cells[step]] = cells[target] as u8;
                if line[step] != 0 && after[target] != line[step] && !slide.merged[cells[target]] {
                    slide.merged[cells[target]] = true;
                    slide.gain += self.merge_gain(after[target]);
                }
            }
        }
        (slide.after != *board && !self.ends_at_once(board)).then_some(slide)
    }

    /// Whether any direction is legal.
    fn can_move(&self, board: &Board) -> bool {
        Direction::ALL.into_iter().any(|direction| self.slide(board, direction).is_some())
    }
}
