//! Every way to play a pair on a board.

use crate::bitboard::Job;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::game::turn::{Field, Node};
use crate::rules::{COLUMNS, VISIBLE_ROWS};
use crate::{Bitboard, Move, MoveSet, Options, Outcome, Pair, Scoring, Side, Step};

/// A pair, and the nuisance that falls after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ply {
    pub pair: Pair,
    pub nuisance: [u8; COLUMNS],
}

impl From<Pair> for Ply {
    fn from(pair: Pair) -> Ply {
        Ply { pair, nuisance: [0; COLUMNS] }
    }
}

/// The columns over which a puyo has been lost in row 14.
///
/// The game itself keeps such a puyo, and it bars a second one. The bot loses at most one over
/// each column, so that its games can be played there too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spills(u8);

impl Spills {
    /// After a move whose axis lands on a column of this height. `None` if it would lose a second.
    #[inline(always)]
    pub fn after(self, placement: Move, height: usize) -> Option<Spills> {
        let is_lost = placement.side() == Side::Up && height == VISIBLE_ROWS;
        let column = u8::from(is_lost) << placement.column();
        (self.0 & column == 0).then_some(Spills(self.0 | column))
    }

    /// The same for a move on `board`.
    pub fn on(self, board: &Bitboard, placement: Move) -> Option<Spills> {
        self.after(placement, board.heights()[placement.column()])
    }
}

/// How a board in the search came about.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    /// The first moves that lead to it. There are none at the start.
    pub firsts: MoveSet,
    pub spills: Spills,
}

/// The boards that one more pair gives, and for each its line and the chain that the pair fired.
#[derive(Default)]
pub(super) struct Children {
    pub boards: Vec<Bitboard>,
    pub lines: Vec<Line>,
    pub fired: Vec<Outcome>,
}

impl Children {
    pub fn clear(&mut self) {
        self.boards.clear();
        self.lines.clear();
        self.fired.clear();
    }
}

/// Adds the living children of each parent.
pub(super) struct Expand<'a> {
    pub parents: &'a [(Bitboard, Line)],
    pub ply: Ply,
    pub children: &'a mut Children,
}

impl Job for Expand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Ply { pair, nuisance } = self.ply;
        let options = Options::default();
        for (board, line) in self.parents {
            let parent = Node { field: Planes::<L>::load(board), progress: Default::default() };
            let popping = parent.field.popping_moves(pair);
            for placement in parent.field.reachable().distinct_for(pair) {
                let height = parent.field.height(placement.column());
                let Some(spills) = line.spills.after(placement, height) else { continue };
                let (mut child, mut fired) = (parent, Outcome::default());
                child.turn(
                    Some(Step::Pair(pair, Some(placement))),
                    None,
                    &options,
                    popping.contains(placement),
                    #[inline(always)]
                    |pop| fired.add(&pop, &Scoring::TSU),
                );
                if nuisance != [0; COLUMNS] {
                    child.field.apply(Some(Step::Drop(nuisance)));
                }
                let board = child.field.store();
                if !board.is_dead() {
                    let is_first = line.firsts.is_empty();
                    let firsts = if is_first { MoveSet::only(placement) } else { line.firsts };
                    self.children.boards.push(board);
                    self.children.lines.push(Line { firsts, spills });
                    self.children.fired.push(fired);
                }
            }
        }
    }
}
