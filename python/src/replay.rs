//! The `Replay` class.

use puyochain::coach::Forms;
use puyochain::render::{picture, terminal};
use puyochain::{Event, Options, Round, Scoring, Spot};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::classes::{Board, Position, Replay};
use crate::errors::value_error;
use crate::objects::{Object, Reduced, place, record, reduced};
use crate::reading::from_json;
use crate::waiting::in_background;
use crate::writing::{TEXT_WIDTH, to_json, uncolored};

impl Replay {
    /// A long game takes seconds to draw.
    fn draw(&self, py: Python, format: fn(&puyochain::Replay) -> Vec<u8>) -> PyResult<Vec<u8>> {
        let replay = self.replay.clone();
        in_background(py, move || format(&replay))
    }
}

fn round_record<'py>(py: Python<'py>, event: Event, round: &Round) -> PyResult<Object<'py>> {
    let places = |spots: &[Spot]| PyTuple::new(py, spots.iter().copied().map(place));
    let group = |group: &puyochain::Group| {
        record!(py, Group(group.color().letter(), places(group.cells())?))
    };
    let groups: Vec<_> = round.groups().iter().map(group).collect::<PyResult<_>>()?;
    record!(
        py,
        Round(
            event.move_number(),
            event.round_number(),
            round.score(),
            round.nuisance(),
            PyTuple::new(py, groups)?,
            places(round.cleared())?,
            Board(round.before().clone()),
            Board(round.after().clone()),
        )
    )
}

#[pymethods]
impl Replay {
    /// What was played.
    #[getter]
    fn position(&self) -> Position {
        Position(self.position.clone())
    }

    /// The rounds of all moves, in order.
    #[getter]
    fn rounds<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let events = self.replay.events();
        events.filter_map(|event| Some(round_record(py, event, event.round()?))).collect()
    }

    /// The number of rounds in the longest chain.
    #[getter]
    fn longest_chain(&self) -> usize {
        self.replay.longest_chain()
    }

    /// The points scored by all rounds.
    #[getter]
    fn score(&self) -> u32 {
        self.replay.score()
    }

    /// The nuisance puyos sent by all rounds.
    #[getter]
    fn nuisance(&self) -> u32 {
        self.replay.nuisance()
    }

    /// Whether the last chain left nothing.
    #[getter]
    fn is_all_clear(&self) -> bool {
        self.replay.is_all_clear()
    }

    /// Whether the position's goal held after some move.
    #[getter]
    fn is_solved(&self) -> bool {
        self.replay.solved_at().is_some()
    }

    /// The board that is left.
    #[getter]
    fn end(&self) -> Board {
        Board(self.replay.end().clone())
    }

    /// The line that `puyo show --json` prints.
    fn json(&self) -> String {
        Forms::default().replay_json(&self.replay)
    }

    /// A sheet of all rounds, as an SVG document.
    fn svg(&self) -> String {
        picture::svg(&self.replay)
    }

    /// The same sheet as a PNG file.
    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        self.draw(py, picture::png)
    }

    /// An animation, as a GIF file.
    fn gif(&self, py: Python) -> PyResult<Vec<u8>> {
        self.draw(py, picture::gif)
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        self.png(py)
    }

    fn __len__(&self) -> usize {
        self.replay.rounds().count()
    }

    fn __str__(&self) -> String {
        uncolored(&terminal::replay(&self.replay, TEXT_WIDTH))
    }

    fn __repr__(&self) -> String {
        format!("<Replay: chain {}, score {}>", self.longest_chain(), self.score())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let saved = (to_json(&self.position)?, self.options.pop, self.options.scoring);
        reduced::<Replay>(py, serde_json::to_string(&saved).map_err(value_error)?)
    }

    #[staticmethod]
    fn _load(saved: &str) -> PyResult<Replay> {
        let saved: (String, usize, Scoring) = serde_json::from_str(saved).map_err(value_error)?;
        let mut options = Options::default();
        (options.pop, options.scoring) = (saved.1, saved.2);
        Replay::of(from_json(&saved.0)?, options)
    }
}
