//! The judge: its command, its languages, and its power to catch and name mistakes.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod command;
mod languages;
mod power;
