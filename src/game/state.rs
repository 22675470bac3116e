//! What changes in a game, and the bookkeeping around each turn. It serves both engines.

use super::turn::{Field, Node};
use super::{PlayError, Setup, Step};
use crate::rules::score::Earned;
use crate::rules::{Attack, Move, MoveSet, Pair};

/// All that changes in a game but its [`Node`]. Between calls it stands before a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub score: u64,
    pub nuisance: u64,
    pub attack: Attack,
    /// The number of pairs placed.
    pub played: usize,
    /// The index of the next step.
    pub next: usize,
    /// The moves that a pair can reach on the board.
    pub reachable: MoveSet,
    pub is_solved: bool,
}

/// What an engine keeps of the turns that it plays.
pub(super) trait Record<F: Field> {
    fn round(&mut self, round: F::Round, earned: Earned);
    fn turn(&mut self, step: Option<Step>, landed: F::Landed, end: &F, meets_goal: bool);
}

impl State {
    #[inline(always)]
    pub(super) fn pair(&self, setup: &Setup) -> Option<Pair> {
        match setup.steps.get(self.next) {
            Some(&Step::Pair(pair, _)) => Some(pair),
            _ => None,
        }
    }

    /// The next pair, if it can make this move.
    #[inline(always)]
    pub(super) fn check(
        &self,
        setup: &Setup,
        placement: Move,
        is_dead: impl FnOnce() -> bool,
    ) -> Result<Pair, PlayError> {
        let number = self.played + 1;
        match self.pair(setup) {
            Some(pair) if self.reachable.contains(placement) => Ok(pair),
            Some(pair) if is_dead() => Err(PlayError::Dead { number, pair, placement }),
            Some(pair) => Err(PlayError::Unreachable { number, pair, placement }),
            None => Err(PlayError::NoPair { number }),
        }
    }

    #[inline(always)]
    pub(super) fn use_pair(&mut self, setup: &Setup) {
        self.played += 1;
        self.next = setup.after(self.next);
    }

    /// Whether a pair that pops nothing only lands: no goal is tested and no drop follows.
    #[inline(always)]
    pub(super) fn only_lands(&self, setup: &Setup) -> bool {
        setup.goal.is_none() && !matches!(setup.steps.get(self.next + 1), Some(Step::Drop(_)))
    }

    /// Places the next pair, which has been checked, and takes the drops that are queued after it.
    #[inline(always)]
    pub(super) fn place<F: Field>(
        &mut self,
        node: &mut Node<F>,
        setup: &Setup,
        (pair, placement): (Pair, Move),
        record: &mut impl Record<F>,
    ) {
        self.use_pair(setup);
        self.take(node, setup, Some(Step::Pair(pair, Some(placement))), true, record);
        // The chain has left no group, and nuisance makes none.
        self.take_queued_drops(node, setup, false, record);
    }

    #[inline(always)]
    pub(super) fn take_queued_drops<F: Field>(
        &mut self,
        node: &mut Node<F>,
        setup: &Setup,
        may_pop: bool,
        record: &mut impl Record<F>,
    ) {
        while let Some(&Step::Drop(counts)) = setup.steps.get(self.next) {
            self.next += 1;
            self.take(node, setup, Some(Step::Drop(counts)), may_pop, record);
        }
    }

    /// Plays one turn, and keeps the score.
    #[inline(always)]
    pub(super) fn take<F: Field>(
        &mut self,
        node: &mut Node<F>,
        setup: &Setup,
        step: Option<Step>,
        may_pop: bool,
        record: &mut impl Record<F>,
    ) {
        let options = &setup.options;
        let mut rounds = 0;
        let (landed, meets_goal) = node.turn(
            step,
            setup.goal,
            options,
            may_pop,
            #[inline(always)]
            |round| {
                rounds += 1;
                let earned = self.attack.earn(&round, rounds, options.pop, &options.scoring);
                self.score += u64::from(earned.score);
                self.nuisance += u64::from(earned.nuisance);
                record.round(round, earned);
            },
        );
        if rounds > 0 && node.field.is_empty() {
            self.attack.earn_all_clear();
        }
        node.progress = node.progress.carried();
        self.is_solved |= meets_goal;
        self.reachable = node.field.reachable();
        record.turn(step, landed, &node.field, meets_goal);
    }
}
