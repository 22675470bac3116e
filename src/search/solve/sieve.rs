//! The last four pairs, where nearly all of a search's boards are.
//!
//! The sieve only rules moves out; the walk plays whatever is left. It goes breadth first, which
//! gathers thousands of boards for the batch engine, and tries just those moves of the last pair
//! that set off a chain.

use std::collections::HashMap;

use super::puzzle::{Advance, Node, Puzzle};
use super::table::DeadEnds;
use super::walk::Narrow;
use crate::batch::{self, COLORS_LEFT};
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::rules::{GoalProgress, MoveSet};
use crate::search::field::{Field, Key};
use crate::{Bitboard, Measure, Selector, Target};

/// The pairs that the sieve looks through.
pub(super) const REACH: usize = 4;
/// The boards gathered for one call of the batch engine.
const BATCH: usize = 4096;

#[derive(Default)]
pub(super) struct Sieve {
    /// Boards with the last pair on them.
    boards: Vec<Bitboard>,
    /// For each, the first moves that lead to it, and the progress before its chain.
    origins: Vec<(MoveSet, GoalProgress)>,
    /// The first moves known to lead to a solution.
    hopeful: MoveSet,
}

impl<L: Lanes> Narrow<Planes<L>> for Sieve {
    #[inline(always)]
    fn narrow(&mut self, puzzle: &Puzzle, dead_ends: &DeadEnds, node: &Node<Planes<L>>, depth: usize) -> MoveSet {
        let last = puzzle.levels.len() - 1;
        if depth + REACH <= last {
            return MoveSet::ALL;
        } else if depth == last {
            return last_moves(puzzle, node, depth);
        }

        self.hopeful = MoveSet::NONE;
        let mut visited: Vec<(Key, MoveSet)> = Vec::new();
        let mut layer = vec![(*node, None)];
        for depth in depth..last {
            let mut next: HashMap<Key, (Node<Planes<L>>, MoveSet)> = HashMap::new();
            for (node, origin) in layer {
                let (moves, triggers) =
                    (puzzle.levels[depth].moves & node.field.reachable(), triggers(puzzle, &node, depth));
                // The quiet moves first and the others after, so that the processor can predict which is which.
                for placement in (moves - triggers).chain(moves & triggers) {
                    let origin = origin.unwrap_or(MoveSet::only(placement));
                    match puzzle.advance(&node, depth, placement, triggers) {
                        Advance::Failed => {}
                        Advance::Solved => self.hopeful = self.hopeful | origin,
                        Advance::Next(child) if depth + 1 == last => self.gather(puzzle, &child, origin),
                        Advance::Next(child) => {
                            let (_, origins) = next.entry(child.key(depth + 1)).or_insert((child, origin));
                            *origins = *origins | origin;
                        }
                    }
                }
                if self.boards.len() >= BATCH {
                    self.judge::<L>(puzzle);
                }
            }
            next.retain(|key, _| !dead_ends.contains(key));
            visited.extend(next.iter().map(|(&key, &(_, origin))| (key, origin)));
            layer = next.into_values().map(|(node, origin)| (node, Some(origin))).collect();
        }
        self.judge::<L>(puzzle);

        // A state is dead if even one first move that leads to it has no solution.
        let dead = visited.into_iter().filter(|&(_, origin)| origin - self.hopeful != MoveSet::NONE);
        dead.for_each(|(key, _)| dead_ends.insert(key));
        self.hopeful
    }
}

/// The moves that may set off a chain. The starting board may hold a group already, and then all do.
#[inline(always)]
fn triggers<L: Lanes>(puzzle: &Puzzle, node: &Node<Planes<L>>, depth: usize) -> MoveSet {
    if depth == 0 { MoveSet::ALL } else { node.field.groups().triggering_moves(puzzle.levels[depth].pair) }
}

/// The moves of the last pair that may meet the goal. One that pops nothing can only if the goal holds already.
#[inline(always)]
fn last_moves<L: Lanes>(puzzle: &Puzzle, node: &Node<Planes<L>>, depth: usize) -> MoveSet {
    if puzzle.is_met(&node.field, node.progress) { MoveSet::ALL } else { triggers(puzzle, node, depth) }
}

impl Sieve {
    #[inline(always)]
    fn gather<L: Lanes>(&mut self, puzzle: &Puzzle, node: &Node<Planes<L>>, origin: MoveSet) {
        let depth = puzzle.levels.len() - 1;
        let level = &puzzle.levels[depth];
        for placement in last_moves(puzzle, node, depth) & level.moves & node.field.reachable() {
            let mut board = node.field;
            for (column, color) in placement.halves(level.pair) {
                board.drop_color(column, color);
            }
            self.boards.push(board.store());
            self.origins.push((origin, node.progress));
        }
    }

    /// Runs the gathered boards. Those whose chain is too short, or leaves colours that must go, need no closer look.
    #[inline(always)]
    fn judge<L: Lanes>(&mut self, puzzle: &Puzzle) {
        let fewest = match puzzle.goal.target() {
            Some(Target { measure: Measure::Chain, n, .. }) => n,
            _ => 0,
        };
        let barred =
            if matches!(puzzle.goal.clear(), Some(Selector::All | Selector::Colored)) { COLORS_LEFT } else { 0 };
        let outcomes =
            if fewest > 1 || barred != 0 { batch::outcomes(&self.boards) } else { vec![1; self.boards.len()] };
        for (index, outcome) in outcomes.into_iter().enumerate() {
            let may_do = outcome & barred == 0 && u16::from(outcome & !COLORS_LEFT) >= fewest;
            if may_do && self.origins[index].0 - self.hopeful != MoveSet::NONE {
                let (mut field, (origin, mut progress)) = (Planes::<L>::load(&self.boards[index]), self.origins[index]);
                field.fire_towards(puzzle.goal, &mut progress);
                if puzzle.is_met(&field, progress) {
                    self.hopeful = self.hopeful | origin;
                }
            }
        }
        self.boards.clear();
        self.origins.clear();
    }
}
