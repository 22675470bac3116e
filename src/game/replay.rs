//! What the plain engine records of a game.

use super::Step;
use crate::board::{Board, Chain, Round};
use crate::rules::Spot;

/// One pair or drop, and the chain that it set off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub(super) step: Option<Step>,
    pub(super) landed: Vec<Spot>,
    pub(super) chain: Chain,
    pub(super) meets_goal: bool,
}

impl Turn {
    /// The pair or the drop that began the turn. There is none if the board ran as it stood.
    pub fn step(&self) -> Option<Step> {
        self.step
    }

    /// Where the step's puyos came to rest on the chain's [`start`](Chain::start) board.
    pub fn landed(&self) -> &[Spot] {
        &self.landed
    }

    /// The chain that followed, which may be empty.
    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// Whether this turn placed a pair after which the position's goal held.
    pub fn meets_goal(&self) -> bool {
        self.meets_goal
    }
}

/// The record of some turns: all of a position's, or those of one move in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// Never empty.
    turns: Vec<Turn>,
}

impl Replay {
    pub(crate) fn new(turns: Vec<Turn>) -> Replay {
        debug_assert!(!turns.is_empty());
        Replay { turns }
    }

    pub(crate) fn into_turns(self) -> Vec<Turn> {
        self.turns
    }

    /// The turns, in order. There is at least one.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The rounds of all turns, in order.
    pub fn rounds(&self) -> impl Iterator<Item = &Round> {
        self.chains().flat_map(Chain::rounds)
    }

    /// The number of pairs placed.
    pub fn played(&self) -> usize {
        self.turns.iter().filter(|turn| matches!(turn.step, Some(Step::Pair(..)))).count()
    }

    /// The number, from one, of the first move after which the goal held.
    pub fn solved_at(&self) -> Option<usize> {
        let solving = self.events().find(|event| event.turn().meets_goal());
        solving.map(|event| event.move_number())
    }

    /// The number of rounds in the longest chain.
    pub fn longest_chain(&self) -> usize {
        self.chains().map(Chain::len).max().unwrap_or(0)
    }

    /// The points scored by all turns.
    pub fn score(&self) -> u32 {
        self.chains().map(Chain::score).sum()
    }

    /// The nuisance sent by all turns. Leftover points and an all clear's reward carry into the
    /// next chain.
    pub fn nuisance(&self) -> u32 {
        self.chains().map(Chain::nuisance).sum()
    }

    /// Whether the last turn ended in an all clear.
    pub fn is_all_clear(&self) -> bool {
        self.last_chain().is_all_clear()
    }

    /// The board after the last turn.
    pub fn end(&self) -> &Board {
        self.last_chain().end()
    }

    fn chains(&self) -> impl Iterator<Item = &Chain> {
        self.turns.iter().map(Turn::chain)
    }

    fn last_chain(&self) -> &Chain {
        &self.turns[self.turns.len() - 1].chain
    }
}

/// The replay of a board that runs as it stands.
impl From<Chain> for Replay {
    fn from(chain: Chain) -> Replay {
        Replay::new(vec![Turn { step: None, landed: Vec::new(), chain, meets_goal: false }])
    }
}
