//! The library's errors as Python's exceptions.

use std::ffi::CString;
use std::fmt::Display;

use puyochain::notation;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::objects::Object;

pyo3::import_exception!(puyochain.errors, MoveError);
pyo3::import_exception!(puyochain.errors, Note);
pyo3::import_exception!(puyochain.errors, ReadError);

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn move_error(error: impl Display) -> PyErr {
    MoveError::new_err(error.to_string())
}

pub fn read_error(error: notation::ReadError) -> PyErr {
    let error = match (error.code(), error.values()) {
        ("unknown_cell", [_, example]) => {
            let advice = format!("say what it is, as in letters={example:?}");
            error.with_advice(&advice)
        }
        ("side_by_side", [_, size]) => {
            let advice = format!("if they are one board, give size={size:?}");
            error.with_advice(&advice)
        }
        ("match", _) => error.with_advice("Match.from_json reads it"),
        _ => error,
    };
    let (line, column) = error.location().map(|at| (at.line, at.column)).unzip();
    ReadError::new_err((error.to_string(), line, column))
}

/// `expected` is a sentence such as "a move is a str".
pub fn type_error(expected: &str, found: &Object) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{expected}, not {name}")),
        Err(error) => error,
    }
}

/// Issues a warning. It fails if the user has turned warnings into errors.
pub fn note(py: Python, message: impl Display) -> PyResult<()> {
    let message = CString::new(notation::printable(&message.to_string()))?;
    PyErr::warn(py, &py.get_type::<Note>(), &message, 1)
}
