//! A game of 2048 as it was played, with the new tiles that it was dealt.

use super::{Board, CELLS, Classic, Direction, Game, GameKind, Position, Rules, Seed, Spawn, Turn};

/// The moves and new tiles of a legal game of 2048, which can be played again.
///
/// Each record is one byte: the direction, plus 4 times the new tile's cell, plus 64 if that tile
/// is a 4. The first two records are the starting tiles.
#[derive(Clone)]
pub struct Recording(Vec<u8>);

impl Recording {
    /// The byte for one move and its new tile.
    pub fn record(direction: Direction, cell: u8, rank: u8) -> u8 {
        direction as u8 | cell << 2 | u8::from(rank == 2) << 6
    }

    /// A recording of these bytes, or `None` unless there are two starting tiles and every move is
    /// legal.
    pub fn new(records: Vec<u8>) -> Option<Recording> {
        let recording = Recording(Some(records).filter(|records| records.len() >= 2)?);
        (recording.game_after(u32::MAX).moves == recording.moves()).then_some(recording)
    }

    /// The start of a recording of `game`, which must be at its usual opening of two tiles. It is
    /// `None` for Threes.
    pub fn from_opening(game: &Game) -> Option<Recording> {
        let ranks = game.board().0;
        let tiles = (0..CELLS).filter(|&cell| ranks[cell] != 0);
        let records = tiles.map(|cell| Recording::record(Direction::Up, cell as u8, ranks[cell]));
        (game.rules.kind() == GameKind::Classic).then(|| Recording(records.collect()))
    }

    /// Adds the game's next move.
    pub fn push(&mut self, Turn { slide, spawn }: &Turn) {
        self.0.push(Recording::record(slide.direction, spawn.cell as u8, spawn.rank));
    }

    /// Takes the last move back.
    pub fn pop(&mut self) {
        self.0.truncate((self.0.len() - 1).max(2));
    }

    /// The game as a replay in the format of three characters a record. With no timing in it, that
    /// format uses only the digits and letters at the start of its alphabet.
    pub fn to_text(&self) -> String {
        const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        // The format numbers the directions up, down, left, right.
        const WAYS: [usize; 4] = [0, 3, 1, 2];
        let mut text = String::from("4x4-1_");
        for &record in &self.0 {
            let Spawn { cell, rank, .. } = spawn(record);
            let low = WAYS[usize::from(record & 3)] | usize::from(rank - 1) << 2 | (cell % 4) << 4;
            text.extend([0, cell / 4, low].map(|digit| char::from(DIGITS[digit])));
        }
        text
    }

    pub fn records(&self) -> &[u8] {
        &self.0
    }

    pub fn moves(&self) -> u32 {
        self.0.len() as u32 - 2
    }

    /// The game after this many moves, or at its end if it has fewer.
    pub fn game_after(&self, moves: u32) -> Game {
        let mut board = Board::default();
        for Spawn { cell, rank, .. } in self.0[..2].iter().copied().map(spawn) {
            board.0[cell] = rank;
        }
        let position = Position { board, outlook: None };
        // The seed is a placeholder, since the new tiles come from the records.
        let mut game = Game { rules: &Classic, seed: Seed(0), position, score: 0, moves: 0 };
        while game.moves < moves && self.play(&mut game).is_some() {}
        game
    }

    /// The move that was played next in `game`, or `None` at the end of the recording.
    pub fn next_direction(&self, game: &Game) -> Option<Direction> {
        self.0.get(game.moves as usize + 2).map(|record| Direction::ALL[usize::from(record & 3)])
    }

    /// Plays the next recorded move in `game`, and deals the recorded tile. It returns `None` at
    /// the end of the recording, or if that move is illegal in `game`.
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

/// The new tile in a record.
fn spawn(record: u8) -> Spawn {
    Spawn { cell: usize::from(record >> 2 & 15), rank: 1 + (record >> 6 & 1), slides_in: false }
}
