//! The depth-first search. It keeps its own stack: a queue may be 1,000 pairs long, and a loop
//! can be inlined into a back end where recursion cannot.

use std::ops::ControlFlow;

use super::outbox::Outbox;
use super::puzzle::{Advance, Node, Puzzle};
use super::table::DeadEnds;
use crate::Move;
use crate::rules::MoveSet;
use crate::search::field::Field;
use crate::search::tasks::Tasks;

/// The states entered between two reports of progress.
const STINT: u32 = 32;

/// What the threads of one search have in common.
pub(super) struct Shared<'a, 'b> {
    pub puzzle: &'a Puzzle,
    pub tasks: Tasks<'a>,
    pub dead_ends: DeadEnds,
    pub outbox: Outbox<'b>,
}

/// An engine's way to rule out moves without the walk playing them.
pub(super) trait Narrow<F> {
    /// The moves that may be part of a solution.
    fn narrow(&mut self, puzzle: &Puzzle, dead_ends: &DeadEnds, node: &Node<F>, depth: usize) -> MoveSet;
}

pub(super) struct TryAll;

impl<F> Narrow<F> for TryAll {
    fn narrow(&mut self, _: &Puzzle, _: &DeadEnds, _: &Node<F>, _: usize) -> MoveSet {
        MoveSet::ALL
    }
}

struct Frame<F> {
    node: Node<F>,
    untried: MoveSet,
    has_solution: bool,
}

impl Shared<'_, '_> {
    /// Does tasks until there are none, or the search is stopped.
    #[inline(always)]
    pub(super) fn work<F: Field>(&self, field: F, mut narrow: impl Narrow<F>) {
        let start = Node { field, progress: self.puzzle.start.progress };
        let mut effort = 0;
        while let Some(task) = self.tasks.take() {
            // A stopped task is handed in too: what it found is not lost, and no thread waits for it.
            let _ = self.walk(task, start.clone(), &mut narrow, &mut effort);
            self.outbox.finish(task, &self.tasks);
        }
    }

    #[inline(always)]
    fn walk<F: Field>(
        &self,
        task: usize,
        start: Node<F>,
        narrow: &mut impl Narrow<F>,
        effort: &mut u32,
    ) -> ControlFlow<()> {
        let puzzle = self.puzzle;
        let prefix = puzzle.task_moves(task);
        // Within the prefix this task sees only a part of a state's future; before the last pair the table is too slow.
        let is_tabled = |depth: usize| depth >= prefix.len() && depth + 1 < puzzle.levels.len();
        let (mut stack, mut path) = (Vec::<Frame<F>>::new(), Vec::<Move>::new());
        let mut entered = Some(start);
        loop {
            if let Some(node) = entered.take() {
                *effort = (*effort + 1) % STINT;
                if *effort == 0 {
                    self.tasks.check_in()?;
                }
                let depth = stack.len();
                let allowed =
                    prefix.get(depth).map_or(puzzle.levels[depth].moves, |&placement| MoveSet::only(placement));
                let untried = allowed & node.field.reachable() & narrow.narrow(puzzle, &self.dead_ends, &node, depth);
                stack.push(Frame { node, untried, has_solution: false });
            }
            let Some(depth) = stack.len().checked_sub(1) else { return ControlFlow::Continue(()) };
            let frame = &mut stack[depth];
            let Some(placement) = frame.untried.next() else {
                let has_solution = frame.has_solution;
                if !has_solution && is_tabled(depth) {
                    self.dead_ends.insert(frame.node.key(depth));
                }
                stack.pop();
                stack.last_mut().into_iter().for_each(|parent| parent.has_solution |= has_solution);
                continue;
            };

            path.truncate(depth);
            path.push(placement);
            match puzzle.advance(&frame.node, depth, placement, MoveSet::ALL) {
                Advance::Failed => {}
                Advance::Next(child) if is_tabled(depth + 1) && self.dead_ends.contains(&child.key(depth + 1)) => {}
                Advance::Next(child) => entered = Some(child),
                Advance::Solved => {
                    frame.has_solution = true;
                    // Many tasks share a solution that ends within the prefix. The first of them reports it.
                    let mut unplayed = prefix.iter().zip(&puzzle.levels).skip(depth + 1);
                    if unplayed.all(|(&placement, level)| { level.moves }.next() == Some(placement)) {
                        self.outbox.send(task, &path, &self.tasks)?;
                    }
                }
            }
        }
    }
}
