//! What is on screen at one instant, in terms that suit any painter.

use tilesaver_ai::eval::Value;
use tilesaver_ai::explain::Verdict;
use tilesaver_ai::search::PlayerKind;
use tilesaver_game::{CELLS, Direction, Game, GameKind, Spawn};

use crate::theme::{Face, Palette};
use crate::{Caption, DriverKind, Session, Settings, Tile, Tone};

/// A read-only view of a show. It is all that the picture, the terminal and the element's `state`
/// get to see.
pub struct Scene<'a> {
    pub settings: &'a Settings,
    pub palette: &'a Palette,
    pub session: &'a Session,
    /// How long the show has played, without its pauses.
    pub age_ms: f64,

    pub phase: Phase,
    /// The moment that play is holding for.
    pub moment: Option<MomentKind>,
    pub driver: DriverKind,
    /// Who really plays: the heuristic stands in for a network that did not load.
    pub player: PlayerKind,
    /// Whether a pause is in force, even if a move that the viewer asked for is being explained.
    pub is_paused: bool,
    /// Whether a pause is in force and no such explanation is moving.
    pub looks_paused: bool,
    /// Whether a person who plays gets the AI's advice.
    pub shows_advice: bool,

    /// The game on screen. In a time-lapse it is a little behind the session's game.
    pub game: &'a Game,
    pub tiles: Vec<Tile>,
    /// All the new tiles that can follow the direction that is being tried.
    pub new_tiles: &'a [NewTile],
    /// How many of `new_tiles` are showing so far.
    pub new_tiles_shown: usize,
    /// The wall that lights up, because the tiles are being sent there or are about to be.
    pub pointed_direction: Option<Direction>,
    /// The cells whose tiles the caption speaks of.
    pub mentioned_cells: [bool; CELLS],
    /// How far the celebration of a new largest tile has come, from 0 to 1.
    pub flourish: Option<f32>,
    /// The colour of the board's edge, while the game is in trouble.
    pub rim: Option<Tone>,
    /// The tiles that may come next, in a game that shows them.
    pub preview: Vec<Face>,

    pub heading: Heading,
    /// One row for each direction, in the order of [`Direction::ALL`].
    pub rows: [PanelRow; 4],
    pub caption: Option<Caption>,
}

impl Scene<'_> {
    /// The label over the score.
    pub fn score_title(&self) -> &'static str {
        match self.settings.game {
            GameKind::Classic => "Score",
            GameKind::Threes => "Threes score",
        }
    }
}

/// How far the current move has come, as the element's `state.phase` tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Thinking,
    Sliding,
    GameOver,
}

/// What a moment is about, as the element's `state.moment` tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MomentKind {
    Decision,
    CloseCall,
    Milestone,
}

impl MomentKind {
    pub fn name(self) -> &'static str {
        match self {
            MomentKind::Decision => "decision",
            MomentKind::CloseCall => "close-call",
            MomentKind::Milestone => "milestone",
        }
    }
}

/// The line over the panel's rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub title: String,
    /// The title's colour. Without one it is muted.
    pub tone: Option<Tone>,
    /// A few words at the right end of the line, or nothing.
    pub note: String,
}

/// One direction in the panel: its bar, and the word beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanelRow {
    pub direction: Direction,
    pub status: Status,
    /// The search's running average for this direction.
    pub value: Option<Value>,
    /// The chance that the game ends within two moves, known once the search is done.
    pub risk: Option<f64>,
    pub verdict: Option<Verdict>,
    /// Whether this direction is the one being weighed.
    pub is_highlighted: bool,
    /// Whether this direction has won.
    pub is_outlined: bool,
    /// The length of the bar, from 0 to 1.
    pub length: f32,
    /// Whether the bar still has its length from the move before, for want of a new value.
    pub is_stale: bool,
}

/// How far the search has come with one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Blocked,
    Waiting,
    Thinking,
    Done,
    /// The move in this direction is being played.
    Chosen,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["blocked", "waiting", "thinking", "done", "chosen"][self as usize]
    }
}

/// A tile that could appear after the move that is being tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewTile {
    pub spawn: Spawn,
    pub mark: Mark,
}

/// What the search found for one new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The search found nothing, because at depth 1 it does not look at new tiles.
    Unknown,
    /// The best reply to the tile is about as good as the best move's average, or better.
    Fine,
    /// The best reply to the tile is clearly worse than that average.
    Poor,
    /// After the tile, the game may be lost on the next move.
    Risky,
    /// After the tile, the game is lost at least half the time.
    Losing,
}
