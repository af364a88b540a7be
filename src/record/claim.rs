//! Whether a claimed 2048 score can be true.

use tilesaver_game::notation::{
    BOARD_ADVICE, NotationError, NumberError, grouped, parse_saved_board, parse_tile,
    parse_whole_number, with_article,
};
use tilesaver_game::{Board, CELLS, Classic, Rank, Rules};

use super::bounds::{TOP_RANK, Tiles};

/// A claim is [`Plausibility::Unlikely`] if less than this share of honest games are as extreme.
pub const UNLIKELY: f64 = 1e-6;

/// How believable a claim is. The command's JSON and the page call this the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plausibility {
    /// An honest game can do this, which does not show that one did.
    Plausible,
    /// The rules allow it, but its chance is under [`UNLIKELY`].
    Unlikely,
    /// The rules do not allow it.
    Impossible,
}

impl Plausibility {
    pub fn name(self) -> &'static str {
        ["plausible", "unlikely", "impossible"][self as usize]
    }
}

/// The result of checking a claim, with the ranges of scores that it was held against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub plausibility: Plausibility,
    /// The explanation, in whole sentences.
    pub reason: String,
    /// The least and the most that the rules allow.
    pub possible: [u32; 2],
    /// The mean scores of the emptiest and the fullest board that the claim allows. If the claim
    /// gives a whole board, this is instead the range of the middle 95% of games, as `played` is.
    pub usual: [u32; 2],
    /// The range in which nearly all finished games with such tiles score. A claim with no tiles
    /// has none.
    pub played: Option<[u32; 2]>,
    /// Whether the ranges are worth showing. They are not if the claim fails for another reason.
    pub shows_ranges: bool,
}

impl Finding {
    /// The finding for a claim that fails for a reason other than the size of its score.
    pub fn impossible(reason: String) -> Finding {
        Finding {
            plausibility: Plausibility::Impossible,
            reason,
            shows_ranges: false,
            ..judge(0, Evidence::Nothing)
        }
    }
}

/// What a claim shows besides its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Nothing,
    BestTile(Rank),
    Board(Board),
    /// A power of two past the largest tile. It is judged as a false claim, not refused as a typo.
    Oversized(u64),
}

/// Why a claim gets no verdict.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClaimError {
    #[error("score: {0}. Give every digit, as in 114420 or 114,420")]
    Score(NumberError),
    #[error("tile: {0}. Give one such as 8192 or 8k")]
    Tile(NotationError),
    #[error("board: {0}. {BOARD_ADVICE}")]
    Board(NotationError),
    #[error("board: it has no tiles")]
    EmptyBoard,
    #[error("the best tile is given as {given}, but the board's is {found}")]
    Disagreement { given: u32, found: u32 },
    #[error(
        "board: some tiles are missing, since {lack}. Those that are given score about {}. Give every tile, or only the best one",
        grouped(*.mean)
    )]
    MissingTiles { lack: &'static str, mean: u32 },
}

/// Reads a claimed score.
pub fn parse_score(text: &str) -> Result<u64, ClaimError> {
    parse_whole_number(text).map_err(ClaimError::Score)
}

impl Evidence {
    /// Reads a claimed best tile, a board, both or neither. If both are given, they must agree.
    pub fn parse(tile: Option<&str>, board: Option<&str>) -> Result<Evidence, ClaimError> {
        let tile = tile.map(Evidence::from_tile).transpose()?;
        match (tile, board.map(Evidence::from_board).transpose()?) {
            (Some(Evidence::BestTile(rank)), Some(Evidence::Board(board)))
                if rank != board.top_rank() =>
            {
                let [given, found] = [rank, board.top_rank()].map(|rank| Classic.tile_value(rank));
                Err(ClaimError::Disagreement { given, found })
            }
            (Some(oversized @ Evidence::Oversized(_)), _) => Ok(oversized),
            (tile, board) => Ok(board.or(tile).unwrap_or(Evidence::Nothing)),
        }
    }

    fn from_tile(text: &str) -> Result<Evidence, ClaimError> {
        parse_tile(text, &Classic)
            .map(Evidence::BestTile)
            .or_else(|error| oversized(text).ok_or(ClaimError::Tile(error)))
    }

    fn from_board(text: &str) -> Result<Evidence, ClaimError> {
        match parse_saved_board(text, &Classic) {
            Ok(board) if board.top_rank() == 0 => Err(ClaimError::EmptyBoard),
            Ok(board) => Ok(Evidence::Board(board)),
            Err(error) => match &error {
                NotationError::TooLarge { text, .. } => oversized(text),
                _ => None,
            }
            .ok_or(ClaimError::Board(error)),
        }
    }
}

/// Reads a power of two that is too large to be a tile, such as `262144` or `256k`.
fn oversized(text: &str) -> Option<Evidence> {
    let value = match text.trim().strip_suffix(['k', 'K']).map(parse_whole_number) {
        Some(Ok(thousands)) => (0..40)
            .map(|rank| 1 << rank)
            .find(|value| [value / 1000, value / 1024].contains(&thousands))?,
        _ => parse_whole_number(text).ok()?,
    };
    (value.is_power_of_two() && value > 1 << TOP_RANK).then_some(Evidence::Oversized(value))
}

/// What shows that tiles were left out of a board, if anything does. People often give only their
/// big tiles.
pub(crate) fn sign_of_missing_tiles(board: &Board) -> Option<&'static str> {
    match board.empty_cells().count() {
        0 => None,
        _ if !has_new_tile(board) => Some("every move ends with a new 2 or 4, and it has neither"),
        empty if empty == CELLS - 1 => Some("a game always has at least two tiles"),
        _ => None,
    }
}

