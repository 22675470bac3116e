//! The batch engine on NumPy's memory.
//!
//! `puyochain.arrays` calls these with one contiguous piece at a time, and with arrays to fill.

use std::time::Instant;

use numpy::ndarray::{Dim, Dimension};
use numpy::{Element, PyArray, PyArray1, PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3};
use numpy::{PyReadwriteArray, PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArray3};
use puyochain::render::picture::Image;
use puyochain::{Bitboard, Color, Move, MoveSet, Outcome, Pair, Size, batch, bot};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::{move_of_index, one_move, scoring_of};
use crate::errors::value_error;
use crate::objects::Object;

pub const COLUMNS: usize = Size::STANDARD.columns();
pub const ROWS: usize = Size::STANDARD.rows();
pub const MOVES: usize = Move::ALL.len();
type Row = [u8; COLUMNS];

/// The rows of an array of boards. Unlike the array, they can be used without the GIL.
#[derive(Clone, Copy)]
struct Rows<'a> {
    all: &'a [Row],
    in_a_board: usize,
}

impl Rows<'_> {
    fn of<'a>(boards: &'a PyReadonlyArray3<u8>) -> PyResult<Rows<'a>> {
        match *boards.shape() {
            [_, in_a_board @ (12 | 13), COLUMNS] => {
                Ok(Rows { all: boards.as_slice()?.as_chunks().0, in_a_board })
            }
            _ => Err(value_error("a board has 12 or 13 rows of 6 cells")),
        }
    }

    fn bitboards(self) -> PyResult<Vec<Bitboard>> {
        let mut boards = vec![Bitboard::EMPTY; self.all.len() / self.in_a_board];
        for (board, rows) in boards.iter_mut().zip(self.all.chunks_exact(self.in_a_board)) {
            *board = Bitboard::from_array(rows).map_err(value_error)?;
        }
        Ok(boards)
    }

    /// Where a pair lands is defined only if nothing floats.
    fn settled_bitboards(self) -> PyResult<Vec<Bitboard>> {
        let boards = self.bitboards()?;
        if boards.iter().all(Bitboard::is_settled) {
            return Ok(boards);
        }
        Err(value_error("a puyo floats"))
    }
}

pub fn bitboards(boards: &PyReadonlyArray3<u8>) -> PyResult<Vec<Bitboard>> {
    Rows::of(boards)?.bitboards()
}

/// Writes the lowest rows of each board: as many as `cells` has room for.
pub fn write_boards(boards: &[Bitboard], cells: &mut [u8]) {
    batch::Backend::best().write_arrays(boards, cells.as_chunks_mut().0);
}

/// An array to be filled. It is made through Python, so that a lack of memory is an exception.
pub fn empty_array<'py, T: Element, const N: usize>(
    py: Python<'py>,
    shape: [usize; N],
) -> PyResult<Bound<'py, PyArray<T, Dim<[usize; N]>>>>
where
    Dim<[usize; N]>: Dimension,
{
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(EMPTY.import(py, "numpy", "empty")?.call1((shape, T::get_dtype(py)))?.cast_into()?)
}

/// An array of 12 or 13 `rows` for each board.
pub fn board_array<'py>(
    py: Python<'py>,
    boards: &[Bitboard],
    rows: usize,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let array = empty_array(py, [boards.len(), rows, COLUMNS])?;
    let mut writable = array.readwrite();
    let cells = writable.as_slice_mut()?;
    py.detach(|| write_boards(boards, cells));
    Ok(array)
}

/// An environment's action masks. Where no move is left, the action is ignored and so all are
/// allowed: an empty mask would leave a learner nothing to sample from.
pub fn write_masks(legal: impl Iterator<Item = MoveSet>, masks: &mut [bool]) {
    for (legal, mask) in legal.zip(masks.as_chunks_mut().0) {
        *mask = if legal.is_empty() { MoveSet::ALL } else { legal }.to_array();
    }
}

/// Red, green and blue for each pixel. Video codecs need even sizes, so an odd margin is trimmed.
pub fn frame_array<'py>(py: Python<'py>, image: &Image) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let (height, width) = (image.height() / 2 * 2, image.width() / 2 * 2);
    let rows = image.rgba().as_chunks().0.chunks_exact(image.width()).take(height);
    let pixels = rows.flat_map(|row| &row[..width]).flat_map(|&[r, g, b, _]| [r, g, b]);
    PyArray1::from_iter(py, pixels).reshape([height, width, 3])
}

