//! The text of a new settings file, which explains each setting.

use tilesaver_game::Digest;
use tilesaver_show::settings::Id;

use crate::settings_file::VERSION;
use crate::xscreensaver_form::offered;

const HEADING: &str = "\
# The settings of tilesaver as a screensaver. To change one, take the # off its line,
# and save. To see the result, run `tilesaver screen`, which also shows any bad line.
# A comment starts with #, ; or //. Put a seed in quotes if it holds one of those.";
/// The digests of the templates that earlier versions wrote.
const EARLIER_TEMPLATES: [u64; 1] = [0xdab1_eb8b_9714_3065];

/// Each offered setting with its help, its meaning and its default, all commented out.
pub fn text() -> String {
    let paragraphs = offered().map(|setting| {
        let line = format!("{} = {}", setting.name, setting.default);
        let lines = [&setting.help(), meaning(setting.id), line.trim_end()].join("\n");
        format!("\n# {}\n", lines.replace('\n', "\n# "))
    });
    format!("{HEADING}\nversion = {VERSION}\n{}", paragraphs.collect::<String>())
}

/// Whether a file is the template of this version or an earlier one, with nothing of the user's.
pub fn is_unedited(file: &[u8]) -> bool {
    file == text().as_bytes() || EARLIER_TEMPLATES.contains(&Digest::of(file))
}

/// What a setting's values mean.
fn meaning(id: Id) -> &'static str {
    match id {
        Id::Speed => "This is an average. It drops when the search cannot keep up.",
        Id::Depth => {
            "A deeper search plays better, and uses more of the processor.\n\
             auto looks deeper only where the board needs it."
        }
        Id::Accent => "It marks the best move. Any CSS colour will do, such as orange or #ff8800.",
        Id::Seed => "Any text. The same seed gives the same games, and with none they are random.",
        Id::Board => {
            "The first game's 16 cells, row by row, with 0 for an empty one. For example:\n\
             512 256 64 4 / 0 0 8 2 / 0 0 0 0 / 0 0 0 2"
        }
        Id::Next => {
            "The tile that comes first on the starting board, or a bonus set such as 6,12,24."
        }
        Id::Game => {
            "In 2048, equal tiles merge. In threes, 1 and 2 make 3, equal tiles merge from\n\
             there on, and a move shifts tiles by one cell."
        }
        Id::Player => {
            "heuristic judges a board by fixed rules. learned uses a network that was trained\n\
             by self-play; it reaches larger tiles, and takes more memory."
        }
        Id::Fps => "The most frames that are drawn in a second. Fewer take less power.",
        Id::Panel => "on shows how the AI rates each direction, beside the board. off hides that.",
        Id::Motion => {
            "With full, tiles slide. With reduced, they jump. auto is full in the screensaver."
        }
        Id::Pace => {
            "story stops to explain moves, gambles and big merges, and hurries between them.\n\
             steady never stops."
        }
        Id::From => {
            "Each game runs as a time-lapse until it holds this tile, such as 1024.\n\
             With none, it is shown from its first move."
        }
        Id::Theme => {
            "night is dark, and paper is light. auto is paper where the system asks for light.\n\
             black is dimmer than night, and spares an OLED screen."
        }
        Id::Background => {
            "Any CSS colour, such as black or #102030. Left empty, it is the theme's."
        }
        Id::View => {
            "board shows one game. tree draws the search of every move, and wall fills\n\
             the screen with games."
        }
        Id::Clock => "on shows the local time.",
        // These are not offered.
        Id::Resume | Id::Wake | Id::Exit | Id::Paused | Id::Controls => "",
    }
}
