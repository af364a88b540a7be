//! Reasons that follow from the rules of 2048 alone, for two moves that nothing simple sets apart.
//!
//! Each is the exact chance of reaching a goal within a few moves, if those moves are chosen for that
//! goal and nothing else. That is expectimax with the goal as its evaluator. It takes too long for the
//! show, so only a review asks for it.

use std::collections::HashMap;

use tilesaver_game::{Board, Classic, ClassicTree, Direction, Packed, Rank, Rules, Tree};

use super::damage::{SMALLEST_PAIRED, SMALLEST_PLACED};
use super::formation::{cornered_tile, longest_chain};
use super::{percent, with_article};

/// A goal is pursued one move further only if it has so far taken fewer boards than this.
const MOST_BOARDS: usize = 2000;
/// The least share of a goal's clear lead that is still worth a mention, if no goal has a clear one.
const FAINT_LEAD: f64 = 0.3;

/// Something that a player wants within the next few moves.
#[derive(Clone, Copy)]
enum Goal {
    Survive,
    /// To keep the largest tile, which has this rank, in this corner.
    KeepCorner(Rank, usize),
    /// To leave every tile of this rank or more where it is, unless it merges.
    KeepInPlace(Rank),
    /// To make one more tile of this rank.
    Make(Rank),
    /// To have the chain run from the first of these ranks down to the second.
    Chain(Rank, Rank),
    /// To have this many cells free after a slide.
    Free(u32),
}

/// The chances of two moves to reach a goal.
#[derive(Clone, Copy)]
struct Finding {
    goal: Goal,
    /// Within how many moves, with the first.
    moves: u8,
    /// The best move's chance, and its rival's.
    chances: [f64; 2],
}

/// A sentence on why `best` beats `rival`, both of which must be legal on the board.
pub fn reason_from_rules(board: &Board, best: Direction, rival: Direction) -> String {
    let mut faint = Vec::new();
    let mut findings = goals(board).flat_map(|goal| goal.findings(board, [best, rival]));
    let clear = findings.find(|finding| {
        faint.extend((finding.clarity() >= FAINT_LEAD).then_some(*finding));
        finding.clarity() >= 1.0
    });
    let clearest = faint.into_iter().max_by(|one, other| one.clarity().total_cmp(&other.clarity()));
    let (best, rival) = (best.title(), rival.title());
    match clear.or(clearest) {
        Some(finding) => format!("{best} is better: {}.", finding.words(rival)),
        None => {
            format!("{best} beats {rival} in the long run, but the next moves do not show why.")
        }
    }
}

/// The goals that make sense on a board, with the one that a player cares most about first.
fn goals(board: &Board) -> impl Iterator<Item = Goal> {
    let (top, free) = (board.top_rank(), board.empty_cells().count() as u32);
    let mut goals = vec![Goal::Survive];
    // The packed board renumbers the tiles of a board that has one over 32768.
    if top <= Packed::TOP_RANK {
        let big_ranks = (SMALLEST_PLACED..=top).rev();
        if let Some(cell) = cornered_tile(board).filter(|_| top >= SMALLEST_PLACED) {
            goals.push(Goal::KeepCorner(top, cell));
            let present = big_ranks.skip(1).filter(|rank| board.0.contains(rank));
            goals.extend(present.take(2).map(Goal::KeepInPlace));
        }
        goals.extend((SMALLEST_PAIRED + 1..=(top + 1).min(Packed::TOP_RANK)).rev().map(Goal::Make));
        let links = longest_chain(&Classic, board).len() as Rank;
        let ends = [links + 1, links].into_iter().filter_map(|more| top.checked_sub(more));
        goals.extend(ends.filter(|&end| end >= SMALLEST_PAIRED).map(|end| Goal::Chain(top, end)));
    }
    goals.into_iter().chain((free + 1..free + 5).rev().map(Goal::Free))
}

impl Goal {
    /// Whether the goal is to keep something, and not to get it.
    fn is_defensive(self) -> bool {
        matches!(self, Goal::Survive | Goal::KeepCorner(..) | Goal::KeepInPlace(_))
    }

    /// The most moves that are looked ahead, and the lead in chance that clearly sets two moves apart.
    fn reach_and_clear_lead(self) -> (u8, f64) {
        match self {
            Goal::Survive => (8, 0.03),
            Goal::KeepCorner(..) => (5, 0.05),
            Goal::KeepInPlace(_) => (4, 0.1),
            Goal::Chain(..) => (3, 0.3),
            Goal::Make(_) | Goal::Free(_) => (5, 0.3),
        }
    }

    /// The chances of two directions, within more and more moves. This is iterative deepening.
    fn findings(self, board: &Board, directions: [Direction; 2]) -> impl Iterator<Item = Finding> {
        let start = Packed::new(&board.renumbered(Packed::TOP_RANK));
        let mut pursuit = Pursuit { goal: self, start, known: HashMap::new() };
        let (afterstates, _) = ClassicTree::shared().slides(start);
        (2..=self.reach_and_clear_lead().0).map_while(move |moves| {
            // A game is lost within some moves if it is not possible to make one more.
            let replies = moves - u8::from(!matches!(self, Goal::Survive));
            (pursuit.known.len() < MOST_BOARDS).then(|| {
                let chances =
                    directions.map(|way| pursuit.chance(afterstates[way as usize], replies));
                Finding { goal: self, moves, chances }
            })
        })
    }
}

