//! Playing a position's moves on the plain engine.

use super::{Position, Step};
use crate::board::{Board, Chain, Options, Round};
use crate::rules::score::Attack;
use crate::rules::{COLUMNS, Cell, GoalProgress, Move, Pair, Selector, Spot};

/// What began a [`Turn`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Nothing: the position has no move to play, so its board runs as it stands.
    Start,
    /// A pair was placed.
    Place(Pair, Move),
    /// So many nuisance puyos fell into each column.
    Drop([u8; COLUMNS]),
}

/// One action, and the chain that it set off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    action: Action,
    landed: Vec<Spot>,
    chain: Chain,
    meets_goal: bool,
}

impl Turn {
    /// What began the turn.
    pub fn action(&self) -> Action {
        self.action
    }

    /// Where the action's puyos came to rest on the chain's [`start`](Chain::start) board.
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

/// A position, played as far as its moves go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// Never empty.
    turns: Vec<Turn>,
}

impl Replay {
    /// The turns, in order. There is at least one.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The rounds of all turns, in order.
    pub fn rounds(&self) -> impl Iterator<Item = &Round> {
        self.chains().flat_map(Chain::rounds)
    }

    /// The number of rounds in the longest chain.
    pub fn longest_chain(&self) -> usize {
        self.chains().map(Chain::len).max().unwrap_or(0)
    }

    /// The points scored by all turns.
    pub fn score(&self) -> u32 {
        self.chains().map(Chain::score).sum()
    }

    /// The nuisance sent by all turns. Leftover points and an all clear's reward carry into the next chain.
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

/// Why a position cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A full column is in the pair's way.
    #[error("move {number} ({pair} {placement}) is unreachable: a full column is in the way")]
    Unreachable {
        /// The pair's place in the queue, from one.
        number: usize,
        /// The pair.
        pair: Pair,
        /// Its move.
        placement: Move,
    },
    /// The game ended before this move.
    #[error("move {number} ({pair} {placement}) is unreachable: column 3 is full, so the game is over")]
    Dead {
        /// The pair's place in the queue, from one.
        number: usize,
        /// The pair.
        pair: Pair,
        /// Its move.
        placement: Move,
    },
}

impl Position {
    /// Plays the queue up to the first pair that has no move.
    ///
    /// The board settles before the first move. With no move to play, it runs as it stands.
    pub fn play(&self, options: Options) -> Result<Replay, PlayError> {
        let mut board = self.board.clone();
        let mut actions = Vec::new();
        if self.has_move_to_play() {
            board.settle();
        } else {
            actions.push(Action::Start);
        }
        actions.extend(self.steps.iter().map_while(|&step| match step {
            Step::Pair(pair, placement) => Some(Action::Place(pair, placement?)),
            Step::Drop(counts) => Some(Action::Drop(counts)),
        }));

        let (mut attack, mut progress) = (Attack::default(), GoalProgress::default());
        let (mut turns, mut number) = (Vec::new(), 0);
        for action in actions {
            if let Action::Place(pair, placement) = action {
                number += 1;
                if board.is_dead() {
                    return Err(PlayError::Dead { number, pair, placement });
                } else if !board.reachable().contains(placement) {
                    return Err(PlayError::Unreachable { number, pair, placement });
                }
            }
            let landed = board.apply(action);
            let chain = board.chain_in_game(options, &mut attack);
            board = chain.end().clone();
            let meets_goal = self.goal.is_some_and(|goal| {
                progress = progress.carried();
                chain.rounds().iter().for_each(|round| progress.record(goal, round));
                matches!(action, Action::Place(..)) && progress.meets(goal, |of| board.holds(of))
            });
            turns.push(Turn { action, landed, chain, meets_goal });
        }
        Ok(Replay { turns })
    }
}

impl Action {
    /// The column and kind of each puyo that the action drops, in the order in which they land.
    pub(crate) fn puyos(self) -> Vec<(usize, Cell)> {
        match self {
            Action::Start => Vec::new(),
            Action::Place(pair, placement) => {
                placement.halves(pair).map(|(column, color)| (column, color.into())).to_vec()
            }
            Action::Drop(counts) => {
                (0..COLUMNS).flat_map(|column| vec![(column, Cell::Nuisance); counts[column].into()]).collect()
            }
        }
    }
}

impl Board {
    /// Drops the action's puyos and tells where they landed.
    pub(crate) fn apply(&mut self, action: Action) -> Vec<Spot> {
        action.puyos().into_iter().filter_map(|(column, cell)| self.drop_cell(column, cell)).collect()
    }

    /// Whether any of the selected puyos is on the board.
    pub(crate) fn holds(&self, of: Selector) -> bool {
        self.size().spots().any(|spot| of.matches(self[spot]))
    }
}
