//! Reading what was pasted, and writing what is copied.

use puyochain::Scoring;
use puyochain::notation::{self, Format, ReadOptions};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Problem, Result, parse};

/// Reads anything that `puyo` reads. Rows that state no size get `size`, or else the standard one.
#[wasm_bindgen]
pub fn read(input: &[u8], size: Option<String>) -> Result<String> {
    let mut options = ReadOptions::default();
    if let Some(size) = size.filter(|size| !size.trim().is_empty()) {
        options.size = size.parse()?;
    }
    let (position, notes) = notation::read_one(input, options)
        .or_else(|error| notation::read_one(input, ReadOptions::default()).or(Err(error)))?;

    // An address shows what its sender saw, so one that names no scoring means the usual one.
    let is_address = String::from_utf8_lossy(input).contains("board=");
    let usual = Scoring::presets().next().filter(|_| is_address);
    let mut scoring = usual.map(|(name, _)| name.to_owned());
    let mut warnings = Vec::new();
    for note in &notes {
        match (note.code(), note.values()) {
            // The command takes a site's bare address for an empty board. Here it would wipe one.
            ("empty_link", _) => {
                return Err(Problem::new("link_no_board", "this address holds no board"));
            }
            ("scoring", [name]) if Scoring::preset(name).is_some() => scoring = Some(name.clone()),
            ("scoring", [name]) => {
                let message = format!("this page does not know the scoring {name:?}");
                warnings.push(Problem::new("unknown_scoring", message).quoting(&[name]).0);
            }
            _ => warnings.push(Problem::from(note).0),
        }
    }
    Ok(json!({ "position": position.to_string(), "scoring": scoring, "notes": warnings })
        .to_string())
}

/// The position in the format of that name, and what the format could not hold.
#[wasm_bindgen]
pub fn write(position: &str, format: &str) -> Result<String> {
    let format = Format::ALL.iter().find(|known| known.name() == format);
    let (position, format) = (parse(position)?, *format.ok_or(Problem::fault("no such format"))?);
    let written = notation::write(&position, format)?;
    let left_out: Vec<_> =
        written.left_out.iter().map(|part| format!("{part:?}").to_lowercase()).collect();
    let falls = format.is_link() && position.board().floating().is_some();
    Ok(json!({ "text": written.text, "leftOut": left_out, "falls": falls }).to_string())
}

/// What follows the `#` in the address of this position.
#[wasm_bindgen]
pub fn address(position: &str, scoring: &str) -> Result<String> {
    Ok(notation::scored_address(&parse(position)?, scoring))
}
