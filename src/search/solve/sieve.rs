//! The last four pairs, where nearly all of a search's boards are.
//!
//! The sieve only rules moves out; the walk plays whatever is left. It goes breadth first, which
//! merges equal states and gathers thousands of them for the last pair.

use rustc_hash::FxHashMap;

use super::last_pair::{LastPair, candidates};
use super::puzzle::{Advance, Node, Puzzle};
use super::table::DeadEnds;
use super::walk::Narrow;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::rules::MoveSet;
use crate::search::field::Key;

/// The pairs that the sieve looks through.
pub(super) const REACH: usize = 4;

pub(super) struct Sieve<L> {
    /// The states of the next layer, each with the first moves that lead to it.
    next: FxHashMap<Key, (Node<Planes<L>>, MoveSet)>,
    last_pair: LastPair<L>,
}

impl<L: Lanes> Sieve<L> {
    pub(super) fn new() -> Self {
        Sieve { next: FxHashMap::default(), last_pair: LastPair::new() }
    }
}

impl<L: Lanes> Narrow<Planes<L>> for Sieve<L> {
    #[inline(always)]
    fn narrow(&mut self, puzzle: &Puzzle, dead_ends: &DeadEnds, node: &Node<Planes<L>>, depth: usize) -> MoveSet {
        let last = puzzle.last();
        if depth + REACH <= last {
            return MoveSet::ALL;
        } else if depth == last {
            return candidates(puzzle, node);
        }

        // The first moves known to lead to a solution.
        let mut hopeful = MoveSet::NONE;
        let mut visited: Vec<(Key, MoveSet)> = Vec::new();
        let mut layer = vec![(*node, None)];
        for depth in depth..last {
            for (node, origin) in layer.drain(..) {
                let (moves, triggers) =
                    (puzzle.levels[depth].moves & node.field.reachable(), puzzle.triggers(&node, depth));
                // The quiet moves first and the others after, so that the processor can predict which is which.
                for placement in (moves - triggers).chain(moves & triggers) {
                    let origin = origin.unwrap_or(MoveSet::only(placement));
                    match puzzle.advance(&node, depth, placement, triggers) {
                        Advance::Failed => {}
                        Advance::Solved => hopeful = hopeful | origin,
                        Advance::Next(child) if depth + 1 == last => self.last_pair.push(child, origin),
                        Advance::Next(child) => {
                            let (_, origins) = self.next.entry(child.key(depth + 1)).or_insert((child, origin));
                            *origins = *origins | origin;
                        }
                    }
                }
                if self.last_pair.is_full() {
                    hopeful = self.last_pair.play(puzzle, hopeful);
                }
            }
            self.next.keys().for_each(|key| dead_ends.prefetch::<L>(key));
            for (key, (node, origin)) in self.next.drain() {
                if !dead_ends.contains(&key) {
                    visited.push((key, origin));
                    layer.push((node, Some(origin)));
                }
            }
        }
        hopeful = self.last_pair.play(puzzle, hopeful);

        // A state is dead if even one first move that leads to it has no solution.
        let dead = visited.into_iter().filter(|&(_, origin)| origin - hopeful != MoveSet::NONE);
        dead.for_each(|(key, _)| dead_ends.insert(key));
        hopeful
    }
}
