//! The save format, which holds a session as one line of text. docs/formats.md describes it.

use std::str::FromStr;

use tilesaver_game::notation::board_code;
use tilesaver_game::{Board, Digest, Game, Outlook, Position, Rank, Rules, Seed};

use super::timeline::{Bin, Milestone};
use super::{Session, Summary, Tally, Timeline};

/// The first word of every save.
const MAGIC: &str = "tilesaver-save";
const VERSION: u32 = 3;
/// The size limit of a save. A real one takes under 1,500 bytes.
const MAX_BYTES: usize = 4096;
/// The limit on every count in a save. It is far past any game, and far enough from overflow that
/// play can go on.
const MAX_COUNT: u32 = u32::MAX / 2;
/// The limit on a rank in a save. A typed board can hold sixteen tiles of rank 17, and merging them
/// all would make rank 21.
const MAX_RANK: Rank = 21;

/// Why a save cannot be opened.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("the saved game is damaged")]
    Damaged,
    #[error("the saved game is from a newer version (format {0})")]
    Newer(u32),
    #[error("the saved game is not a game of {0}")]
    OtherGame(&'static str),
}

impl Session {
    /// The session as a save in the current format.
    pub fn to_save(&self) -> String {
        let Session { seed, game, tally, timeline, is_touched, undos } = self;
        let mut text = format!(
            "{MAGIC} {VERSION} {} {} {} {} {} {} {} {} {} {} {}",
            game.rules.name(),
            seed.0,
            position_code(&game.position),
            game.score,
            game.moves,
            timeline_code(timeline),
            if *is_touched { undos.to_string() } else { "ai".into() },
            tally.games,
            tally.wins,
            tally.best_rank,
            tally.best_score,
        );
        for Summary { score, top_rank } in &tally.recent {
            text += &format!(" {score}:{top_rank}");
        }
        format!("{text} {}", Digest::of(text.as_bytes()))
    }

    /// Opens a save of the current format or an older one. It must be of the game that `rules` are
    /// for.
    pub fn from_save(text: &str, rules: &'static dyn Rules) -> Result<Session, SaveError> {
        let text = text.trim();
        let mut fields = text.split(' ');
        if fields.next() != Some(MAGIC) {
            return Err(SaveError::Damaged);
        }
        // The version is read before the checksum, which a later format may compute differently.
        let version = match number(fields.next()) {
            Some(version @ 1..=VERSION) if text.len() <= MAX_BYTES => version,
            Some(version) if version > VERSION => return Err(SaveError::Newer(version)),
            _ => return Err(SaveError::Damaged),
        };
        let body = text.rsplit_once(' ').map_or("", |(body, _)| body);
        if number(fields.next_back()) != Some(Digest::of(body.as_bytes())) {
            return Err(SaveError::Damaged);
        }
        if fields.next() != Some(rules.name()) {
            return Err(SaveError::OtherGame(rules.name()));
        }
        let fields: Vec<String> = fields.map(String::from).collect();
        let fields = if version == 1 { migrate_format_1(fields) } else { Some(fields) };
        let read = |fields: Vec<String>| read_session(fields.iter().map(String::as_str), rules);
        let mut session = fields.and_then(read).ok_or(SaveError::Damaged)?;
        if version == 2 {
            migrate_format_2(&mut session.timeline);
        }
        Ok(session)
    }
}

/// Turns the fields of format 1 into those of format 2. After the seed, the position, the score and
/// the moves, it adds an empty timeline and the mark of a game that only the AI has played.
fn migrate_format_1(mut fields: Vec<String>) -> Option<Vec<String>> {
    let moves = count(Some(fields.get(3)?))?;
    fields.splice(4..4, [timeline_code(&Timeline::starting_at(moves)), "ai".into()]);
    Some(fields)
}

/// Format 2 has the same fields, but counted the risks that were avoided along with those that were
/// taken. Its bins tell the two apart, so the gambles are counted again from them.
fn migrate_format_2(timeline: &mut Timeline) {
    let runs = timeline.bins.chunk_by(|one, next| one.has_gamble() == next.has_gamble());
    timeline.gambles = runs.filter(|run| run[0].has_gamble()).count() as u32;
    timeline.last_gamble = 0;
}