/// In an array, the colours are numbered from one.
#[inline]
pub fn numbers_of(pair: Pair) -> [u8; 2] {
    [pair.axis as u8 + 1, pair.child as u8 + 1]
}

fn pair_of(numbers: [u8; 2]) -> PyResult<Pair> {
    match numbers.map(|number| Color::ALL.get(usize::from(number).wrapping_sub(1))) {
        [Some(&axis), Some(&child)] => Ok(Pair::new(axis, child)),
        _ => Err(value_error("a colour is a number from 1 to 5")),
    }
}

/// The memory of an array that is to hold something for each of `count` boards.
fn room<'a, T: Element, D: Dimension>(
    array: &'a mut PyReadwriteArray<T, D>,
    count: usize,
) -> PyResult<&'a mut [T]> {
    if array.shape()[0] != count {
        return Err(value_error("the arrays differ in length"));
    }
    Ok(array.as_slice_mut()?)
}

#[pyfunction]
pub fn chain_lens_into(
    py: Python,
    boards: PyReadonlyArray3<u8>,
    mut lens: PyReadwriteArray1<u8>,
) -> PyResult<()> {
    let (rows, lens) = (Rows::of(&boards)?, room(&mut lens, boards.shape()[0])?);
    py.detach(|| batch::array_chain_lens_into(rows.all, lens)).map_err(value_error)
}

#[pyfunction]
pub fn settle_into(
    py: Python,
    boards: PyReadonlyArray3<u8>,
    mut settled: PyReadwriteArray3<u8>,
) -> PyResult<()> {
    let (rows, settled) = (Rows::of(&boards)?, room(&mut settled, boards.shape()[0])?);
    py.detach(|| {
        let mut boards = rows.bitboards()?;
        boards.iter_mut().for_each(Bitboard::settle);
        write_boards(&boards, settled);
        Ok(())
    })
}

#[pyfunction]
pub fn action_masks_into(
    py: Python,
    boards: PyReadonlyArray3<u8>,
    mut masks: PyReadwriteArray2<bool>,
) -> PyResult<()> {
    let (rows, masks) = (Rows::of(&boards)?, room(&mut masks, boards.shape()[0])?);
    py.detach(|| {
        for (board, mask) in rows.settled_bitboards()?.iter().zip(masks.as_chunks_mut().0) {
            *mask = board.moves().to_array();
        }
        Ok(())
    })
}

#[pyfunction]
pub fn fire_into(
    py: Python,
    boards: PyReadonlyArray3<u8>,
    scoring: Option<&Object>,
    mut ends: PyReadwriteArray3<u8>,
    mut chains: PyReadwriteArray1<u8>,
    mut scores: PyReadwriteArray1<i64>,
) -> PyResult<()> {
    let (rows, scoring, count) = (Rows::of(&boards)?, scoring_of(scoring)?, boards.shape()[0]);
    let ends = room(&mut ends, count)?;
    let (chains, scores) = (room(&mut chains, count)?, room(&mut scores, count)?);
    py.detach(|| {
        let (mut boards, mut outcomes) = (rows.bitboards()?, vec![Outcome::default(); count]);
        batch::fire_with(&mut boards, &mut outcomes, &scoring);
        write_boards(&boards, ends);
        for (index, outcome) in outcomes.iter().enumerate() {
            (chains[index], scores[index]) = (outcome.chain as u8, outcome.score.into());
        }
        Ok(())
    })
}

