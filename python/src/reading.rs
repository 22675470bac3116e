//! Positions from text, links and files.

use std::collections::HashSet;

use numpy::{PyArray2, PyArray3, ToPyArray};
use puyochain::notation::{self, Item, LeftOut, ReadOptions, Reader, Settle};
use puyochain::{Bitboard, Size};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::arguments::pair_list;
use crate::arrays::{board_array, numbers_of};
use crate::classes::{Board, Position};
use crate::errors::{note, read_error, type_error, value_error};
use crate::objects::{Object, texts};

/// How much is read between two looks for Ctrl-C.
const PIECE_BYTES: usize = 1 << 18;

pub fn read_options(
    size: Option<&str>,
    settle: Option<bool>,
    letters: Option<&str>,
) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    options.size = size.map_or(Ok(Size::STANDARD), str::parse).map_err(value_error)?;
    options.letters = letters.map(str::parse).transpose().map_err(value_error)?.unwrap_or_default();
    options.settle = match settle {
        None => Settle::Links,
        Some(true) => Settle::Always,
        Some(false) => Settle::Never,
    };
    Ok(options)
}

/// A file object with the bytes of `source`. A path's file is read as it goes, as it may not end.
fn opened<'py>(source: &Object<'py>) -> PyResult<Object<'py>> {
    let io = source.py().import("io")?;
    if let Ok(text) = source.cast::<PyString>() {
        io.call_method1("BytesIO", (text.to_str()?.as_bytes(),))
    } else if source.hasattr("__fspath__")? {
        io.call_method1("open", (source, "rb"))
    } else if source.extract::<PyBackedBytes>().is_ok() {
        io.call_method1("BytesIO", (source,))
    } else {
        let expected = "a board is read from a str, bytes or a Path (an array: Board.from_array)";
        Err(type_error(expected, source))
    }
}

/// Passes on the boards and positions of `source`. Notes become warnings, and an error ends it.
fn for_each_item(
    source: &Object,
    options: ReadOptions,
    mut take: impl FnMut(Item) -> PyResult<()>,
) -> PyResult<()> {
    let py = source.py();
    let mut take_all = |items: Vec<Item>| {
        items.into_iter().try_for_each(|item| match item {
            Item::Note(remark) => note(py, remark),
            Item::Error(error) => Err(read_error(error)),
            found => take(found).and_then(|()| py.check_signals()),
        })
    };
    let (file, mut reader) = (opened(source)?, Reader::new(options));
    let mut read_all = || loop {
        let piece: PyBackedBytes = file.call_method1("read", (PIECE_BYTES,))?.extract()?;
        if piece.is_empty() {
            return PyResult::Ok(());
        }
        take_all(py.detach(|| reader.feed(&piece)))?;
        py.check_signals()?;
    };
    let read = read_all();
    file.call_method0("close")?;
    read.and_then(|()| take_all(reader.finish()))
}

/// The position of a `Position`, a `Board`, or a text that holds one. `None` is an empty board.
pub fn one_position(
    source: Option<&Object>,
    options: ReadOptions,
) -> PyResult<puyochain::Position> {
    let mut position = match source {
        None => puyochain::Board::new(options.size).into(),
        Some(source) => only_position(source, options)?,
    };
    if options.settle == Settle::Always {
        position.settle();
    }
    Ok(position)
}

pub fn position_of(source: &Object) -> PyResult<puyochain::Position> {
    one_position(Some(source), ReadOptions::default())
}

/// The board of `one_position`, with a note of all else that the source holds.
pub fn one_board(
    py: Python,
    source: Option<&Object>,
    options: ReadOptions,
) -> PyResult<puyochain::Board> {
    let position = one_position(source, options)?;
    if let Some(parts) = beyond_the_board(&position) {
        note(py, format!("a Board leaves out {parts}: a Position keeps everything"))?;
    }
    Ok(position.board().clone())
}

pub fn has_moves(position: &puyochain::Position) -> bool {
    position.pairs().any(|(_, placement)| placement.is_some())
}

/// Such as "the pairs and the moves". `None` for a bare board.
fn beyond_the_board(position: &puyochain::Position) -> Option<String> {
    let parts = [
        position.pairs().next().map(|_| LeftOut::Pairs),
        has_moves(position).then_some(LeftOut::Moves),
        position.drops().next().map(|_| LeftOut::Drops),
        position.goal().map(|_| LeftOut::Goal),
    ];
    let names = texts(parts.into_iter().flatten());
    (!names.is_empty()).then(|| names.join(" and "))
}

fn only_position(source: &Object, options: ReadOptions) -> PyResult<puyochain::Position> {
    if let Ok(position) = source.cast::<Position>() {
        return Ok(position.get().0.clone());
    }
    if let Ok(board) = source.cast::<Board>() {
        return Ok(board.get().0.clone().into());
    }
    // A second item is enough for the error.
    let mut items = Vec::new();
    for_each_item(source, options, |item| {
        items.push(item);
        match items.len() {
            1 => Ok(()),
            _ => notation::only_position(items.drain(..)).map(drop).map_err(read_error),
        }
    })?;
    Ok(notation::only_position(items).map_err(read_error)?.0)
}

/// Every position in a text, or in the file at a `Path`.
#[pyfunction]
#[pyo3(signature = (source, *, size=None, settle=None, letters=None))]
pub fn read(
    source: &Object,
    size: Option<&str>,
    settle: Option<bool>,
    letters: Option<&str>,
) -> PyResult<Vec<Position>> {
    let of_bitboard = |board| Position(puyochain::Board::from(board).into());
    let mut positions = Vec::new();
    for_each_item(source, read_options(size, settle, letters)?, |item| {
        match item {
            Item::Boards(boards) => positions.extend(boards.into_iter().map(of_bitboard)),
            Item::Position { position, .. } => positions.push(Position(position)),
            _ => {}
        }
        Ok(())
    })?;
    Ok(positions)
}

/// Every board in a text, or in the file at a `Path`, as an array of shape (boards, 13, 6).
#[pyfunction]
#[pyo3(signature = (source, *, settle=None, letters=None))]
pub fn read_boards<'py>(
    source: &Object<'py>,
    settle: Option<bool>,
    letters: Option<&str>,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let (mut boards, mut losses) = (Vec::new(), HashSet::new());
    for_each_item(source, read_options(None, settle, letters)?, |item| {
        match item {
            Item::Boards(run) => boards.extend(run),
            Item::Position { position, line } => {
                let board = Bitboard::try_from(position.board());
                boards.push(board.map_err(|error| value_error(format!("line {line}: {error}")))?);
                // A file may have a million such lines, so each kind of loss is told once.
                if let Some(parts) = beyond_the_board(&position)
                    && losses.insert(parts.clone())
                {
                    let lost = format!("from line {line} on, an array leaves out {parts}");
                    note(source.py(), format!("{lost}: read() keeps everything"))?;
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    board_array(source.py(), &boards, Size::STANDARD.rows())
}

/// Pairs such as "RB GY" as an array of shape (pairs, 2): the axis's colour, then the child's.
#[pyfunction]
pub fn pair_array<'py>(pairs: &Object<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let numbers: Vec<_> = pair_list(pairs)?.into_iter().map(numbers_of).collect();
    Ok(numpy::ndarray::aview2(&numbers).to_pyarray(pairs.py()))
}

pub fn from_json(json: &str) -> PyResult<puyochain::Position> {
    let as_written = read_options(None, Some(false), None)?;
    Ok(notation::read_one(json.as_bytes(), as_written).map_err(read_error)?.0)
}
