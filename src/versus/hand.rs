//! A pair on its way down, and how a person steers it.

use super::side::Side as MatchSide;
use super::timing::{FREE_FALL, PUSHED_FALL, SIDESTEP};
use crate::rules::{COLUMNS, DEATH, VISIBLE_ROWS};
use crate::{Color, Move, MoveSet, Pair, Side, Spot};

/// Heights count in what a pair falls by itself in one frame.
const ROW: u32 = FREE_FALL;
const PUSHED: u32 = ROW / PUSHED_FALL;
const START: u32 = DEATH.row as u32 * ROW;

/// A pair that has rested for so many frames in all locks by itself.
const GRACE: u32 = 32;
/// Only so many steps and turns may raise a pair, so that nobody can keep one in the air.
const LIFTS: u8 = 8;

/// A pair that has yet to lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Falling {
    pair: Pair,
    pub(super) placement: Move,
    /// Of the axis.
    height: u32,
    heights: [usize; COLUMNS],
}

impl Falling {
    /// How a side's chosen move looks in the frame `now`: the pair is steered at once, falls by
    /// itself for as long as its player hesitates, and is then pushed down.
    pub(super) fn of(side: &MatchSide, now: u32) -> Option<Falling> {
        let latest = &side.latest;
        let (pair, chosen) = latest.placed.filter(|_| now < latest.locks)?;
        let (spent, left) = (now - latest.asked, latest.locks - now);
        let steps = (spent / SIDESTEP) as usize;
        let column =
            chosen.column().clamp(DEATH.column.saturating_sub(steps), DEATH.column + steps);
        let side = if spent == 0 { Side::Up } else { chosen.side() };
        let placement = Move::new(column, side).unwrap_or(chosen);

        let mut falling = Falling { pair, placement, height: 0, heights: latest.before.heights() };
        let pushed = falling.floor(chosen) + left * PUSHED;
        falling.height = START.saturating_sub(spent).min(pushed).max(falling.floor(placement));
        Some(falling)
    }

    /// The colour, column and height in rows of the axis, and then of the child.
    pub fn puyos(&self) -> [(Color, usize, f32); 2] {
        let Falling { pair, placement, .. } = *self;
        let row = self.height as f32 / ROW as f32;
        let rise = match placement.side() {
            Side::Up => 1.0,
            Side::Down => -1.0,
            Side::Left | Side::Right => 0.0,
        };
        [(pair.axis, placement.column(), row), (pair.child, placement.child_column(), row + rise)]
    }

    /// Where its halves would land.
    pub fn landing(&self) -> [(Color, Spot); 2] {
        let mut heights = self.heights;
        self.placement.halves(self.pair).map(|(column, color)| {
            heights[column] += 1;
            (color, Spot::new(column, heights[column] - 1))
        })
    }

    /// The height at which the axis comes to rest.
    fn floor(&self, placement: Move) -> u32 {
        let taken = self.heights[placement.column()].max(self.heights[placement.child_column()]);
        (taken as u32 + u32::from(placement.side() == Side::Down)) * ROW
    }
}

/// A falling pair that a person steers. It is always over one of the reachable moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hand {
    pub falling: Falling,
    moves: MoveSet,
    /// Whether it stays above the columns, as it does while the clock is stopped.
    hovers: bool,
    lifts: u8,
    rested: u32,
    /// Whether a turn has just been barred on both sides. The next one turns the pair over.
    is_wedged: bool,
}

impl Hand {
    pub fn new(pair: Pair, heights: [usize; COLUMNS], hovers: bool) -> Hand {
        let placement = Move::new(DEATH.column, Side::Up).expect("a pair starts on the board");
        let falling = Falling { pair, placement, height: START, heights };
        let moves = MoveSet::reachable(heights);
        Hand { falling, moves, hovers, lifts: 0, rested: 0, is_wedged: false }
    }

    /// Moves one column to the left (-1) or right (1). Tells whether it could.
    pub fn shift(&mut self, columns: isize) -> bool {
        self.go(columns, self.falling.placement.side(), 0)
    }

    /// Moves as far towards a column as it can.
    pub fn slide_to(&mut self, column: usize) {
        let gap = column.min(COLUMNS) as isize - self.falling.placement.column() as isize;
        for _ in 0..gap.abs() {
            self.shift(gap.signum());
        }
    }

