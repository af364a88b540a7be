//! Compares the boards that two moves leave, before any new tile, for a fact that a player can see.

use tilesaver_game::{Board, Rank, Rules, Slide};

use super::Fact;
use super::damage::{SMALLEST_PAIRED, SMALLEST_PLACED, is_peak, is_shut_in, traps};
use super::formation::{
    BoardLine, are_neighbours, cells_with, cornered_tile, is_paired, largest_made, largest_pair,
    longest_chain, pairs, size, touches,
};

/// A fact, and the cells that it is about. [`Fact::is_about_rival`] says on which board they lie.
pub type Finding = (Fact, Vec<usize>);

/// The slides of the winner and of its rival, from the same board.
#[derive(Clone, Copy)]
pub struct Contrast<'a> {
    pub rules: &'a dyn Rules,
    pub winner: &'a Slide,
    pub rival: &'a Slide,
}

impl Contrast<'_> {
    /// The most telling fact about order that concerns this line.
    pub fn order_in(self, line: BoardLine) -> Option<Finding> {
        let finders = [Self::corner, Self::chain, Self::trap, Self::full_line, Self::sorting];
        finders.into_iter().find_map(|find| find(self, line))
    }

    /// The most telling fact about the corner or the chain, in whichever line.
    pub fn formation(self) -> Option<Finding> {
        [Self::corner, Self::chain, Self::full_line]
            .into_iter()
            .find_map(|find| BoardLine::ALL.into_iter().find_map(|line| find(self, line)))
    }

    /// The line in which the rival's board is furthest behind the winner's in order, if that line
    /// holds most of the disorder on the rival's board.
    pub fn most_disordered_line(self) -> Option<BoardLine> {
        let excess =
            |line: &BoardLine| line.disorder(&self.rival.after) - line.disorder(&self.winner.after);
        let total = |slide: &Slide| {
            BoardLine::ALL.iter().map(|line| line.disorder(&slide.after)).sum::<i32>()
        };
        BoardLine::ALL
            .into_iter()
            .max_by_key(excess)
            .filter(|_| 2 * total(self.rival) > 3 * total(self.winner))
    }

    /// The largest tile, if it is in a corner after the winner, and after the rival is in this line
    /// but in no corner.
    pub fn corner(self, line: BoardLine) -> Option<Finding> {
        let Contrast { winner, rival, .. } = self;
        let (corner, top) = (cornered_tile(&winner.after)?, winner.after.top_rank());
        let strayed = cells_with(&rival.after, top);
        let concerns_line = strayed.iter().any(|cell| line.cells().contains(cell));
        if top < SMALLEST_PLACED
            || [&rival.before, &rival.after].iter().any(|board| board.top_rank() != top)
            || cornered_tile(&rival.after).is_some()
            || !concerns_line
        {
            return None;
        }
        Some(match cornered_tile(&winner.before) {
            Some(_) => (Fact::LeavesCorner(top), strayed),
            None => (Fact::TakesCorner(top), vec![corner]),
        })
    }

    /// The first link of the winner's chain that the rival's lacks, if it is between big tiles.
    fn chain(self, line: BoardLine) -> Option<Finding> {
        let Contrast { rules, winner, rival } = self;
        let [chain, rivals] = [winner, rival].map(|slide| longest_chain(rules, &slide.after));
        let link = [*chain.get(rivals.len().checked_sub(1)?)?, *chain.get(rivals.len())?];
        let ranks = link.map(|cell| winner.after.0[cell]);
        // A rival that merges part of the chain has not broken it.
        let is_same_tiles = largest_made(rival) < Some(ranks[1])
            && winner.after.top_rank() == rival.after.top_rank();
        let parted = [vec![rivals[rivals.len() - 1]], cells_with(&rival.after, ranks[1])].concat();
        let concerns_line = link.iter().chain(&parted).any(|cell| line.cells().contains(cell));
        if ranks[1] + 1 < SMALLEST_PLACED
            || parted.len() != 2
            || !is_same_tiles
            || !concerns_line
            || !touches(link[0], link[1])
            || are_neighbours(rules, &rival.after, ranks)
        {
            return None;
        }
        Some(match are_neighbours(rules, &winner.before, ranks) {
            true => (Fact::BreaksChain(ranks), parted),
            false => (Fact::ExtendsChain(ranks), chain[..=rivals.len()].to_vec()),
        })
    }

    /// A tile or a gap that is out of place in the rival's line, while the winner's is in far better
    /// order.
    fn trap(self, line: BoardLine) -> Option<Finding> {
        let Contrast { rules, winner, rival } = self;
        if 4 * line.disorder(&winner.after) >= line.disorder(&rival.after) {
            return None;
        }
        let is_on = |board: &Board, fact: Fact| {
            let mut all =
                BoardLine::ALL.into_iter().flat_map(|line| stuck_tiles(rules, board, line));
            all.any(|(other, _)| other == fact)
        };
        // A tile is not stuck if it can slide out, nor buried behind one that is about to merge.
        let stays_stuck = |(fact, cells): &Finding| match fact {
            Fact::Wedges { .. } => is_shut_in(&rival.after, cells[1]),
            _ => is_shut_in(&rival.after, cells[0]) && !is_paired(rules, &rival.after, cells[1]),
        };
        // If the same tiles stand side by side after the winner, they are not what sets the two apart.
        let is_new_sight = |(_, cells): &Finding| !has_run_of(&winner.after, &rival.after, cells);
        // Nor is a buried tile that the winner leaves in the same cell, behind any larger one.
        let is_freed_by_winner = |(fact, cells): &Finding| match *fact {
            Fact::Buries { tile, .. } => {
                winner.after.0[cells[0]] != tile || winner.after.0[cells[1]] <= tile
            }
            _ => true,
        };
        // A tile that was stuck before, or is after the winner too, is not the rival's doing.
        stuck_tiles(rules, &rival.after, line)
            .filter(stays_stuck)
            .filter(is_new_sight)
            .filter(is_freed_by_winner)
            .find(|&(fact, _)| !is_on(&rival.before, fact) && !is_on(&winner.after, fact))
            .or_else(|| self.gap_at_wall(line))
    }

    /// The line's largest tile, if only the rival pulls it away from the wall at the line's end.
    fn gap_at_wall(self, line: BoardLine) -> Option<Finding> {
        let Contrast { winner, rival, .. } = self;
        let lanes = [0, 1, 2, 3].map(|index| rival.direction.line(index));
        let [.., inner, end] =
            lanes.into_iter().find(|lane| lane.iter().all(|cell| line.cells().contains(cell)))?;
        let tile = rival.before.0[end];
        let is_at_wall = |board: &Board| lanes.iter().any(|lane| board.0[lane[3]] == tile);
        (tile >= SMALLEST_PLACED
            && [rival.after.0[end], rival.after.0[inner]] == [0, tile]
            && is_peak(line, &rival.after, inner)
            && is_at_wall(&winner.after))
        .then(|| (Fact::LeavesWall(tile), vec![end, inner]))
    }

    /// The largest tile's line, if the winner locks it and the rival leaves a gap in it.
    fn full_line(self, line: BoardLine) -> Option<Finding> {
        let Contrast { rules, winner, rival } = self;
        let (corner, top) = (cornered_tile(&winner.after)?, winner.after.top_rank());
        let has_pair = |board: &Board| {
            pairs(rules, board)
                .any(|pair| pair.cells.iter().all(|cell| line.cells().contains(cell)))
        };
        let is_locked = !line.ranks(&winner.after).contains(&0) && !has_pair(&winner.after);
        (top >= SMALLEST_PLACED
            && line.cells().contains(&corner)
            && rival.after.0[corner] == top
            && is_locked
            && line.ranks(&rival.after).contains(&0))
        .then(|| (Fact::FillsLine(line, top), line.cells().into()))
    }

    /// The line, if it is in order after the winner and jumbled after the rival. A rival that only
    /// carries a jumble over from another line has not made one.
    fn sorting(self, line: BoardLine) -> Option<Finding> {
        let [before, winner, rival] = [&self.winner.before, &self.winner.after, &self.rival.after];
        // A line with tiles of only one or two sizes does not look sorted, even when it is.
        let has_sizes = |board| {
            let sizes = line
                .ranks(board)
                .into_iter()
                .filter(|&rank| rank > 0)
                .map(|rank| 1_u32 << size(self.rules, rank));
            sizes.fold(0, |all, size| all | size).count_ones() >= 3
        };
        let is_jumbled = |line: BoardLine, board| {
            let tiles = line.ranks(board).into_iter().filter(|&rank| rank > 0);
            let tiles: Vec<_> = tiles.map(|rank| size(self.rules, rank)).collect();
            !tiles.is_sorted() && !tiles.iter().rev().is_sorted()
        };
        let jumbles = |board| line.parallels().filter(|&line| is_jumbled(line, board)).count();
        let fact = match is_jumbled(line, before) {
            _ if line.disorder(winner) > 0 || !is_jumbled(line, rival) => return None,
            true => has_sizes(winner).then_some(Fact::Sorts(line))?,
            false => (jumbles(rival) > jumbles(winner)).then_some(Fact::Jumbles(line))?,
        };
        Some((fact, line.cells().into()))
    }

    /// The winner's pair that would make `made`, if the rival neither has such a pair nor merges one.
    pub fn pair_of(self, made: Rank) -> Option<Finding> {
        let of = |slide: &Slide| pairs(self.rules, &slide.after).find(|pair| pair.made == made);
        let is_rivals_too = of(self.rival).is_some() || largest_made(self.rival) >= Some(made);
        of(self.winner)
            .filter(|_| !is_rivals_too)
            .map(|pair| (Fact::LinesUp(made), pair.cells.into()))
    }

    /// The winner's largest pair, if that is worth a mention and larger than any of the rival's.
    pub fn larger_pair(self) -> Option<Finding> {
        let [made, rivals] = [self.winner, self.rival]
            .map(|slide| largest_pair(self.rules, &slide.after).map(|pair| pair.made));
        self.pair_of(made.filter(|&made| made > SMALLEST_PAIRED && Some(made) > rivals)?)
    }

    /// The winner's pairs, if it has more. Pairs that share a tile can be counted in several ways, so
    /// boards with those are passed over. So is a rival that has fewer because it merged more.
    pub fn more_pairs(self) -> Option<Finding> {
        let paired_cells = |slide: &Slide| {
            let mut cells = Vec::new();
            for cell in pairs(self.rules, &slide.after).flat_map(|pair| pair.cells) {
                (!cells.contains(&cell)).then(|| cells.push(cell))?;
            }
            Some(cells)
        };
        let (own, rivals) = (paired_cells(self.winner)?, paired_cells(self.rival)?);
        let fact = Fact::MorePairs { count: own.len() / 2, rival_count: rivals.len() / 2 };
        let merges = |slide: &Slide| slide.merged.iter().filter(|&&is_merged| is_merged).count();
        (own.len() > rivals.len() && merges(self.winner) >= merges(self.rival))
            .then_some((fact, own))
    }

    /// Whether only the rival lines up two of the largest tile.
    pub fn rival_pairs_largest(self) -> bool {
        let reversed = Contrast { winner: self.rival, rival: self.winner, ..self };
        reversed.pair_of(self.rival.after.top_rank() + 1).is_some()
    }

    /// The largest tile that the winner makes, if the rival makes none as large.
    pub fn larger_merge(self) -> Option<Finding> {
        let Contrast { winner, rival, .. } = self;
        let made = largest_made(winner).filter(|&made| Some(made) > largest_made(rival))?;
        let cells = cells_with(&winner.after, made).into_iter().filter(|&cell| winner.merged[cell]);
        Some((Fact::Merges(made), cells.collect()))
    }

    /// The winner's empty cells, if it leaves more.
    pub fn more_room(self) -> Option<Finding> {
        let [own, rivals] = [self.winner, self.rival].map(|slide| cells_with(&slide.after, 0));
        (own.len() > rivals.len())
            .then_some((Fact::Room { cells: own.len(), rival_cells: rivals.len() }, own))
    }
}

