//! Games of a solved endgame, in which every move is measured against the perfect one.
//!
//! A move's regret is the chance that it gives away. The regrets of a game add up to what its player
//! loses against perfect play, with far less noise than a count of wins has.

use rand::RngExt;
use rand::seq::IteratorRandom;
use tilesaver_ai::eval::network::endgame::{Endgame, Slid, Table};
use tilesaver_ai::search::{Depth, Thinker};
use tilesaver_game::{ClassicTree, Packed, Position, Random, Seed, Tree, draw_weighted};

use super::Solver;

/// A game starts from the first of this many boards whose chance is within the margin of their best.
const DRAWN_BOARDS: usize = 4;
const SOUND_MARGIN: f64 = 0.005;

/// What each legal move does, and its exact chance.
pub(super) type Moves = [Option<(Slid, f64)>; 4];

/// One move of a game.
pub(super) struct Step {
    /// What the perfect move would have done, and its chance.
    pub perfect: Slid,
    pub chance: f64,
    /// The regret of the move that was played, or `None` if the player had no move to offer.
    pub regret: Option<f64>,
}

/// How a player did in some games of an endgame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Judgement {
    /// The mean chance of the starting boards, with perfect play.
    pub perfect: f64,
    /// The mean sum of a game's regrets.
    pub regret: f64,
    /// The mean number of moves in a game.
    pub moves: f64,
    /// The share of the moves that were played perfectly in the player's place, and so not judged.
    pub unjudged: f64,
}

/// Judges play by a table alone. A move is not judged where the table has none of the afterstates.
pub fn judge_table(solver: &mut Solver, table: &Table, games: u32, seed: Seed) -> Judgement {
    judge(solver, games, seed, &mut |_, moves| table_move(table, moves))
}

/// Judges a player. A move that shifts a big tile is not judged, since the solution ends there.
pub fn judge_player(
    solver: &mut Solver,
    thinker: &mut dyn Thinker,
    depth: Depth,
    games: u32,
    seed: Seed,
) -> Judgement {
    judge(solver, games, seed, &mut |board, moves| {
        let position = Position { board: board.unpacked(), outlook: None };
        let direction = thinker.think(&position, depth).best()? as usize;
        (moves[direction]?.0 != Slid::Broken).then_some(direction)
    })
}

/// A player: it is given a board and its moves, and may offer a direction.
type Choose<'a> = &'a mut dyn FnMut(Packed, &Moves) -> Option<usize>;

fn judge(solver: &mut Solver, games: u32, seed: Seed, choose: Choose) -> Judgement {
    let mut sums = Judgement::default();
    for game in 0..games {
        sums.perfect += play(solver, &mut seed.child(game.into()).random(), choose, |step| {
            sums.moves += 1.0;
            sums.regret += step.regret.unwrap_or(0.0);
            sums.unjudged += f64::from(step.regret.is_none());
        });
    }
    let [perfect, regret, moves] =
        [sums.perfect, sums.regret, sums.moves].map(|sum| sum / f64::from(games));
    Judgement { perfect, regret, moves, unjudged: sums.unjudged / sums.moves.max(1.0) }
}

/// The move that a table values most, if it has any.
pub(super) fn table_move(table: &Table, moves: &Moves) -> Option<usize> {
    let value = |direction: usize| Some((table.value(moves[direction]?.0)?, direction));
    Some((0..4).filter_map(value).max()?.1)
}

/// Plays one game until it is won or has no chance left, and shows `visit` each step. Returns the
/// chance of its starting board.
pub(super) fn play(
    solver: &mut Solver,
    random: &mut Random,
    choose: Choose,
    mut visit: impl FnMut(Step),
) -> f64 {
    let tree = ClassicTree::shared();
    let (mut board, mut first_chance) = (starting_board(solver, random), None);
    loop {
        let moves = solver.moves(board);
        let legal = (0..4).filter_map(|direction| Some((direction, moves[direction]?)));
        let merit = |(slid, chance): (Slid, f64)| chance + f64::from(slid == Slid::Won);
        let best = legal.max_by(|one, other| merit(one.1).total_cmp(&merit(other.1)));
        let Some((best, (perfect, chance))) = best.filter(|(_, (_, chance))| *chance > 0.0) else {
            return first_chance.unwrap_or(0.0);
        };
        let first_chance = *first_chance.get_or_insert(chance);
        let offered = choose(board, &moves);
        let direction = offered.unwrap_or(best);
        let (slid, kept) = moves[direction].expect("a player offers only legal moves");
        visit(Step { perfect, chance, regret: offered.map(|_| chance - kept) });
        if slid == Slid::Won || kept == 0.0 {
            return first_chance;
        }
        let (outcomes, total) = tree.outcomes(tree.slides(board).0[direction]);
        board = draw_weighted(outcomes, total, random);
    }
}

/// A board as it may be when the formation has just been completed. A few tiles laid at random often
/// force a big tile to move, so one that is much worse than the best of some others is not taken.
fn starting_board(solver: &mut Solver, random: &mut Random) -> Packed {
    let drawn: [_; DRAWN_BOARDS] = std::array::from_fn(|_| {
        let board = few_small_tiles(solver.endgame, random);
        (
            board,
            solver.moves(board).into_iter().flatten().map(|(_, chance)| chance).fold(0.0, f64::max),
        )
    });
    let best = drawn.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
    drawn
        .iter()
        .find(|&&(_, chance)| chance >= best - SOUND_MARGIN)
        .expect("the best is among them")
        .0
}

/// The formation with a few small tiles anywhere, and the larger ones rarer.
fn few_small_tiles(endgame: Endgame, random: &mut Random) -> Packed {
    let mut board = endgame.bare_board().unpacked();
    for _ in 0..random.random_range(2..=6) {
        let cell = board.empty_cells().choose(random).expect("twelve tiles leave room");
        let rank = draw_weighted([(1, 8), (2, 5), (3, 2), (4, 1)].into_iter(), 16, random);
        board.0[cell] = rank.min(endgame.goal() - 2);
    }
    Packed::new(&board)
}
