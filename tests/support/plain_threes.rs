//! Threes written a second time, as plainly as possible, with a real hidden deck and bonus slot.

use rand::RngExt;
use tilesaver_game::{Board, Direction, Random};

use crate::plain::by_rows;

fn slide_left(line: [u8; 4]) -> [u8; 4] {
    let mut tiles = line.to_vec();
    for index in 0..3 {
        let (ahead, behind) = (tiles[index], tiles[index + 1]);
        let joined = if behind != 0 && (ahead == 0 || ahead + behind == 3) {
            ahead + behind
        } else if ahead == behind && ahead >= 3 {
            ahead + 1
        } else {
            continue;
        };
        tiles.splice(index..index + 2, [joined]);
        tiles.push(0);
        break;
    }
    tiles.try_into().unwrap()
}

/// The afterstate of a move and the cells where the new tile may enter, or `None` if the move is
/// blocked.
pub fn slide(board: Board, direction: Direction) -> Option<(Board, Vec<usize>)> {
    let after = by_rows(board, direction, slide_left);
    let marks = by_rows(board, direction, |row| [0, 0, 0, u8::from(slide_left(row) != row)]);
    (after != board).then(|| (after, (0..16).filter(|&cell| marks.0[cell] == 1).collect()))
}

/// The score of a game, which in Threes follows from its board.
pub fn score(board: &Board) -> u32 {
    board.0.iter().filter(|&&rank| rank >= 3).map(|&rank| 3_u32.pow(u32::from(rank) - 2)).sum()
}

/// The heuristic's value of one row or column.
pub fn line_value(line: [u8; 4]) -> f64 {
    let tiles: Vec<u8> = line.into_iter().filter(|&rank| rank > 0).collect();
    let runs = tiles.chunk_by(|a, b| a == b).map(<[u8]>::len).filter(|&run| run > 1);
    let (mut rise, mut fall, mut pairs) = (0.0, 0.0_f64, 0.0);
    for index in 0..3 {
        let [a, b] = [line[index], line[index + 1]].map(f64::from);
        *(if a < b { &mut rise } else { &mut fall }) += (a * a - b * b).abs();
        pairs += f64::from(a * b == 2.0);
    }
    10_000.0 + 500.0 * (4 - tiles.len()) as f64 + 200.0 * runs.sum::<usize>() as f64 + 700.0 * pairs
        - 40.0 * fall.min(rise)
        - 100.0 * line.map(f64::from).iter().sum::<f64>()
}

/// A dealer of previews that shuffles its deck, and picks each bonus slot, ahead of time.
pub struct Dealer {
    deck: Vec<u8>,
    draws: u32,
    bonus_slot: u32,
    random: Random,
}

impl Dealer {
    /// The dealer as it stands after the nine opening cards.
    pub fn new(random: Random) -> Dealer {
        let mut dealer = Dealer { deck: Vec::new(), draws: 0, bonus_slot: u32::MAX, random };
        (0..9).for_each(|_| drop(dealer.card()));
        dealer
    }

    fn card(&mut self) -> Vec<u8> {
        if self.deck.is_empty() {
            self.deck = [1, 2, 3].repeat(4);
            (1..12).for_each(|last| self.deck.swap(last, self.random.random_range(0..=last)));
        }
        vec![self.deck.pop().unwrap()]
    }

    /// The ranks of the next preview, on a board whose largest tile has `top_rank`.
    pub fn draw(&mut self, top_rank: u8) -> Vec<u8> {
        if self.draws >= 22 && (self.draws - 22).is_multiple_of(21) {
            self.bonus_slot = self.draws + self.random.random_range(0..21);
        }
        self.draws += 1;
        match top_rank {
            _ if self.draws - 1 != self.bonus_slot => self.card(),
            ..7 => self.card(),
            7 => vec![4],
            8 => vec![4, 5],
            _ => {
                let largest = self.random.random_range(6..=top_rank - 3);
                vec![largest - 2, largest - 1, largest]
            }
        }
    }
}
