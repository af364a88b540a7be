//! The command with network files of every format and kind, and with damaged ones.

use test_support::built_in;
use tilesaver_ai::eval::network::file::{MAX_BYTES, Sections, sealed};
use tilesaver_game::GameKind;

use crate::cli::{assert_refused, json_of, words};

#[test]
fn a_file_that_is_not_a_whole_network_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let good = built_in(GameKind::Classic);
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (good[..good.len() - 1].to_vec(), "truncated"),
        (good[..5].to_vec(), "truncated"),
        (b"PK\x03\x04 and so on".to_vec(), "not a tilesaver network"),
        (vec![0; MAX_BYTES + 1], "at most 8 MB"),
        (changed(8, 5), "format 5"),
        (sealed(4, GameKind::Classic, &[0; 9]), "impossible sizes"),
        (sealed(3, GameKind::Classic, &[200, 0, 0, 0]), "impossible sizes"),
        (
            sealed(3, GameKind::Classic, &[&[0, 0, 0, 0, 200, 1][..], &[1; 20]].concat()),
            "impossible sizes",
        ),
        (changed(100_000, !good[100_000]), "checksum"),
        (built_in(GameKind::Threes).to_vec(), "plays threes, not 2048"),
    ] {
        let path = folder.path().join("bad.net");
        std::fs::write(&path, bytes).unwrap();
        assert_refused(&["hint", "1200000000000000", "--net", path.to_str().unwrap()], cause);
    }
    assert_refused(&words("bench --net no-such.net"), "could not read no-such.net");
}

/// The file and the signature are from the first release.
#[test]
fn a_network_of_format_1_plays_as_it_did() {
    let net = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v1.net");
    let bench = words("bench --depth 2 --games 3 --seed v1 --board edc8000000000001 --net");
    assert_eq!(json_of(&[&bench[..], &[net]].concat())["signature"], "e6d1f5278fc8fa90");
}

/// The file and the signature are from the release that brought format 2. The game starts just
/// before the endgame, and so uses both stages.
#[test]
fn a_network_of_format_2_plays_as_it_did() {
    let net = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v2.net");
    let bench = words("bench --depth 2 --games 3 --seed v2 --board edc7650000000001 --net");
    assert_eq!(json_of(&[&bench[..], &[net]].concat())["signature"], "9013a67ed619e48d");
}

/// The file and the signature are from the release that brought format 3.
#[test]
fn a_network_of_format_3_plays_as_it_did() {
    let net = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v3.net");
    let bench = words("bench --game threes --depth 2 --games 3 --seed v3 --net");
    assert_eq!(json_of(&[&bench[..], &[net]].concat())["signature"], "4f7360e06d196fd5");
}

/// Without its additions, the shipped file of 2048 is the one that was released in format 3. The
/// signatures are from that release.
#[test]
fn the_released_network_of_2048_plays_as_it_did_at_fixed_depths() {
    let game = GameKind::Classic;
    let Sections { tuple_file, neural, .. } = Sections::of(built_in(game), game).unwrap();
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, Sections { tuple_file, neural, ..Sections::default() }.joined(game))
        .unwrap();
    for (flags, signature) in [
        ("--depth 1 --games 5", "37bcd8f6d705bc4a"),
        ("--depth 2 --games 3 --board edc8000000000001", "c90d5d4bcd4a9ea6"),
        ("--depth 1 --games 1 --board fedc00ab00120000", "11a9637aad9b30e7"),
    ] {
        let bench = format!("bench --seed ci {flags} --net");
        let report = json_of(&[&words(&bench)[..], &[path.to_str().unwrap()]].concat());
        assert_eq!(report["signature"], signature, "{bench}");
    }
}

/// The signatures are from the released program. The files are put together from the three in
/// tests/data, since any weights decode for either game. Depth `auto` uses all of a kind's profile.
#[test]
fn every_kind_of_network_plays_as_it_did() {
    use GameKind::{Classic, Threes};
    let [v1, v2] =
        [&include_bytes!("../data/network-v1.net")[..], include_bytes!("../data/network-v2.net")];
    let v3 = Sections::of(include_bytes!("../data/network-v3.net"), Threes).unwrap();
    let mut neural = v3.neural.unwrap().to_vec();
    // The weight of the n-tuple sum, which only Threes with both networks may heed.
    neural[4..6].copy_from_slice(&2048_i16.to_le_bytes());
    let (neural, threes_tuples) = (Some(&neural[..]), &sealed(1, Threes, &v1[24..])[..]);
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for (game, tuple_file, neural, start, until, signature) in [
        (Classic, v1, None, "edcba96000000001", 32768, "d34e31140f821da8"),
        (Threes, threes_tuples, None, "9876000000000012", 384, "d5e51ea79debe332"),
        (Classic, &[], neural, "fedcba9000000001", 65536, "dd6860ce83191ff9"),
        (Threes, &[], neural, "9876000000000012", 384, "a06acc352e28d094"),
        // This game goes from a roomy stretch into a tight one.
        (Classic, v2, neural, "ba97650000000001", 4096, "c85f2f0e29255875"),
        (Threes, threes_tuples, neural, "9876000000000012", 384, "8fccf7c47070a664"),
    ] {
        std::fs::write(&path, Sections { tuple_file, neural, ..Sections::default() }.joined(game))
            .unwrap();
        let name = game.rules().name();
        let bench = format!("bench --game {name} --board {start} --until {until} --depth auto");
        let rest = ["--games", "1", "--seed", "a", "--net", path.to_str().unwrap()];
        let report = json_of(&[&words(&bench)[..], &rest].concat());
        assert_eq!(report["signature"], signature, "{bench}");
    }
}

/// The file and the signature are from the release that brought format 4. The games start in the
/// endgame of the file's table, and leave it for its block network.
#[test]
fn a_network_of_format_4_plays_as_it_did() {
    let net = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v4.net");
    let bench = words("bench --depth 2 --games 20 --seed v4 --board edc0ba6000000011 --net");
    assert_eq!(json_of(&[&bench[..], &[net]].concat())["signature"], "7eff45d97456bc21");
}
