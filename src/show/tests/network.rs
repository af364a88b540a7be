//! The show while the learned player's network is loading.

use test_support::{moves, play, send, settings, show};
use tilesaver_game::Seed;
use tilesaver_show::{Command, Show};

#[test]
fn play_waits_for_the_network_and_falls_back_without_it() {
    let query = "speed=60&seed=wait";
    let mut waiting = Show::new(settings(&format!("{query}&player=learned")), Seed(1));
    assert_eq!(moves(&play(&mut waiting, 2.0, 60.0)), []);
    send(&mut waiting, Command::SupplyNetwork(None));
    let [stand_in, heuristic] =
        [waiting, show(query)].map(|mut show| moves(&play(&mut show, 2.0, 60.0)));
    assert_eq!(stand_in[..100], heuristic[..100]);
}
