//! Pairs, and the 22 moves.

use std::fmt;
use std::str::FromStr;

use super::{COLUMNS, Color};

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
    #[inline]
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
        let mut colors = text.chars().map(Color::from_letter);
        match [colors.next(), colors.next(), colors.next()] {
            [Some(Some(axis)), Some(Some(child)), None] => Ok(Pair { axis, child }),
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
    slot: u8,
}

/// The text is not a [`Move`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a move: write a column from 1 to 6 and U, R, D or L, such as 3U (there is no 1L or 6R)"
)]
pub struct MoveError(String);

impl Move {
    /// The 22 moves, in order: `1U 1R 1D 2U 2R 2D 2L ... 6L`.
    pub const ALL: [Move; 22] = {
        let mut all = [Move { slot: 0 }; 22];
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
            _ => Some(Move { slot: 4 * column as u8 + side as u8 }),
        }
    }

    /// The move's place in [`Move::ALL`], from 0 to 21.
    ///
    /// ```
    /// use puyochain::Move;
    ///
    /// let placement: Move = "2U".parse()?;
    /// assert_eq!(placement.index(), 3);
    /// assert_eq!(Move::from_index(3), Some(placement));
    /// # Ok::<(), puyochain::MoveError>(())
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        // Four for each column, less the two that do not exist: 1L and 6R.
        let slot = self.slot();
        slot - (slot > 3) as usize - (slot > 21) as usize
    }

    /// The move with this [`index`](Move::index).
    #[inline]
    pub const fn from_index(index: usize) -> Option<Move> {
        if index < Move::ALL.len() { Some(Move::ALL[index]) } else { None }
    }

    /// The move's bit in a [`MoveSet`](super::MoveSet): four a column, one for each side.
    #[inline]
    pub(crate) const fn slot(self) -> usize {
        self.slot as usize
    }

    #[inline]
    pub(super) const fn from_slot(slot: u8) -> Move {
        Move { slot }
    }

    /// The axis's column, from zero.
    #[inline]
    pub const fn column(self) -> usize {
        self.slot() / 4
    }

    /// The child's side.
    #[inline]
    pub const fn side(self) -> Side {
        // The compiler sees that this is no work, which it does not with `Side::ALL`.
        match self.slot % 4 {
            0 => Side::Up,
            1 => Side::Right,
            2 => Side::Down,
            _ => Side::Left,
        }
    }

    /// The child's column, from zero.
    pub const fn child_column(self) -> usize {
        match self.side() {
            Side::Left => self.column() - 1,
            Side::Right => self.column() + 1,
            Side::Up | Side::Down => self.column(),
        }
    }

    /// The column and colour of each half of `pair`, in the order in which they land.
    pub(crate) const fn halves(self, pair: Pair) -> [(usize, Color); 2] {
        let (axis, child) = ((self.column(), pair.axis), (self.child_column(), pair.child));
        if matches!(self.side(), Side::Down) { [child, axis] } else { [axis, child] }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column() + 1, self.side().letter())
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
        let named = || {
            let &[column, side] = text.as_bytes() else { return None };
            let side = b"URDL".iter().position(|letter| letter.eq_ignore_ascii_case(&side))?;
            Move::new(column.checked_sub(b'1')?.into(), Side::ALL[side])
        };
        named().ok_or_else(|| MoveError(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_is_a_place_in_the_list() {
        assert!(Move::ALL.map(Move::index).into_iter().eq(0..22));
        assert_eq!(Move::from_index(22), None);
    }

    #[test]
    fn moves_off_the_board_do_not_parse() {
        for text in ["1L", "6R", "0U", "7U", "3", "3UU", ""] {
            assert!(text.parse::<Move>().is_err(), "{text}");
        }
        assert_eq!("4l".parse(), Ok(Move::new(3, Side::Left).unwrap()));
    }
}
