//! The last four pairs, where nearly all of a search's boards are.
//!
//! The sieve only rules moves out; the walk plays whatever is left. It goes breadth first, which
//! merges equal states and gathers thousands of them for the last pair.

use super::choices::{Choices, Chooser};
use super::last_pair::LastPair;
use super::puzzle::{Advance, Puzzle, key};
use super::table::DeadEnds;
use super::twins::{State, Twins};
use super::walk::Narrow;
use crate::Move;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::game::turn::Node;
use crate::rules::MoveSet;
use crate::search::field::Key;

/// The pairs that the sieve looks through.
pub(super) const REACH: usize = 4;

pub(super) struct Sieve<'a, L> {
    puzzle: &'a Puzzle,
    dead_ends: &'a DeadEnds,
    chooser: Chooser,
    /// The states being expanded. It is kept only so as not to be allocated again.
    layer: Vec<State<L>>,
    /// The states of the next layer. Siblings stay together, as they take the same branches.
    next: Vec<State<L>>,
    twins: Twins,
    last_pair: LastPair,
    /// The first moves that are known to lead to a solution.
    hopeful: MoveSet,
    nodes: u64,
}

impl<'a, L: Lanes> Sieve<'a, L> {
    pub(super) fn new(puzzle: &'a Puzzle, dead_ends: &'a DeadEnds) -> Self {
        Sieve {
            puzzle,
            dead_ends,
            chooser: Chooser::new(puzzle),
            layer: Vec::new(),
            next: Vec::new(),
            twins: Twins::new(),
            last_pair: LastPair::new(),
            hopeful: MoveSet::NONE,
            nodes: 0,
        }
    }

    /// The moves from `start` that lead to a solution.
    #[inline(always)]
    fn sift(&mut self, start: &Node<Planes<L>>, depth: usize) -> MoveSet {
        let last = self.puzzle.last();
        self.hopeful = MoveSet::NONE;
        let mut visited: Vec<(Key, MoveSet)> = Vec::new();
        let mut layer = std::mem::take(&mut self.layer);
        layer.push(State { node: *start, origin: MoveSet::NONE, moves: MoveSet::ALL });
        for depth in depth..last {
            for State { node, origin, .. } in &layer {
                self.expand(node, depth, *origin);
            }
            layer.clear();
            std::mem::swap(&mut layer, &mut self.next);

            // With two pairs to go, a state is searched about as quickly as it is looked up.
            if depth + 2 < last {
                let dead_ends = self.dead_ends;
                let key_of = |state: &State<L>| key(&state.node, depth + 1);
                layer.iter().for_each(|state| dead_ends.prefetch::<L>(&key_of(state)));
                layer.retain(|state| !dead_ends.contains(&key_of(state)));
                visited.extend(layer.iter().map(|state| (key_of(state), state.origin)));
            }
        }
        self.last_pair.play(self.puzzle, &layer, &mut self.hopeful);
        layer.clear();
        self.layer = layer;

        // A state is dead if even one first move that leads to it has no solution.
        let dead = visited.into_iter().filter(|&(_, origin)| !(origin - self.hopeful).is_empty());
        dead.for_each(|(key, _)| self.dead_ends.insert(key));
        self.hopeful
    }

    /// Plays the moves of one state. The first has no origin, and each of its moves is one.
    #[inline(always)]
    fn expand(&mut self, node: &Node<Planes<L>>, depth: usize, origin: MoveSet) {
        let (level, spread) = (&self.puzzle.levels[depth], self.chooser.spread(&node.field));
        let Choices { quiet, popping } = self.chooser.choices(&node.field, &spread, level);
        self.nodes += (quiet | popping).len() as u64;
        let origin_of =
            |placement| if origin.is_empty() { MoveSet::only(placement) } else { origin };

        if depth + 1 < self.puzzle.last() {
            for placement in quiet | popping {
                let (origin, pops) = (origin_of(placement), popping.contains(placement));
                if let Some(node) = self.play(node, depth, placement, pops, origin) {
                    self.twins.add(&mut self.next, State { node, origin, moves: MoveSet::ALL });
                }
            }
            return;
        }
        let survey = self.chooser.survey(&node.field, &spread, level.pair);
        for placement in quiet {
            let origin = origin_of(placement);
            if let Some(node) = self.play(node, depth, placement, false, origin) {
                let moves = self.chooser.last_moves_after(&survey, placement, &node);
                self.keep(State { node, origin, moves });
            }
        }
        for placement in popping {
            let origin = origin_of(placement);
            if let Some(node) = self.play(node, depth, placement, true, origin) {
                let moves = self.chooser.last_moves(&node);
                self.keep(State { node, origin, moves });
            }
        }
    }

    /// Keeps a state for the last pair, if it has a move to try. Looking for its twin would take
    /// longer than it saves.
    #[inline(always)]
    fn keep(&mut self, state: State<L>) {
        // Taking it back costs less than a branch that cannot be predicted.
        self.next.push(state);
        self.next.truncate(self.next.len() - usize::from(state.moves.is_empty()));
    }

    /// The state after a move, unless the move wins or loses.
    #[inline(always)]
    fn play(
        &mut self,
        node: &Node<Planes<L>>,
        depth: usize,
        placement: Move,
        pops: bool,
        origin: MoveSet,
    ) -> Option<Node<Planes<L>>> {
        match self.puzzle.advance(node, depth, placement, pops) {
            Advance::Next(child) => return Some(child),
            Advance::Solved => self.hopeful = self.hopeful | origin,
            Advance::Failed => {}
        }
        None
    }
}

impl<L: Lanes> Narrow<Planes<L>> for Sieve<'_, L> {
    #[inline(always)]
    fn narrow(&mut self, node: &Node<Planes<L>>, depth: usize) -> MoveSet {
        match self.puzzle.last() - depth {
            // The starting board may hold a group already, and the sieve takes only quiet ones.
            _ if depth == 0 && node.field.pops() => MoveSet::ALL,
            0 => self.chooser.last_moves(node),
            1..REACH => self.sift(node, depth),
            _ => MoveSet::ALL,
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes + self.last_pair.nodes
    }
}
