//! The last four pairs, where nearly all of a search's boards are.
//!
//! The sieve only rules moves out; the walk plays whatever is left. It goes breadth first, which
//! merges equal states and gathers thousands of them for the last pair.

use rustc_hash::FxHashMap;

use super::choices::{Choices, Chooser};
use super::last_pair::{LastPair, Waiting};
use super::puzzle::{Advance, Puzzle, key};
use super::table::DeadEnds;
use super::walk::Narrow;
use crate::Move;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::game::turn::Node;
use crate::rules::MoveSet;
use crate::search::field::Key;

/// The pairs that the sieve looks through.
pub(super) const REACH: usize = 4;

/// A node and its *origin*: the first moves that lead to it.
type State<L> = (Node<Planes<L>>, MoveSet);

pub(super) struct Sieve<'a, L> {
    puzzle: &'a Puzzle,
    dead_ends: &'a DeadEnds,
    chooser: Chooser,
    /// The states being expanded. It is kept only so as not to be allocated again.
    layer: Vec<State<L>>,
    /// The states of the next layer. Siblings stay together, as they take the same branches.
    next: Vec<State<L>>,
    /// The index of each in `next`.
    indices: FxHashMap<Key, u32>,
    last_pair: LastPair<L>,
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
            indices: FxHashMap::default(),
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
        layer.push((*start, MoveSet::NONE));
        for depth in depth..last {
            for (node, origin) in &layer {
                self.expand(node, depth, *origin);
                if self.last_pair.is_full() {
                    self.last_pair.play(self.puzzle, &mut self.hopeful);
                }
            }
            layer.clear();
            std::mem::swap(&mut layer, &mut self.next);
            self.indices.clear();

            // With two pairs to go, a state is searched about as quickly as it is looked up.
            if depth + 2 < last {
                let dead_ends = self.dead_ends;
                layer.iter().for_each(|(node, _)| dead_ends.prefetch::<L>(&key(node, depth + 1)));
                layer.retain(|(node, _)| !dead_ends.contains(&key(node, depth + 1)));
                visited.extend(layer.iter().map(|(node, origin)| (key(node, depth + 1), *origin)));
            }
        }
        self.layer = layer;
        self.last_pair.play(self.puzzle, &mut self.hopeful);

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
                if let Some(child) = self.play(node, depth, placement, pops, origin) {
                    let new = self.next.len() as u32;
                    let index = *self.indices.entry(key(&child, depth + 1)).or_insert(new);
                    if index == new {
                        self.next.push((child, origin));
                    }
                    let (_, origins) = &mut self.next[index as usize];
                    *origins = *origins | origin;
                }
            }
            return;
        }
        let survey = self.chooser.survey(&node.field, &spread, level.pair);
        for placement in quiet {
            let origin = origin_of(placement);
            if let Some(node) = self.play(node, depth, placement, false, origin) {
                let moves = self.chooser.last_moves_after(&survey, placement, &node);
                self.last_pair.push(Waiting { node, moves, origin });
            }
        }
        for placement in popping {
            let origin = origin_of(placement);
            if let Some(node) = self.play(node, depth, placement, true, origin) {
                let moves = self.chooser.last_moves(&node);
                self.last_pair.push(Waiting { node, moves, origin });
            }
        }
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