/// Reads the fields between the game's name and the checksum, in the current format.
fn read_session<'a>(
    mut fields: impl Iterator<Item = &'a str>,
    rules: &'static dyn Rules,
) -> Option<Session> {
    let seed = Seed(number(fields.next())?);
    let position = read_position(fields.next()?, rules)?;
    let (score, moves) = (count(fields.next())?, count(fields.next())?);
    let timeline = read_timeline(fields.next()?, moves)?;
    let (is_touched, undos) = match fields.next()? {
        "ai" => (false, 0),
        undos => (true, count(Some(undos))?),
    };
    let tally = Tally {
        games: count(fields.next())?,
        wins: count(fields.next())?,
        best_rank: rank(fields.next())?,
        best_score: count(fields.next())?,
        recent: fields.map(summary).collect::<Option<_>>()?,
    };
    let game = Game { rules, seed: seed.child(tally.games.into()), position, score, moves };
    (tally.recent.len() <= Tally::RECENT_GAMES).then_some(Session {
        seed,
        game,
        tally,
        timeline,
        is_touched,
        undos,
    })
}

/// A position as text: the board's code, and then the outlook's digits if the game has an outlook.
fn position_code(Position { board, outlook }: &Position) -> String {
    let digits = outlook.iter().flat_map(|outlook| outlook.digits());
    board_code(board)
        .chars()
        .chain(digits.filter_map(|digit| char::from_digit(digit.into(), 36)))
        .collect()
}

fn read_position(code: &str, rules: &dyn Rules) -> Option<Position> {
    let digit = |digit: char| Some(digit.to_digit(u32::from(MAX_RANK) + 1)? as u8);
    let digits = code.chars().map(digit).collect::<Option<Vec<_>>>()?;
    let (ranks, rest) = digits.split_first_chunk()?;
    let outlook = match rules.has_outlook() {
        true => Some(Outlook::from_digits(rest.try_into().ok()?)?),
        false => rest.is_empty().then_some(None)?,
    };
    Some(Position { board: Board(*ranks), outlook })
}

/// A timeline as text. It is three lists with `/` between them: the counts, the milestones and the
/// bins.
fn timeline_code(timeline: &Timeline) -> String {
    let counts = [
        timeline.first_move,
        timeline.moves_per_bin,
        timeline.gambles,
        timeline.last_gamble,
        timeline.last_roomy,
        timeline.last_cornered,
    ];
    let milestones = timeline.milestones.iter().flat_map(|made| [made.tile.into(), made.moves]);
    let bins = timeline.bins.iter().flat_map(|bin| [bin.sum.min(MAX_COUNT), bin.peak]);
    let list = |numbers: Vec<u32>| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    [counts.into(), milestones.collect(), bins.collect()].map(list).join("/")
}

/// Reads the timeline of a game that has had `moves` moves.
fn read_timeline(code: &str, moves: u32) -> Option<Timeline> {
    let list = |list: &str| list.split_terminator(',').map(|field| count(Some(field))).collect();
    let lists: Vec<Vec<u32>> = code.split('/').map(list).collect::<Option<_>>()?;
    let [counts, milestones, bins] = &lists[..] else { return None };
    let [first_move, moves_per_bin @ (1..), gambles, last_gamble, last_roomy, last_cornered] =
        counts[..]
    else {
        return None;
    };
    let ((milestones, []), (bins, [])) = (milestones.as_chunks(), bins.as_chunks()) else {
        return None;
    };
    let milestone = |&[tile, made_at]: &[u32; 2]| {
        (tile <= MAX_RANK.into() && made_at <= moves)
            .then_some(Milestone { tile: tile as Rank, moves: made_at })
    };
    (first_move <= moves && bins.len() <= Timeline::BINS).then_some(Timeline {
        first_move,
        moves_per_bin,
        bins: bins.iter().map(|&[sum, peak]| Bin { sum, peak }).collect(),
        milestones: milestones.iter().map(milestone).collect::<Option<_>>()?,
        gambles,
        last_gamble,
        last_roomy,
        last_cornered,
        prospect: None,
    })
}

fn summary(field: &str) -> Option<Summary> {
    let mut halves = field.splitn(2, ':');
    Some(Summary { score: count(halves.next())?, top_rank: rank(halves.next())? })
}

fn number<T: FromStr>(field: Option<&str>) -> Option<T> {
    field?.parse().ok()
}

fn count(field: Option<&str>) -> Option<u32> {
    number(field).filter(|&count| count <= MAX_COUNT)
}

fn rank(field: Option<&str>) -> Option<Rank> {
    count(field).filter(|&rank| rank <= MAX_RANK.into()).map(|rank| rank as Rank)
}
