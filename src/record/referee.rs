//! Checks a replay by playing it through the rules.
//!
//! A replay is a list of records: two for the starting tiles, and then one for each move with its
//! new tile. An illegal record need not be cheating, since the text may have been misread. Nearly
//! any text reads as records in the format that has one character a record, a remark that someone
//! wrote after the replay may read as more moves, and copying may have lost or added characters.

use tilesaver_game::notation::{grouped, with_article};
use tilesaver_game::{Board, Classic, Rules};

use super::bounds::Tiles;
use super::claim::{Evidence, Finding, Plausibility, judge, sign_of_missing_tiles};
use super::luck::Luck;
use super::replay::{Record, Replay, ReplayError};

/// How many legal moves prove that a text is a replay in the one-character format. Other text, or a
/// game on another size of board, nearly always has an illegal move sooner.
const PROOF_MOVES: usize = 8;
/// How many legal moves that proof takes when the replay has a [`Replay::doubt`], such as a missing
/// header.
const HEADLESS_PROOF_MOVES: usize = 12;
/// How many records before an illegal one a remark is looked for. Words that are misread as moves
/// seldom stay legal for longer.
const REMARK_RECORDS: usize = 12;
/// How many records back a lost or added character is looked for, and how many ahead the mended
/// replay must stay legal.
const SLIP_RECORDS: usize = 20;

/// The state of a game after the records played so far, and finally at the end of a legal replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    pub board: Board,
    pub score: u32,
    pub moves: u32,
}

/// Plays a replay, and checks it against any score and tiles that are claimed for it. An [`Ending`]
/// comes with the finding if every move is legal.
///
/// To call a replay impossible is an accusation. So wherever the text could have been misread, the
/// result is an error instead.
pub fn judge_replay(
    replay: &Replay,
    claimed_score: Option<u64>,
    claimed_tiles: Evidence,
) -> Result<(Finding, Option<Ending>), ReplayError> {
    let (mut ending, mut luck) = (Ending::default(), Luck::default());
    let mut padding = "";
    for (index, &record) in replay.records.iter().enumerate() {
        let is_opening = index < 2;
        let Err(cause) = play(&mut ending, &mut luck, record, is_opening) else { continue };
        if !is_opening && index + replay.trailing_spaces >= replay.records.len() {
            padding = " A space at the end is no legal move, and was taken for padding.";
            break;
        }
        ensure_not_misread(replay, index, &ending)?;
        let reason = match is_opening {
            true => format!("Starting tile {} is illegal: {cause}.", index + 1),
            false => format!("Move {} is illegal: {cause}.", index - 1),
        };
        return Ok((Finding::impossible(reason), None));
    }
    if replay.needs_proof
        && replay.doubt.is_some()
        && (ending.moves as usize) < HEADLESS_PROOF_MOVES
    {
        return Err(ReplayError::Unproven(HEADLESS_PROOF_MOVES));
    }
    let (plausibility, reason) = match (
        mismatch(&ending, claimed_score, claimed_tiles),
        luck.oddity(),
    ) {
        (Some(mismatch), _) => {
            if replay.may_be_cut_off && Classic.can_move(&ending.board) {
                ensure_no_remark(replay, replay.records.len())?;
                // Moves that merge nothing change the board, and leave the score as it is.
                if claimed_score.is_none_or(|claimed| claimed >= ending.score.into()) {
                    return Err(ReplayError::Unfinished(ending.score));
                }
            }
            (Plausibility::Impossible, format!("Every move is legal, but the replay {mismatch}."))
        }
        (_, Some(oddity)) => (
            Plausibility::Unlikely,
            format!(
                "Every move is legal, but {oddity}. Honest games are that far off less than once in a million."
            ),
        ),
        _ => (
            Plausibility::Plausible,
            format!(
                "Every move is legal, the replay scores {}, and its new tiles look like chance. \
                 That does not show who played it, or that no move was taken back.",
                grouped(ending.score)
            ),
        ),
    };
    let ranges = judge(ending.score.into(), Evidence::Board(ending.board));
    let shows_ranges = plausibility != Plausibility::Impossible;
    Ok((Finding { plausibility, reason: reason + padding, shows_ranges, ..ranges }, Some(ending)))
}

