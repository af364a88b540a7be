//! The reading of boards, tiles and numbers as people write them.

use proptest::prelude::*;
use test_support::{board, boards, cases};
use tilesaver_game::notation::{
    board_code, counted, decoded, grouped, parse_board, parse_saved_board, parse_tile,
    parse_whole_number, with_article,
};
use tilesaver_game::{Classic, Rules};

const GAME_STATE: &str = include_str!("../../../tests/data/inputs/game-state.json");

#[test]
fn drawn_grids_are_read() {
    for text in [
        "+---+---+---+---+\n| 2 |   |   |16k|\n+---+---+---+---+\n|   |   |   |   |\n|   | 4 |   |   |\n|   |   |   |2,048|\n+---+",
        "┌──┬──┐\r\n│2│ │ │16384│\r\n├──┼──┤\r\n│ │ │ │ │\r\n│ │4│ │ │\r\n│ │ │ │2048│\r\n└──┴──┘",
        "|2|||16K|\n|---|:-:|---|---|\n|-|-|-|-|\n||4|||\n||||2k|",
        "2\t\t\t16384\n\t\t\t\n\t4\t\t\n\t\t\t2048",
        "\u{feff}2,,,16384\n,,,\n,4,,\n,,,2048.0\n",
        "[[2, 0, 0, 16384], [0, 0, 0, 0], [0, 4, 0, 0], [0, 0, 0, 2048]]",
        "2 – – 16 384 | _ _ _ _ | . 4 . . | 0 0 0 2.048",
        "0x100E00000200000B",
        "2 x X 16384 / x x x x / x 4 x x / x x x 2048",
        "2 . . 16k / …. / . 4 . . / … 2k",
        "1..e…..2…..b",
        "2,0;;;16384,00\n;;;\n;4,0;;\n;;;2048,0",
        "|2|||16k|\n|-|-|-|-|\n|||||\n||4|||\n||||2k|",
        "|2|||16k|\n|__|__|__|__|\n|||||\n|__|__|__|__|\n||4|||\n|__|__|__|__|\n||||2k|",
    ] {
        assert_eq!(parse_board(text, &Classic), Ok(board("100e 0000 0200 000b")), "{text}");
    }
}

