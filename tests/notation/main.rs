//! Reading and writing: text, JSON, links, the terminal and pictures.

#[path = "../common/mod.rs"]
mod common;

mod json;
mod links;
mod links_round_trip;
mod pastes;
#[cfg(feature = "pictures")]
mod pictures;
mod reader;
mod terminal;
