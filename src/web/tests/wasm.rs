//! Tests of the search and the painter as WebAssembly, in a browser.
#![cfg(target_arch = "wasm32")]

use js_sys::{Array, Function, JSON};
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_ai::eval::network::neural::{Activations, Kernel};
use tilesaver_ai::search::{Player, PlayerKind, Playout, signature};
use tilesaver_game::{Game, GameKind, Packed, Seed};
use tilesaver_show::Settings;
use tilesaver_web::Engine;
use tilesaver_web_shared::object;
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::HtmlElement;

wasm_bindgen_test_configure!(run_in_browser);

/// The file of the network that ships for a game.
fn built_in(game: GameKind) -> &'static [u8] {
    match game {
        GameKind::Classic => include_bytes!("../../../nets/2048.net"),
        GameKind::Threes => include_bytes!("../../../nets/threes.net"),
    }
}

/// A engine with these settings in a new container. Returns both, and the settings' problems as
/// JSON.
fn engine(pairs: &[(&str, &str)]) -> (Engine, HtmlElement, Vec<String>) {
    let make = "const container = document.body.appendChild(document.createElement('div'));
        container.style.cssText = 'width: 200px; height: 200px';
        return container;";
    let container: HtmlElement =
        Function::new_no_args(make).call0(&0.into()).unwrap().unchecked_into();
    let engine = Engine::new(container.clone(), Function::new_no_args("")).unwrap();
    let attribute = |&(name, value): &(&str, &str)| {
        object(&[("name", name.into()), ("value", value.into())]).unchecked_into()
    };
    let problems = Array::from(&engine.configure(pairs.iter().map(attribute).collect()));
    let warnings =
        problems.iter().map(|problem| JSON::stringify(&problem).unwrap().into()).collect();
    (engine, container, warnings)
}

/// The native tests check the same file, so a seed gives the same games in both builds.
#[wasm_bindgen_test]
fn bench_signatures_are_as_recorded() {
    for line in include_str!("../../../tests/data/signatures.tsv").lines().skip(1) {
        let [query, games, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (settings, _) =
            Settings::parse(query.split('&').filter_map(|pair| pair.split_once('=')), &|_| None);
        let network = |file: &[u8]| Loader::new(file, settings.game).unwrap().finish();
        let player = match settings.player {
            PlayerKind::Learned => Player::Learned(network(built_in(settings.game)).into()),
            PlayerKind::Heuristic => Player::Heuristic(settings.game),
        };
        let mut thinker = player.thinker();
        let play = |index: u64| {
            let board = settings.board.filter(|_| index == 0);
            let game = Game::new(settings.rules(), settings.seed.unwrap().child(index), board);
            Playout::new(game).finished(&mut *thinker, settings.depth)
        };
        let playouts: Vec<_> = (0..games.parse().unwrap()).map(play).collect();
        assert_eq!(signature(&playouts), expected, "{query}");
    }
}

/// The native tests have the same games and signature. They use a table and a block network.
#[wasm_bindgen_test]
fn a_network_of_format_4_plays_as_it_does_natively() {
    let file = include_bytes!("../../../tests/data/network-v4.net");
    let network = Loader::new(file, GameKind::Classic).unwrap().finish();
    let mut thinker = Player::Learned(network.into()).thinker();
    let pairs = [("seed", "v4"), ("depth", "2"), ("board", "edc0ba6000000011")];
    let (settings, _) = Settings::parse(pairs, &|_| None);
    let play = |index: u64| {
        let board = settings.board.filter(|_| index == 0);
        let game = Game::new(settings.rules(), settings.seed.unwrap().child(index), board);
        Playout::new(game).finished(&mut *thinker, settings.depth)
    };
    assert_eq!(signature(&(0..20).map(play).collect::<Vec<_>>()), "7eff45d97456bc21");
}

#[wasm_bindgen_test]
fn simd128_gives_what_the_plain_loops_give() {
    let game = GameKind::Threes;
    let network =
        Loader::new(include_bytes!("../../../tests/data/network-v3.net"), game).unwrap().finish();
    let neural = network.neural().unwrap();
    let [mut plain, mut simd] = [Kernel::PLAIN, Kernel::for_play()].map(Activations::new);
    let mut board = Packed(0);
    for step in 0..2000 {
        // A few cells change at a time, as in a search.
        let [change, mask] = [0, 1].map(|index| Seed(step).child(index).0);
        board.0 ^= change & mask & mask >> 7 & mask >> 19;
        for activations in [&mut plain, &mut simd] {
            neural.forward(board, step as u32 % 125, 0, activations);
        }
        assert_eq!(plain.outputs, simd.outputs);
    }
}

#[wasm_bindgen_test]
fn the_browser_decides_what_is_a_colour() {
    for colour in ["black", "white", "F80", "rgb(1 2 3 / 50%)", "oklch(70% 0.1 200)"] {
        assert_eq!(engine(&[("accent", colour)]).2, [""; 0], "{colour}");
    }
    for text in ["blurple", "#12", "var(--x)", "red; display: none", ""] {
        assert_eq!(engine(&[("accent", text)]).2.len(), 1, "{text}");
    }
}

#[wasm_bindgen_test]
fn the_board_is_painted_before_the_first_frame() {
    let (engine, container, _) = engine(&[("board", "c000 0000 0000 0000")]);
    let read = "const canvas = container.firstChild;
        return canvas.getContext('2d').getImageData(canvas.width / 5, canvas.width / 8, 1, 1).data.join()";
    let pixel = Function::new_with_args("container", read).call1(&0.into(), &container).unwrap();
    assert_eq!(pixel, "209,53,116,255");
    let state = String::from(JSON::stringify(&engine.state()).unwrap());
    assert!(state.starts_with(r#"{"phase":"paused","board":[4096,0,"#), "{state}");
}
