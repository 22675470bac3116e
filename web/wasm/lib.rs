//! The library as the page calls it.
//!
//! A position crosses to JavaScript as its text, which the page keeps and hands back but never
//! looks into. Other records cross as JSON; `src/engine.ts` and `src/worker.ts` have their types.

mod coach;
mod edit;
mod exchange;
mod jobs;
mod problem;
mod timeline;
mod versus;
mod viewer;

use puyochain::bitboard::Backend;
use puyochain::notation::{ReadOptions, Settle, read_one};
use puyochain::render::picture;
use puyochain::{Cell, Move, Options, Position, Scoring};
use serde_json::json;
use wasm_bindgen::prelude::*;

use problem::{Problem, Result};

/// The position in text that this crate wrote.
fn parse(position: &str) -> Result<Position> {
    let mut options = ReadOptions::default();
    options.settle = Settle::Never;
    Ok(read_one(position.as_bytes(), options)?.0)
}

/// The usual rules, with the scoring of that name.
fn scored_by(name: &str) -> Result<Options> {
    let mut options = Options::default();
    options.scoring = Scoring::preset(name).ok_or(Problem::fault("no such scoring"))?;
    Ok(options)
}

/// Each kind of cell with its picture, every move, scoring, form and level, and the back end in use.
#[wasm_bindgen]
pub fn facts() -> String {
    let cells = Cell::ALL.iter().map(|&cell| {
        let icon = picture::icon(cell);
        json!({ "letter": cell.letter(), "name": cell.name(), "icon": icon })
    });
    let moves = Move::ALL.map(|placement| {
        let (column, side) = (placement.column(), placement.side() as u8);
        json!({ "name": placement.to_string(), "column": column, "side": side })
    });
    let facts = json!({
        "cells": cells.collect::<Vec<_>>(),
        "moves": moves,
        "scorings": Scoring::presets().map(|(name, _)| name).collect::<Vec<_>>(),
        "forms": coach::forms(),
        "bookForm": coach::BOOK_FORM,
        "levels": versus::levels(),
        "backend": Backend::best().name(),
    });
    facts.to_string()
}