    /// Turns so many quarters clockwise. Whatever is in the child's way pushes the axis back.
    pub fn turn(&mut self, quarters: usize) {
        let from = self.falling.placement.side();
        let turned = |quarters: usize| Side::ALL[(from as usize + quarters) % Side::ALL.len()];
        let side = turned(quarters);
        let (columns, rows) = match side {
            Side::Up => (0, 0),
            Side::Right => (-1, 0),
            Side::Down => (0, 1),
            Side::Left => (1, 0),
        };
        if self.go(0, side, 0) || self.go(columns, side, rows) || columns == 0 {
            return;
        }
        let swap = if from == Side::Up { 1 } else { -1 };
        self.is_wedged = !(self.is_wedged && self.go(0, turned(2), swap));
    }

    /// Falls for one frame. Tells whether it is time to lock.
    pub fn fall(&mut self, is_pushed: bool) -> bool {
        let floor = self.falling.floor(self.falling.placement);
        let speed = if is_pushed { PUSHED } else { 1 };
        self.falling.height = self.falling.height.saturating_sub(speed).max(floor);
        let rests = self.falling.height == floor;
        self.rested += u32::from(rests);
        rests && (is_pushed || self.rested > GRACE)
    }

    /// The frames that it takes to push it all the way down.
    pub fn frames_left(&self) -> u32 {
        (self.falling.height - self.falling.floor(self.falling.placement)).div_ceil(PUSHED)
    }

    /// Moves the axis by so many columns and rows, with the child on `side`, if there is room.
    fn go(&mut self, columns: isize, side: Side, rows: i32) -> bool {
        let column = self.falling.placement.column().checked_add_signed(columns);
        let placement = column.and_then(|column| Move::new(column, side));
        let Some(placement) = placement.filter(|&placement| self.moves.contains(placement)) else {
            return false;
        };
        let floor = self.falling.floor(placement);
        let wanted = self.falling.height.saturating_add_signed(rows * ROW as i32);
        let height = floor.max(if self.hovers { START } else { wanted });
        let is_lifted = !self.hovers && height > self.falling.height;
        // A pair is in a row until it has left it altogether.
        let has_room = wanted.next_multiple_of(ROW) >= floor && height <= VISIBLE_ROWS as u32 * ROW;
        if !(self.hovers || has_room) || (is_lifted && self.lifts == LIFTS) {
            return false;
        }
        (self.falling.placement, self.falling.height) = (placement, height);
        self.lifts += u8::from(is_lifted);
        self.is_wedged = false;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hand(heights: [usize; COLUMNS], hovers: bool) -> Hand {
        Hand::new(Pair::new(Color::Red, Color::Blue), heights, hovers)
    }

    /// The moves over which steps and turns can bring the pair before it has fallen.
    fn steerable(start: Hand) -> MoveSet {
        let place = |hand: &Hand| (hand.falling, hand.is_wedged);
        let (mut found, mut next) = (vec![start], 0);
        while let Some(&from) = found.get(next) {
            let mut steered = [from; 4];
            steered[0].shift(-1);
            steered[1].shift(1);
            steered[2].turn(1);
            steered[3].turn(3);
            for hand in steered {
                if !found.iter().any(|known| place(known) == place(&hand)) {
                    found.push(hand);
                }
            }
            next += 1;
        }
        found.iter().map(|hand| hand.falling.placement).collect()
    }

    #[test]
    fn every_reachable_move_can_be_steered_to() {
        for code in 0..4usize.pow(COLUMNS as u32) {
            let heights = std::array::from_fn(|column| [3, 11, 12, 13][code >> (2 * column) & 3]);
            for hovers in [false, true].into_iter().filter(|_| heights[DEATH.column] < 12) {
                let moves = steerable(hand(heights, hovers));
                assert_eq!(moves, MoveSet::reachable(heights), "{heights:?}, {hovers}");
            }
        }
    }

    #[test]
    fn a_pair_cannot_pass_a_column_that_it_has_fallen_below() {
        let mut hand = hand([0, 9, 0, 0, 0, 0], false);
        (0..3 * FREE_FALL - 1).for_each(|_| assert!(!hand.fall(false)));
        assert!(hand.clone().shift(-1));
        hand.fall(false);
        assert!(!hand.shift(-1));
        hand.turn(3);
        assert_eq!(hand.falling.placement.to_string(), "4L");
    }

    #[test]
    fn no_steering_keeps_a_pair_in_the_air() {
        let mut hand = hand([0; COLUMNS], false);
        let locks = |_: &u32| {
            hand.turn(1);
            hand.fall(false)
        };
        let frames = (0..1000).find(locks).expect("the pair locks");
        assert!(frames > START + GRACE);
    }
}
