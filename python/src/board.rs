//! The `Board` class.

use numpy::{PyArray2, PyReadonlyArray3, ToPyArray};
use puyochain::Bitboard;
use puyochain::render::picture::Poster;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::arguments::{Number, options_of};
use crate::arrays::bitboards;
use crate::classes::{Board, Replay};
use crate::errors::value_error;
use crate::objects::{Object, Reduced, reduced, texts};
use crate::reading::{from_json, one_board, read_options};
use crate::writing::{link, literal, to_json};

impl Board {
    fn position(&self) -> puyochain::Position {
        self.0.clone().into()
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (source=None, *, size=None, settle=None, letters=None))]
    fn new(
        py: Python,
        source: Option<&Object>,
        size: Option<&str>,
        settle: Option<bool>,
        letters: Option<&str>,
    ) -> PyResult<Board> {
        one_board(py, source, read_options(size, settle, letters)?).map(Board)
    }

    /// The board of an array of shape (12, 6) or (13, 6), top row first.
    #[staticmethod]
    fn from_array(array: &Object) -> PyResult<Board> {
        let inputs = array.py().import("puyochain._inputs")?;
        let batch: PyReadonlyArray3<u8> = inputs.call_method1("one_board", (array,))?.extract()?;
        Ok(Board(bitboards(&batch)?[0].into()))
    }

    /// The id of the form that it holds, such as "gtr".
    #[getter]
    fn form(&self) -> Option<String> {
        puyochain::coach::Forms::default().held_by(&self.0).map(|form| form.id().to_owned())
    }

    /// The cells as an array of shape (13, 6), top row first.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let rows = Bitboard::try_from(&self.0).map_err(value_error)?.to_array();
        Ok(numpy::ndarray::aview2(&rows).to_pyarray(py))
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Object<'py>>,
        copy: Option<bool>,
    ) -> PyResult<Object<'py>> {
        if copy == Some(false) {
            return Err(value_error("a Board's array is always a copy"));
        }
        let dtype = [("dtype", dtype)].into_py_dict(py)?;
        py.import("numpy")?.call_method("asarray", (self.to_array(py)?,), Some(&dtype))
    }

    /// The rows as letters, top first, hidden rows included.
    #[getter]
    fn rows(&self) -> Vec<String> {
        self.0.rows()
    }

    /// Columns and visible rows, as in "6x12".
    #[getter]
    fn size(&self) -> String {
        self.0.size().to_string()
    }

    /// The height of each column, up to its top puyo.
    #[getter]
    fn heights(&self) -> Vec<usize> {
        (0..self.0.size().columns()).map(|column| self.0.height(column)).collect()
    }

    /// The moves that a pair can reach.
    #[getter]
    fn moves(&self) -> Vec<String> {
        texts(self.0.moves())
    }

    /// Whether column 3, row 12 is filled, which ends a game.
    #[getter]
    fn is_dead(&self) -> bool {
        self.0.is_dead()
    }

    /// Whether no puyo floats.
    #[getter]
    fn is_settled(&self) -> bool {
        self.0.floating().is_none()
    }

    /// The board once its floating puyos have fallen.
    fn settled(&self) -> Board {
        let mut board = self.0.clone();
        board.settle();
        Board(board)
    }

    /// Runs the board's chain and records each round. Floating puyos fall only after a pop.
    #[pyo3(signature = (*, pop=4, scoring=None))]
    fn chain(&self, pop: Number, scoring: Option<&Object>) -> PyResult<Replay> {
        Replay::of(self.position(), options_of(pop, scoring)?)
    }

    /// A share link: "puyop", "ishikawa", "nexus" or "pon2".
    #[pyo3(signature = (site="puyop"))]
    fn link(&self, py: Python, site: &str) -> PyResult<String> {
        link(py, &self.position(), site)
    }

    /// A picture, as an SVG document.
    fn svg(&self) -> String {
        Poster::new(&self.position()).svg()
    }

    /// A picture, as a PNG file.
    fn png(&self) -> Vec<u8> {
        Poster::new(&self.position()).png()
    }

    fn _repr_png_(&self) -> Vec<u8> {
        self.png()
    }

    fn __str__(&self) -> String {
        self.0.to_string().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("Board({})", literal(&self.position()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduced::<Board>(py, to_json(&self.position())?)
    }

    #[staticmethod]
    fn _load(saved: &str) -> PyResult<Board> {
        Ok(Board(from_json(saved)?.board().clone()))
    }
}
