//! What version 0.1.0 wrote must open, whole, and its seeds must give the boards that they gave.
//!
//! Everything here is that release's output. Add to it, but never change it.

#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "cli")]
mod files;

use puyochain::notation::{Format, Item, ReadOptions, Reader, Settle, read_one, write};
use puyochain::search::generate::{Kind, Recipe};
use puyochain::{Board, Game, Position};
use serde::Deserialize;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

/// One position in each notation that held all of it.
#[derive(Deserialize)]
struct Stored {
    json: Map<String, Value>,
    text: String,
    address: String,
    links: Vec<String>,
}

fn stored() -> Vec<Stored> {
    let lines = include_str!("positions.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn as_written() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.settle = Settle::Never;
    options
}

/// Today's JSON may have more keys than the stored one.
#[track_caller]
fn assert_whole(position: &Position, stored: &Stored, form: &str) {
    let json: Value = serde_json::from_str(&write(position, Format::Json).unwrap().text).unwrap();
    for (key, value) in &stored.json {
        assert_eq!(&json[key], value, "{key} of {form}");
    }
}

#[test]
fn each_stored_form_opens_whole() {
    for stored in stored() {
        let json = serde_json::to_string(&stored.json).unwrap();
        let page = format!("file:///puyo/index.html#{}", stored.address);
        for form in [&json, &stored.text, &stored.address, &page].into_iter().chain(&stored.links) {
            let read = read_one(form.as_bytes(), as_written());
            let (position, _) = read.unwrap_or_else(|error| panic!("{form}: {error}"));
            assert_whole(&position, &stored, form);
        }
    }
}

#[test]
fn a_saved_game_opens_whole() {
    for saved in include_str!("games.jsonl").lines() {
        let game: Game<Board> = serde_json::from_str(saved).unwrap();
        assert_eq!((game.played(), serde_json::to_string(&game).unwrap()), (2, saved.to_owned()));
    }
}

#[test]
fn a_stored_file_of_many_positions_opens_whole() {
    let stored = stored();
    let texts: Vec<_> = stored.iter().map(|one| one.text.clone()).collect();
    let jsons: Vec<_> =
        stored.iter().map(|one| serde_json::to_string(&one.json).unwrap()).collect();
    for file in [texts.join("\n"), jsons.join("\n")] {
        let mut reader = Reader::new(as_written());
        let mut items = reader.feed(file.as_bytes());
        items.extend(reader.finish());
        let mut positions = Vec::new();
        for item in items {
            match item {
                Item::Position { position, .. } => positions.push(position),
                Item::Boards(boards) => {
                    positions.extend(boards.into_iter().map(|board| Board::from(board).into()));
                }
                Item::Error(error) => panic!("{error}"),
                _ => {}
            }
        }
        assert_eq!(positions.len(), stored.len());
        for (position, one) in positions.iter().zip(&stored) {
            assert_whole(position, one, &one.text);
        }
    }
}

/// The kind, colours, rows, seed and count, and how the SHA-256 of `puyo generate`'s output starts.
const SEEDED: &[(Kind, usize, usize, u64, usize, &str)] = &[
    (Kind::Random, 4, 12, 0, 300, "5262097dbcfba7ee"),
    (Kind::Random, 2, 13, u64::MAX, 20, "127f4ec71a820679"),
    (Kind::Full, 5, 13, 1, 300, "bb0469d6a2df9851"),
    (Kind::Chain(0), 4, 12, 2, 20, "702f932595b1fc0b"),
    (Kind::Chain(1), 2, 12, 3, 20, "0b9b75a466333eda"),
    (Kind::Chain(5), 3, 12, 4, 70, "2a01419c7d3a9f71"),
    (Kind::Chain(12), 4, 12, 5, 10, "5976773e2cf767fb"),
    (Kind::Chain(17), 5, 13, 6, 2, "eefa4b1efe1c657a"),
];

fn digest(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn a_seed_gives_the_boards_that_it_gave() {
    for &(kind, colors, rows, seed, count, expected) in SEEDED {
        let mut recipe = Recipe::new(kind);
        (recipe.colors, recipe.rows, recipe.seed) = (colors, rows, seed);
        let boards = recipe.boards(count).unwrap().map(|board| Board::from(board.unwrap()));
        let texts: Vec<_> =
            boards.map(|board| board.rows()[13 - rows..].join("\n") + "\n").collect();
        assert_eq!(digest(&texts.join("\n")), expected, "{kind:?}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn the_command_prints_the_boards_that_it_printed() {
    for &(kind, colors, rows, seed, count, expected) in SEEDED {
        let kind = match kind {
            Kind::Chain(rounds) => format!("--chain {rounds}"),
            _ => format!("--kind {kind:?}").to_lowercase(),
        };
        let line = format!("generate {kind} --colors {colors} --rows {rows} --seed {seed}");
        let line = format!("{line} --count {count}");
        let run = common::puyo(&line.split(' ').collect::<Vec<_>>(), "");
        assert_eq!(digest(&run.out), expected, "{line}");
    }
}
