//! Pairs, the 22 moves, and which of them a player can reach.

use std::fmt;
use std::str::FromStr;

use super::{COLUMNS, Color, DEATH, VISIBLE_ROWS};

/// Two puyos that fall together, written axis first: `RB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    /// The puyo that the pair turns around.
    pub axis: Color,
    /// The other puyo.
    pub child: Color,
}

/// The text is not a [`Pair`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a pair: write two of the letters R G B Y P, such as RB")]
pub struct PairError(String);

impl Pair {
    /// The pair of `axis` and `child`.
    pub const fn new(axis: Color, child: Color) -> Pair {
        Pair { axis, child }
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.axis.letter(), self.child.letter())
    }
}

impl FromStr for Pair {
    type Err = PairError;

    fn from_str(text: &str) -> Result<Pair, PairError> {
        match text.chars().map(Color::from_letter).collect::<Vec<_>>()[..] {
            [Some(axis), Some(child)] => Ok(Pair { axis, child }),
            _ => Err(PairError(text.to_owned())),
        }
    }
}

/// Where the child of a pair is, seen from the axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// `U`
    Up,
    /// `R`
    Right,
    /// `D`
    Down,
    /// `L`
    Left,
}

impl Side {
    /// The four sides, clockwise from the top.
    pub const ALL: [Side; 4] = [Side::Up, Side::Right, Side::Down, Side::Left];

    const fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self as usize]
    }
}

/// Where a pair goes: the axis's column and the child's side, written `3U` or `4L`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    column: u8,
    side: Side,
}

/// The text is not a [`Move`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a move: write a column from 1 to 6 and U, R, D or L, such as 3U (there is no 1L or 6R)")]
pub struct MoveError(String);

impl Move {
    /// The 22 moves, in order: `1U 1R 1D 2U 2R 2D 2L ... 6L`.
    pub const ALL: [Move; 22] = {
        let mut all = [Move { column: 0, side: Side::Up }; 22];
        let (mut found, mut candidate) = (0, 0);
        while found < all.len() {
            if let Some(valid) = Move::new(candidate / 4, Side::ALL[candidate % 4]) {
                all[found] = valid;
                found += 1;
            }
            candidate += 1;
        }
        all
    };

    /// The move with the axis in `column` (from zero), unless a puyo would be off the board.
    pub const fn new(column: usize, side: Side) -> Option<Move> {
        match side {
            _ if column >= COLUMNS => None,
            Side::Left if column == 0 => None,
            Side::Right if column == COLUMNS - 1 => None,
            _ => Some(Move { column: column as u8, side }),
        }
    }

    /// The axis's column, from zero.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The child's side.
    pub const fn side(self) -> Side {
        self.side
    }

    /// The child's column, from zero.
    pub const fn child_column(self) -> usize {
        match self.side {
            Side::Left => self.column() - 1,
            Side::Right => self.column() + 1,
            Side::Up | Side::Down => self.column(),
        }
    }

    /// The column and colour of each half of `pair`, in the order in which they land.
    pub(crate) const fn halves(self, pair: Pair) -> [(usize, Color); 2] {
        let (axis, child) = ((self.column(), pair.axis), (self.child_column(), pair.child));
        if matches!(self.side, Side::Down) { [child, axis] } else { [axis, child] }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column + 1, self.side.letter())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Move, MoveError> {
        let named = Move::ALL.into_iter().find(|candidate| candidate.to_string().eq_ignore_ascii_case(text));
        named.ok_or_else(|| MoveError(text.to_owned()))
    }
}

/// A set of moves: four bits a column, one for each side. It iterates in the order of [`Move::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveSet(u32);

impl MoveSet {
    pub(crate) const NONE: MoveSet = MoveSet(0);
    pub(crate) const ALL: MoveSet = MoveSet::within(0, COLUMNS - 1);

    /// The moves that keep both puyos between two columns, those included.
    const fn within(left: usize, right: usize) -> MoveSet {
        let columns = (1 << (4 * (right + 1))) - (1 << (4 * left));
        MoveSet(columns & !MoveSet::bit(left, Side::Left) & !MoveSet::bit(right, Side::Right))
    }

    const fn bit(column: usize, side: Side) -> u32 {
        1 << (4 * column + side as usize)
    }

