//! The solver: expectimax to the end of the endgame, with every afterstate's chance memoised. Each
//! move raises the sum of the tiles, so the recursion ends.

use std::io;

use memmap2::MmapMut;
use tilesaver_ai::eval::network::endgame::{Endgame, Slid};
use tilesaver_game::{ClassicTree, Packed, Tree};

use super::index::Index;

/// The integer that stands for a chance of 1. A memo holds a chance plus 1, in three bytes, and 0
/// until it is known.
const SURE: u32 = (1 << 24) - 2;
/// An endgame counts as lost once its free cells add up to more than the goal and this much, or
/// more than twice a smaller goal.
const SLACK: u16 = 48;

/// The exact chances of one endgame, each worked out when it is first asked for.
pub struct Solver {
    pub endgame: Endgame,
    tree: ClassicTree,
    index: Index,
    /// The memos. The system supplies a page of them only when it is first written.
    memos: MmapMut,
    /// The number of afterstates whose chance has been worked out.
    pub solved: u64,
}

impl Solver {
    /// Fails if the system refuses the memory.
    pub fn new(endgame: Endgame) -> io::Result<Solver> {
        let index = Index::new(endgame.goal(), Self::sum_limit(endgame));
        let memos = MmapMut::map_anon(3 * index.size)?;
        Ok(Solver { endgame, tree: ClassicTree::shared(), index, memos, solved: 0 })
    }

    /// The most that the free cells may add up to before the winning move.
    pub fn sum_limit(endgame: Endgame) -> u16 {
        let goal = 1 << endgame.goal();
        goal + SLACK.min(goal)
    }

    /// What each legal move does on a board, and its chance of winning the endgame with perfect
    /// play. The board must have its formation at the top left.
    pub fn moves(&mut self, board: Packed) -> [Option<(Slid, f64)>; 4] {
        let (afterstates, legal) = self.tree.slides(board);
        std::array::from_fn(|direction| {
            (legal >> direction & 1 == 1).then(|| {
                let chance = self.after_slide(board, afterstates[direction]);
                let slid = self.endgame.slid(board, afterstates[direction]);
                (slid, f64::from(chance) / f64::from(SURE))
            })
        })
    }

    #[inline(always)]
    fn after_slide(&mut self, board: Packed, afterstate: Packed) -> u32 {
        let place = match self.endgame.slid(board, afterstate) {
            Slid::Won => return SURE,
            Slid::Broken => None,
            Slid::Kept(key) => self.index.place(key),
        };
        let Some(place) = place else { return 0 };
        let [low, middle, high] = self.memos.as_chunks().0[place];
        match u32::from_le_bytes([low, middle, high, 0]) {
            0 => self.solve(afterstate, place),
            memo => memo - 1,
        }
    }

    /// Works out an afterstate's chance, and writes its memo.
    fn solve(&mut self, afterstate: Packed, place: usize) -> u32 {
        let (outcomes, total) = self.tree.outcomes(afterstate);
        let mut sum = 0;
        for (board, weight) in outcomes {
            let (replies, legal) = self.tree.slides(board);
            let mut best = 0;
            for direction in (0..4).filter(|direction| legal >> direction & 1 == 1) {
                best = best.max(self.after_slide(board, replies[direction]));
            }
            sum += weight * best;
        }
        let chance = (sum + total / 2) / total;
        let [low, middle, high, _] = (chance + 1).to_le_bytes();
        self.memos.as_chunks_mut().0[place] = [low, middle, high];
        self.solved += 1;
        chance
    }
}
