//! Checks of the 2048 scores and replays that people claim.
//!
//! [`claim`] judges a score against its tiles. [`replay`] reads the community's replay files, and
//! [`referee`] plays them through the rules. [`form`] answers the page, whose fields may be half
//! typed.
#![deny(unsafe_code)]

mod bounds;
pub mod claim;
pub mod form;
mod fours;
mod luck;
pub mod referee;
pub mod replay;
