//! Positions as links, JSON and Python's own strings.

use puyochain::notation::{self, Format};
use puyochain::{Position, Size};
use pyo3::prelude::*;

use crate::errors::{note, value_error};

pub const TEXT_WIDTH: usize = 80;

pub fn link(py: Python, position: &Position, site: &str) -> PyResult<String> {
    let sites = || Format::ALL.iter().copied().filter(|format| format.is_link());
    let format = sites().find(|format| format.name() == site).ok_or_else(|| {
        let names: Vec<_> = sites().map(Format::name).collect();
        value_error(format!("there is no site {site:?}; there are {}", names.join(", ")))
    })?;
    let written = notation::write(position, format).map_err(value_error)?;
    for part in written.left_out {
        note(py, format!("{format} cannot hold {part}"))?;
    }
    Ok(written.text)
}

/// The position whole, for `from_json`.
pub fn to_json(position: &Position) -> PyResult<String> {
    Ok(notation::write(position, Format::Json).map_err(value_error)?.text)
}

/// A Python string that reads back as `position`, without the empty rows at its top.
pub fn literal(position: &Position) -> String {
    let text = position.to_string();
    let is_plain = position.board().size() == Size::STANDARD && !position.board().is_empty();
    let short = if is_plain { text.trim_start_matches("......\n") } else { &text };
    format!("{:?}", short.trim_end())
}

/// Text for a terminal, without its colours.
pub fn uncolored(text: &str) -> String {
    anstream::adapter::strip_str(text.trim_end()).to_string()
}