#[test]
fn a_bad_board_names_its_cause() {
    for (text, message) in [
        ("", "a board has 16 cells, but this has 0"),
        ("2048 1024 4096 8192", "a board has 16 cells, but this has 4"),
        ("100000000000000", "a board has 16 cells, but this has 15"),
        ("2 0 0 0 0/0 0 0/0 0 0 0/0 0 0 0", "row 1 has 5 cells instead of 4"),
        ("2 4 0 0 0; 0 0 0; 0 0 0 0; 0 0 0 2", "row 1 has 5 cells instead of 4"),
        ("[[2,4,0,0],[0,0,0],[0,0,0,0,0],[0,0,0,2]]", "row 2 has 3 cells instead of 4"),
        ("2 0 0 0/2/0 0 0 0/0 0 0 0", "row 2 has 1 cell instead of 4"),
        ("16484 0 0", "16484 is not a tile in 2048 (did you mean 16384?)"),
        ("2 -4 0", "\"-4\" is not a number"),
        ("2 262144", "262144 is above the largest tile in 2048, 131072"),
        ("100000000000000z", "\"z\" is not a digit of a board code, which uses 0-9 and a-h"),
        (&"2 ".repeat(3000), "a board takes at most 4096 bytes"),
    ] {
        assert_eq!(parse_board(text, &Classic).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_lines_around_a_saved_board_are_skipped() {
    for text in [
        "2,,,16384\n,,,\n,4,,\n,,,2048\n,,,\n,,,\n",
        ";;;\r\n2;;;16384\r\n;;;\r\n;4;;\r\n;;;2048",
        ",,,\n2,0,0,16384\n0,0,0,0\n,,,\n0,4,0,0\n0,0,0,2048\n\"\",\"\",\"\",\"\"",
        "2,0,0,16384,0,0,0,0,0,4,0,0,0,0,0,2048\n,,,,,,,,,,,,,,,\n",
        "sep=;\n2;;;16384\n;;;\n;4;;\n;;;2048",
        "Game 2,,,\n,,,\nA,B,C,D\n2,,,16384\n,,,\n,4,,\n,,,2048",
        "My best:\n\n```text\n# Saved on 2024-03-26\n100e00000200000b\n```",
    ] {
        assert_eq!(parse_saved_board(text, &Classic), Ok(board("100e 0000 0200 000b")), "{text}");
    }
    for (text, message) in [
        (",,,\n2,,,\n,4,,\n,,,\n,,,", "a board has 16 cells, but this has 20"),
        ("100e00000200000b\n1200000000000000", "this holds 2 boards; give one at a time"),
        (&"2 0 0 4\n".repeat(12), "this holds 3 boards; give one at a time"),
        (&[GAME_STATE; 2].join("\n"), "this holds 2 boards; give one at a time"),
        ("l6 2 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 2", "\"l6\" is not a number"),
        ("Title\n2,,,\n,,,\n,,,\n,,,7\n,,,", "7 is not a tile in 2048 (did you mean 8?)"),
        ("hello there", "\"hello\" is not a number"),
    ] {
        assert_eq!(parse_saved_board(text, &Classic).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_keys_of_a_saved_state_may_be_in_any_order() {
    let text = r#"{"grid":{"cells":[[{"value":8,"position":{"y":1,"x":0}}],[{"value":2,"position":{"y":0,"x":1}}]],"size":4}}"#;
    assert_eq!(parse_board(text, &Classic), Ok(board("0100 3000 0000 0000")));
}

#[test]
fn numbers_get_the_right_article_and_noun() {
    assert_eq!(
        [4, 8, 11, 18, 80, 180, 8192].map(with_article).join(", "),
        "a 4, an 8, an 11, an 18, an 80, a 180, an 8192"
    );
    assert_eq!(
        [0_u32, 1, 1200].map(|count| counted(count, "move")),
        ["0 moves", "1 move", "1,200 moves"]
    );
}

#[test]
fn rows_of_a_code_are_not_taken_for_thousands() {
    assert_eq!(board("0001 0240 1232 0480"), board("0001024012320480"));
}

#[test]
fn tiles_have_short_names() {
    for (text, rank) in [
        ("1k", 10),
        ("8K", 13),
        ("16 k", 14),
        ("32k", 15),
        ("64k", 16),
        ("65k", 16),
        ("128k", 17),
        ("131k", 17),
    ] {
        assert_eq!(parse_tile(text, &Classic), Ok(rank), "{text}");
    }
}

#[test]
fn an_ambiguous_number_is_refused_with_its_likely_meaning() {
    for (text, message) in [
        ("1,23", "did you mean 123?"),
        ("12.34568", "did you mean 1,234,568?"),
        ("1,234.568", "not grouped in thousands"),
        ("1,234,00", "not grouped in thousands"),
        ("20,00", "not grouped in thousands"),
        ("1628.5", "not a whole number"),
        ("1.2M", "is rounded"),
        ("-4", "below zero"),
        ("1e6", "not a whole number"),
    ] {
        assert!(parse_whole_number(text).unwrap_err().to_string().contains(message), "{text}");
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn every_way_of_listing_a_board_reads_back(
        board in boards(17),
        between_cells in " |,|, |;|\t| \\| |/|\n",
        between_rows in " |,|;| / |\n|\r\n|\\|",
        empty in "[-0._]",
        with_marks: bool,
    ) {
        let cell = |&value: &u32| match value {
            0 => empty.clone(),
            _ if with_marks => grouped(value),
            _ => value.to_string(),
        };
        let values = Classic.tile_values(&board);
        let rows: Vec<_> = values.chunks(4).map(|row| row.iter().map(cell).collect::<Vec<_>>().join(&between_cells)).collect();
        prop_assert_eq!(parse_board(&rows.join(&between_rows), &Classic), Ok(board));
        prop_assert_eq!(parse_board(&board_code(&board).to_uppercase(), &Classic), Ok(board));
    }

    #[test]
    fn a_spreadsheet_of_a_board_is_read_or_refused_but_never_misread(
        board in boards(17),
        title in "|sep=,\n|Best game,,,\n",
        empty in "0?",
        above in 0..3_usize,
        below in 0..3_usize,
    ) {
        let cell = |&value: &u32| if value == 0 { empty.clone() } else { value.to_string() };
        let row = |row: &[u32]| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n";
        let rows: String = Classic.tile_values(&board).chunks(4).map(row).collect();
        let text = [title, ",,,\n".repeat(above), rows.clone(), ",,,\n".repeat(below)].concat();
        match parse_saved_board(&text, &Classic) {
            Ok(read) => prop_assert_eq!(read, board),
            Err(_) => prop_assert!(rows.lines().any(|row| row == ",,,")),
        }
    }

    #[test]
    fn any_text_gives_a_board_or_a_short_message(text in ".{0,60}|[0-9a-k |,/\n.+-]{0,80}") {
        match parse_saved_board(&text, &Classic) {
            Ok(board) => prop_assert!(board.top_rank() <= 17),
            Err(error) => prop_assert!(error.to_string().len() < 200),
        }
    }

    #[test]
    fn grouped_numbers_read_back(number: u32, mark in "[,. '_\u{a0}\u{202f}]") {
        prop_assert_eq!(parse_whole_number(&grouped(number).replace(',', &mark)), Ok(number.into()));
    }

    #[test]
    fn every_encoding_reads_back(text in "[ -~]{8}[ -~À-Ö]{0,30}") {
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for bytes in [text.clone().into_bytes(), marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            prop_assert_eq!(&decoded(&bytes), &text);
        }
    }
}
