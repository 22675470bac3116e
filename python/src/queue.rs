//! The `Queue` class.

use std::sync::{LazyLock, OnceLock};

use puyochain::{Bitboard, Color, Opening};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arguments::{Number, within};
use crate::errors::{note, type_error, value_error};
use crate::objects::{Object, texts};

/// One of the game's 65,536 queues: 128 pairs in four colours, which then repeat.
#[pyclass(module = "puyochain", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Queue(pub puyochain::Queue);

impl Queue {
    /// A `Queue`, or its seed.
    pub fn of(queue: &Object) -> PyResult<Queue> {
        if let Ok(queue) = queue.cast::<Queue>() {
            return Ok(Queue(queue.get().0));
        }
        Queue::new(queue.extract().map_err(|_| type_error("a queue is a Queue or a seed", queue))?)
    }
}

/// The colours on `board` that are not among those `dealt`.
pub fn stray_colors(board: &Bitboard, dealt: [Color; 4]) -> impl Iterator<Item = Color> {
    let is_stray = move |color: &Color| !dealt.contains(color) && !board.cells(*color).is_empty();
    Color::ALL.into_iter().filter(is_stray)
}

pub fn note_stray_colors(py: Python, board: &Bitboard, dealt: [Color; 4]) -> PyResult<()> {
    stray_colors(board, dealt).try_for_each(|color| {
        note(py, format!("the board holds {}, which this queue never deals", color.name()))
    })
}

#[pymethods]
impl Queue {
    #[new]
    fn new(seed: Number) -> PyResult<Queue> {
        Ok(Queue(puyochain::Queue::new(within("a queue's seed", seed, 0..=u16::MAX)?)))
    }

    /// From 0 to 65,535.
    #[getter]
    fn seed(&self) -> u16 {
        self.0.seed()
    }

    /// Its four colours, as letters.
    #[getter]
    fn colors(&self) -> String {
        self.0.colors().iter().map(|color| color.letter()).collect()
    }

    /// Its 128 pairs, each with its axis first.
    #[getter]
    fn pairs(&self) -> Vec<String> {
        texts(self.0.pairs())
    }

    fn __repr__(&self) -> String {
        format!("Queue({})", self.seed())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u16,)) {
        (py.get_type::<Queue>(), (self.seed(),))
    }
}

/// The queues that start so, in colours ("RB GR") or as a pattern ("AB AC").
#[pyfunction]
pub fn find_queues(py: Python, opening: &str) -> PyResult<Vec<Queue>> {
    let opening: Opening = opening.parse().map_err(value_error)?;
    opening.check().or_else(|reason| note(py, reason))?;
    Ok(py.detach(|| opening.queues().map(Queue).collect()))
}

/// Making a queue costs as much as a short game, so each is made once: 17 MB for them all.
pub fn cached_queue(seed: u16) -> &'static puyochain::Queue {
    static QUEUES: LazyLock<Vec<OnceLock<Box<puyochain::Queue>>>> =
        LazyLock::new(|| vec![OnceLock::new(); 1 << u16::BITS]);
    QUEUES[usize::from(seed)].get_or_init(|| Box::new(puyochain::Queue::new(seed)))
}
