//! This crate's tests, as one program so that they link once.

mod notation;
mod rules;
mod threes;

use proptest::test_runner::{Config, RngAlgorithm};

/// 10,000 cases from a fast generator. With proptest's own, drawing the boards takes most of the time.
fn many_cases() -> Config {
    Config { rng_algorithm: RngAlgorithm::XorShift, ..test_support::cases(10_000) }
}
