//! What a person plays for: a chain of about ten rounds, soon, with few splits, on their form.

use super::forms::Layout;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::{Baseline, Lanes};
use crate::bot::aim::Target;
use crate::bot::appraise::Worth;
use crate::bot::beam::{Aim, Child, Judgement};
use crate::bot::children::Try;
use crate::bot::network::UNIT;
use crate::bot::solo::{Solo, Spills, Wish};
use crate::{Bitboard, CellSet, Move, Outcome, Pair};

/// The rounds that a person aims for.
pub(super) const AIM: usize = 10;
/// A chain of so many rounds is the main one, and ends a line. Shorter ones only make room.
pub(super) const MAIN: usize = 8;
/// What each number of rounds is worth, as a share of the aim.
const PRIZES: [f32; 16] =
    [0.0, 0.0, 0.01, 0.03, 0.06, 0.12, 0.22, 0.38, 0.64, 0.81, 1.0, 1.22, 1.45, 1.63, 1.74, 1.8];
/// What is left of a value when it comes one move later.
pub(super) const PATIENCE: f32 = 0.96;
/// The least that a living board is worth.
const LEAST: f32 = 0.02;
/// With fewer moves left than this, a board is worth less and less beyond the chain that it has.
const HURRY: usize = 8;

// What each of these takes from a value: a split pair, a puyo that the form lacks, a puyo with no
// neighbour of its colour, and a step in the surface for each row beyond its first.
const SPLIT: f32 = 0.04;
const LACK: f32 = 0.06;
const LONE: f32 = 0.01;
const STEP: f32 = 0.015;
/// What the move in hand gains for each side on which it joins its own colour, up to the most.
const JOIN: f32 = 0.02;
const MOST_JOINS: usize = 3;

/// What a chain is worth, so many moves ahead.
#[derive(Clone, Copy)]
pub(super) enum Hope {
    Rounds { discount: f32, moves_left: usize },
    Points(Target),
}

impl Hope {
    pub fn new(target: Option<u32>, moves_left: usize) -> Hope {
        let points = |points| Hope::Points(Target::new(points, moves_left));
        target.map_or(Hope::Rounds { discount: 1.0, moves_left }, points)
    }

    /// The same, one move further ahead.
    pub fn later(self) -> Hope {
        match self {
            Hope::Rounds { discount, moves_left } => {
                Hope::Rounds { discount: discount * PATIENCE, moves_left: moves_left - 1 }
            }
            Hope::Points(target) => Hope::Points(target.later()),
        }
    }
}

#[inline(always)]
fn prize(rounds: usize) -> f32 {
    PRIZES[rounds.min(PRIZES.len() - 1)] * UNIT as f32
}

impl Wish for Hope {
    #[inline(always)]
    fn fired(&self, outcome: Outcome) -> i32 {
        match *self {
            Hope::Rounds { discount, .. } => (prize(outcome.chain) * discount) as i32,
            Hope::Points(target) => target.fired(outcome),
        }
    }

    #[inline(always)]
    fn held(&self, board: &Bitboard, worth: Worth) -> i32 {
        match *self {
            Hope::Rounds { moves_left: 0, .. } => 0,
            Hope::Rounds { discount, moves_left } => {
                let with_time = (worth.value as f32).max(LEAST * UNIT as f32);
                let without = with_time.min(prize(worth.outcome.chain) / 2.0);
                let time = moves_left.min(HURRY) as f32 / HURRY as f32;
                ((without + (with_time - without) * time) * discount) as i32
            }
            Hope::Points(target) => target.held(board, worth),
        }
    }

    #[inline(always)]
    fn is_enough(&self, outcome: Outcome) -> bool {
        match self {
            Hope::Rounds { .. } => outcome.chain >= MAIN,
            Hope::Points(target) => target.is_enough(outcome),
        }
    }
}

/// How hard a board is to read, from 1 up. A machine can mend any board, and a person needs like
/// colours joined and a surface that is nearly flat.
#[inline(always)]
fn clutter(board: &Bitboard) -> f32 {
    let (planes, heights) = (Planes::<Baseline>::load(board), board.heights());
    let lone = (planes.colored() - planes.joins().counts().one).len();
    let steps = heights.windows(2).map(|beside| beside[0].abs_diff(beside[1]).saturating_sub(1));
    1.0 + LONE * lone as f32 + STEP * steps.sum::<usize>() as f32
}

/// The clutter at which a board that grows from this one has just the network's value.
///
/// The search plays better than the tuner's quick games did, so it makes more of a board for as
/// long as there is room to build.
pub(super) fn standard(board: &Bitboard) -> f32 {
    const CONFIDENCE: f32 = 0.2;
    const FULL: usize = 64;
    const AMPLE: usize = 12;
    let room = FULL.saturating_sub(board.filled().len()).min(AMPLE) as f32 / AMPLE as f32;
    clutter(board) * (1.0 + CONFIDENCE * room)
}

/// The share of its value that a move keeps. A person can count on what is joined now, and less on
/// what later pairs would have to join.
pub(super) fn firmness(board: &Bitboard, pair: Pair, placement: Move) -> f32 {
    let mut landed = *board;
    landed.place(pair, placement);
    let joins = (landed.filled() - board.filled()).map(|spot| {
        let alike = landed.get(spot).map_or(CellSet::NONE, |cell| board.cells(cell));
        (CellSet::only(spot).neighbors() & alike).len()
    });
    1.0 / (1.0 + JOIN * MOST_JOINS.saturating_sub(joins.sum()) as f32)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Habits {
    pub spills: Spills,
    pub splits: u8,
}

/// One move of a person.
pub(super) struct Person<'a> {
    pub solo: Solo<Hope>,
    pub form: Option<&'a Layout>,
    /// The [`standard`] of the board that the search started from, if it minds clutter.
    pub standard: Option<f32>,
}

impl Person<'_> {
    /// The share of its value that a board keeps, for what it lacks of the form.
    #[inline(always)]
    fn keeps(&self, board: &Bitboard) -> f32 {
        /// A form that can no longer be built counts as an empty one, and so many puyos more.
        const LOST: usize = 3;
        let Some(form) = self.form else { return 1.0 };
        let lacking = form.lacking(board).unwrap_or(form.cells().len() + LOST);
        1.0 / (1.0 + LACK * lacking as f32)
    }
}

impl Aim for Person<'_> {
    type Trail = Habits;

    inlined! { fn pair(&self) -> Pair = self.solo.pair(); }

    #[inline(always)]
    fn play<L: Lanes>(
        &self,
        attempt: Try<L>,
        habits: Habits,
    ) -> Option<(Planes<L>, Habits, Outcome)> {
        let Try { board, placement, .. } = attempt;
        let is_split = board.height(placement.column()) != board.height(placement.child_column());
        let (board, spills, fired) = self.solo.play(attempt, habits.spills)?;
        Some((board, Habits { spills, splits: habits.splits + u8::from(is_split) }, fired))
    }

    #[inline(always)]
    fn judge(&self, child: Child, habits: &mut Habits) -> Judgement {
        let Judgement { fired, held } = self.solo.judge(child, &mut habits.spills);
        let pace = 1.0 / (1.0 + SPLIT * f32::from(habits.splits));
        let mut keeps = pace * self.keeps(child.board);
        if let Some(standard) = self.standard {
            keeps *= standard / clutter(child.board);
        }
        Judgement {
            fired: fired.map(|value| (value as f32 * pace) as i32),
            held: held.map(|value| (value as f32 * keeps) as i32),
        }
    }
}
