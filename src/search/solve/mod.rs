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

// `walk` goes depth first, and `table` remembers its dead ends by their whole board. `sieve` takes
// the last few pairs breadth first. `bound`, `runs` and `choices` rule out moves, and lose no solution.
mod bound;
mod choices;
mod kinship;
mod last_pair;
mod obstacle;
mod openings;
mod puzzle;
mod runs;
mod sieve;
mod table;
mod twins;
mod walk;

use std::ops::ControlFlow;

use super::outbox::{OnResult, Outbox};
use super::tasks::{OnProgress, Tasks};
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{Backend, Job};
use crate::{Bitboard, Move, Position};
pub use kinship::{Kinship, compare};
pub use obstacle::Obstacle;
pub(super) use obstacle::is_broad;
use openings::Openings;
use puzzle::Puzzle;
pub(super) use puzzle::check_goal;
use sieve::Sieve;
use table::DeadEnds;
use walk::{Shared, TryAll};

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The most memory for the table of dead ends, 512 MiB by default. It grows only as it fills,
    /// and as far as the system allows. A smaller one is slower, and never changes the result.
    pub table_bytes: usize,
    /// The search stops at so many solutions, a million by default, and is then incomplete.
    pub limit: u64,
}

impl Default for SolveOptions {
    fn default() -> SolveOptions {
        SolveOptions { table_bytes: 512 << 20, limit: 1_000_000 }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The number of solutions passed on.
    pub count: u64,
    /// Whether those are all. They may not be if the limit or a callback stopped the search.
    pub is_complete: bool,
    /// Why no search was needed, if no board and no pairs could meet the goal.
    pub obstacle: Option<Obstacle>,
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

/// Finds every solution, up to the options' limit, and passes each to `on_solution`, ordered by
/// its moves.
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
    let puzzle = Puzzle::new(position)?;
    Ok(search(&puzzle, options, Threads::All, &mut on_solution, &on_progress).0)
}

/// The solution, if there is exactly one, found on the calling thread. `Break` if it was stopped.
pub(super) fn only_solution(
    position: &Position,
    on_progress: OnProgress<'_>,
) -> ControlFlow<(), Option<Vec<Move>>> {
    /// Each thread may have a table of its own.
    const OPTIONS: SolveOptions = SolveOptions { table_bytes: 64 << 20, limit: 2 };

    let Ok(puzzle) = Puzzle::new(position) else { return ControlFlow::Continue(None) };
    let mut first = None;
    let mut keep = |moves: &[Move]| {
        first = Some(moves.to_vec());
        ControlFlow::Continue(())
    };
    match search(&puzzle, OPTIONS, Threads::Calling, &mut keep, on_progress).0 {
        Solved { count: 2.., .. } => ControlFlow::Continue(None),
        Solved { is_complete: true, .. } => ControlFlow::Continue(first),
        Solved { .. } => ControlFlow::Break(()),
    }
}

/// `false` if counting the puyos shows that there is no solution.
pub(super) fn has_enough_puyos(position: &Position) -> bool {
    Puzzle::new(position).is_ok_and(|puzzle| puzzle.has_enough_puyos())
}

/// How many pairs a whole search places on one thread. For the tests and the benchmark.
#[doc(hidden)]
pub fn count_nodes(position: &Position) -> Result<u64, SolveError> {
    let puzzle = Puzzle::new(position)?;
    let options = SolveOptions { limit: u64::MAX, ..SolveOptions::default() };
    let go_on = ControlFlow::Continue(());
    Ok(search(&puzzle, options, Threads::Calling, &mut |_| go_on, &|_| go_on).1)
}

enum Threads {
    All,
    Calling,
}

/// How the search ended, and the number of pairs that it placed.
fn search(
    puzzle: &Puzzle,
    options: SolveOptions,
    threads: Threads,
    on_solution: OnResult<'_, [Move]>,
    on_progress: OnProgress<'_>,
) -> (Solved, u64) {
    let obstacle = Obstacle::to(puzzle.goal);
    if obstacle.is_some() || !puzzle.has_enough_puyos() {
        return (Solved { count: 0, is_complete: true, obstacle }, 0);
    }
    let mut count = 0;
    let mut up_to_limit = |moves: &[Move]| {
        count += 1;
        on_solution(moves)?;
        if count < options.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    // A task that began within the sieve's reach would repeat its neighbours' work.
    let openings =
        Openings::new(&puzzle.levels[..puzzle.levels.len().saturating_sub(sieve::REACH)]);
    let shared = Shared {
        puzzle,
        tasks: Tasks::new(openings.count(), on_progress),
        openings,
        dead_ends: DeadEnds::new(options.table_bytes),
        outbox: Outbox::new(&mut up_to_limit),
        nodes: 0.into(),
    };
    let fast_start = Bitboard::try_from(&puzzle.start.field);
    let work = || match &fast_start {
        Ok(start) => Backend::best().run(FastWorker(&shared, start)),
        Err(_) => shared.work(puzzle.start.field.clone(), TryAll),
    };
    match threads {
        Threads::All => shared.tasks.share(work),
        Threads::Calling => work(),
    }
    let is_complete = !shared.tasks.is_stopped();
    (Solved { count: shared.outbox.close(), is_complete, obstacle }, shared.nodes.into_inner())
}

struct FastWorker<'a, 'b, 'c>(&'a Shared<'b, 'c>, &'a Bitboard);

impl Job for FastWorker<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.0.work(Planes::<L>::load(self.1), Sieve::new(self.0.puzzle, &self.0.dead_ends));
    }
}
