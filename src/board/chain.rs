//! The chain loop: pop, fall, repeat.

use std::collections::BTreeSet;

use super::{Board, Chain, FloodFill, Group, Round};
use crate::rules::score::{Attack, Tally, group_bonus};
use crate::rules::{Cell, POP, Spot};

/// How the plain engine runs a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The size from which a group pops. The default is 4.
    pub pop: usize,
    /// How groups are found.
    pub flood_fill: FloodFill,
}

impl Default for Options {
    fn default() -> Options {
        Options { pop: POP, flood_fill: FloodFill::default() }
    }
}

impl Board {
    /// Runs the board's chain and records each round.
    ///
    /// Floating puyos are checked for groups where they are, and fall only after a pop.
    /// Call [`settle`](Board::settle) first to let them fall at once.
    pub fn chain(&self) -> Chain {
        self.chain_with(Options::default())
    }

    /// The same as [`chain`](Board::chain), with another pop threshold or flood fill.
    pub fn chain_with(&self, options: Options) -> Chain {
        self.chain_in_game(options, &mut Attack::default())
    }

    /// The chain loop. `attack` is what earlier chains of the same game left over.
    pub(crate) fn chain_in_game(&self, options: Options, attack: &mut Attack) -> Chain {
        let mut board = self.clone();
        let mut rounds = Vec::new();
        loop {
            let mut groups = board.groups(options.flood_fill);
            groups.retain(|group| group.cells().len() >= options.pop);
            if groups.is_empty() {
                break;
            }
            let before = board.clone();
            let (cleared, softened) = board.pop(&groups);
            let falls = board.settle();

            let number = rounds.len() + 1;
            let cleared_of = |kind: Cell| cleared.iter().filter(|&&spot| before[spot] == kind).count() as u32;
            let score = tally(&groups, options.pop, cleared_of(Cell::Point)).score(number);
            let nuisance = attack.send(number, score, cleared_of(Cell::Sun));
            let (after, leftover) = (board.clone(), attack.leftover);
            rounds.push(Round { before, groups, cleared, softened, falls, after, score, nuisance, leftover });
        }
        let chain = Chain { rounds, end: board };
        attack.after_all_clear |= chain.is_all_clear();
        chain
    }

    /// Removes `groups` and hits what is beside them.
    /// Returns where nuisance disappeared, and where hard puyos became nuisance.
    fn pop(&mut self, groups: &[Group]) -> (Vec<Spot>, Vec<Spot>) {
        let (mut cleared, mut softened) = (Vec::new(), Vec::new());
        for &spot in groups.iter().flat_map(Group::cells) {
            self[spot] = Cell::Empty;
            for neighbor in self.size.neighbors(spot) {
                if self[neighbor] == Cell::Hard {
                    self[neighbor] = Cell::Nuisance;
                    softened.push(neighbor);
                } else if self[neighbor].is_nuisance() {
                    self[neighbor] = Cell::Empty;
                    cleared.push(neighbor);
                }
            }
        }
        // A second hit in the same round has removed some of the softened ones.
        softened.retain(|&spot| self[spot] == Cell::Nuisance);
        (cleared, softened)
    }
}

fn tally(groups: &[Group], pop: usize, points: u32) -> Tally {
    let sizes = groups.iter().map(|group| group.cells().len());
    Tally {
        popped: sizes.clone().sum::<usize>() as u32,
        colors: groups.iter().map(Group::color).collect::<BTreeSet<_>>().len(),
        group_bonus: sizes.map(|size| group_bonus(size, pop)).sum(),
        points,
    }
}