/// Whether `board` has, anywhere, the tiles that `other` has in these cells of a line, in the same
/// order and direction.
fn has_run_of(board: &Board, other: &Board, cells: &[usize]) -> bool {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    let is_alike = |run: &[usize]| {
        run[1] - run[0] == cells[1] - cells[0]
            && run.iter().zip(&cells).all(|(&own, &cell)| board.0[own] == other.0[cell])
    };
    BoardLine::ALL.iter().any(|line| line.cells().windows(cells.len()).any(is_alike))
}

/// The tiles of a line that have no partner, and lie between two far larger tiles or between the
/// line's largest and the wall.
fn stuck_tiles(rules: &dyn Rules, board: &Board, line: BoardLine) -> impl Iterator<Item = Finding> {
    let (cells, ranks) = (line.cells(), line.ranks(board));
    let is_stuck = |step: usize, beside: Rank| {
        ranks[step] > 0
            && traps(rules, beside, ranks[step])
            && !is_paired(rules, board, cells[step])
    };
    let wedged = [1, 2].map(|step| {
        let (tile, sides) = (ranks[step], [ranks[step - 1], ranks[step + 1]]);
        let between = [sides[0].max(sides[1]), sides[0].min(sides[1])];
        is_stuck(step, between[1])
            .then(|| (Fact::Wedges { tile, between }, cells[step - 1..=step + 1].to_vec()))
    });
    let buried = [(0, 1), (3, 2)].map(|(end, inner)| {
        let (tile, behind) = (ranks[end], ranks[inner]);
        (is_stuck(end, behind) && is_peak(line, board, cells[inner]))
            .then(|| (Fact::Buries { tile, behind }, vec![cells[end], cells[inner]]))
    });
    wedged.into_iter().chain(buried).flatten()
}
