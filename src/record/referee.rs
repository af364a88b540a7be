//! Plays a replay through the rules.

use super::claim::{Evidence, Finding, Verdict, judge};
use super::luck::Luck;
use super::replay::{Record, Replay};
use crate::game::{Board, Classic, Rules};
use crate::notation::grouped;

/// How a legal replay ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    pub board: Board,
    pub score: u32,
    pub moves: u32,
}

/// There is an ending when every move is legal.
pub fn judge_replay(replay: &Replay, claimed_score: Option<u64>) -> (Finding, Option<Ending>) {
    let (mut ending, mut luck) = (Ending::default(), Luck::default());
    let mut padding = "";
    for (index, &record) in replay.records.iter().enumerate() {
        let is_opening = index < 2;
        match play(&mut ending, &mut luck, record, is_opening) {
            Ok(()) => {}
            Err(_) if !is_opening && index + replay.trailing_spaces >= replay.records.len() => {
                padding = " A space at the end is no legal move, and was taken for padding.";
                break;
            }
            Err(cause) => {
                let reason = match is_opening {
                    true => format!("Starting tile {} is illegal: {cause}.", index + 1),
                    false => format!("Move {} is illegal: {cause}.", index - 1),
                };
                let doubt = " The text has no header, and was read as one character a record: is it a replay?";
                let reason = reason + if replay.is_marked { "" } else { doubt };
                let ranges = judge(0, Evidence::Nothing);
                return (Finding { verdict: Verdict::Impossible, reason, ..ranges }, None);
            }
        }
    }
    let score = grouped(ending.score);
    let (verdict, reason) = match (claimed_score, luck.oddity()) {
        (Some(claimed), _) if claimed != ending.score.into() => (
            Verdict::Impossible,
            format!(
                "Every move is legal, but the replay scores {score}, not {}.",
                grouped(claimed)
            ),
        ),
        (_, Some(oddity)) => (
            Verdict::Unlikely,
            format!(
                "Every move is legal, but {oddity}. Honest games are that far off less than once in a million."
            ),
        ),
        _ => (
            Verdict::Plausible,
            format!(
                "Every move is legal, the replay scores {score}, and its new tiles look like chance. \
                 That does not show who played it, or that no move was taken back."
            ),
        ),
    };
    let ranges = judge(ending.score.into(), Evidence::Board(ending.board));
    (Finding { verdict, reason: reason + padding, ..ranges }, Some(ending))
}

/// Changes nothing when the record is illegal.
fn play(
    game: &mut Ending,
    luck: &mut Luck,
    record: Record,
    is_opening: bool,
) -> Result<(), String> {
    let Record { direction, rank, column, row } = record;
    let (mut board, gain) = match Classic.slide(&game.board, direction) {
        _ if is_opening => (game.board, 0),
        Some(slide) => (slide.after, slide.gain),
        None if Classic.can_move(&game.board) => {
            return Err(format!("sliding {} changes nothing", direction.name()));
        }
        None => return Err("the game was already over".into()),
    };
    let place = || format!("row {}, column {}", row + 1, column + 1);
    let cell = usize::from(4 * row + column);
    if rank > 2 {
        return Err("its new tile is neither a 2 nor a 4".into());
    } else if row > 3 || column > 3 {
        return Err(format!("its new tile lands off the board, in {}", place()));
    } else if board.0[cell] != 0 {
        let tile = Classic.tile_value(board.0[cell]);
        return Err(format!("its new tile lands in {}, which is occupied by a {tile}", place()));
    }
    luck.note(&board, cell, rank);
    board.0[cell] = rank;
    *game = Ending { board, score: game.score + gain, moves: game.moves + u32::from(!is_opening) };
    Ok(())
}
