//! The library as the page calls it.
//!
//! A position crosses to JavaScript as its text, which the page keeps and hands back but never looks into.
//! Other records cross as JSON; `src/engine.ts` has their types.

mod address;
mod edit;
mod exchange;
mod jobs;
mod viewer;

use puyochain::notation::{ReadOptions, Settle, read_one};
use puyochain::{Cell, Position};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// What is thrown to the page: an object with a `message`, and a `location` if it is about pasted text.
pub struct Problem(serde_json::Value);

impl Problem {
    fn new(message: impl ToString) -> Problem {
        Problem(json!({ "message": message.to_string() }))
    }
}

impl<E: std::error::Error> From<E> for Problem {
    fn from(error: E) -> Problem {
        Problem::new(error)
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> JsValue {
        problem.0.to_string().into()
    }
}

type Result<T> = std::result::Result<T, Problem>;

/// The position in text that this crate wrote.
fn parse(position: &str) -> Result<Position> {
    let mut options = ReadOptions::default();
    options.settle = Settle::Never;
    Ok(read_one(position.as_bytes(), options)?.0)
}

/// Each kind of cell with its picture, every move, and the name of the back end in use.
#[wasm_bindgen]
pub fn facts() -> String {
    let icon = puyochain::render::picture::icon;
    let cells: Vec<_> = Cell::ALL
        .iter()
        .map(|&cell| json!({ "letter": cell.letter(), "name": cell.name(), "icon": icon(cell) }))
        .collect();
    let moves = puyochain::Move::ALL
        .map(|placement| json!({ "name": placement.to_string(), "column": placement.column(), "side": placement.side() as u8 }));
    json!({ "cells": cells, "moves": moves, "backend": puyochain::bitboard::Backend::best().name() }).to_string()
}