#[pyfunction]
pub fn evaluate_into(
    py: Python,
    boards: PyReadonlyArray3<u8>,
    mut chains: PyReadwriteArray1<u8>,
    mut scores: PyReadwriteArray1<i64>,
    mut triggers: PyReadwriteArray2<u8>,
    mut values: PyReadwriteArray1<i64>,
) -> PyResult<()> {
    let (rows, count) = (Rows::of(&boards)?, boards.shape()[0]);
    let (chains, scores) = (room(&mut chains, count)?, room(&mut scores, count)?);
    let (triggers, values) = (room(&mut triggers, count)?, room(&mut values, count)?);
    let numbers = |it: bot::Trigger| [it.column as u8 + 1, it.color as u8 + 1, it.count as u8];
    py.detach(|| {
        let evaluated = bot::evaluate(&rows.bitboards()?).into_iter().enumerate();
        for ((index, found), trigger) in evaluated.zip(triggers.as_chunks_mut().0) {
            (chains[index], scores[index]) = (found.chain as u8, found.score.into());
            (*trigger, values[index]) = (found.trigger.map_or([0; 3], numbers), found.value.into());
        }
        Ok(())
    })
}

/// The fields of a `Stepped`, to be filled.
#[derive(FromPyObject)]
pub struct Stepped<'py> {
    boards: PyReadwriteArray3<'py, u8>,
    chains: PyReadwriteArray1<'py, u8>,
    scores: PyReadwriteArray1<'py, i64>,
    legal: PyReadwriteArray1<'py, bool>,
    dead: PyReadwriteArray1<'py, bool>,
}

/// Plays a move on each board or, with no `moves`, all 22.
#[pyfunction]
pub fn step_into(
    py: Python,
    boards: PyReadonlyArray3<u8>,
    pairs: PyReadonlyArray2<u8>,
    moves: Option<PyReadonlyArray1<u8>>,
    scoring: Option<&Object>,
    mut out: Stepped,
) -> PyResult<()> {
    let (rows, pairs, scoring) = (Rows::of(&boards)?, pairs.as_slice()?, scoring_of(scoring)?);
    let indices = moves.as_ref().map(|moves| moves.as_slice()).transpose()?;
    let (parents, copies) = (boards.shape()[0], if indices.is_some() { 1 } else { MOVES });
    if pairs.len() != 2 * parents || indices.is_some_and(|indices| indices.len() != parents) {
        return Err(value_error("the arrays differ in length"));
    }
    let count = parents * copies;
    let ends = room(&mut out.boards, count)?;
    let (chains, scores) = (room(&mut out.chains, count)?, room(&mut out.scores, count)?);
    let (legal, dead) = (room(&mut out.legal, count)?, room(&mut out.dead, count)?);
    py.detach(|| {
        let pairs = pairs.as_chunks().0.iter().map(|&numbers| pair_of(numbers));
        let pairs = repeat_each(pairs.collect::<PyResult<_>>()?, copies);
        let mut boards = repeat_each(rows.settled_bitboards()?, copies);
        let moves = indices.map_or_else(|| Ok(Move::ALL.repeat(parents)), moves_of)?;
        let mut outcomes = vec![None; count];
        batch::play_with(&mut boards, &pairs, &moves, &mut outcomes, &scoring);
        write_boards(&boards, ends);
        for (index, outcome) in outcomes.iter().enumerate() {
            let Outcome { chain, score, .. } = outcome.unwrap_or_default();
            (chains[index], scores[index]) = (chain as u8, score.into());
            (legal[index], dead[index]) = (outcome.is_some(), boards[index].is_dead());
        }
        Ok(())
    })
}

#[pyfunction]
pub fn move_index(r#move: &Object) -> PyResult<usize> {
    one_move(r#move).map(Move::index)
}

pub fn moves_of(indices: &[u8]) -> PyResult<Vec<Move>> {
    // One check for all, which leaves a loop with no branch.
    move_of_index(indices.iter().copied().max().unwrap_or(0).into())?;
    Ok(indices.iter().map(|&index| Move::ALL[usize::from(index)]).collect())
}

fn repeat_each<T: Copy>(items: Vec<T>, times: usize) -> Vec<T> {
    let mut repeated = Vec::with_capacity(items.len() * times);
    for item in items {
        repeated.extend(std::iter::repeat_n(item, times));
    }
    repeated
}

/// The time that `batch::chain_lens` alone takes on these boards: the benchmark's yardstick.
#[pyfunction]
pub fn batch_seconds(boards: PyReadonlyArray3<u8>) -> PyResult<f64> {
    let boards = bitboards(&boards)?;
    let start = Instant::now();
    std::hint::black_box(batch::chain_lens(&boards));
    Ok(start.elapsed().as_secs_f64())
}
