//! Risk: the exact chance that a game ends within two moves, if the second is chosen to survive.

use tilesaver_game::{Board, Direction, Game, Outlook, Position, Rules, Slide};

use super::Outcome;

/// A move that is played is a gamble if it has at least this risk of losing.
pub const GAMBLE_RISK: f64 = 0.05;

/// The whole number that stands for a chance of 1, so that chances add up without rounding. The new
/// tiles that can fill a board have weights that add up to 10 in 2048, and to 1-4 cells times 1-3
/// tiles in Threes. Each of those totals divides 180.
const CERTAIN: u64 = 180;

/// How a game stands at one move.
#[derive(Clone, Copy, Default)]
pub struct Hazard {
    /// The risk of losing of the direction that was played, from 0 to 1.
    pub risk: f64,
    /// The chance of success, not a risk: that the game makes 32768, in percent. The constructors
    /// leave it `None`, and a caller that has a [`prospect`](tilesaver_ai::prospect) fills it in.
    pub prospect: Option<u32>,
}

impl Hazard {
    /// The hazard of playing `played` in a game. It needs no search, so it serves for a person's
    /// move.
    pub fn of(Game { rules, position, .. }: &Game, played: Direction) -> Hazard {
        let risk_of = |slide| of_losing(*rules, &slide, of_slide(*rules, position, &slide).0);
        Hazard { risk: rules.slide(&position.board, played).map_or(0.0, risk_of), prospect: None }
    }
}

/// A move's risk of losing, given its risk of ending the game. The two differ for the move that
/// makes Threes' last tile, which ends the game by winning it.
pub fn of_losing(rules: &dyn Rules, slide: &Slide, risk_of_ending: f64) -> f64 {
    if rules.ends_at_once(&slide.after) { 0.0 } else { risk_of_ending }
}

/// The risk that the game ends within two moves of this one, and its outcomes, which have no
/// values yet.
pub fn of_slide(rules: &dyn Rules, position: &Position, slide: &Slide) -> (f64, Vec<Outcome>) {
    let (mut risk, mut whole, mut tiles) = (0, 0, Vec::new());
    let new_tiles = rules.new_tiles(position.outlook, slide);
    let total_weight: u32 = new_tiles.iter().map(|(_, weight)| weight).sum();
    for (spawn, weight) in new_tiles {
        let (tile_risk, tile_whole) =
            after_new_tile(rules, &spawn.onto(&slide.after), position.outlook);
        risk += u64::from(weight) * tile_risk;
        whole += u64::from(weight) * tile_whole;
        let chance = f64::from(weight) / f64::from(total_weight);
        tiles.push(Outcome {
            spawn,
            chance,
            risk: tile_risk as f64 / tile_whole as f64,
            value: None,
            reply: None,
        });
    }
    (risk as f64 / whole as f64, tiles)
}

/// The risk of the safest reply on `board`, as a numerator and a denominator. In Threes the player
/// sees the next preview before choosing that reply.
fn after_new_tile(rules: &dyn Rules, board: &Board, outlook: Option<Outlook>) -> (u64, u64) {
    // One more new tile cannot fill two cells, and a board with an empty cell has a move. Only
    // the largest tiles of Threes can end a game sooner.
    let is_roomy = board.empty_cells().count() >= 2 && board.top_rank() + 1 < rules.top_rank();
    let least_risk = |outlook| {
        if is_roomy {
            return 0;
        }
        let replies = Direction::ALL.into_iter().filter_map(|reply| rules.slide(board, reply));
        replies.map(|reply| chance_of_ending(rules, outlook, &reply)).min().unwrap_or(CERTAIN)
    };
    let Some(outlook) = outlook else { return (least_risk(None), CERTAIN) };
    let draws = outlook.draws(board.top_rank());
    let risk = draws.map(|(next, weight)| u64::from(weight) * least_risk(Some(next))).sum();
    (risk, CERTAIN * u64::from(draws.total_weight()))
}

/// The chance, out of [`CERTAIN`], that the game is over once the new tile follows this slide.
fn chance_of_ending(rules: &dyn Rules, outlook: Option<Outlook>, slide: &Slide) -> u64 {
    if slide.after.empty_cells().count() >= 2 {
        return if rules.ends_at_once(&slide.after) { CERTAIN } else { 0 };
    }
    let (mut ending, mut whole) = (0, 0);
    for (spawn, weight) in rules.new_tiles(outlook, slide) {
        ending += u64::from(weight) * u64::from(!rules.can_move(&spawn.onto(&slide.after)));
        whole += u64::from(weight);
    }
    CERTAIN * ending / whole
}
