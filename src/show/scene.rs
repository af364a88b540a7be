//! What is on screen at one instant, in terms that suit any painter.

use tilesaver_ai::eval::Value;
use tilesaver_ai::search::PlayerKind;
use tilesaver_explain::Verdict;
use tilesaver_game::{Direction, Game, GameKind, Rank, Spawn};

use crate::theme::{Face, Palette};
use crate::tree::Tree;
use crate::wander::Whereabouts;
use crate::{Caption, DriverKind, LastMove, Session, Settings, Tile, Tone, Wall};

/// A read-only view of a show. It is all that the picture, the terminal and the element's `state`
/// get to see.
pub struct Scene<'a> {
    pub settings: &'a Settings,
    pub palette: &'a Palette,
    pub session: &'a Session,
    /// How long the show has played, without its pauses.
    pub age_ms: f64,
    /// Whether things may glide, which they may not with reduced motion.
    pub is_animated: bool,

    pub kind: SceneKind,
    /// The other games, with `view=wall`.
    pub wall: Option<&'a Wall>,
    pub phase: Phase,
    /// The moment that play is holding for. A whole cascade counts as one milestone.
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
    /// The last move of the person who plays.
    pub last_move: Option<&'a LastMove>,

    /// The game on screen. In a time-lapse or a flashback it is behind the session's game.
    pub game: &'a Game,
    /// The number of the move that the scene is about. That is the last one played, except while a
    /// recorded game waits, when it is the next.
    pub move_number: u32,
    pub tiles: Vec<Tile>,
    /// The new tiles that could follow the move that is being shown.
    pub new_tiles: Vec<NewTile>,
    /// The wall that lights up, because the tiles are being sent there or are about to be.
    pub pointer: Option<(Direction, Tone)>,
    /// A few words on the board's top edge that say what the board is showing.
    pub banner: Option<(String, Tone)>,
    pub focus: Option<Focus>,
    /// The lit cells of a cascade's chain, from its largest tile down.
    pub chain: Vec<usize>,
    /// How far the panel has made way for a cascade or the tree, from 0 to 1.
    pub spotlight: f32,
    /// The light behind the board: its colour, and its strength from 0 to 1.
    pub light: Option<(Tone, f32)>,
    pub flood: Option<Flood>,
    /// The tree, which is drawn in place of the board.
    pub tree: Option<Tree<'a>>,
    /// How far the celebration of a new largest tile has come, from 0 to 1.
    pub flourish: Option<f32>,
    /// The colour of the board's edge, while the game is in trouble.
    pub rim: Option<Tone>,
    /// The tiles that may come next, in a game that shows them.
    pub preview: Vec<Face>,

    /// The local time as text, if the `clock` setting is on.
    pub clock: Option<String>,
    /// How far the picture has wandered, against burn-in.
    pub wander: Whereabouts,

    pub heading: Heading,
    /// One row for each direction, in the order of [`Direction::ALL`].
    pub rows: [PanelRow; 4],
    /// What the panel shows in place of the timeline.
    pub aside: Option<Aside>,
    pub caption: Option<Caption>,
}

impl Scene<'_> {
    /// Replaces the heading's title, and keeps its note.
    pub(crate) fn entitle(&mut self, title: &str, tone: Tone) {
        (self.heading.title, self.heading.tone) = (title.into(), Some(tone));
    }

    /// Outlines some cells, gives their tiles their full colour, and dims the rest. With no cells it
    /// does nothing.
    pub(crate) fn point_at(&mut self, focus: Focus) {
        if !focus.cells.is_empty() {
            for tile in &mut self.tiles {
                (tile.is_ghost, tile.is_dim) = (false, !focus.cells.contains(&tile.cell()));
            }
            self.focus = Some(focus);
        }
    }

    /// The label over the score.
    pub fn score_title(&self) -> &'static str {
        match self.settings.game {
            GameKind::Classic => "Score",
            GameKind::Threes => "Threes score",
        }
    }
}

/// What fills the screen, as the element's `state.scene` tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SceneKind {
    Board,
    Tree,
    Wall,
    Cascade,
    Flashback,
}

impl SceneKind {
    pub fn name(self) -> &'static str {
        ["board", "tree", "wall", "cascade", "flashback"][self as usize]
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
    /// A gamble.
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

/// A tile that could appear after the move that is being shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewTile {
    pub spawn: Spawn,
    /// The colour of a tile that matters. One that is only being counted has none.
    pub tone: Option<Tone>,
    /// A word or two on what the tile would mean, or nothing.
    pub note: String,
}

/// The cells that the caption speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Focus {
    pub cells: Vec<usize>,
    pub tone: Tone,
}

/// The celebration at the end of a cascade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flood {
    /// The new largest tile, and its cell.
    pub rank: Rank,
    pub cell: usize,
    /// 0 for 1024, and 1 more for each doubling.
    pub grandeur: u32,
    /// How far the celebration has come, from 0 to 1.
    pub time: f32,
}

/// The figures of a moment, for the panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aside {
    Leads(Leads),
    /// A gamble's chance of coming through, in percent.
    Survival(u32),
}

/// By how much the best move is ahead of its rival in each of a heuristic's terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leads {
    pub terms: [f64; 5],
    pub winner: Direction,
    pub rival: Direction,
}
