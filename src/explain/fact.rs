//! The things that the explainer can say about two moves: the winner, which is the best move, and
//! its rival.

use tilesaver_game::{Direction, Rank};

use super::formation::BoardLine;

/// What sets the winner apart from its rival. Risks are in percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    /// The winner makes the tile that ends a game of Threes.
    Wins(Rank),
    /// No other move is legal.
    OnlyMove { risk: u32 },
    /// The move that was given as the rival is blocked, or is the winner itself.
    NoRival(Direction),
    /// The search values the two alike, or within the evaluator's slight margin.
    NearlyEqual,
    /// No fact below holds.
    NothingSimple,

    /// Both moves lose within two moves.
    NoWayOut,
    /// The winner has less risk of losing within two moves.
    Safer { risk: u32, rival_risk: u32 },
    /// The search finds more lost games after the rival, although the risks do not show it.
    LosesSooner,

    /// One new tile after the rival does this damage, which accounts for much of the gap.
    Punished(Damage),

    /// The rival's slide takes the largest tile out of its corner, and the winner's does not.
    LeavesCorner(Rank),
    /// The rival's slide leaves a tile with no partner between two far larger ones.
    Wedges { tile: Rank, between: [Rank; 2] },
    /// The rival's slide leaves a tile with no partner between a far larger one and the wall.
    Buries { tile: Rank, behind: Rank },
    /// The rival's slide leaves a gap between a big tile and the wall that it stood at.
    LeavesWall(Rank),
    /// The rival's slide parts two links of the chain, which the winner's keeps together.
    BreaksChain([Rank; 2]),
    /// The rival's slide leaves this line out of order, and the winner's does not.
    Jumbles(BoardLine),

    /// Only the winner's slide brings the largest tile into a corner.
    TakesCorner(Rank),
    /// Only the winner's slide puts this line back in order.
    Sorts(BoardLine),
    /// Only the winner's slide leaves the largest tile's line full and with no pair, so that the
    /// tile cannot slide along it.
    FillsLine(BoardLine, Rank),
    /// Only the winner's slide adds a tile to the chain, beside this larger one.
    ExtendsChain([Rank; 2]),
    /// At the end of the search, this line is on average in better order after the winner.
    TidierLater(BoardLine),
    /// The same for the board as a whole, where no one line holds most of the lead.
    TidierOverall,

    /// Only the winner's slide leaves a pair that would make this rank.
    LinesUp(Rank),
    /// The winner's slide leaves more pairs.
    MorePairs { count: usize, rival_count: usize },
    /// The winner's slide makes this tile, and the rival's makes none as large.
    Merges(Rank),
    /// Within the search, the winner is likelier to make this rank.
    MergesLater(Rank),
    /// The winner's slide leaves more cells empty.
    Room { cells: usize, rival_cells: usize },
    /// The winner leads in pairs or in room, and no one tile or count shows that.
    JustAhead,
}

/// What a new tile does to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// It fills the corner that the largest tile has just left.
    TakesCorner(Rank),
    /// After it, every legal move takes the largest tile out of its corner.
    ForcesOut(Rank),
    /// It lands between two tiles of this rank.
    SplitsPair(Rank),
    /// It lands between a big tile and one of half the size.
    CutsChain([Rank; 2]),
    /// It lands between two far larger tiles, and has no partner.
    Wedged([Rank; 2]),
    /// It lands between a far larger tile and the wall, and has no partner.
    Buried(Rank),
    /// After it, only one move is legal.
    ForcesMove,
    /// It leaves a crowded board with no pair.
    LeavesNoPair,
    /// In Threes, it is a 1 beside another 1 or a 2 beside another 2, and has no partner beside it.
    Stranded,
    /// None of the above.
    Unnamed,
}
