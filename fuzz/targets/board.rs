//! Any text gives a short error, or a board whose code reads back.
#![no_main]

use tilesaver_game::GameKind;
use tilesaver_game::notation::{board_code, parse_board, parse_tile, parse_whole_number};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = parse_whole_number(text);
    for rules in GameKind::ALL.map(GameKind::rules) {
        assert!(!parse_tile(text, rules).is_ok_and(|rank| rank > rules.top_rank()));
        match parse_board(text, rules) {
            Ok(board) => assert_eq!(parse_board(&board_code(&board), rules), Ok(board)),
            Err(error) => assert!(error.to_string().len() < 300),
        }
    }
});
