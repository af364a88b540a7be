//! The block and the solved endgames: their tables, their files, and the player that uses them.

use std::collections::BTreeMap;

use proptest::prelude::*;
use test_support::{board, boards, cases, learned, moves, play, position, send, settings};
use tilesaver_ai::eval::network::block::{Displacement, disorder, is_standing, is_within_reach};
use tilesaver_ai::eval::network::endgame::file::{TableLoader, coded};
use tilesaver_ai::eval::network::endgame::{Endgame, Formation, Odds, Slid, Table};
use tilesaver_ai::eval::network::file::{FileError, Loader, Sections};
use tilesaver_ai::eval::network::neural::{Neural, Symmetry};
use tilesaver_ai::eval::network::{Additions, Forecast, TIGHT_TOP_VALUE as TOP};
use tilesaver_ai::eval::{Network, Value};
use tilesaver_ai::prospect::Evidence;
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Classic, Direction, GameKind, Packed, Rules, Seed};
use tilesaver_show::{Command, Show};

/// A board of the last endgame. Up, Right and Left all keep the block.
const LAST_ENDGAME: &str = "edc5 ba93 0210 0001";

fn last_endgame() -> Endgame {
    Endgame::new(Formation::Block, 9).unwrap()
}

/// A table that has only these moves on a board.
fn table_of(code: &str, moves: &[(Direction, Value)]) -> Table {
    let entry = |&(direction, value): &(Direction, Value)| {
        let after = Classic.slide(&board(code), direction).unwrap().after;
        (last_endgame().key(Packed::new(&after)), Odds::of_value(value))
    };
    Table::new(last_endgame(), moves.iter().map(entry))
}

/// The shipped n-tuple and tight networks, with other additions.
fn shipped_with(additions: Additions) -> Network {
    let Player::Learned(network) = learned(GameKind::Classic) else { unreachable!() };
    let Network::Alternating { roomy, tight, .. } = Network::clone(&network) else {
        unreachable!()
    };
    Network::Alternating { roomy, tight, additions }
}

/// The shipped network with a table, and a block network that values all boards alike, so that the
/// check never doubts the table.
fn trusting(table: Table) -> Network {
    let architecture = shipped_with(Additions::default()).neural().unwrap().architecture;
    let block = Some(Neural::zeros(GameKind::Classic, architecture, 160).into());
    shipped_with(Additions { block, tables: vec![table].into(), ..Additions::default() })
}

#[test]
fn a_solved_position_has_the_values_of_its_table_however_it_is_sliced() {
    let table =
        table_of(LAST_ENDGAME, &[(Direction::Right, TOP / 4 * 3), (Direction::Up, TOP / 2)]);
    let mut thinker = Player::Learned(trusting(table).into()).thinker();
    let position = position(board(LAST_ENDGAME));
    for depth in [Depth::Fixed(1), Depth::Fixed(3), Depth::Auto] {
        let whole = *thinker.think(&position, depth);
        assert!(whole.is_solved && whole.best() == Some(Direction::Right));
        let values = [Direction::Right, Direction::Up].map(|direction| whole.value(direction));
        assert_eq!(values, [Some(TOP / 4 * 3), Some(TOP / 2)]);
        let evidence = Evidence::new(&position.board, &whole, depth).unwrap();
        assert_eq!(evidence.prospect(Forecast::UNFITTED), 0.75);

        thinker.begin(&position, depth);
        for jobs in 1..=whole.jobs() {
            thinker.advance(jobs, 1);
            assert_eq!(
                (thinker.thoughts().jobs_done(), thinker.job_results().len()),
                (jobs, jobs as usize)
            );
        }
        assert_eq!(*thinker.thoughts(), whole);
    }
    assert!(
        !thinker
            .think(&test_support::position(board("edc5 ba93 0210 0002")), Depth::Auto)
            .is_solved
    );
}

/// The table has only a move after which any new tile ends the game.
#[test]
fn the_search_takes_over_from_a_table_that_lacks_the_only_good_move() {
    let code = "edc5 ba93 8764 1620";
    let tables = vec![table_of(code, &[(Direction::Down, TOP / 10)])].into();
    let [with, without] =
        [Additions { tables, ..Additions::default() }, Additions::default()].map(|additions| {
            *Player::Learned(shipped_with(additions).into())
                .thinker()
                .think(&position(board(code)), Depth::Fixed(2))
        });
    assert!(with == without && with.best() == Some(Direction::Right), "{with:?}");
}

#[test]
fn the_panel_says_when_play_is_solved_and_gives_the_chance_from_the_table() {
    let query = format!("player=learned&speed=1&board={LAST_ENDGAME}");
    let mut show = Show::new(settings(&query), Seed(7));
    let network = trusting(table_of(LAST_ENDGAME, &[(Direction::Right, TOP / 100 * 83)]));
    send(&mut show, Command::SupplyNetwork(Some(std::sync::Arc::new(network))));
    play(&mut show, 0.1, 60.0);
    let heading = show.scene().heading;
    assert_eq!([heading.title, heading.note], ["Solved endgame", "from a table"]);
    let has_moved = (0..100).any(|_| !moves(&play(&mut show, 0.1, 60.0)).is_empty());
    assert!(has_moved);
    assert_eq!(show.session().timeline.prospect, Some(83));
}

