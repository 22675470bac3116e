//! A puzzle prepared for the search, and what one move does to it.

use super::SolveError;
use super::bound::{Supply, may_be_met};
use super::sieve::REACH;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::position::Action;
use crate::rules::{COLUMNS, GoalProgress, MoveSet};
use crate::search::field::{Field, Key};
use crate::{Board, Cell, Goal, Measure, Move, Pair, Position, Selector, Step};

pub(super) struct Puzzle {
    pub goal: Goal,
    pub start: Node<Board>,
    pub levels: Vec<Level>,
    /// The moves of the first so many pairs number the tasks.
    pub task_depth: usize,
}

/// One pair of the queue.
pub(super) struct Level {
    pub pair: Pair,
    /// The moves to try, if they can be reached.
    pub moves: MoveSet,
    /// The column of each nuisance puyo that falls after this pair's chain.
    nuisance: Vec<usize>,
    /// What this pair and the later steps bring.
    supply: Supply,
}

/// The state of play before a pair.
#[derive(Clone, Copy)]
pub(super) struct Node<F> {
    pub field: F,
    pub progress: GoalProgress,
}

pub(super) enum Advance<F> {
    Solved,
    Failed,
    Next(Node<F>),
}

impl<F: Field> Node<F> {
    /// Equal keys have the same future.
    #[inline(always)]
    pub(super) fn key(&self, depth: usize) -> Key {
        let mut key = self.field.key();
        key[4] |= u64::from(self.progress.total) << 16 | depth as u64;
        key
    }
}

/// The number of pairs played in a key's state.
pub(super) fn depth_of(key: &Key) -> u16 {
    key[4] as u16
}

impl Puzzle {
    pub(super) fn new(position: &Position) -> Result<Puzzle, SolveError> {
        let goal = position.goal().ok_or(SolveError::NoGoal)?;
        if let Some(Measure::Places(Selector::Nuisance) | Measure::Connected(Selector::Nuisance)) =
            goal.target().map(|target| target.measure)
        {
            return Err(SolveError::NuisanceGroups);
        }
        let mut start = Node { field: position.board().clone(), progress: GoalProgress::default() };
        start.field.settle();
        for spot in start.field.size().spots() {
            // They differ from nuisance only in score, and this way a bitboard can hold them.
            if matches!(start.field[spot], Cell::Point | Cell::Sun) {
                start.field[spot] = Cell::Nuisance;
            }
        }

        let mut levels: Vec<Level> = Vec::new();
        for &step in position.steps() {
            match (step, levels.last_mut()) {
                (Step::Pair(pair, fixed), _) => {
                    let moves = fixed.map_or(MoveSet::ALL.distinct_for(pair), MoveSet::only);
                    levels.push(Level { pair, moves, nuisance: Vec::new(), supply: Supply::default() });
                }
                (Step::Drop(counts), Some(level)) => {
                    level.nuisance.extend((0..COLUMNS).flat_map(|column| vec![column; counts[column].into()]));
                }
                (Step::Drop(counts), None) => {
                    start.field.apply(Action::Drop(counts));
                    start.field.fire_towards(goal, &mut start.progress);
                }
            }
        }
        if levels.is_empty() {
            return Err(SolveError::NoPairs);
        }
        let mut supply = Supply::default();
        for level in levels.iter_mut().rev() {
            supply.add(level.pair, level.nuisance.len());
            level.supply = supply;
        }
        start.progress = start.progress.carried();
        Ok(Puzzle { goal, start, task_depth: task_depth(&levels), levels })
    }

    pub(super) fn task_count(&self) -> usize {
        self.levels[..self.task_depth].iter().map(|level| level.moves.count()).product()
    }

    /// The moves with which a task starts.
    pub(super) fn task_moves(&self, mut task: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        for level in self.levels[..self.task_depth].iter().rev() {
            let choices = level.moves.count();
            moves.extend({ level.moves }.nth(task % choices));
            task /= choices;
        }
        moves.reverse();
        moves
    }

    /// The depth of the last pair.
    #[inline(always)]
    pub(super) fn last(&self) -> usize {
        self.levels.len() - 1
    }

    /// The moves that may set off a chain. The starting board may hold a group already, and then all do.
    #[inline(always)]
    pub(super) fn triggers<L: Lanes>(&self, node: &Node<Planes<L>>, depth: usize) -> MoveSet {
        if depth == 0 { MoveSet::ALL } else { node.field.groups().triggering_moves(self.levels[depth].pair) }
    }

    /// Plays pair number `depth`, its chain, and the nuisance after it. Only `triggers` can set off a chain.
    #[inline(always)]
    pub(super) fn advance<F: Field>(
        &self,
        node: &Node<F>,
        depth: usize,
        placement: Move,
        triggers: MoveSet,
    ) -> Advance<F> {
        let level = &self.levels[depth];
        let Node { mut field, mut progress } = node.clone();
        field.place(level.pair, placement);
        let has_popped = triggers.contains(placement) && field.fire_towards(self.goal, &mut progress);
        if self.is_met(&field, progress) {
            return Advance::Solved;
        }
        let Some(next) = self.levels.get(depth + 1) else { return Advance::Failed };
        for &column in &level.nuisance {
            field.drop_nuisance(column);
        }
        // Without a pop the supply has hardly changed, and before the last pair the check costs more than it saves.
        if (has_popped || depth + 2 < self.levels.len()) && !may_be_met(self.goal, &field, progress, next.supply) {
            return Advance::Failed;
        }
        // A dead board goes no further, because no move can be reached on it.
        Advance::Next(Node { field, progress: progress.carried() })
    }

    #[inline(always)]
    pub(super) fn is_met<F: Field>(&self, field: &F, progress: GoalProgress) -> bool {
        progress.meets(
            self.goal,
            #[inline(always)]
            |of| field.holds(of),
        )
    }
}

/// Deep enough for thousands of tasks, but never into the sieve's reach.
fn task_depth(levels: &[Level]) -> usize {
    const ENOUGH: usize = 2000;
    let mut tasks = 1;
    let needs_more = |level: &&Level| {
        let is_short = tasks < ENOUGH;
        tasks *= level.moves.count();
        is_short
    };
    levels[..levels.len().saturating_sub(REACH)].iter().take_while(needs_more).count()
}
