//! The words of puyoai's protocol. A message is `KEY=value` words, of which those that start with
//! `Y` are the bot's own side and those with `O` its opponent's.

mod client;
mod server;

pub use client::Client;
pub use server::Server;

use crate::{Cell, Color};

/// puyoai counts frames from before its opening.
const FIRST_ASK: u32 = 74;

const DIGITS: [(char, Cell); 6] = [
    ('0', Cell::Empty),
    ('1', Cell::Nuisance),
    ('4', Cell::Color(Color::Red)),
    ('5', Cell::Color(Color::Blue)),
    ('6', Cell::Color(Color::Yellow)),
    ('7', Cell::Color(Color::Green)),
];

fn value<'a>(message: &'a str, key: &str) -> Option<&'a str> {
    message.split_whitespace().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
}

fn number(message: &str, key: &str) -> Option<u32> {
    value(message, key)?.parse().ok()
}
