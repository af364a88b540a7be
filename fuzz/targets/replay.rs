//! Any bytes give a short error, or a finding that is `impossible` exactly when a move is illegal.
#![no_main]

use tilesaver_record::claim::{Evidence, Plausibility};
use tilesaver_record::referee::judge_replay;
use tilesaver_record::replay::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Replay::parse(bytes).and_then(|replay| judge_replay(&replay, None, Evidence::Nothing)) {
        Ok((finding, ending)) => {
            assert_eq!(finding.plausibility == Plausibility::Impossible, ending.is_none())
        }
        Err(error) => assert!(error.to_string().len() < 300),
    }
});
