//! Reading what was pasted, and writing what is copied.

use puyochain::notation::{self, Format, NoteKind, ReadError, ReadOptions, Settle};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Problem, Result, address, parse};

/// Reads anything that `puyo` reads, or the page's own address, whole or from after the `#`.
#[wasm_bindgen]
pub fn read(input: &str) -> Result<String> {
    let line = input.trim();
    let fragment = line.split_once('#').filter(|(page, _)| page.contains(['/', '.'])).map_or(line, |(_, rest)| rest);
    let own = address::to_text(fragment).filter(|_| !line.contains(char::is_whitespace));
    let mut options = ReadOptions::default();
    if own.is_some() {
        options.settle = Settle::Never;
    }
    let (position, notes) = notation::read_one(own.as_deref().unwrap_or(input).as_bytes(), options).map_err(located)?;
    let notes =
        notes.iter().map(|note| json!({ "message": note.to_string(), "floating": note.kind == NoteKind::Floating }));
    Ok(json!({ "position": position.to_string(), "notes": notes.collect::<Vec<_>>() }).to_string())
}

fn located(error: ReadError) -> Problem {
    let location = error.location().map(|at| json!({ "text": at.text, "column": at.column }));
    Problem(json!({ "message": error.to_string(), "location": location }))
}

/// The position in the format of that name, and what the format could not hold.
#[wasm_bindgen]
pub fn write(position: &str, format: &str) -> Result<String> {
    let format = Format::ALL.iter().find(|known| known.name() == format).ok_or(Problem::new("no such format"))?;
    let position = parse(position)?;
    let written = notation::write(&position, *format)?;
    let left_out: Vec<_> = written.left_out.iter().map(|part| format!("{part:?}").to_lowercase()).collect();
    let falls = format.is_link() && position.board().floating().is_some();
    Ok(json!({ "text": written.text, "leftOut": left_out, "falls": falls }).to_string())
}

/// What follows the `#` in the address of this position.
#[wasm_bindgen]
pub fn address(position: &str) -> Result<String> {
    Ok(address::write(&parse(position)?))
}
