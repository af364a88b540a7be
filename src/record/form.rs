//! The checker page's form, which is answered after every key and tap.
//!
//! Half of an honest claim is often a false one: 2020 comes on the way to 20200, and 8 on the way
//! to 8192. So a verdict against a claim is held back while more input could overturn it.

use tilesaver_game::{Board, CELLS, Classic, Rank, Recording, Rules};

use super::bounds::TOP_RANK;
use super::claim::{ClaimError, Evidence, Finding, Plausibility, judge, judge_claim, parse_score};
use super::referee::{Ending, judge_replay};
use super::replay::{ADVICE, Replay, ReplayError};

/// One text field of the form.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field<'a> {
    /// Blank text is a field that was left out.
    pub text: &'a str,
    /// Whether the person may still be adding to it.
    pub is_unfinished: bool,
}

/// Everything that has been entered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Form<'a> {
    pub score: Field<'a>,
    pub tile: Field<'a>,
    pub board: Field<'a>,
    pub replay: Option<&'a [u8]>,
}

/// What the page shows for a form.
pub struct Answer {
    /// The finding on the form as it stands.
    pub finding: Finding,
    /// If the finding is held back, a sentence to show in place of its verdict and its reason.
    pub wait: Option<&'static str>,
    /// The claimed score, or else that of a legal replay.
    pub score: Option<u64>,
    /// The board that a legal replay ends on, or else the claimed one.
    pub board: Option<Board>,
    /// The moves of a legal replay.
    pub recording: Option<Recording>,
}

/// Why a form gets no verdict.
#[derive(Debug, thiserror::Error)]
pub enum FormError {
    #[error(transparent)]
    Claim(#[from] ClaimError),
    #[error("{0}. {ADVICE}")]
    Replay(#[from] ReplayError),
}

const MORE_DIGITS: &str = "This score does not fit so far, but one with more digits could.";
const LONGER_TILE: &str = "This tile does not fit so far, but it may be the start of a larger one.";
const MORE_TILES: &str = "This board does not fit so far, but it could with the rest of its tiles.";

impl<'a> Field<'a> {
    fn given(self) -> Option<&'a str> {
        Some(self.text).filter(|text| !text.trim().is_empty())
    }
}

impl Form<'_> {
    /// Checks the replay against whatever is claimed about it, or else the claim alone.
    pub fn answer(&self) -> Result<Answer, FormError> {
        let claimed = self.score.given().map(parse_score).transpose()?;
        let evidence = Evidence::parse(self.tile.given(), self.board.given())?;
        let Some(bytes) = self.replay else {
            let score = parse_score(self.score.text)?;
            let finding = judge_claim(score, evidence)?;
            let is_doubted = finding.plausibility != Plausibility::Plausible;
            let wait = is_doubted.then(|| self.wait_for_claim(score, evidence)).flatten();
            let board = if let Evidence::Board(board) = evidence { Some(board) } else { None };
            return Ok(Answer { finding, wait, score: claimed, board, recording: None });
        };
        let replay = Replay::parse(bytes)?;
        let (finding, ending) = judge_replay(&replay, claimed, evidence)?;
        let mismatched = ending.filter(|_| finding.plausibility == Plausibility::Impossible);
        Ok(Answer {
            finding,
            wait: mismatched.and_then(|ending| self.wait_for_replay(&ending, claimed, evidence)),
            score: ending.map(|ending| claimed.unwrap_or(ending.score.into())),
            board: ending.map(|ending| ending.board),
            recording: ending.and_then(|ending| replay.recording(ending.moves)),
        })
    }

    /// What could still make a doubted claim plausible, if anything.
    fn wait_for_claim(&self, score: u64, evidence: Evidence) -> Option<&'static str> {
        let could_fit = |evidence| {
            let finding = judge(score, evidence);
            finding.plausibility == Plausibility::Plausible
                || self.could_score_grow(score, finding.possible[1])
        };
        match evidence {
            Evidence::Oversized(_) => None,
            _ if could_fit(evidence) => Some(MORE_DIGITS),
            Evidence::BestTile(rank) if self.tile.is_unfinished => {
                longer_tiles(rank).map(Evidence::BestTile).any(could_fit).then_some(LONGER_TILE)
            }
            // More tiles can earn any higher score.
            Evidence::Board(board) if self.board.is_unfinished && board.0.contains(&0) => {
                let is_above = score >= judge(score, evidence).usual[0].into();
                let could_be_above = is_above || self.score.is_unfinished;
                (could_be_above && could_fit(Evidence::Nothing)).then_some(MORE_TILES)
            }
            Evidence::Board(board) if self.board.is_unfinished => {
                with_a_longer_tile(board).map(Evidence::Board).any(could_fit).then_some(LONGER_TILE)
            }
            _ => None,
        }
    }

    /// What could still make a claim agree with the end of its replay, if anything.
    fn wait_for_replay(
        &self,
        ending: &Ending,
        score: Option<u64>,
        evidence: Evidence,
    ) -> Option<&'static str> {
        // A replay that stops before its game does may have been cut off.
        let most = if Classic.can_move(&ending.board) { u32::MAX } else { ending.score };
        let is_short = |score| score < ending.score.into() && self.could_score_grow(score, most);
        match evidence {
            _ if score.is_some_and(is_short) => Some(MORE_DIGITS),
            _ if score.is_some_and(|score| score != ending.score.into()) => None,
            Evidence::BestTile(rank) if self.tile.is_unfinished => longer_tiles(rank)
                .any(|rank| rank == ending.board.top_rank())
                .then_some(LONGER_TILE),
            Evidence::Board(_) if self.board.is_unfinished => Some(MORE_TILES),
            _ => None,
        }
    }

    /// Whether the score may get another digit, and still be no more than `most`.
    fn could_score_grow(&self, score: u64, most: u32) -> bool {
        self.score.is_unfinished && score.saturating_mul(10) <= most.into()
    }
}

/// The tiles whose names start with that of this one. Ten ranks up is the same name with a `k`, as
/// with 8 and 8k or 8192. Besides those, 2 is the start of 256.
fn longer_tiles(rank: Rank) -> impl Iterator<Item = Rank> {
    (rank == 1).then_some(8).into_iter().chain([rank + 10]).filter(|&rank| rank <= TOP_RANK)
}

/// The boards that this one becomes when any one of its tiles is typed further.
fn with_a_longer_tile(board: Board) -> impl Iterator<Item = Board> {
    (0..CELLS).flat_map(move |cell| {
        longer_tiles(board.0[cell]).map(move |rank| {
            let mut longer = board;
            longer.0[cell] = rank;
            longer
        })
    })
}
