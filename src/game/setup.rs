//! What stays the same through a game.

use serde::{Deserialize, Serialize};

use super::Queue;
use crate::board::Options;
use crate::rules::{COLUMNS, Cell, Goal, Move, Pair, Scoring};

/// What falls on a board in one turn: a pair or a drop of nuisance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
// Steps of eight bytes are quicker to index than steps of seven.
#[repr(align(8))]
pub enum Step {
    /// A pair, and its move once it has been placed.
    Pair(Pair, Option<Move>),
    /// So many nuisance puyos fall into each column.
    Drop([u8; COLUMNS]),
}

impl Step {
    /// The column and kind of each puyo that falls, in the order in which they land.
    pub(crate) fn puyos(self) -> Vec<(usize, Cell)> {
        match self {
            Step::Pair(_, None) => Vec::new(),
            Step::Pair(pair, Some(placement)) => {
                placement.halves(pair).map(|(column, color)| (column, color.into())).to_vec()
            }
            Step::Drop(counts) => {
                let stack = |column: usize| vec![(column, Cell::Nuisance); counts[column].into()];
                (0..COLUMNS).flat_map(stack).collect()
            }
        }
    }
}

/// What stays the same through a [`Game`](super::Game): its queue, scoring and goal.
///
/// It is made from a [`Queue`], which never ends, or from a list of pairs.
///
/// ```
/// use puyochain::{Bitboard, Game, Queue, Scoring, Setup};
///
/// let fever = Scoring::preset("fever-arle").unwrap();
/// let setup = Setup::from(Queue::new(7)).with_scoring(fever).with_goal("chain 5+".parse()?);
/// let game = Game::new(Bitboard::EMPTY, setup);
/// assert_eq!(game.scoring().target(), 120);
/// # Ok::<(), puyochain::GoalError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setup {
    /// Their pairs have no moves.
    pub(super) steps: Vec<Step>,
    /// Whether the steps start again once they are over. Then they are all pairs.
    pub(super) repeats: bool,
    pub(super) goal: Option<Goal>,
    pub(super) options: Options,
}

impl Setup {
    /// The setup in which `steps` come once.
    pub(crate) fn new(steps: &[Step], goal: Option<Goal>, options: Options) -> Setup {
        let unplaced = |&step: &Step| match step {
            Step::Pair(pair, _) => Step::Pair(pair, None),
            Step::Drop(_) => step,
        };
        Setup { steps: steps.iter().map(unplaced).collect(), repeats: false, goal, options }
    }

    /// The setup in which `pairs` start again once they are over.
    pub(crate) fn repeating(pairs: &[Pair]) -> Setup {
        Setup { repeats: true, ..Setup::from(pairs) }
    }

    /// The same with another scoring than Tsu's.
    pub fn with_scoring(mut self, scoring: Scoring) -> Setup {
        self.options.scoring = scoring;
        self
    }

    /// The same with a goal.
    pub fn with_goal(mut self, goal: Goal) -> Setup {
        self.goal = Some(goal);
        self
    }

    /// The index of the step that follows the one at `index`.
    #[inline(always)]
    pub(super) fn after(&self, index: usize) -> usize {
        if index + 1 == self.steps.len() && self.repeats { 0 } else { index + 1 }
    }
}

impl FromIterator<Pair> for Setup {
    fn from_iter<I: IntoIterator<Item = Pair>>(pairs: I) -> Setup {
        let steps = pairs.into_iter().map(|pair| Step::Pair(pair, None)).collect();
        Setup { steps, ..Setup::default() }
    }
}

impl From<&[Pair]> for Setup {
    fn from(pairs: &[Pair]) -> Setup {
        pairs.iter().copied().collect()
    }
}

impl<const N: usize> From<[Pair; N]> for Setup {
    fn from(pairs: [Pair; N]) -> Setup {
        pairs.into_iter().collect()
    }
}

impl From<Vec<Pair>> for Setup {
    fn from(pairs: Vec<Pair>) -> Setup {
        pairs.into_iter().collect()
    }
}

impl From<Queue> for Setup {
    fn from(queue: Queue) -> Setup {
        Setup::repeating(queue.pairs())
    }
}
