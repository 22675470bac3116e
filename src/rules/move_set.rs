//! Sets of moves, and which moves a player can reach.

use std::fmt;

use super::{COLUMNS, DEATH, Move, Pair, Side, VISIBLE_ROWS};

/// A set of moves, in four bytes. `a & b`, `a | b` and `a - b` combine sets.
///
/// It is its own iterator, which takes the moves out in the order of [`Move::ALL`].
///
/// ```
/// use puyochain::MoveSet;
///
/// let upright: MoveSet = MoveSet::ALL.filter(|m| m.column() == m.child_column()).collect();
/// assert_eq!(upright.len(), 12);
/// assert!((MoveSet::ALL - upright).contains("1R".parse()?));
/// # Ok::<(), puyochain::MoveError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MoveSet(u32);

impl MoveSet {
    /// No move.
    pub const NONE: MoveSet = MoveSet(0);
    /// All 22 moves.
    pub const ALL: MoveSet = MoveSet::within(0, COLUMNS - 1);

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
        axis_too_high.fold(MoveSet::within(left, right), |set, column| {
            MoveSet(set.0 & !MoveSet::bit(column, Side::Down))
        })
    }

    /// Without the moves that only swap the halves of a pair of one colour.
    ///
    /// ```
    /// assert_eq!(puyochain::MoveSet::ALL.distinct_for("RR".parse()?).len(), 11);
    /// # Ok::<(), puyochain::PairError>(())
    /// ```
    #[inline]
    pub fn distinct_for(self, pair: Pair) -> MoveSet {
        const UP_AND_RIGHT: u32 = 0x33_3333;
        if pair.axis == pair.child { MoveSet(self.0 & UP_AND_RIGHT) } else { self }
    }

    /// The moves in `bits`: four a column from the left, each four in the order of [`Side::ALL`].
    #[inline]
    pub(crate) fn from_bits(bits: u32) -> MoveSet {
        MoveSet(bits & MoveSet::ALL.0)
    }

    /// The set of one move.
    #[inline]
    pub const fn only(placement: Move) -> MoveSet {
        MoveSet(1 << placement.slot())
    }

    /// Whether the set has this move.
    #[inline]
    pub const fn contains(self, placement: Move) -> bool {
        self.0 & MoveSet::only(placement).0 != 0
    }

    /// The number of moves.
    #[inline]
    pub const fn len(&self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no move.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Whether the set has each move, by its [`index`](Move::index): an action mask.
    ///
    /// ```
    /// let mask = puyochain::MoveSet::only("1R".parse()?).to_array();
    /// assert_eq!(mask[..3], [false, true, false]);
    /// # Ok::<(), puyochain::MoveError>(())
    /// ```
    #[inline]
    pub fn to_array(self) -> [bool; 22] {
        // Eight moves at a time is many times as fast as one. They lie within nine bits.
        const PATTERNS: usize = 1 << 9;
        static FLAGS: [[[bool; 8]; PATTERNS]; 3] = {
            let (mut flags, mut entry) = ([[[false; 8]; PATTERNS]; 3], 0);
            while entry < PATTERNS * Move::ALL.len() {
                let (bits, index) = (entry % PATTERNS, entry / PATTERNS);
                let bit = Move::ALL[index].slot() - Move::ALL[index / 8 * 8].slot();
                flags[index / 8][bits][index % 8] = bits >> bit & 1 == 1;
                entry += 1;
            }
            flags
        };
        let mut mask = [false; 22];
        for (part, flags) in mask.chunks_mut(8).enumerate() {
            let bits = self.0 as usize >> Move::ALL[8 * part].slot();
            flags.copy_from_slice(&FLAGS[part][bits % PATTERNS][..flags.len()]);
        }
        mask
    }
}

impl fmt::Debug for MoveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> MoveSet {
        moves.into_iter().fold(MoveSet::NONE, |set, placement| set | MoveSet::only(placement))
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
        Some(Move::from_slot(lowest))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (MoveSet::len(self), Some(MoveSet::len(self)))
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }
}

impl ExactSizeIterator for MoveSet {}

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
}
