//! The three classes that make one another. Each has its methods in a file of its name.

use std::hash::{Hash, Hasher};

use puyochain::Options;
use pyo3::prelude::*;

use crate::errors::move_error;

/// A grid of cells, from any text or link that `puyo` reads. It never changes.
#[pyclass(module = "puyochain", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Board(pub puyochain::Board);

/// A board with its pairs, moves, nuisance drops and goal, if any. It never changes.
///
/// `pairs`, `moves` and `goal` replace those of the source. Its nuisance drops stay.
#[pyclass(module = "puyochain", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Position(pub puyochain::Position);

/// Every round of a board's chain, or of a position's moves. Its `len` is the number of rounds.
#[pyclass(module = "puyochain", frozen, eq, hash)]
#[derive(PartialEq, Eq)]
pub struct Replay {
    pub position: puyochain::Position,
    pub options: Options,
    pub replay: puyochain::Replay,
}

impl Replay {
    pub fn of(position: puyochain::Position, options: Options) -> PyResult<Replay> {
        let replay = position.play(options).map_err(move_error)?;
        Ok(Replay { position, options, replay })
    }
}

/// The rounds follow from the rest.
impl Hash for Replay {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.position, self.options).hash(hasher);
    }
}
