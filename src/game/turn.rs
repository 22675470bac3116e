//! One turn, written once: puyos land, the chain runs, and the goal is checked.
//!
//! It is all `inline(always)`, so that inside a `Job` it takes on the back end's instruction set.

use super::Step;
use crate::bitboard::kernel::{Planes, Pop};
use crate::bitboard::lanes::{Cells, Lanes};
use crate::bitboard::{NUISANCE_CODE, lowest_rows};
use crate::board::{Board, Options, Round};
use crate::rules::score::Scored;
use crate::rules::{DEATH, Goal, GoalProgress, MoveSet, ROWS, Removed, Selector, Spot};

/// What a turn needs of an engine. A bitboard must be settled, and pops only groups of four.
pub(crate) trait Field: Clone {
    /// What the engine tells of where puyos landed.
    type Landed;
    /// What it tells of a round.
    type Round: Removed + Scored;

    /// Drops the step's puyos.
    fn apply(&mut self, step: Option<Step>) -> Self::Landed;
    /// Plays one round, if anything pops.
    fn play_round(&mut self, options: &Options) -> Option<Self::Round>;
    /// Whether any of the selected puyos is on the board.
    fn holds(&self, of: Selector) -> bool;
    fn is_empty(&self) -> bool;
    fn reachable(&self) -> MoveSet;
}

/// A board, and how far its game has come towards a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node<F> {
    pub field: F,
    pub progress: GoalProgress,
}

impl<F: Field> Node<F> {
    /// Plays `step`, without asking whether it is legal, and hands each round to `on_round`.
    /// With no step, the board runs as it stands.
    ///
    /// Returns where its puyos landed, and whether it placed a pair after which `goal` holds.
    ///
    /// A caller who knows that nothing will pop saves the look with `may_pop`.
    #[inline(always)]
    pub(crate) fn turn(
        &mut self,
        step: Option<Step>,
        goal: Option<Goal>,
        options: &Options,
        may_pop: bool,
        mut on_round: impl FnMut(F::Round),
    ) -> (F::Landed, bool) {
        self.progress = self.progress.carried();
        let landed = self.field.apply(step);
        while may_pop && let Some(round) = self.field.play_round(options) {
            if let Some(goal) = goal {
                self.progress.record(goal, &round);
            }
            on_round(round);
        }
        let meets_goal = match (step, goal) {
            (Some(Step::Pair(..)), Some(goal)) => self.meets(goal),
            _ => false,
        };
        (landed, meets_goal)
    }

    /// Whether `goal` holds now that a chain is over.
    #[inline(always)]
    pub(crate) fn meets(&self, goal: Goal) -> bool {
        self.progress.meets(
            goal,
            #[inline(always)]
            |of| self.field.holds(of),
        )
    }
}

impl<L: Lanes> Field for Planes<L> {
    type Landed = ();
    type Round = Pop<L>;

    #[inline(always)]
    fn apply(&mut self, step: Option<Step>) {
        match step {
            None | Some(Step::Pair(_, None)) => {}
            Some(Step::Pair(pair, Some(placement))) => *self = self.placing(pair, placement),
            Some(Step::Drop(counts)) => {
                for (column, count) in counts.into_iter().enumerate() {
                    for _ in 0..ROWS.min(count.into()) {
                        *self = self.dropping(column, NUISANCE_CODE);
                    }
                }
            }
        }
    }

    inlined! {
        fn play_round(&mut self, _options: &Options) -> Option<Pop<L>> = self.pop();
        fn holds(&self, of: Selector) -> bool = !self.selected(of).is_empty();
        fn is_empty(&self) -> bool = self.occupied().is_empty();
    }

    #[inline(always)]
    fn reachable(&self) -> MoveSet {
        let is_low = (self.occupied() - Cells::new(lowest_rows(DEATH.row))).is_empty();
        if is_low { MoveSet::ALL } else { Planes::reachable(*self) }
    }
}

impl Field for Board {
    type Landed = Vec<Spot>;
    type Round = Round;

    fn apply(&mut self, step: Option<Step>) -> Vec<Spot> {
        let puyos = step.into_iter().flat_map(Step::puyos);
        puyos.filter_map(|(column, cell)| self.drop_cell(column, cell)).collect()
    }

    inlined! {
        fn play_round(&mut self, options: &Options) -> Option<Round> = self.next_round(options);
        fn holds(&self, of: Selector) -> bool = self.size().spots().any(|at| of.matches(self[at]));
        fn is_empty(&self) -> bool = Board::is_empty(self);
        fn reachable(&self) -> MoveSet = self.moves();
    }
}
