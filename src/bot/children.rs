//! Every way to play a pair on a board.

use super::beam::{Aim, Line};
use crate::bitboard::Job;
use crate::bitboard::kernel::{Planes, Pop};
use crate::bitboard::lanes::Lanes;
use crate::game::turn::Node;
use crate::{Bitboard, Move, MoveSet, Options, Outcome, Pair, Scoring, Step};

/// The boards that one more pair gives, and for each its line and the chain that the pair fired.
pub(crate) struct Children<T> {
    pub boards: Vec<Bitboard>,
    pub lines: Vec<Line<T>>,
    pub fired: Vec<Outcome>,
}

impl<T> Children<T> {
    pub fn new() -> Children<T> {
        Children { boards: Vec::new(), lines: Vec::new(), fired: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.boards.clear();
        self.lines.clear();
        self.fired.clear();
    }
}

/// One move that is about to be tried on a board.
pub(crate) struct Try<'a, L> {
    pub board: Planes<L>,
    pub placement: Move,
    pair: Pair,
    may_pop: bool,
    options: &'a Options,
}

impl<L: Lanes> Try<'_, L> {
    /// Takes the turn as a game does, and shows `on_round` each round with its points.
    #[inline(always)]
    pub fn play(self, mut on_round: impl FnMut(&Pop<L>, u32)) -> (Planes<L>, Outcome) {
        let mut node = Node { field: self.board, progress: Default::default() };
        let mut fired = Outcome::default();
        node.turn(
            Some(Step::Pair(self.pair, Some(self.placement))),
            None,
            self.options,
            self.may_pop,
            #[inline(always)]
            |pop| {
                let before = fired.score;
                fired.add(&pop, &Scoring::TSU);
                on_round(&pop, fired.score - before);
            },
        );
        (node.field, fired)
    }
}

/// Adds the living children of each parent.
pub(crate) struct Expand<'a, A: Aim> {
    pub parents: &'a [(Bitboard, Line<A::Trail>)],
    pub aim: &'a A,
    pub children: &'a mut Children<A::Trail>,
}

impl<A: Aim> Job for Expand<'_, A> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (pair, options) = (self.aim.pair(), &Options::default());
        for (board, line) in self.parents {
            let board = Planes::<L>::load(board);
            let popping = board.popping_moves(pair);
            for placement in board.reachable().distinct_for(pair) {
                let may_pop = popping.contains(placement);
                let attempt = Try { board, placement, pair, may_pop, options };
                let Some((child, trail, fired)) = self.aim.play(attempt, line.trail) else {
                    continue;
                };
                let child = child.store();
                if !child.is_dead() {
                    let is_first = line.firsts.is_empty();
                    let firsts = if is_first { MoveSet::only(placement) } else { line.firsts };
                    self.children.boards.push(child);
                    self.children.lines.push(Line { firsts, trail });
                    self.children.fired.push(fired);
                }
            }
        }
    }
}
