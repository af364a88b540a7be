//! Helpers that the tests of several crates share.

pub mod plain;
pub mod plain_threes;

use std::sync::OnceLock;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed};
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_ai::search::{Player, Thinker};
use tilesaver_game::notation::parse_board;
use tilesaver_game::{Board, Classic, Direction, GameKind, Position, Rank, Seed};
use tilesaver_show::picture::Viewport;
use tilesaver_show::theme::Colour;
use tilesaver_show::{Command, Event, STOPPED_CLOCK, Settings, Show};

/// A board with a close call. Up is safe, Down has a risk of 45% and Left of 10%, and Right is
/// blocked.
pub const CLOSE_CALL: &str = "1024 512 256 128 / 32 64 16 32 / 8 2 4 16 / 0 2 8 2";

/// The configuration of a property test with `count` cases, which are the same on every run.
pub fn cases(count: u32) -> ProptestConfig {
    ProptestConfig {
        cases: count,
        // The default generator, ChaCha, can take as long as the tests that it feeds.
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Random boards with ranks up to `top`. Empty cells and small tiles are common, so that merges are
/// too.
pub fn boards(top: Rank) -> impl Strategy<Value = Board> {
    prop::array::uniform16(prop_oneof![Just(0), 1..=4_u8, 1..=top]).prop_map(Board)
}

/// A board of 2048, from any notation that a user may type.
pub fn board(text: &str) -> Board {
    parse_board(text, &Classic).unwrap()
}

/// The position of 2048 with this board.
pub fn position(board: Board) -> Position {
    Position { board, outlook: None }
}

pub fn direction(name: &str) -> Direction {
    Direction::named(name).unwrap()
}

/// The rows of a TSV file, without its header.
pub fn rows(tsv: &str) -> impl Iterator<Item = Vec<&str>> {
    tsv.lines().skip(1).map(|line| line.split('\t').collect())
}

/// The names and values of a query such as `speed=4&depth=2`.
pub fn pairs(query: &str) -> impl Iterator<Item = (&str, &str)> {
    query.split('&').filter_map(|pair| pair.split_once('='))
}

/// Reads a CSS colour, as the browser does for the page.
pub fn read_colour(text: &str) -> Option<Colour> {
    Some(Colour::from_rgba(csscolorparser::parse(text).ok()?.to_rgba8()))
}

/// The settings of a query, which must have no problems.
pub fn settings(query: &str) -> Settings {
    let (settings, problems) = Settings::parse(pairs(query), &read_colour);
    assert_eq!(problems, []);
    settings
}

/// A show with the settings of a query. The learned player gets the shipped network at once.
pub fn show(query: &str) -> Show {
    let mut show = Show::new(settings(query), Seed(7));
    if show.awaits_network()
        && let Player::Learned(network) = learned(show.settings().game)
    {
        send(&mut show, Command::SupplyNetwork(Some(network)));
    }
    show
}

/// The same show, on a screen of this size.
pub fn show_on(query: &str, viewport: Viewport) -> Show {
    let mut show = show(query);
    send(&mut show, Command::SetViewport(viewport));
    show
}

/// Sends a show a command, and returns whether that was possible.
pub fn send(show: &mut Show, command: Command) -> bool {
    show.apply(command, STOPPED_CLOCK)
}

/// Plays `seconds` of a show at `hertz` frames a second, and returns its events. The search's clock
/// stands still, so the result does not depend on the machine.
pub fn play(show: &mut Show, seconds: f64, hertz: f64) -> Vec<Event> {
    for _ in 0..(seconds * hertz).round() as u32 {
        show.advance(1000.0 / hertz, &|| 0.0);
    }
    show.take_events()
}

/// The moves among these events, each with the board that it led to.
pub fn moves(events: &[Event]) -> Vec<(Direction, Board)> {
    let as_move = |event: &Event| match event {
        Event::Move(direction, game) => Some((*direction, *game.board())),
        _ => None,
    };
    events.iter().filter_map(as_move).collect()
}

pub fn heuristic_thinker() -> Box<dyn Thinker> {
    Player::Heuristic(GameKind::Classic).thinker()
}

/// The learned player with the shipped network, which is unpacked once for all tests.
pub fn learned(game: GameKind) -> Player {
    static PLAYERS: [OnceLock<Player>; 2] = [const { OnceLock::new() }; 2];
    let network = || Loader::new(built_in(game), game).unwrap().finish();
    PLAYERS[game as usize].get_or_init(|| Player::Learned(network().into())).clone()
}

/// A viewport with one device pixel to a CSS pixel.
pub fn viewport(width: u32, height: u32) -> Viewport {
    Viewport { width, height, pixel_ratio: 1.0 }
}

/// The file of the network that ships for a game.
pub fn built_in(game: GameKind) -> &'static [u8] {
    match game {
        GameKind::Classic => include_bytes!("../../nets/2048.net"),
        GameKind::Threes => include_bytes!("../../nets/threes.net"),
    }
}

/// The move that the panel outlines.
pub fn best_move(show: &Show) -> Option<Direction> {
    show.scene().rows.iter().find(|row| row.is_outlined).map(|row| row.direction)
}