/// Whether the board has a 2 or a 4, as it must after any move.
fn has_new_tile(board: &Board) -> bool {
    board.0.iter().any(|rank| [1, 2].contains(rank))
}

/// Checks a claim as a person gave it. If tiles were left out of its board, a score that fits the
/// others is plausible, and any other score gets no verdict.
pub fn judge_claim(score: u64, evidence: Evidence) -> Result<Finding, ClaimError> {
    let finding = judge(score, evidence);
    let Evidence::Board(board) = evidence else { return Ok(finding) };
    let tiles = Tiles::of(&board);
    match sign_of_missing_tiles(&board) {
        // More tiles would only leave less room.
        _ if tiles.first_misfit().is_some() => Ok(finding),
        Some(lack) if finding.plausibility != Plausibility::Plausible => {
            Err(ClaimError::MissingTiles { lack, mean: tiles.score_distribution().mean() })
        }
        Some(_) => {
            let reason = finding.reason + " Some small tiles are missing from the board.";
            Ok(Finding { reason, ..finding })
        }
        None if board.0.contains(&0) && score > finding.possible[1].into() => {
            let reason = finding.reason + " If the board had more tiles, give them all.";
            Ok(Finding { reason, ..finding })
        }
        None => Ok(finding),
    }
}

/// Checks whether a game of 2048 can earn this score by making the tiles in `evidence`. A board is
/// taken to have no other tiles.
///
/// ```
/// # use tilesaver_record::claim::{Evidence, Plausibility, judge};
/// let finding = judge(90_108, Evidence::BestTile(13));
/// assert_eq!((finding.plausibility, finding.possible), (Plausibility::Impossible, [90_112, 573_396]));
/// ```
pub fn judge(score: u64, evidence: Evidence) -> Finding {
    let impossible = Finding::impossible;
    let (lowest, highest, games) = match evidence {
        Evidence::Nothing => (Tiles::lone(1), Tiles::fullest(TOP_RANK), "a game of 2048".into()),
        Evidence::BestTile(rank) => {
            let games = format!("a game whose best tile is {}", Classic.tile_value(rank));
            (Tiles::lone(rank), Tiles::fullest(rank), games)
        }
        Evidence::Board(board) => {
            (Tiles::of(&board), Tiles::of(&board), "a game with these tiles".into())
        }
        Evidence::Oversized(value) => {
            return impossible(format!(
                "The tile {value} cannot be made: sixteen cells only have room to build 131072."
            ));
        }
    };
    if let Some((place, rank)) = highest.first_misfit() {
        return impossible(format!(
            "These tiles cannot be on one board: number {} by size can be at most {}, for lack of room to build it.",
            place + 1,
            with_article(Classic.tile_value(rank))
        ));
    }

    if let Evidence::Board(board) = evidence
        && !board.0.contains(&0)
        && !has_new_tile(&board)
    {
        return impossible(
            "No game shows this board: every move ends with a new 2 or 4, and it has neither."
                .into(),
        );
    }

    let [least, most] = [lowest.least_score(), highest.most_score()];
    let (low_scores, high_scores) = (lowest.score_distribution(), highest.score_distribution());
    let usual = match evidence {
        Evidence::Board(_) => high_scores.middle(),
        _ => [low_scores.mean(), high_scores.mean()],
    };
    let played = match evidence {
        Evidence::BestTile(rank) => {
            Some([low_scores.middle()[0], Tiles::fullest_in_play(rank).score_distribution().mean()])
        }
        Evidence::Board(_) => Some(usual),
        _ => None,
    };
    let played = played.map(|range| range.map(|score| score.clamp(least, most)));
    let rare = |side: &str, fours: &str| {
        format!(
            "This is possible, but it needs far {fours} 4s than the one new tile in ten that the game deals. \
             The chance that {games} scores this {side} is under one in a million."
        )
    };
    let (plausibility, reason) = match u32::try_from(score).unwrap_or(u32::MAX) {
        score if score > most => (
            Plausibility::Impossible,
            format!("The most that {games} can score is {}.", grouped(most)),
        ),
        score if score < least => (
            Plausibility::Impossible,
            format!("The least that {games} can score is {}.", grouped(least)),
        ),
        score if score % 4 != 0 => (
            Plausibility::Impossible,
            "Every merge earns a multiple of 4, and this score is not one.".into(),
        ),
        score if high_scores.at_least(score) < UNLIKELY => {
            (Plausibility::Unlikely, rare("high", "fewer"))
        }
        score if low_scores.at_most(score) < UNLIKELY => {
            (Plausibility::Unlikely, rare("low", "more"))
        }
        score
            if let (Evidence::BestTile(_), Some([_, high])) = (evidence, played)
                && score > high =>
        {
            (
                Plausibility::Plausible,
                format!(
                    "The rules allow this score for {games}, but played games reach only about {}. More takes several of that tile on the board at once.",
                    grouped(high)
                ),
            )
        }
        _ => (
            Plausibility::Plausible,
            format!(
                "This is a score that {games} can have. That does not show that it was played, or played fairly."
            ),
        ),
    };
    Finding {
        plausibility,
        reason,
        possible: [least, most],
        usual: usual.map(|score| score.clamp(least, most)),
        played,
        shows_ranges: plausibility != Plausibility::Impossible
            || !(least.into()..=most.into()).contains(&score),
    }
}
