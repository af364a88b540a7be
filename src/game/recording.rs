//! A game of 2048 that someone else played, with the new tiles that they were dealt.

use super::{Board, Classic, Direction, Game, Position, Rules, Seed, Spawn, Turn};

/// Each record is one byte: the direction, plus 4 times the new tile's cell, plus 64 if it is a 4.
/// The first two are the starting tiles.
#[derive(Clone)]
pub struct Recording(Vec<u8>);

impl Recording {
    pub fn record(direction: Direction, cell: u8, rank: u8) -> u8 {
        direction as u8 | cell << 2 | u8::from(rank == 2) << 6
    }

    /// `None` unless every move is legal.
    pub fn new(records: Vec<u8>) -> Option<Recording> {
        let recording = Recording(Some(records).filter(|records| records.len() >= 2)?);
        (recording.game_after(u32::MAX).moves == recording.moves()).then_some(recording)
    }

    pub fn records(&self) -> &[u8] {
        &self.0
    }

    pub fn moves(&self) -> u32 {
        self.0.len() as u32 - 2
    }

    /// After this many moves, or at the end if there are fewer.
    pub fn game_after(&self, moves: u32) -> Game {
        let mut board = Board::default();
        for Spawn { cell, rank, .. } in self.0[..2].iter().copied().map(spawn) {
            board.0[cell] = rank;
        }
        let position = Position { board, outlook: None };
        let mut game = Game { rules: &Classic, seed: Seed(0), position, score: 0, moves: 0 };
        while game.moves < moves && self.play(&mut game).is_some() {}
        game
    }

    /// The move that was played next. `None` at the end.
    pub fn next_direction(&self, game: &Game) -> Option<Direction> {
        self.0.get(game.moves as usize + 2).map(|record| Direction::ALL[usize::from(record & 3)])
    }

    pub fn play(&self, game: &mut Game) -> Option<Turn> {
        let slide = Classic.slide(game.board(), self.next_direction(game)?)?;
        let spawn = Some(spawn(self.0[game.moves as usize + 2]))
            .filter(|spawn| slide.after.0[spawn.cell] == 0)?;
        game.position.board = slide.after;
        game.position.board.0[spawn.cell] = spawn.rank;
        (game.score, game.moves) = (game.score + slide.gain, game.moves + 1);
        Some(Turn { slide, spawn })
    }
}

fn spawn(record: u8) -> Spawn {
    Spawn { cell: usize::from(record >> 2 & 15), rank: 1 + (record >> 6 & 1), slides_in: false }
}
