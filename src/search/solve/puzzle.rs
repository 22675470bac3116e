//! A puzzle prepared for the search, and what one move does to it.

use super::SolveError;
use super::bound::{Supply, may_be_met};
use super::runs::Coming;
use crate::game::turn::Node;
use crate::rules::{COLUMNS, GoalProgress, MoveSet};
use crate::search::field::{Field, Key};
use crate::{Board, Cell, Goal, Measure, Move, Options, Pair, Position, Selector, Step};

pub(super) struct Puzzle {
    pub goal: Goal,
    pub start: Node<Board>,
    pub levels: Vec<Level>,
    /// The winning chain has at least so many rounds.
    pub fewest_rounds: usize,
    options: Options,
}

/// One pair of the queue.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub pair: Pair,
    /// The moves to try, if they can be reached.
    pub moves: MoveSet,
    /// The nuisance that falls into each column after this pair's chain, if any does.
    drop: Option<[u8; COLUMNS]>,
    /// What this pair and the later steps bring.
    supply: Supply,
    /// The same, as the bound on columns takes it.
    pub coming: Coming,
    /// This pair, as if it were the last.
    pub coming_alone: Coming,
}

pub(super) enum Advance<F> {
    Solved,
    Failed,
    Next(Node<F>),
}

/// Equal keys have the same future.
#[inline(always)]
pub(super) fn key<F: Field>(node: &Node<F>, depth: usize) -> Key {
    let mut key = node.field.key();
    key[4] |= u64::from(node.progress.total) << 16 | depth as u64;
    key
}

/// The number of pairs played in a key's state.
#[inline]
pub(super) fn depth_of(key: &Key) -> u16 {
    key[4] as u16
}

pub(crate) fn check_goal(goal: Goal) -> Result<(), SolveError> {
    match goal.target().map(|target| target.measure) {
        Some(Measure::Places(Selector::Nuisance) | Measure::Connected(Selector::Nuisance)) => {
            Err(SolveError::NuisanceGroups)
        }
        _ => Ok(()),
    }
}

impl Puzzle {
    pub(super) fn new(position: &Position) -> Result<Puzzle, SolveError> {
        let goal = position.goal().ok_or(SolveError::NoGoal)?;
        check_goal(goal)?;
        let mut start = Node { field: position.board().clone(), progress: GoalProgress::default() };
        start.field.settle();
        for spot in start.field.size().spots() {
            // They differ from nuisance only in score, and this way a bitboard can hold them.
            if matches!(start.field[spot], Cell::Point | Cell::Sun) {
                start.field[spot] = Cell::Nuisance;
            }
        }

        let options = Options::default();
        let mut levels: Vec<Level> = Vec::new();
        for &step in position.steps() {
            match (step, levels.last_mut()) {
                (Step::Pair(pair, fixed), _) => levels.push(Level::new(pair, fixed)),
                (Step::Drop(counts), Some(level)) => level.add_drop(counts),
                (Step::Drop(counts), None) => {
                    start.turn(Some(Step::Drop(counts)), Some(goal), &options, true, |_| {});
                }
            }
        }
        if levels.is_empty() {
            return Err(SolveError::NoPairs);
        }
        let mut supply = Supply::default();
        for level in levels.iter_mut().rev() {
            supply
                .add(level.pair, level.drop.unwrap_or_default().into_iter().map(usize::from).sum());
            (level.supply, level.coming) = (supply, Coming::new(level.pair, &supply));
        }
        start.progress = start.progress.carried();
        Ok(Puzzle { goal, start, levels, fewest_rounds: goal.fewest_rounds(), options })
    }

    /// `false` if counting the puyos shows that there is no solution.
    pub(super) fn has_enough_puyos(&self) -> bool {
        may_be_met(self.goal, &self.start.field, self.start.progress, self.levels[0].supply)
    }

    /// The depth of the last pair.
    #[inline(always)]
    pub(super) fn last(&self) -> usize {
        self.levels.len() - 1
    }

    /// Plays pair number `depth`, its chain, and the nuisance after it.
    #[inline(always)]
    pub(super) fn advance<F: Field>(
        &self,
        node: &Node<F>,
        depth: usize,
        placement: Move,
        may_pop: bool,
    ) -> Advance<F> {
        let (level, mut node) = (&self.levels[depth], node.clone());
        let place = Some(Step::Pair(level.pair, Some(placement)));
        let (_, meets_goal) = node.turn(place, Some(self.goal), &self.options, may_pop, |_| {});
        if meets_goal {
            return Advance::Solved;
        }
        let Some(next) = self.levels.get(depth + 1) else { return Advance::Failed };
        if let Some(counts) = level.drop {
            node.field.apply(Some(Step::Drop(counts)));
        }
        node.progress = node.progress.carried();
        // Without a pop the counts hardly change, which is not worth a look.
        if may_pop && !may_be_met(self.goal, &node.field, node.progress, next.supply) {
            return Advance::Failed;
        }
        // A dead board goes no further, because no move can be reached on it.
        Advance::Next(node)
    }
}

impl Level {
    fn new(pair: Pair, fixed: Option<Move>) -> Level {
        let moves = fixed.map_or(MoveSet::ALL.distinct_for(pair), MoveSet::only);
        let mut supply = Supply::default();
        supply.add(pair, 0);
        let coming = Coming::new(pair, &supply);
        Level { pair, moves, drop: None, supply, coming, coming_alone: coming }
    }

    /// Nuisance sets off no chain, so drops in a row are one drop.
    fn add_drop(&mut self, counts: [u8; COLUMNS]) {
        for (total, count) in self.drop.get_or_insert_default().iter_mut().zip(counts) {
            *total = total.saturating_add(count);
        }
    }
}
