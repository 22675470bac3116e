//! The `Position` class.

use puyochain::render::picture::Poster;
use pyo3::prelude::*;

use crate::arguments::{Number, move_list, options_of, pair_list};
use crate::classes::{Board, Position, Replay};
use crate::errors::{move_error, note, value_error};
use crate::objects::{Object, Reduced, reduced, texts};
use crate::reading::{from_json, has_moves, one_position, read_options};
use crate::writing::{link, literal, to_json};

/// The position with other pairs, and a note of what cannot stay without the old ones.
fn with_pairs(old: &puyochain::Position, pairs: &Object) -> PyResult<puyochain::Position> {
    let new = old.with_moves(&[]).with_pairs(pair_list(pairs)?).map_err(value_error)?;
    if let Some((after, _)) = old.drops().nth(new.drops().count()) {
        let lost = format!("the nuisance that falls after {after} or more pairs is left out");
        note(pairs.py(), format!("{lost}, because there are now fewer"))?;
    }
    Ok(new)
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (
        source=None, *, pairs=None, moves=None, goal=None, size=None, settle=None, letters=None
    ))]
    fn new(
        source: Option<&Object>,
        pairs: Option<&Object>,
        moves: Option<&Object>,
        goal: Option<&str>,
        size: Option<&str>,
        settle: Option<bool>,
        letters: Option<&str>,
    ) -> PyResult<Position> {
        let mut read = one_position(source, read_options(size, settle, letters)?)?;
        if let Some(pairs) = pairs {
            if moves.is_none() && has_moves(&read) {
                note(pairs.py(), "the source's moves are left out, along with its pairs")?;
            }
            read = with_pairs(&read, pairs)?;
        }
        let goal = goal.map(str::parse).transpose().map_err(value_error)?.or(read.goal());
        let position = puyochain::Position::new(read.board().clone(), read.steps().to_vec(), goal);
        let position = Position(position.map_err(value_error)?);
        match moves {
            Some(moves) => position.with_moves(moves),
            None => Ok(position),
        }
    }

    /// The board before any move.
    #[getter]
    fn board(&self) -> Board {
        Board(self.0.board().clone())
    }

    /// The pairs, each with its axis first.
    #[getter]
    fn pairs(&self) -> Vec<String> {
        texts(self.0.pairs().map(|(pair, _)| pair))
    }

    /// The moves that are played: those before the first pair that has none.
    #[getter]
    fn moves(&self) -> Vec<String> {
        texts(self.0.moves())
    }

    /// For each nuisance drop, the number of pairs before it and the puyos in each column.
    #[getter]
    fn drops(&self) -> Vec<(usize, [usize; 6])> {
        self.0.drops().map(|(after, counts)| (after, counts.map(usize::from))).collect()
    }

    /// The goal, such as "chain 4", if this is a puzzle.
    #[getter]
    fn goal(&self) -> Option<String> {
        self.0.goal().map(|goal| goal.to_string())
    }

    /// The same position with these moves for its first pairs, and the others unplaced.
    fn with_moves(&self, moves: &Object) -> PyResult<Position> {
        let moves = move_list(moves)?;
        let (given, pairs) = (moves.len(), self.0.pairs().count());
        if given > pairs {
            return Err(move_error(format!("there are more moves ({given}) than pairs ({pairs})")));
        }
        Ok(Position(self.0.with_moves(&moves)))
    }

    /// Plays the moves and records each round. With no move, the board runs as it stands.
    #[pyo3(signature = (*, pop=4, scoring=None))]
    fn play(&self, pop: Number, scoring: Option<&Object>) -> PyResult<Replay> {
        Replay::of(self.0.clone(), options_of(pop, scoring)?)
    }

    /// A share link: "puyop", "ishikawa", "nexus" or "pon2". It warns of what a site cannot hold.
    #[pyo3(signature = (site="puyop"))]
    fn link(&self, py: Python, site: &str) -> PyResult<String> {
        link(py, &self.0, site)
    }

    /// The line that `puyo convert --to json` prints.
    fn json(&self) -> PyResult<String> {
        to_json(&self.0)
    }

    /// A picture of the board, the pairs and the goal, as an SVG document.
    fn svg(&self) -> String {
        Poster::new(&self.0).svg()
    }

    /// The same picture as a PNG file.
    fn png(&self) -> Vec<u8> {
        Poster::new(&self.0).png()
    }

    fn _repr_png_(&self) -> Vec<u8> {
        self.png()
    }

    fn __str__(&self) -> String {
        self.0.to_string().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("Position({})", literal(&self.0))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduced::<Position>(py, to_json(&self.0)?)
    }

    #[staticmethod]
    fn _load(saved: &str) -> PyResult<Position> {
        from_json(saved).map(Position)
    }
}