    /// The moves that a pair can reach from where it appears, over columns of these heights.
    pub(crate) fn reachable(heights: [usize; COLUMNS]) -> MoveSet {
        const FULL: usize = VISIBLE_ROWS;
        let start = DEATH.column;
        if heights[start] >= FULL {
            return MoveSet::NONE;
        }
        let span_below = |limit: usize| {
            let left = (0..start).rev().take_while(|&column| heights[column] < limit).count();
            let right = (start + 1..COLUMNS).take_while(|&column| heights[column] < limit).count();
            (start - left, start + right)
        };
        let (left, right) = span_below(FULL);
        let floor_kick = heights[left..=right].contains(&(FULL - 1));
        let quick_turn = left == right;
        if !floor_kick && !quick_turn {
            return MoveSet::within(left, right);
        }
        let (left, right) = span_below(FULL + 1);
        // The axis never rises above the hidden row.
        let axis_too_high = (left..=right).filter(|&column| heights[column] == FULL);
        axis_too_high
            .fold(MoveSet::within(left, right), |set, column| MoveSet(set.0 & !MoveSet::bit(column, Side::Down)))
    }

    /// Without the moves that only swap the halves of a pair of one colour.
    pub(crate) fn distinct_for(self, pair: Pair) -> MoveSet {
        const UP_AND_RIGHT: u32 = 0x33_3333;
        if pair.axis == pair.child { MoveSet(self.0 & UP_AND_RIGHT) } else { self }
    }

    /// The moves in `bits`: four a column from the left, each four in the order of [`Side::ALL`].
    #[inline]
    pub(crate) fn from_bits(bits: u32) -> MoveSet {
        MoveSet(bits & MoveSet::ALL.0)
    }

    #[inline]
    pub(crate) fn only(placement: Move) -> MoveSet {
        MoveSet(MoveSet::bit(placement.column(), placement.side))
    }

    #[inline]
    pub(crate) fn contains(self, placement: Move) -> bool {
        self.0 & MoveSet::bit(placement.column(), placement.side) != 0
    }
}

impl std::ops::BitAnd for MoveSet {
    type Output = MoveSet;

    #[inline]
    fn bitand(self, other: MoveSet) -> MoveSet {
        MoveSet(self.0 & other.0)
    }
}

impl std::ops::BitOr for MoveSet {
    type Output = MoveSet;

    #[inline]
    fn bitor(self, other: MoveSet) -> MoveSet {
        MoveSet(self.0 | other.0)
    }
}

impl std::ops::Sub for MoveSet {
    type Output = MoveSet;

    #[inline]
    fn sub(self, other: MoveSet) -> MoveSet {
        MoveSet(self.0 & !other.0)
    }
}

impl Iterator for MoveSet {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
        self.0 &= self.0 - 1;
        Some(Move { column: lowest / 4, side: Side::ALL[usize::from(lowest % 4)] })
    }

    #[inline]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unreachable(heights: [usize; COLUMNS]) -> String {
        let reachable = MoveSet::reachable(heights);
        let barred = Move::ALL.into_iter().filter(|&placement| !reachable.contains(placement));
        barred.map(|placement| placement.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn full_columns_bar_moves_unless_the_pair_can_climb() {
        assert_eq!(unreachable([0; 6]), "");
        assert_eq!(unreachable([0, 12, 0, 0, 0, 0]), "1U 1R 1D 2U 2R 2D 2L 3L");
        assert_eq!(unreachable([0, 0, 0, 0, 0, 12]), "5R 6U 6D 6L");
        assert_eq!(unreachable([0, 12, 11, 0, 0, 0]), "2D");
        assert_eq!(unreachable([0, 12, 0, 0, 0, 11]), "2D");
        assert_eq!(unreachable([0, 12, 0, 12, 0, 0]), "2D 4D");
        assert_eq!(unreachable([0, 13, 0, 12, 0, 0]), "1U 1R 1D 2U 2R 2D 2L 3L 4D");
        assert_eq!(MoveSet::reachable([0, 0, 12, 0, 0, 0]), MoveSet::NONE);
    }

    #[test]
    fn a_pair_has_22_moves_or_11_with_one_colour() {
        assert!(MoveSet::ALL.eq(Move::ALL));
        assert_eq!(MoveSet::ALL.distinct_for("RR".parse().unwrap()).count(), 11);
        assert_eq!(MoveSet::ALL.distinct_for("rb".parse().unwrap()).count(), 22);
    }

    #[test]
    fn moves_off_the_board_do_not_parse() {
        for text in ["1L", "6R", "0U", "7U", "3", "3UU", ""] {
            assert!(text.parse::<Move>().is_err(), "{text}");
        }
        assert_eq!("4l".parse(), Ok(Move::new(3, Side::Left).unwrap()));
    }
}
