//! Passing solutions on in the order of their tasks, whichever thread finds them first.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::Move;
use crate::search::tasks::{Tasks, lock};

pub(super) type OnSolution<'a> = &'a mut (dyn FnMut(&[Move]) -> ControlFlow<()> + Send);

/// With so many moves held for later, only the task whose turn it is may go on.
const MOST_HELD_MOVES: usize = 1 << 18;

pub(super) struct Outbox<'a> {
    state: Mutex<State<'a>>,
    turn_moved: Condvar,
}

struct State<'a> {
    /// `None` once it has asked to stop.
    on_solution: Option<OnSolution<'a>>,
    count: u64,
    /// The task whose solutions go straight out.
    turn: usize,
    later: BTreeMap<usize, Held>,
    held_moves: usize,
}

#[derive(Default)]
struct Held {
    solutions: Vec<Box<[Move]>>,
    is_finished: bool,
}

impl<'a> Outbox<'a> {
    pub(super) fn new(on_solution: OnSolution<'a>) -> Outbox<'a> {
        let state = State { on_solution: Some(on_solution), count: 0, turn: 0, later: BTreeMap::new(), held_moves: 0 };
        Outbox { state: Mutex::new(state), turn_moved: Condvar::new() }
    }

    pub(super) fn send(&self, task: usize, solution: &[Move], tasks: &Tasks<'_>) -> ControlFlow<()> {
        let mut state = lock(&self.state);
        while state.turn != task && state.held_moves >= MOST_HELD_MOVES && !tasks.is_stopped() {
            // The time-out covers a turn that never comes, because a callback has panicked.
            let waited = self.turn_moved.wait_timeout(state, std::time::Duration::from_millis(100));
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
            if self.state.is_poisoned() {
                tasks.stop();
            }
        }
        if state.turn == task {
            state.deliver(solution);
        } else {
            state.held_moves += solution.len();
            state.later.entry(task).or_default().solutions.push(solution.into());
        }
        if state.on_solution.is_none() {
            tasks.stop();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    pub(super) fn finish(&self, task: usize, tasks: &Tasks<'_>) {
        let mut state = lock(&self.state);
        state.later.entry(task).or_default().is_finished = true;
        let was_full = state.held_moves >= MOST_HELD_MOVES;
        while let Some(held) = state.take_due() {
            for solution in &held.solutions {
                state.held_moves -= solution.len();
                state.deliver(solution);
            }
            state.turn += usize::from(held.is_finished);
        }
        if state.on_solution.is_none() {
            tasks.stop();
        }
        if was_full {
            self.turn_moved.notify_all();
        }
    }

    /// The number of solutions passed on. Every task that was started has been finished, so none is still held.
    pub(super) fn close(self) -> u64 {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).count
    }
}

impl State<'_> {
    fn take_due(&mut self) -> Option<Held> {
        self.later.remove(&self.turn)
    }

    fn deliver(&mut self, solution: &[Move]) {
        if let Some(on_solution) = &mut self.on_solution {
            self.count += 1;
            if on_solution(solution).is_break() {
                self.on_solution = None;
            }
        }
    }
}
