//! The `puyo` command, run as a user runs it. The judge has tests of its own.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod bot;
mod coach;
mod convert;
mod count;
mod generate;
mod queue;
mod search;
mod show;
mod versus;
