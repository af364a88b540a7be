//! Everything that a front end can ask of a show.

use std::sync::Arc;

use tilesaver_ai::search::LearnedPlayer;
use tilesaver_game::{Direction, Recording};

use crate::controls::Control;
use crate::picture::Viewport;
use crate::tree::BranchId;
use crate::{Preferences, Session, Settings};

/// A request to change the show, for [`Show::apply`](crate::Show::apply).
pub enum Command {
    /// Does what a key or a button stands for, which can depend on the show's mode.
    Press(Control),

    /// Ends any pause, and hands a person's game back to the AI.
    LetAiPlay,
    /// Finishes the move on screen, weighs the next, and waits. A moment that explains a move, and
    /// Game Over, freeze as they are. A move that `OneMove` has asked for is still played.
    Pause,
    /// Ends any pause. A person who was playing goes on playing.
    Resume,
    /// Pauses on behalf of a menu or a host. A show that is paused already stays as it is.
    Suspend,
    /// Undoes [`Command::Suspend`]. A pause that the viewer asked for stays.
    Unsuspend,
    /// Pauses, and plays the AI's next move. `is_explained` puts a moment before that move.
    OneMove {
        is_explained: bool,
    },

    /// Plays a person's move, and leaves a pause in place. It fails if the move is blocked.
    Move(Direction),
    /// Takes the last move back, and gives the game to a person. It fails if there is no move.
    Undo,
    /// Tells the show that the person who plays is still there. It fails if no person plays.
    NoteInput,

    /// Points at a branch of a paused tree, or at none.
    Point(Option<BranchId>),

    /// Shows a recorded game. The settings should name the learned player at the review's depth,
    /// so that the bars agree with the review.
    Watch(Recording),
    /// Jumps to the position after this many moves of the recorded game.
    Seek(u32),
    /// Reviews the recorded game for a few milliseconds more.
    ReviewSome,

    /// Replaces the settings. Another game, seed or starting position starts a new session, and the
    /// rest applies to the game in play. `paused` counts only when a show is made.
    Configure(Settings),
    SetPreferences(Preferences),
    /// Tells the show the size of its picture, which decides whether the tree and the wall have room.
    /// A show that is never told, as in a terminal, keeps to the board.
    SetViewport(Viewport),
    /// Tells the show the local time, in ASCII and ready to be drawn. The show has no clock of its
    /// own, and keeps this text until it is told another.
    SetTime(String),
    /// Lets the picture wander over the screen after this many milliseconds of play, and keeps it in
    /// its place until then. With `None`, as in a new show, it is in the middle and stays there.
    WanderAfter(Option<f64>),
    /// Ends the learned player's wait for its network. With `None`, the heuristic plays until a
    /// network comes.
    SupplyNetwork(Option<Arc<dyn LearnedPlayer>>),
    /// Goes on with a saved session.
    Restore(Session),
    /// Gives the session a new seed, so that it parts from another window that plays the same
    /// save. It does nothing if the settings name a seed.
    BranchOff,
}
