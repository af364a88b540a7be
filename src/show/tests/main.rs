//! This crate's tests, as one program so that they link once.

mod commands;
mod moments;
mod network;
mod panel;
mod peaks;
mod person;
mod picture;
mod save;
mod settings;
mod show;
mod theme;
mod tree;
mod wall;
mod wander;
