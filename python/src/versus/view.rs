//! The `View` class.

use numpy::PyArray1;
use puyochain::render::{picture::Poster, terminal};
use puyochain::versus::{self, Sight};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::observation::Observations;
use crate::classes::Board;
use crate::errors::value_error;
use crate::objects::{Object, Reduced, record, reduced, texts};
use crate::writing::uncolored;

/// All that one player may know in one frame of a match. It never changes.
#[pyclass(module = "puyochain.versus", frozen)]
pub struct View(pub versus::View);

fn sight_record<'py>(py: Python<'py>, sight: &Sight) -> PyResult<Object<'py>> {
    record!(
        py,
        Sight(
            Board(sight.board.into()),
            PyTuple::new(py, texts(sight.pairs()))?,
            PyTuple::new(py, texts(sight.moves))?,
            sight.pending,
            sight.confirmed,
            sight.score,
            sight.played,
            sight.chain,
            sight.all_clear,
            sight.leftover,
            sight.next_check,
            sight.next_ask,
        )
    )
}

#[pymethods]
impl View {
    /// The clock, which counts 60 frames a second.
    #[getter]
    fn frame(&self) -> u32 {
        self.0.frame
    }

    /// Whose view it is: 1 or 2.
    #[getter]
    fn player(&self) -> u8 {
        self.0.seat.into()
    }

    /// The player's own side.
    #[getter]
    fn you<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        sight_record(py, &self.0.you)
    }

    /// The other side.
    #[getter]
    fn opponent<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        sight_record(py, &self.0.opponent)
    }

    /// The view as the environments give it, so that a trained policy can play a match.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let mut one = Observations::new(1);
        one.set(0, self.0.frame, &self.0.you, &self.0.opponent);
        let arrays = PyDict::new(py);
        for (name, batch) in one.arrays(py)? {
            arrays.set_item(name, batch.get_item(0)?)?;
        }
        Ok(arrays)
    }

    /// For each of the 22 moves, whether the player can make it now.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_slice(py, &self.0.you.moves.to_array())
    }

    /// The line with which `puyo match` asks a program for its move.
    fn json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(value_error)
    }

    fn __eq__(&self, other: &View) -> PyResult<bool> {
        Ok(self.json()? == other.json()?)
    }

    fn __hash__(&self) -> u64 {
        self.0.you.board.stable_hash() ^ u64::from(self.0.frame)
    }

    fn _repr_png_(&self) -> Vec<u8> {
        Poster::of_view(&self.0, ["", ""]).png()
    }

    fn __str__(&self) -> String {
        uncolored(&terminal::view(&self.0, ["", ""]))
    }

    fn __repr__(&self) -> String {
        format!("<View: {}, frame {}>", self.0.seat, self.0.frame)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduced::<View>(py, self.json()?)
    }

    #[staticmethod]
    fn _load(saved: &str) -> PyResult<View> {
        serde_json::from_str(saved).map(View).map_err(value_error)
    }
}
