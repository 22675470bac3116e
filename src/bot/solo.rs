//! Searching for one player alone, who plays for points.

use super::appraise::Worth;
use super::beam::{Aim, Child, Judgement};
use super::children::Try;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::game::turn::Field;
use crate::rules::{COLUMNS, VISIBLE_ROWS};
use crate::{Bitboard, Move, Outcome, Pair, Side, Step};

/// A pair, and the nuisance that falls after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ply {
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
pub(crate) struct Spills(u8);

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
        self.after(placement, board.height(placement.column()))
    }
}

/// What chains are worth, at one depth.
pub(crate) trait Wish: Copy {
    /// The value of firing a chain.
    fn fired(&self, outcome: Outcome) -> i32;
    /// The value of playing on from a board.
    fn held(&self, board: &Bitboard, worth: Worth) -> i32;
    /// Whether a line ends with this chain.
    fn is_enough(&self, outcome: Outcome) -> bool;
}

pub(crate) struct Solo<W> {
    pub ply: Ply,
    pub wish: W,
}

impl<W: Wish> Aim for Solo<W> {
    type Trail = Spills;

    inlined! { fn pair(&self) -> Pair = self.ply.pair; }

    #[inline(always)]
    fn play<L: Lanes>(
        &self,
        attempt: Try<L>,
        spills: Spills,
    ) -> Option<(Planes<L>, Spills, Outcome)> {
        let placement = attempt.placement;
        let spills = spills.after(placement, attempt.board.height(placement.column()))?;
        let (mut board, fired) = attempt.play(|_, _| {});
        if self.ply.nuisance != [0; COLUMNS] {
            board.apply(Some(Step::Drop(self.ply.nuisance)));
        }
        Some((board, spills, fired))
    }

    #[inline(always)]
    fn judge(&self, Child { board, fired, worth, .. }: Child, _: &mut Spills) -> Judgement {
        Judgement {
            fired: (fired.chain > 0).then(|| self.wish.fired(fired)),
            held: (!self.wish.is_enough(fired)).then(|| self.wish.held(board, worth)),
        }
    }
}
