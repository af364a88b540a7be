//! `tilesaver solve`, `calibrate` and `train --block`, which each add a part to a network.

use tilesaver_ai::eval::network::file::{Loader, Sections};
use tilesaver_game::GameKind;

use crate::cli::{assert_refused, json_of, run, words};

const SMALL_NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v4.net");
const TUPLES_ALONE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v1.net");

#[test]
fn solve_adds_a_table_or_replaces_the_one_for_the_same_endgame() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["1.net", "2.net"].map(|name| folder.path().join(name));
    let [first, second] = [&first, &second].map(|path| path.to_str().unwrap());
    for (from, out, boards) in [(SMALL_NETWORK, first, "200"), (first, second, "100")] {
        let line = format!("solve 16 --formation Snake --judge 2 --boards {boards}");
        let output = run(&[&words(&line)[..], &["--from", from, "--out", out]].concat());
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(text.contains(&format!("{boards} boards in")) && text.contains("both"), "{text}");
    }
    let [before, after] = [SMALL_NETWORK, second].map(|path| std::fs::read(path).unwrap());
    let network = Loader::new(&after, GameKind::Classic).unwrap().finish();
    assert_eq!(network.additions().unwrap().tables.last().unwrap().size(), 100);
    let mut sections = Sections::of(&after, GameKind::Classic).unwrap();
    sections.tables.pop();
    assert!(sections.joined(GameKind::Classic) == before);
}

#[test]
fn what_cannot_be_done_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.net");
    let out = out.to_str().unwrap();
    for (line, files, cause) in [
        ("solve 1024", &[][..], "from 8 to 512"),
        ("solve 100", &[], "the goal"),
        ("solve 512 --boards 1,000,001", &[], "from 1 to 1,000,000"),
        ("solve 512 --out", &[SMALL_NETWORK], "exists"),
        ("solve 512 --out no-such/a.net", &[], "folder"),
        ("solve 512 --from", &[TUPLES_ALONE], "needs an n-tuple part and a neural part"),
        ("calibrate --out", &[SMALL_NETWORK], "exists"),
        ("calibrate --games 2 --from", &[SMALL_NETWORK], "no game came near 32768"),
        (
            "train --block --from",
            &[TUPLES_ALONE, "--out", out],
            "an n-tuple part and a neural part",
        ),
        ("train --block --game threes --from", &[SMALL_NETWORK, "--out", out], "only for 2048"),
        ("bench --game threes --until-sum 100", &[], "only for 2048"),
    ] {
        assert_refused(&[&words(line)[..], files].concat(), cause);
    }
}

#[test]
fn bench_reports_the_share_of_games_that_reach_a_sum() {
    let passed = |sum: u32| {
        json_of(&words(&format!("bench --depth 1 --games 50 --seed a --until-sum {sum}")))["passed"]
            .as_f64()
    };
    assert_eq!([passed(30), passed(30_000)], [Some(1.0), Some(0.0)]);
}
