//! The game tree of Threes, on packed boards, with slides looked up row by row.

use std::sync::LazyLock;

use super::outlook::Draws;
use super::{Outlook, Packed, Position, Rank, Rules, SlidRows, Threes, Tree};

static SLID_ROWS: LazyLock<SlidRows> = LazyLock::new(|| SlidRows::of(&Threes));

/// A mask with the lowest bit of each cell in the first column.
const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;
/// A mask with the lowest bit of each cell in the first row.
const FIRST_ROW: u64 = 0x1111;

/// A position or an afterstate of Threes, as the search holds it.
#[derive(Clone, Copy, Default)]
pub struct ThreesNode {
    pub board: Packed,
    /// In an afterstate, the lowest bit of each cell where the previewed tile may land.
    entries: u64,
    pub outlook: Outlook,
}

impl ThreesNode {
    /// The boards that this afterstate can become when the previewed tile lands. They are equally
    /// likely.
    #[inline(always)]
    pub fn landings(self) -> Landings {
        let (lowest, highest) = self.outlook.preview().into_inner();
        Landings { board: self.board, entries: self.entries, lowest, highest, rank: lowest }
    }

    /// How many boards [`Self::landings`] yields.
    #[inline(always)]
    pub fn landing_count(self) -> u32 {
        self.entries.count_ones() * self.outlook.preview().len() as u32
    }

    /// This node with another board, for an evaluator that ignores the outlook.
    #[inline(always)]
    pub fn on(self, board: Packed) -> ThreesNode {
        ThreesNode { board, ..self }
    }
}

/// The [`Tree`] of Threes. Making 12288 ends a real game, but below the root of a search play goes
/// on, so that the search does not take making that tile for a loss.
#[derive(Clone, Copy)]
pub struct ThreesTree(&'static SlidRows);

impl ThreesTree {
    /// The tree, whose lookup table is built on first use and shared by all threads.
    pub fn shared() -> Self {
        ThreesTree(&SLID_ROWS)
    }
}

impl Tree for ThreesTree {
    type Node = ThreesNode;
    type Outcomes = Deals;

    fn root(self, position: &Position, _: Rank) -> ThreesNode {
        // A game that has ended gets an empty board, so that the search finds no move.
        let is_over = Threes.ends_at_once(&position.board);
        ThreesNode {
            board: if is_over { Packed(0) } else { Packed::new(&position.board) },
            entries: 0,
            outlook: position.outlook.expect("every position of Threes has one"),
        }
    }

    #[inline(always)]
    fn slides(self, node: ThreesNode) -> ([ThreesNode; 4], u32) {
        let ([up, right, down, left], legal) = self.0.slides(node.board);
        let rows = |slid| changed_lines(node.board, slid, 4) & FIRST_COLUMN;
        let columns = |slid| changed_lines(node.board, slid, 16) & FIRST_ROW;
        let slid = |board, entries| ThreesNode { board, entries, ..node };
        (
            [
                slid(up, columns(up) << 48),
                slid(right, rows(right)),
                slid(down, columns(down)),
                slid(left, rows(left) << 12),
            ],
            legal,
        )
    }

    #[inline(always)]
    fn outcomes(self, afterstate: ThreesNode) -> (Deals, u32) {
        // The draws depend only on the highest tile. A bonus tile is never the highest, so they are
        // the same wherever the new tile lands.
        let draws = afterstate.outlook.draws(afterstate.board.top_rank());
        let mut landings = afterstate.landings();
        let board = landings.next().unwrap_or_default();
        (
            Deals { landings, board, draws, draws_left: draws },
            afterstate.landing_count() * draws.total_weight(),
        )
    }

    #[inline(always)]
    fn key(afterstate: ThreesNode) -> (u64, u32) {
        // The entry cells lie along one edge, so the key holds that edge and which of its cells.
        let entries = afterstate.entries;
        let (edge, cells) = match entries {
            _ if entries & !FIRST_ROW == 0 => (0, entries),
            _ if entries & !(FIRST_ROW << 48) == 0 => (1, entries >> 48),
            _ if entries & !FIRST_COLUMN == 0 => (2, Packed(entries).transposed().0),
            _ => (3, Packed(entries >> 12).transposed().0),
        };
        let cells = (cells | cells >> 3 | cells >> 6 | cells >> 9) as u32 & 15;
        (afterstate.board.0, afterstate.outlook.index() << 6 | edge << 4 | cells)
    }
}

/// A mask in which the lowest bit of a line's first cell says whether the line changed. `step` is
/// the distance in bits between a line's cells. The other bits mean nothing.
#[inline(always)]
fn changed_lines(before: Packed, after: Packed, step: u32) -> u64 {
    let cells = !Packed(before.0 ^ after.0).empty_bits();
    let pairs = cells | cells >> (2 * step);
    pairs | pairs >> step
}

/// An iterator over the boards with each previewed rank in each entry cell.
#[derive(Clone)]
pub struct Landings {
    board: Packed,
    entries: u64,
    lowest: Rank,
    highest: Rank,
    rank: Rank,
}

impl Iterator for Landings {
    type Item = Packed;

    #[inline(always)]
    fn next(&mut self) -> Option<Packed> {
        if self.entries == 0 {
            return None;
        }
        let cell = self.entries & self.entries.wrapping_neg();
        let board = Packed(self.board.0 | (cell * u64::from(self.rank)));
        if self.rank == self.highest {
            (self.entries, self.rank) = (self.entries ^ cell, self.lowest);
        } else {
            self.rank += 1;
        }
        Some(board)
    }
}

/// An iterator over the outcomes of an afterstate: every landing with every draw of the next
/// preview, each with its weight.
#[derive(Clone)]
pub struct Deals {
    landings: Landings,
    board: Packed,
    draws: Draws,
    draws_left: Draws,
}

impl Deals {
    /// The same outcomes, with one middling tile in place of all bonus previews.
    #[inline(always)]
    pub fn abridged(self) -> Deals {
        Deals { draws: self.draws.abridged(), draws_left: self.draws_left.abridged(), ..self }
    }
}

impl Iterator for Deals {
    type Item = (ThreesNode, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((outlook, weight)) = self.draws_left.next() {
                return Some((ThreesNode { board: self.board, entries: 0, outlook }, weight));
            }
            (self.board, self.draws_left) = (self.landings.next()?, self.draws);
        }
    }
}
