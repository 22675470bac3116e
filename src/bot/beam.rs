//! Beam search: play a pair in every way on each kept board, and keep the best few.

use std::cmp::Reverse;

use super::appraise::{Appraiser, Worth};
use super::children::{Children, Expand, Try};
use super::network::Network;
use super::terms::Terms;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{Backend, Job};
use crate::{Bitboard, Move, MoveSet, Outcome, Pair};

/// What a search is after, at one depth of one future. Its methods must be `inline(always)`.
pub(crate) trait Aim {
    /// What a line carries besides its board.
    type Trail: Copy + PartialEq;

    /// The pair that is played.
    fn pair(&self) -> Pair;

    /// Plays a move and lets nuisance fall after it, unless the move is not allowed.
    fn play<L: Lanes>(
        &self,
        attempt: Try<L>,
        trail: Self::Trail,
    ) -> Option<(Planes<L>, Self::Trail, Outcome)>;

    /// What the line is worth, now that it has led to `child`.
    fn judge(&self, child: Child, trail: &mut Self::Trail) -> Judgement;
}

/// A board in the search, and what is known of it.
#[derive(Clone, Copy)]
pub(crate) struct Child<'a> {
    pub board: &'a Bitboard,
    /// The chain that led to it.
    pub fired: Outcome,
    pub worth: Worth,
    pub terms: &'a Terms,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Judgement {
    /// The value of ending the line with the chain that it has just fired.
    pub fired: Option<i32>,
    /// The value of playing on, if the line may.
    pub held: Option<i32>,
}

/// Where a line leads: its value, and the rounds of the chain that it fires or holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Plan {
    pub value: i32,
    pub chain: usize,
}

/// How a board in the search came about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<T> {
    /// The first moves that lead to it. There are none at the start.
    pub firsts: MoveSet,
    pub trail: T,
}

/// A search along one queue.
#[derive(Clone)]
pub(crate) struct Beam<T> {
    /// The boards that are kept, best first.
    pub nodes: Vec<(Bitboard, Line<T>)>,
    /// For each first move, the best chain that was fired under it.
    pub fired: [Option<Plan>; Move::ALL.len()],
    /// For each first move, its best board at the last depth at which it was searched.
    pub held: [Option<Plan>; Move::ALL.len()],
}

/// The children that can be played on from: the value and index of each.
type Order = Vec<(Reverse<i32>, u32)>;

impl<T: Copy + PartialEq> Beam<T> {
    pub fn new(board: Bitboard, trail: T) -> Beam<T> {
        let nodes = vec![(board, Line { firsts: MoveSet::NONE, trail })];
        Beam { nodes, fired: Default::default(), held: Default::default() }
    }

    /// The best that has been found under a first move. `None` if every line dies.
    pub fn plan(&self, first: Move) -> Option<Plan> {
        self.fired[first.index()].max(self.held[first.index()])
    }

    /// The mean of a first move's plans. A future in which every line dies is worth nothing.
    pub fn mean(beams: &[Beam<T>], first: Move) -> Plan {
        let plans = || beams.iter().filter_map(|beam| beam.plan(first));
        let value: i64 = plans().map(|plan| i64::from(plan.value.max(0))).sum();
        let rounds: usize = plans().map(|plan| plan.chain).sum();
        let survivors = plans().count().max(1);
        let chain = (rounds + survivors / 2) / survivors;
        Plan { value: (value / beams.len() as i64) as i32, chain }
    }

    /// Keeps the best `width` boards. One that several lines reach is kept once, for them all.
    fn keep(&mut self, children: &Children<T>, order: &mut Order, width: usize) {
        let with_twins = width + width / 2 + 1;
        if order.len() > with_twins {
            order.select_nth_unstable(with_twins);
            order.truncate(with_twins);
        }
        order.sort_unstable();
        self.nodes.clear();
        // Twins have the same value.
        for equals in order.chunk_by(|one, other| one.0 == other.0) {
            let start = self.nodes.len();
            for &(_, index) in equals {
                let (board, line) =
                    (children.boards[index as usize], children.lines[index as usize]);
                let mut kept = self.nodes[start..].iter_mut();
                match kept.find(|(twin, its)| *twin == board && its.trail == line.trail) {
                    Some((_, its)) => its.firsts = its.firsts | line.firsts,
                    None => self.nodes.push((board, line)),
                }
            }
        }
        self.nodes.truncate(width);
    }
}

/// Credits each child of one beam to its first moves, and lists those that can be played on from.
struct Credit<'a, A: Aim> {
    beam: &'a mut Beam<A::Trail>,
    aim: &'a A,
    appraiser: &'a Appraiser<'a>,
    children: &'a mut Children<A::Trail>,
    range: std::ops::Range<usize>,
    order: &'a mut Order,
}

impl<A: Aim> Job for Credit<'_, A> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Credit { beam, aim, appraiser, children, range, order } = self;
        for (_, line) in &beam.nodes {
            line.firsts.for_each(|first| beam.held[first.index()] = None);
        }
        order.clear();
        for index in range {
            let child = Child {
                board: &children.boards[index],
                fired: children.fired[index],
                worth: appraiser.worths[index],
                terms: &appraiser.terms[index],
            };
            let line = &mut children.lines[index];
            let judgement = aim.judge(child, &mut line.trail);
            let fired = judgement.fired.map(|value| Plan { value, chain: child.fired.chain });
            let held = judgement.held.map(|value| Plan { value, chain: child.worth.outcome.chain });
            order.extend(judgement.held.map(|value| (Reverse(value), index as u32)));
            for first in line.firsts.map(Move::index) {
                beam.fired[first] = beam.fired[first].max(fired);
                beam.held[first] = beam.held[first].max(held);
            }
        }
    }
}

/// Takes beams one pair further. It takes several in step, so that their chains fill a batch.
pub(crate) struct Stepper<'a, T> {
    backend: Backend,
    pub appraiser: Appraiser<'a>,
    pub children: Children<T>,
    order: Order,
}

impl<'a, T: Copy + PartialEq> Stepper<'a, T> {
    pub fn new(network: &'a Network, backend: Backend) -> Stepper<'a, T> {
        let appraiser = Appraiser::new(network, backend);
        Stepper { backend, appraiser, children: Children::new(), order: Vec::new() }
    }

    /// Plays the pair of each beam's own aim.
    pub fn step<A: Aim<Trail = T>>(&mut self, beams: &mut [Beam<T>], aims: &[A], width: usize) {
        let Stepper { backend, appraiser, children, order } = self;
        children.clear();
        let mut ranges = Vec::new();
        for (beam, aim) in beams.iter().zip(aims) {
            let start = children.boards.len();
            backend.run(Expand { parents: &beam.nodes, aim, children });
            ranges.push(start..children.boards.len());
        }
        appraiser.appraise(&children.boards);
        for ((beam, aim), range) in beams.iter_mut().zip(aims).zip(ranges) {
            backend.run(Credit { beam, aim, appraiser, children, range, order });
            beam.keep(children, order, width);
        }
    }
}
