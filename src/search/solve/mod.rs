//! Solving Nazo Puyo puzzles: every way to meet a position's goal with its pairs.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//! use puyochain::search::solve::{SolveOptions, solve};
//!
//! let puzzle = "RR.BBB\npairs: RR BB\ngoal: clear all".parse()?;
//! let mut solutions = Vec::new();
//! let keep = |moves: &[_]| Continue(solutions.push(format!("{moves:?}")));
//! let solved = solve(&puzzle, SolveOptions::default(), keep, |_done| Continue(()))?;
//! assert!(solved.is_complete);
//! assert_eq!(solutions[0], "[1U, 2R]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bound;
mod last_pair;
mod outbox;
mod puzzle;
mod sieve;
mod table;
mod walk;

use std::ops::ControlFlow;

use super::tasks::{OnProgress, Tasks};
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{Backend, Job};
use crate::{Bitboard, Move, Position};
use outbox::{OnSolution, Outbox};
use puzzle::Puzzle;
use sieve::Sieve;
use table::DeadEnds;
use walk::{Shared, TryAll};

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The most memory for the table of dead ends, which grows only as it fills. The default is 512 MiB.
    /// A smaller table makes a long search slower, and never changes its result.
    pub table_bytes: usize,
}

impl Default for SolveOptions {
    fn default() -> SolveOptions {
        SolveOptions { table_bytes: 512 << 20 }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The number of solutions passed on.
    pub count: u64,
    /// Whether those are all. They may not be if a callback stopped the search.
    pub is_complete: bool,
}

/// Why a position is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// It has no goal.
    #[error("the position has no goal")]
    NoGoal,
    /// It has no pairs.
    #[error("the position has no pairs")]
    NoPairs,
    /// The goal counts groups of nuisance.
    #[error("the goal asks for groups of nuisance puyos, which form none")]
    NuisanceGroups,
}

/// Finds every solution, exactly, and passes each to `on_solution`, ordered by its moves.
///
/// The board settles first, and a pair that has a move keeps it. A solution ends with the pair that
/// meets the goal. A pair of one colour has only its `U` and `R` moves.
///
/// `on_progress` is called every few milliseconds with the share of the search that is done, from 0
/// to 1. Either callback stops the search by returning `Break`.
pub fn solve(
    position: &Position,
    options: SolveOptions,
    mut on_solution: impl FnMut(&[Move]) -> ControlFlow<()> + Send,
    on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
) -> Result<Solved, SolveError> {
    Ok(search(&Puzzle::new(position)?, options, &mut on_solution, &on_progress))
}

fn search(puzzle: &Puzzle, options: SolveOptions, on_solution: OnSolution<'_>, on_progress: OnProgress<'_>) -> Solved {
    let shared = Shared {
        puzzle,
        tasks: Tasks::new(puzzle.task_count(), on_progress),
        dead_ends: DeadEnds::new(options.table_bytes),
        outbox: Outbox::new(on_solution),
    };
    let fast_start = Bitboard::try_from(&puzzle.start.field);
    shared.tasks.share(|| match &fast_start {
        Ok(start) => Backend::best().run(FastWorker(&shared, start)),
        Err(_) => shared.work(puzzle.start.field.clone(), TryAll),
    });
    Solved { is_complete: !shared.tasks.is_stopped(), count: shared.outbox.close() }
}

struct FastWorker<'a, 'b, 'c>(&'a Shared<'b, 'c>, &'a Bitboard);

impl Job for FastWorker<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.0.work(Planes::<L>::load(self.1), Sieve::new());
    }
}
