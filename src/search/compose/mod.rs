//! Composing Nazo Puyo puzzles that have exactly one solution: new ones, or on a given board.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//! use puyochain::search::compose::{Composed, Request, compose};
//!
//! let request = Request::new("chain 4".parse()?, 2);
//! let mut puzzles = Vec::new();
//! let keep = |composed: &Composed| Continue(puzzles.push(composed.clone()));
//! compose(&request, 3, keep, |_done| Continue(()))?;
//!
//! let solved = puzzles[0].puzzle.with_moves(&puzzles[0].solution);
//! assert_eq!(solved.play(Default::default())?.longest_chain(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod difficulty;
mod peel;
mod plan;
mod queues;
mod request;
mod stacks;
mod tight;

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::dice::Dice;
use super::outbox::{OnResult, Outbox};
use super::solve::only_solution;
use super::tasks::{OnProgress, Tasks};
use crate::{Cell, Color, Move, Pair, Position};
use peel::{Peeler, Sketch};
use queues::Queues;
pub use request::{ComposeError, Request};

/// A puzzle with exactly one solution, which takes all of its pairs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Composed {
    /// The board, which is settled and quiet, with the pairs and the goal.
    pub puzzle: Position,
    /// A move for each pair.
    pub solution: Vec<Move>,
    /// From 1 to 10. Each level has four times as much to read, for a player who tries first the
    /// moves that land beside their own colour.
    pub difficulty: u8,
}

/// How composing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of puzzles passed on.
    pub count: usize,
    /// Whether the job is done. It may not be if a callback stopped it.
    pub is_complete: bool,
}

/// Makes `count` puzzles, no two alike, and passes each to `on_puzzle`. A larger count only adds
/// to the end. No puyo can be taken off a board and leave the same solution the only one.
///
/// `on_progress` is called every few milliseconds with the share of the puzzles that are made, from
/// 0 to 1. Either callback stops the search by returning `Break`. Counting cannot rule out every
/// request that has no puzzle, and for the others **only `on_progress` ends the search**.
pub fn compose(
    request: &Request,
    count: usize,
    mut on_puzzle: impl FnMut(&Composed) -> ControlFlow<()> + Send,
    on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
) -> Result<Summary, ComposeError> {
    let palette = request.palette([]);
    request.check(&palette)?;
    request.check_total()?;

    let made = AtomicUsize::new(0);
    let mut seen = HashSet::new();
    let mut keep_new = |composed: &Composed| {
        if seen.insert(identity(&composed.puzzle)) {
            let is_last = made.fetch_add(1, Relaxed) + 1 == count;
            on_puzzle(composed)?;
            return if is_last { Break(()) } else { Continue(()) };
        }
        Continue(())
    };
    let report = |_| on_progress(made.load(Relaxed) as f64 / count as f64);
    // Some draws repeat a puzzle, so there is no telling how many it takes.
    let draws = if count == 0 { 0 } else { usize::MAX };
    in_order(draws, &mut keep_new, &report, |draw, check_in| {
        let mut dice = Dice::new(request.seed, draw as u64);
        Continue(Some(invent(request, &palette, &mut dice, check_in)?))
    });
    let made = made.into_inner();
    Ok(Summary { count: made, is_complete: made == count })
}

/// Finds every queue of `request.length` pairs that makes `position` a unique puzzle, in order.
///
/// The board settles first, and the request's goal replaces the position's. Only the request's
/// number of [`colors`](Request::colors) is tried, so ask for five to find every queue. A new pair
/// has its colours in the order of [`Color::ALL`]. The request's `seed` and `nuisance` play no part.
///
/// The callbacks work as in [`compose`], and the share is that of the queues tried.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use puyochain::search::compose::{Composed, Request, compose_on};
///
/// let position = ".B....\nBRR...\nBBRG..".parse()?;
/// let request = Request::new("chain 2".parse()?, 1);
/// let print = |composed: &Composed| Continue(println!("{}", composed.puzzle));
/// assert!(compose_on(&position, &request, print, |_done| Continue(()))?.is_complete);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compose_on(
    position: &Position,
    request: &Request,
    mut on_puzzle: impl FnMut(&Composed) -> ControlFlow<()> + Send,
    on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
) -> Result<Summary, ComposeError> {
    let mut board = position.board().clone();
    board.settle();
    let on_board = board.size().spots().filter_map(|spot| board[spot].color());
    let given = if request.keeps_pairs { position.pairs().count() } else { 0 };
    let in_queue = position.pairs().take(given).flat_map(|(pair, _)| [pair.axis, pair.child]);
    let palette = request.palette(on_board.chain(in_queue));
    request.check(&palette)?;

    let to_add = request.length.checked_sub(given).ok_or(ComposeError::TooManyPairs(given))?;
    if !board.chain().is_empty() {
        return Err(ComposeError::AlreadyPops);
    } else if board.is_dead() {
        return Err(ComposeError::Dead);
    }
    let start = Position::new(board, position.steps().to_vec(), Some(request.goal))?;
    let queues = Queues::new(start, request.keeps_pairs, to_add, &palette)?;
    if queues.is_hopeless() {
        return Err(ComposeError::TooFewPuyos);
    }

    let Continue(hopeful) = tight::hopeful_queues(&queues, &on_progress) else {
        return Ok(Summary { count: 0, is_complete: false });
    };
    let count = hopeful.as_ref().map_or(queues.count(), Vec::len);
    Ok(in_order(count, &mut on_puzzle, &on_progress, |task, check_in| {
        let number = hopeful.as_ref().map_or(task, |numbers| numbers[task]);
        let Some(puzzle) = queues.puzzle(number) else { return Continue(None) };
        check_in(0.0)?;
        let solution = only_solution(&puzzle, check_in)?;
        let whole = solution.filter(|solution| solution.len() == request.length);
        Continue(whole.and_then(|solution| rated(request, puzzle, solution)))
    }))
}

