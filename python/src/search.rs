//! Solving, extending, composing and generating.

use std::ops::ControlFlow::{Break, Continue};

use numpy::PyArray3;
use puyochain::search::compose::{Composed, Request, compose_on};
use puyochain::search::generate::{Kind, Recipe};
use puyochain::search::{self, solve::SolveOptions};
use puyochain::{Bitboard, Color, Move};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Number, how_many, within};
use crate::arrays::board_array;
use crate::classes::{Board, Position};
use crate::errors::{move_error, note, value_error};
use crate::objects::{Object, place, record, texts};
use crate::reading::position_of;
use crate::waiting::{Stop, interruptible};

/// Every way to meet a puzzle's goal, each as a tuple of moves, in order.
///
/// The search ends early at `limit` solutions or after `timeout` seconds.
#[pyfunction]
#[pyo3(signature = (puzzle, *, limit=100_000, timeout=None, threads=None))]
pub fn solve<'py>(
    puzzle: &Object<'py>,
    limit: Number,
    timeout: Option<f64>,
    threads: Option<Number>,
) -> PyResult<Object<'py>> {
    let (py, puzzle) = (puzzle.py(), position_of(puzzle)?);
    let mut options = SolveOptions::default();
    options.limit = within("limit", limit, 1..=u64::MAX)?;
    let mut solutions = Vec::new();
    let keep = |moves: &[Move]| {
        solutions.push(moves.to_vec());
        Continue(())
    };
    let solved = interruptible(py, threads, timeout, |stop| {
        search::solve::solve(&puzzle, options, keep, |_| stop.check())
    })?;
    let is_complete = solved.map_err(value_error)?.is_complete;
    let solutions = solutions.iter().map(|moves| PyTuple::new(py, texts(moves)));
    record!(py, Found(solutions.collect::<PyResult<Vec<_>>>()?, is_complete))
}

/// The longest chains that dropping at most `add` single puyos can fire.
///
/// There is one for each number of puyos that beats all smaller numbers, fewest first.
/// On a board that already pops, each is longer than the board's own chain.
#[pyfunction]
#[pyo3(signature = (board, add=3, *, timeout=None, threads=None))]
pub fn extend<'py>(
    board: &Object<'py>,
    add: Number,
    timeout: Option<f64>,
    threads: Option<Number>,
) -> PyResult<Object<'py>> {
    let (py, position, add) = (board.py(), position_of(board)?, how_many("add", add)?);
    // As in `puyo extend`, it is the board after the position's moves.
    let game = position.game(Default::default()).map_err(move_error)?;
    let extended = interruptible(py, threads, timeout, |stop| {
        search::extend::extend(game.board(), add, |_| stop.check())
    })?;
    let extended = extended.map_err(value_error)?;
    let mut extensions = Vec::new();
    for found in extended.extensions {
        let added = found.added.iter().map(|&(spot, color)| (color.letter(), place(spot)));
        let added = PyTuple::new(py, added)?;
        let extension =
            record!(py, Extension(found.chain, found.score, added, Board(found.board)))?;
        extension.setattr("lifted", found.lifted.map(place))?;
        extensions.push(extension);
    }
    record!(py, Found(extensions, extended.is_complete))
}

/// `count` puzzles of `length` pairs that have exactly one solution, on `board` if it is given.
///
/// Some requests have no puzzle, and only `timeout` ends the search for one.
#[pyfunction]
#[pyo3(signature = (
    goal, length, *, count=1, board=None, colors=None, nuisance=0, difficulty=None, seed=0,
    timeout=60.0, threads=None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn compose<'py>(
    py: Python<'py>,
    goal: &str,
    length: Number,
    count: Number,
    board: Option<&Object>,
    colors: Option<Number>,
    nuisance: Number,
    difficulty: Option<(Number, Number)>,
    seed: Number,
    timeout: Option<f64>,
    threads: Option<Number>,
) -> PyResult<Object<'py>> {
    let mut request = Request::new(goal.parse().map_err(value_error)?, how_many("length", length)?);
    request.nuisance = how_many("nuisance", nuisance)?;
    request.seed = within("seed", seed, 0..=u64::MAX)?;
    if let Some(colors) = colors {
        request.colors = how_many("colors", colors)?;
    }
    if let Some((easiest, hardest)) = difficulty {
        let level = |level| within("a difficulty", level, request.difficulty.clone());
        request.difficulty = level(easiest)?..=level(hardest)?;
    }
    let count = within("count", count, 1..=usize::MAX)?;
    let given = board.map(position_of).transpose()?;
    if given.is_some() && (nuisance, seed) != (0, 0) {
        note(py, "nuisance and seed are not used, because they only shape a new board")?;
    }

    let search = |request: &Request, stop: &Stop| {
        let mut puzzles = Vec::new();
        let keep = |composed: &Composed| {
            puzzles.push(composed.clone());
            if puzzles.len() < count { Continue(()) } else { Break(()) }
        };
        let summary = match &given {
            Some(position) => compose_on(position, request, keep, |_| stop.check()),
            None => search::compose::compose(request, count, keep, |_| stop.check()),
        };
        summary.map(|summary| (summary.is_complete || puzzles.len() == count, puzzles))
    };
    let found = interruptible(py, threads, timeout, |stop| match search(&request, stop) {
        // The game deals four colours, so a fifth is tried only when they give no puzzle.
        Ok((true, puzzles)) if puzzles.is_empty() && colors.is_none() => {
            request.colors = Color::ALL.len();
            search(&request, stop)
        }
        found => found,
    })?;
    let (is_complete, puzzles) = found.map_err(value_error)?;
    let records = puzzles.into_iter().map(|Composed { puzzle, solution, difficulty, .. }| {
        record!(py, Composed(Position(puzzle), PyTuple::new(py, texts(solution))?, difficulty))
    });
    record!(py, Found(records.collect::<PyResult<Vec<_>>>()?, is_complete))
}

/// `count` different boards, as an array of shape (count, rows, 6).
///
/// They are random, or `full`, or have a `chain` of exactly that length.
#[pyfunction]
#[pyo3(signature = (count=1, *, chain=None, full=false, colors=4, rows=12, seed=0, threads=None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn generate(
    py: Python<'_>,
    count: Number,
    chain: Option<Number>,
    full: bool,
    colors: Number,
    rows: Number,
    seed: Number,
    threads: Option<Number>,
) -> PyResult<Bound<'_, PyArray3<u8>>> {
    let mut recipe = Recipe::new(match (chain, full) {
        (None, false) => Kind::Random,
        (None, true) => Kind::Full,
        (Some(chain), false) => Kind::Chain(how_many("chain", chain)?),
        (Some(_), true) => return Err(value_error("give chain or full, not both")),
    });
    (recipe.colors, recipe.rows) = (how_many("colors", colors)?, how_many("rows", rows)?);
    recipe.seed = within("seed", seed, 0..=u64::MAX)?;
    let count = how_many("count", count)?;

    let mut boards: Vec<Bitboard> = Vec::new();
    let no_room = |_| PyMemoryError::new_err(format!("there is no room for {count} boards"));
    boards.try_reserve_exact(count).map_err(no_room)?;
    let made = interruptible(py, threads, None, |stop| {
        let mut made = recipe.boards(count)?.take_while(|_| stop.check().is_continue());
        made.try_for_each(|board| board.map(|board| boards.push(board)))
    })?;
    made.map_err(value_error)?;
    board_array(py, &boards, recipe.rows)
}
