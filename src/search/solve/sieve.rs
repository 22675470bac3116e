//! The last two pairs, where nearly all of a search's boards are.
//!
//! The sieve only rules moves out; the walk plays whatever is left. It tries just those moves of the
//! last pair that set off a chain, and runs all their chains side by side, one round at a time and
//! without branches, so that the processor overlaps them.

use super::puzzle::{Advance, Node, Puzzle};
use super::table::RecentDeadEnds;
use super::walk::Narrow;
use crate::bitboard::Bitboard;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::{Cells, Lanes};
use crate::rules::MoveSet;
use crate::search::field::{Field, Key};
use crate::{Measure, Move, Target};

pub(super) struct Sieve<L> {
    recent: RecentDeadEnds,
    boards: Vec<Trial<L>>,
    assumed_dead: Vec<(Move, Key)>,
}

/// A board with the last pair on it, in the middle of its chain.
#[derive(Clone, Copy)]
struct Trial<L> {
    board: Planes<L>,
    popped: Cells<L>,
    /// The move of the pair before.
    label: MoveSet,
}

impl<L: Lanes> Narrow<Planes<L>> for Sieve<L> {
    #[inline(always)]
    fn narrow(&mut self, puzzle: &Puzzle, node: &Node<Planes<L>>, depth: usize, moves: MoveSet) -> MoveSet {
        match puzzle.levels.len() - depth {
            // The starting board may hold a group already, and then any move sets it off.
            1 if depth > 0 => moves & last_moves(puzzle, node).unwrap_or(MoveSet::ALL),
            2 => self.second_last_moves(puzzle, node, depth, moves),
            _ => moves,
        }
    }
}

/// The moves of the last pair that set off a chain on a quiet board; `None` if the goal may be met without one.
#[inline(always)]
fn last_moves<L: Lanes>(puzzle: &Puzzle, node: &Node<Planes<L>>) -> Option<MoveSet> {
    let last = puzzle.levels.last()?;
    if puzzle.is_met(&node.field, node.progress) {
        return None;
    }
    Some(node.field.groups().triggering_moves(last.pair) & last.moves & node.field.reachable())
}

impl<L: Lanes> Sieve<L> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let unused = Trial { board: Planes::load(&Bitboard::EMPTY), popped: Cells::new(0), label: MoveSet::NONE };
        let boards = vec![unused; Move::ALL.len().pow(2)];
        Sieve { recent: RecentDeadEnds::new(), boards, assumed_dead: Vec::new() }
    }

    #[inline(always)]
    fn second_last_moves(&mut self, puzzle: &Puzzle, node: &Node<Planes<L>>, depth: usize, moves: MoveSet) -> MoveSet {
        let last_pair = puzzle.levels[depth + 1].pair;
        let (mut hopeful, mut count) = (MoveSet::NONE, 0);
        self.assumed_dead.clear();
        for placement in moves {
            let child = match puzzle.advance(node, depth, placement) {
                Advance::Next(child) => child,
                Advance::Failed => continue,
                Advance::Solved => {
                    hopeful = hopeful | MoveSet::only(placement);
                    continue;
                }
            };
            let key = child.key(depth + 1);
            let is_known = self.recent.assume(key);
            self.assumed_dead.push((placement, key));
            if is_known {
                continue;
            }
            let Some(triggers) = last_moves(puzzle, &child) else {
                hopeful = hopeful | MoveSet::only(placement);
                continue;
            };
            for trigger in triggers {
                let mut board = child.field;
                for (column, color) in trigger.halves(last_pair) {
                    board.drop_color(column, color);
                }
                self.boards[count] = Trial { board, popped: board.popping(), label: MoveSet::only(placement) };
                count += usize::from(!self.boards[count].popped.is_empty());
            }
        }
        hopeful = hopeful | hopeful_boards(puzzle, &mut self.boards[..count]);
        if hopeful == MoveSet::NONE {
            return hopeful;
        }
        // Two moves may lead to one board, and the second was skipped on an assumption that has just failed.
        for (_, key) in self.assumed_dead.iter().filter(move |&&(placement, _)| hopeful.contains(placement)) {
            self.recent.retract(key);
            let twins = self.assumed_dead.iter().filter(|(_, other)| other == key);
            hopeful = twins.fold(hopeful, |hopeful, &(twin, _)| hopeful | MoveSet::only(twin));
        }
        hopeful
    }
}

/// The labels of the boards whose chain is long enough, and clears what it must.
#[inline(always)]
fn hopeful_boards<L: Lanes>(puzzle: &Puzzle, mut boards: &mut [Trial<L>]) -> MoveSet {
    let fewest_rounds = match puzzle.goal.target() {
        Some(Target { measure: Measure::Chain, n, .. }) => n,
        _ => 1,
    };
    let (mut hopeful, mut rounds) = (MoveSet::NONE, 0);
    while !boards.is_empty() {
        rounds += 1;
        let mut popping = 0;
        for index in 0..boards.len() {
            let Trial { mut board, popped, label } = boards[index];
            board.remove(popped);
            if rounds >= fewest_rounds && !matches!(puzzle.goal.clear(), Some(of) if board.holds(of)) {
                hopeful = hopeful | label;
            }
            let popped = board.popping();
            boards[popping] = Trial { board, popped, label };
            popping += usize::from(!popped.is_empty());
        }
        boards = &mut boards[..popping];
    }
    hopeful
}