impl Finding {
    /// The best move's lead, as a multiple of a clear lead.
    fn clarity(&self) -> f64 {
        (self.chances[0] - self.chances[1]) / self.goal.reach_and_clear_lead().1
    }

    fn words(&self, rival: &str) -> String {
        let (tile, within) =
            (|rank| Classic.tile_value(rank), format!("within {} moves", self.moves));
        let deed = match self.goal {
            Goal::Survive => "losing".into(),
            Goal::KeepCorner(top, _) => format!("losing the {}'s corner", tile(top)),
            Goal::KeepInPlace(least) => format!("shifting a tile of {} or more", tile(least)),
            Goal::Make(rank) => format!("make {}", with_article(tile(rank))),
            Goal::Chain(top, end) => {
                format!("chain the {} down to {}", tile(top), with_article(tile(end)))
            }
            Goal::Free(cells) => format!("get {cells} cells free"),
        };
        let is_defensive = self.goal.is_defensive();
        let told =
            self.chances.map(|chance| percent(if is_defensive { 1.0 - chance } else { chance }));
        match (is_defensive, told) {
            (true, [0, 100]) => format!("after {rival} there is no way to avoid {deed} {within}"),
            (true, [0, rivals]) => {
                format!("{rival} has {}% chance of {deed} {within}", with_article(rivals))
            }
            (true, [own, rivals]) => {
                format!("it cuts the chance of {deed} {within} to {own}%, from {rival}'s {rivals}%")
            }
            (false, [100, 0]) => format!("it can {deed} {within}; {rival} cannot"),
            (false, [own, rivals]) => {
                format!("its chance to {deed} {within} is {own}%, and {rival}'s is {rivals}%")
            }
        }
    }
}

/// The search for one goal from one board.
struct Pursuit {
    goal: Goal,
    start: Packed,
    /// The chance of each afterstate that has been searched, by the replies that were left.
    known: HashMap<(u64, u8), f64>,
}

impl Pursuit {
    /// The chance of reaching the goal from an afterstate, with this many more moves.
    fn chance(&mut self, afterstate: Packed, replies: u8) -> f64 {
        if let Some(is_reached) = self.outcome(afterstate, replies) {
            return f64::from(u8::from(is_reached));
        } else if let Some(&chance) = self.known.get(&(afterstate.0, replies)) {
            return chance;
        }
        let tree = ClassicTree::shared();
        let (boards, total_weight) = tree.outcomes(afterstate);
        let mut sum = 0.0;
        for (board, weight) in boards {
            let ((afterstates, legal), mut best) = (tree.slides(board), 0.0_f64);
            for way in (0..4).filter(|way| legal >> way & 1 == 1) {
                if best < 1.0 {
                    best = best.max(self.chance(afterstates[way], replies - 1));
                }
            }
            sum += f64::from(weight) * best;
        }
        let chance = sum / f64::from(total_weight);
        self.known.insert((afterstate.0, replies), chance);
        chance
    }

    /// Whether the goal is reached, or `None` if that depends on the replies that are left.
    fn outcome(&self, afterstate: Packed, replies: u8) -> Option<bool> {
        let free = afterstate.empty_bits().count_ones();
        let rank_at = |board: Packed, cell: usize| (board.0 >> (4 * cell) & 15) as Rank;
        // Merges among the tiles from a rank up leave their sum as it is.
        let sum_from = |board: Packed, least: Rank| -> u32 {
            let ranks = (0..16).map(|cell| rank_at(board, cell));
            ranks.filter(|&rank| rank >= least).map(|rank| 1 << rank).sum()
        };
        let settled = match self.goal {
            // A move fills at most one cell, and a board with an empty cell has a move.
            Goal::Survive => (free > replies.into()).then_some(true),
            Goal::KeepCorner(top, cell) => (rank_at(afterstate, cell) < top).then_some(false),
            Goal::KeepInPlace(least) => {
                let has_left =
                    |cell| rank_at(self.start, cell) >= least.max(rank_at(afterstate, cell) + 1);
                // A big tile that leaves its cell to merge is no harm, and ends the search.
                let count = |board| (0..16).filter(|&cell| rank_at(board, cell) >= least).count();
                (0..16).any(has_left).then(|| count(afterstate) < count(self.start))
            }
            Goal::Chain(top, end) => {
                let board = afterstate.unpacked();
                let is_long = || longest_chain(&Classic, &board).len() > usize::from(top - end);
                (board.top_rank() == top && board.0.contains(&end) && is_long()).then_some(true)
            }
            Goal::Make(rank) => {
                let big = sum_from(afterstate, rank);
                // The smaller tiles, with a new 4 before each reply, must add up to the goal.
                let is_hopeless =
                    sum_from(afterstate, 1) - big + 4 * u32::from(replies) < 1 << rank;
                let is_made = big > sum_from(self.start, rank);
                (is_made || is_hopeless).then_some(is_made)
            }
            Goal::Free(cells) => (free >= cells).then_some(true),
        };
        settled.or((replies == 0).then_some(self.goal.is_defensive()))
    }
}
