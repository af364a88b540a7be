//! The exact chance that a game ends within two moves.

use tilesaver_game::{Board, Direction, Game, Outlook, Position, Rules, Slide, Spawn};

/// A move is a close call when one of its directions has at least this risk.
pub const CLOSE_CALL_RISK: f64 = 0.1;

/// A certainty, in a unit that keeps the sums whole. The new tiles that can fill a board have
/// weights that add up to 10 in 2048, and to 1-4 cells times 1-3 tiles in Threes. All divide this.
const CERTAIN: u64 = 180;

/// A new tile that may follow a move, and the risk once it has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileRisk {
    pub spawn: Spawn,
    pub risk: f64,
}

/// The risks of losing at one move: of the direction that was played, and of the worst.
#[derive(Clone, Copy, Default)]
pub struct Hazard {
    pub taken: f64,
    pub worst: f64,
    /// The chance of making 32768, where the AI knows it.
    pub prospect: Option<f64>,
}

impl Hazard {
    /// For a move that was played without a search.
    pub fn of(Game { rules, position, .. }: &Game, played: Direction) -> Hazard {
        let mut hazard = Hazard::default();
        for direction in Direction::ALL {
            let Some(slide) = rules.slide(&position.board, direction) else { continue };
            let risk = of_losing(*rules, &slide, of_slide(*rules, position, &slide).0);
            hazard.worst = hazard.worst.max(risk);
            hazard.taken = if direction == played { risk } else { hazard.taken };
        }
        hazard
    }
}

/// Making Threes' last tile ends the game too, but wins it.
pub fn of_losing(rules: &dyn Rules, slide: &Slide, risk_of_ending: f64) -> f64 {
    if rules.ends_at_once(&slide.after) { 0.0 } else { risk_of_ending }
}

/// The risk of a move, and of each new tile after it.
pub fn of_slide(rules: &dyn Rules, position: &Position, slide: &Slide) -> (f64, Vec<TileRisk>) {
    let (mut risk, mut whole, mut tiles) = (0, 0, Vec::new());
    for (spawn, weight) in rules.new_tiles(position.outlook, slide) {
        let (tile_risk, tile_whole) =
            after_new_tile(rules, &with_new_tile(slide, spawn), position.outlook);
        risk += u64::from(weight) * tile_risk;
        whole += u64::from(weight) * tile_whole;
        tiles.push(TileRisk { spawn, risk: tile_risk as f64 / tile_whole as f64 });
    }
    (risk as f64 / whole as f64, tiles)
}

/// As a fraction. In Threes the player sees the next preview before choosing the reply.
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

/// Out of [`CERTAIN`].
fn chance_of_ending(rules: &dyn Rules, outlook: Option<Outlook>, slide: &Slide) -> u64 {
    if slide.after.empty_cells().count() >= 2 {
        return if rules.ends_at_once(&slide.after) { CERTAIN } else { 0 };
    }
    let (mut ending, mut whole) = (0, 0);
    for (spawn, weight) in rules.new_tiles(outlook, slide) {
        ending += u64::from(weight) * u64::from(!rules.can_move(&with_new_tile(slide, spawn)));
        whole += u64::from(weight);
    }
    CERTAIN * ending / whole
}

fn with_new_tile(slide: &Slide, spawn: Spawn) -> Board {
    let mut board = slide.after;
    board.0[spawn.cell] = spawn.rank;
    board
}
