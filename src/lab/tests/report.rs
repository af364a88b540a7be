//! The statistics of a batch of games.

use tilesaver_lab::Estimate;

#[test]
fn intervals_match_the_textbook() {
    let rounded = |Estimate { low, high, .. }| [low, high].map(|end| (1000.0 * end).round());
    assert_eq!(rounded(Estimate::of_rate(68, 100)), [583.0, 763.0]);
    assert_eq!(rounded(Estimate::of_rate(0, 10)), [0.0, 278.0]);
    assert_eq!(rounded(Estimate::of_mean(&[4.0, 6.0])), [0.0, 17706.0]);
    assert_eq!(rounded(Estimate::of_mean(&[10.0, 12.0, 14.0, 16.0])), [8891.0, 17109.0]);
    assert!(Estimate::of_mean(&[4.0]).high.is_nan());
}