/// Fails if a misreading could explain why the record at `index` is illegal. `ending` is the game
/// just before that record.
fn ensure_not_misread(replay: &Replay, index: usize, ending: &Ending) -> Result<(), ReplayError> {
    if replay.needs_proof && index < 2 + PROOF_MOVES {
        return Err(ReplayError::Unproven(PROOF_MOVES));
    }
    ensure_no_remark(replay, index)?;
    match replay.doubt {
        _ if index >= 2 && !Classic.can_move(&ending.board) => {
            Err(ReplayError::AfterTheEnd(ending.moves))
        }
        Some(doubt) => Err(ReplayError::Doubtful { moves: ending.moves + 1, doubt }),
        None if replay.needs_proof && is_garbled(&replay.records, index) => {
            Err(ReplayError::Doubtful {
                moves: ending.moves + 1,
                doubt: "the game goes on legally if a character there was lost or added on the way",
            })
        }
        None => Ok(()),
    }
}

/// Whether one lost, added or replaced piece of text explains the illegal record at `index`.
/// Forums, JSON and spreadsheets drop or add the marks that one-character replays are full of, and
/// turn what they cannot store into `?`.
fn is_garbled(records: &[Record], index: usize) -> bool {
    let [star, unknown] = [b'*', b'?'].map(|mark| Record::of_character(mark - b' '));
    // Markdown takes stars in pairs, so the next one may be missing just after.
    let lacks_stars = records.iter().filter(|&&record| record == star).count() <= 1;
    let (mut ending, mut is_explained) = (Ending::default(), false);
    for (at, &record) in records[..=index].iter().enumerate() {
        if at >= 2 && at + SLIP_RECORDS >= index {
            let goes_on = |lost: Option<Record>, added: usize| {
                let ahead = if lacks_stars && lost == Some(star) { 2 } else { SLIP_RECORDS };
                let end = records.len().min(index + ahead);
                let (mut ending, rest) = (ending, &records[end.min(at + added)..end]);
                lost.iter()
                    .chain(rest)
                    .all(|&record| play(&mut ending, &mut Luck::default(), record, false).is_ok())
            };
            let mut lost = (0..128).map(Record::of_character).map(Some);
            is_explained |= (1..=4).any(|added| goes_on(None, added))
                || lost.any(|lost| goes_on(lost, 0) || record == unknown && goes_on(lost, 1));
        }
        // The result is not needed: only the record at `index` is illegal, and the loop ends with
        // it.
        let _ = play(&mut ending, &mut Luck::default(), record, at < 2);
    }
    is_explained
}

/// Fails if the records just before `index` could be the words of a remark, which happened to be
/// legal moves.
fn ensure_no_remark(replay: &Replay, index: usize) -> Result<(), ReplayError> {
    let near = index.saturating_sub(REMARK_RECORDS).max(2)..=index;
    match replay.seams.iter().find(|seam| near.contains(&seam.record)) {
        Some(seam) => Err(ReplayError::Remark(seam.text.clone())),
        None => Ok(()),
    }
}

/// How the replay's ending differs from the claim, as the rest of a sentence about the replay.
fn mismatch(ending: &Ending, score: Option<u64>, tiles: Evidence) -> Option<String> {
    let best = |tile: u64| {
        format!("has {} as its best tile, not {tile}", Classic.tile_value(ending.board.top_rank()))
    };
    match (score, tiles) {
        (Some(score), _) if score != ending.score.into() => {
            Some(format!("scores {}, not {}", grouped(ending.score), grouped(score)))
        }
        (_, Evidence::BestTile(rank)) if rank != ending.board.top_rank() => {
            Some(best(Classic.tile_value(rank).into()))
        }
        (_, Evidence::Oversized(tile)) => Some(best(tile)),
        (_, Evidence::Board(board))
            if sign_of_missing_tiles(&board).is_some()
                && Tiles::of(&board).are_among(&Tiles::of(&ending.board)) =>
        {
            None
        }
        (_, Evidence::Board(board)) if board != ending.board => {
            Some("ends on another board".into())
        }
        _ => None,
    }
}

/// Plays one record. If the record is illegal, it changes nothing and returns the cause.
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
        None => return Err(format!("sliding {} changes nothing", direction.name())),
    };
    let place = || format!("row {}, column {}", row + 1, column + 1);
    let cell = usize::from(4 * row + column);
    if rank > 2 {
        return Err("its new tile is neither a 2 nor a 4".into());
    } else if row > 3 || column > 3 {
        return Err(format!("its new tile lands off the board, in {}", place()));
    } else if board.0[cell] != 0 {
        let tile = with_article(Classic.tile_value(board.0[cell]));
        return Err(format!("its new tile lands in {}, which is occupied by {tile}", place()));
    }
    luck.observe(&board, cell, rank);
    board.0[cell] = rank;
    *game = Ending { board, score: game.score + gain, moves: game.moves + u32::from(!is_opening) };
    Ok(())
}