#[test]
fn advice_follows_the_block_only_where_one_stands() {
    let players = [trusting(table_of(LAST_ENDGAME, &[])), shipped_with(Additions::default())];
    let mut thinkers = players.map(|network| Player::Learned(network.into()).thinker());
    for (code, played, advised) in [
        ("edc0 0012 0000 0000", true, false),
        ("edc9 0012 0000 0000", true, false),
        ("edca 0012 0000 0000", false, false),
        ("edc1 a812 0000 0000", true, true),
        ("eda1 9812 0000 0000", false, false),
    ] {
        let is_by_block = [false, true].map(|is_advising| {
            let [with, without] = thinkers.each_mut().map(|thinker| {
                thinker.set_advising(is_advising);
                *thinker.think(&position(board(code)), Depth::Fixed(1))
            });
            with != without
        });
        assert_eq!(is_by_block, [played, advised], "{code}");
    }
}

#[test]
fn disorder_counts_each_tile_that_is_away_from_its_home() {
    let codes = [
        "edc0 ba98 0000 0000",
        "edcb 009a 0000 0000",
        "edc0 cc00 0000 0000",
        "0edc 1000 0000 0000",
    ];
    let cost = |_, displacement| if displacement == Displacement::Near { 1 } else { 10 };
    assert_eq!(codes.map(|code| disorder(Packed::new(&board(code)), cost)), [0, 2, 20, 2]);
}

#[test]
fn impossible_additions_are_refused() {
    let file = include_bytes!("../../../tests/data/network-v4.net");
    let good = || Sections::of(file, GameKind::Classic).unwrap();
    let wider = [&[2], &good().block[1..]].concat();
    for sections in [
        Sections { tuple_file: &[], ..good() },
        Sections { block: &wider, ..good() },
        Sections { forecast: &[0; 16], ..good() },
        Sections { forecast: &[1; 15], ..good() },
        Sections { tables: vec![good().tables[0]; 5], ..good() },
        Sections { tables: vec![&[]], ..good() },
        Sections { tables: vec![&[2, 9, 0, 0, 0, 0]], ..good() },
        Sections { tables: vec![&[0, 10, 0, 0, 0, 0]], ..good() },
        Sections { tables: vec![&[0, 9, 0, 0, 16, 0]], ..good() },
    ] {
        let error = Loader::new(&sections.joined(GameKind::Classic), GameKind::Classic).err();
        assert_eq!(error, Some(FileError::Misshapen));
    }
    assert!(good().joined(GameKind::Classic) == file);
}

fn keys() -> impl Strategy<Value = u64> {
    prop::array::uniform10(prop_oneof![0..3_u64, 0..10_u64])
        .prop_map(|ranks| ranks.iter().fold(0, |key, rank| key << 4 | rank))
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn odds_keep_a_risk_to_one_part_in_512(risk in prop_oneof![0..=2000_i32, 0..=TOP]) {
        let kept = TOP - Odds::of_value(TOP - risk).value();
        prop_assert!((kept - risk).abs() <= risk / 512 && kept <= TOP);
    }

    #[test]
    fn a_table_reads_back_as_it_was_written(entries in prop::collection::btree_map(keys(), 0..=TOP, 0..60), step in 1..99_usize) {
        let entries: BTreeMap<_, _> = entries.into_iter().map(|(key, value)| (key, Odds::of_value(value))).collect();
        let table = Table::new(last_endgame(), entries.clone().into_iter().rev());
        let mut loader = TableLoader::new(&coded(&table)).unwrap();
        while !loader.advance(step) {}
        prop_assert_eq!(&loader.finish(), &table);
        for (key, odds) in entries {
            prop_assert_eq!(table.value(Slid::Kept(key)), Some(odds.value().min(TOP - 1)));
        }
    }

    #[test]
    fn any_stream_decodes_to_chances(stream in prop::collection::vec(any::<u8>(), 0..99), key in prop_oneof![Just(0), Just(0x99_9999_9999), keys()]) {
        let table = TableLoader::new(&[&[0, 9, 200, 0, 0, 0], &stream[..]].concat()).unwrap().finish();
        prop_assert!(table.size() == 200 && table.value(Slid::Kept(key)).is_none_or(|value| (0..TOP).contains(&value)));
    }

    #[test]
    fn a_table_knows_its_boards_however_they_lie(turn in 0..8_usize, way in prop::sample::select(&[0, 1, 3_usize])) {
        let (symmetry, table) = (Symmetry::ALL[turn], table_of(LAST_ENDGAME, &[(Direction::ALL[way], TOP / 2)]));
        let mut expected = [None; 4];
        expected[symmetry.direction(way)] = Some(TOP / 2);
        prop_assert_eq!(table.values(symmetry.board(Packed::new(&board(LAST_ENDGAME)))), expected);
    }

    #[test]
    fn a_block_is_judged_alike_however_it_lies(board in boards(15), turn in 0..8_usize) {
        let judged = |board| (disorder(board, |rank, far| u32::from(rank) << far as u32), is_within_reach(board), is_standing(board));
        prop_assert_eq!(judged(Symmetry::ALL[turn].board(Packed::new(&board))), judged(Packed::new(&board)));
    }
}