/// Runs `make` for each task on all threads, and passes the puzzles on in the tasks' order.
fn in_order(
    count: usize,
    on_puzzle: OnResult<'_, Composed>,
    on_progress: OnProgress<'_>,
    make: impl Fn(usize, OnProgress<'_>) -> ControlFlow<(), Option<Composed>> + Sync,
) -> Summary {
    /// Tasks that counting rules out take well under a microsecond each.
    const STINT: usize = 4096;

    let (tasks, outbox) = (Tasks::new(count, on_progress), Outbox::new(on_puzzle));
    tasks.share(|| {
        while let Some(task) = tasks.take() {
            if task.is_multiple_of(STINT) {
                let _ = tasks.check_in();
            }
            if let Continue(Some(composed)) = make(task, &|_| tasks.check_in()) {
                let _ = outbox.send(task, &composed, &tasks);
            }
            outbox.finish(task, &tasks);
        }
    });
    Summary { is_complete: !tasks.is_stopped(), count: outbox.close() as usize }
}

/// Builds chains and lifts pairs off them, until one makes a puzzle that fits the request.
fn invent(
    request: &Request,
    palette: &[Color],
    dice: &mut Dice,
    check_in: OnProgress<'_>,
) -> ControlFlow<(), Composed> {
    /// The best puzzles are compact and leave nothing behind. After so many failures a column may
    /// stick out further, and one more puyo may be left to bar the way to other solutions.
    const PATIENCE: usize = 40;
    const MOST_LEEWAY: usize = 40;

    let may_stay =
        |color: &Color| request.goal.clear().is_none_or(|of| !of.matches((*color).into()));
    let staying: Vec<Color> = palette.iter().copied().filter(may_stay).collect();
    let mut failures = 0;
    loop {
        check_in(0.0)?;
        let leeway = (failures / PATIENCE).min(MOST_LEEWAY);
        failures = failures.saturating_add(1);
        let remains = build::clutter(dice.below(leeway + 1), &staying, dice);
        let rounds = plan::draw(request, palette, dice);
        let Some(board) = build::chain(&rounds, remains, dice) else { continue };

        let fired = Sketch { board, goal: request.goal, plays: Vec::new() };
        let (length, searches_left) = (request.length, 12 * request.length);
        let mut peeler =
            Peeler { length, dice, on_progress: check_in, searches_left, most_spire: 2 + leeway };
        let Some(sketch) = peeler.peel(&fired)? else { continue };
        let sketch = sketch.trimmed(check_in)?;
        let puzzle = sketch.puzzle();
        let has_nuisance = !sketch.board.cells(Cell::Nuisance).is_empty();
        if (has_nuisance || request.nuisance == 0)
            && let Some(composed) = rated(request, puzzle, sketch.solution())
        {
            return Continue(composed);
        }
    }
}

/// The puzzle with its difficulty, if the request takes that.
fn rated(request: &Request, puzzle: Position, solution: Vec<Move>) -> Option<Composed> {
    let difficulty = difficulty::of(&puzzle, &solution);
    request.difficulty.contains(&difficulty).then_some(Composed { puzzle, solution, difficulty })
}

/// The same for puzzles that differ only in which half of a pair is its axis.
fn identity(puzzle: &Position) -> Vec<Cell> {
    let board = puzzle.board();
    let halves = |(pair, _): (Pair, _)| [pair.axis.min(pair.child), pair.axis.max(pair.child)];
    let queue = puzzle.pairs().flat_map(halves).map(Cell::from);
    board.size().spots().map(|spot| board[spot]).chain(queue).collect()
}
