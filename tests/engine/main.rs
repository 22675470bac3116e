//! The rules, the engines, and the games, searches and bot that run on them.

#[path = "../common/mod.rs"]
mod common;

mod batch;
mod bot;
mod coach;
mod engines;
mod game;
mod generate;
mod rules;
mod search;
mod versus;
