//! The types of the settings' fields, and how each is made from a value that has been read.

use tilesaver_ai::search::{Depth, PlayerKind};
use tilesaver_game::{Board, GameKind, Outlook, Rank, Seed};

use super::Value;
use crate::theme::{Colour, Rgb};

/// A type that a field of `Settings` can have.
pub trait FromValue {
    /// Converts a value that is valid for a setting of this type.
    fn from_value(value: &Value) -> Self;
}

/// Declares an enum for a setting that is one of a few words.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($word:literal => $variant:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $name {
            pub(super) const WORDS: &[&str] = &[$($word),*];
        }

        impl FromValue for $name {
            fn from_value(value: &Value) -> Self {
                match value.text() {
                    $($word => $name::$variant,)*
                    _ => unreachable!("the parser lets only these words through"),
                }
            }
        }
    };
}

choice! {
    /// Whether tiles slide or jump. `Auto` follows the viewer's system.
    Motion { "auto" => Auto, "full" => Full, "reduced" => Reduced }
}
choice! {
    /// Whether play holds for moments, as it does in `Story`.
    Pace { "story" => Story, "steady" => Steady }
}
choice! {
    /// The theme that was asked for. `Auto` follows the viewer's system. A new choice goes last,
    /// because Lively stores a choice as its index.
    ThemeChoice { "night" => Night, "paper" => Paper, "auto" => Auto, "black" => Black }
}
choice! {
    /// How the game is shown: as one board, as the search's tree, or among a wall of other games.
    View { "board" => Board, "tree" => Tree, "wall" => Wall }
}
choice! {
    /// What leaving the page does, and whether any input leaves it.
    Exit { "menu" => Menu, "close" => Close, "input" => Input }
}

/// Implements [`FromValue`] for each type with the expression that follows it.
macro_rules! conversions {
    ($value:ident; $($type:ty => $conversion:expr,)*) => {$(
        impl FromValue for $type {
            fn from_value($value: &Value) -> Self {
                $conversion
            }
        }
    )*};
}

conversions! { value;
    bool => value.text() == "on",
    f64 => if let Value::Number(number) = *value { number } else { 0.0 },
    Depth => if let Value::Number(plies) = *value { Depth::Fixed(plies as u8) } else { Depth::Auto },
    GameKind => GameKind::named(value.text()).expect("the table lists only games that exist"),
    PlayerKind => match value.text() {
        "heuristic" => PlayerKind::Heuristic,
        "learned" => PlayerKind::Learned,
        _ => unreachable!("the table lists only players that exist"),
    },
    Rgb => Option::<Colour>::from_value(value).map_or(0, |colour| colour.rgb),
    Option<Colour> => if let Value::Colour(_, colour) = *value { Some(colour) } else { None },
    Option<Board> => if let Value::Board(_, board) = *value { Some(board) } else { None },
    Option<Outlook> => if let Value::Preview(_, outlook) = *value { Some(outlook) } else { None },
    Option<Rank> => if let Value::Tile(_, rank) = *value { Some(rank) } else { None },
    Option<Seed> => Some(value.text()).filter(|text| !text.is_empty()).map(Seed::from_text),
}
