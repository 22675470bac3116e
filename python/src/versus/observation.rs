//! Views as the arrays that a learner takes.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use puyochain::versus::Sight;
use puyochain::{Bitboard, MoveSet};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{MOVES, ROWS, board_array, empty_array, numbers_of, write_masks};

const PAIRS: usize = 3;

/// What each number of a side's status is.
pub const STATUS: [&str; 7] =
    ["pending", "confirmed", "chain", "all_clear", "leftover", "played", "wait"];

#[inline]
fn status(sight: &Sight, frame: u32) -> [u32; STATUS.len()] {
    let wait = sight.next_check.or(sight.next_ask).map_or(0, |next| next.saturating_sub(frame));
    let Sight { pending, confirmed, chain, all_clear, leftover, played, .. } = *sight;
    [pending, confirmed, chain.into(), all_clear.into(), leftover, played as u32, wait]
}

/// Learning libraries take signed numbers more readily.
fn signed_array<'py>(py: Python<'py>, numbers: &[u32]) -> Bound<'py, PyArray1<i32>> {
    PyArray1::from_iter(py, numbers.iter().map(|number| number.cast_signed()))
}

/// One side of the screen in each game.
struct Sides {
    boards: Vec<Bitboard>,
    /// A pair that is out of sight is two zeros.
    pairs: Vec<[[u8; 2]; PAIRS]>,
    statuses: Vec<[u32; STATUS.len()]>,
}

impl Sides {
    fn new(games: usize) -> Sides {
        Sides {
            boards: vec![Bitboard::EMPTY; games],
            pairs: vec![Default::default(); games],
            statuses: vec![Default::default(); games],
        }
    }

    #[inline]
    fn set(&mut self, game: usize, sight: &Sight, frame: u32) {
        self.boards[game] = sight.board;
        self.pairs[game] = Default::default();
        for (room, pair) in self.pairs[game].iter_mut().zip(sight.pairs()) {
            *room = numbers_of(pair);
        }
        self.statuses[game] = status(sight, frame);
    }

    fn add_to(&self, arrays: &Bound<PyDict>, [board, pairs, status]: [&str; 3]) -> PyResult<()> {
        let (py, games) = (arrays.py(), self.boards.len());
        let colors = PyArray1::from_slice(py, self.pairs.as_flattened().as_flattened());
        let numbers = signed_array(py, self.statuses.as_flattened());
        arrays.set_item(board, board_array(py, &self.boards, ROWS)?)?;
        arrays.set_item(pairs, colors.reshape([games, PAIRS, 2])?)?;
        arrays.set_item(status, numbers.reshape([games, STATUS.len()])?)
    }
}

/// What one player sees in each of many games.
pub struct Observations {
    you: Sides,
    opponent: Sides,
    frames: Vec<u32>,
    legal: Vec<MoveSet>,
}

impl Observations {
    pub fn new(games: usize) -> Observations {
        Observations {
            you: Sides::new(games),
            opponent: Sides::new(games),
            frames: vec![0; games],
            legal: vec![MoveSet::NONE; games],
        }
    }

    #[inline]
    pub fn set(&mut self, game: usize, frame: u32, you: &Sight, opponent: &Sight) {
        self.you.set(game, you, frame);
        self.opponent.set(game, opponent, frame);
        (self.frames[game], self.legal[game]) = (frame, you.moves);
    }

    /// New arrays, each with a row for each game.
    pub fn arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let arrays = PyDict::new(py);
        self.you.add_to(&arrays, ["board", "pairs", "status"])?;
        self.opponent.add_to(&arrays, ["opponent_board", "opponent_pairs", "opponent_status"])?;
        let frames = signed_array(py, &self.frames).reshape([self.frames.len(), 1])?;
        arrays.set_item("frame", frames)?;
        Ok(arrays)
    }

    pub fn masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let masks = empty_array(py, [self.legal.len(), MOVES])?;
        write_masks(self.legal.iter().copied(), masks.readwrite().as_slice_mut()?);
        Ok(masks)
    }
}
