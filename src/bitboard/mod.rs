//! The fast engine for one board: 6 x 13 cells in three bit planes.
//!
//! Each plane has a 16-bit lane for each column, with the floor in the lowest bit.
//! A cell's three bits, one from each plane, tell which of eight kinds it is.

mod array;
mod backend;
mod cell_set;
mod features;
pub(crate) mod kernel;
pub(crate) mod lanes;
pub(crate) mod placing;
mod scored;

use std::fmt;

pub(crate) use array::{HIGHEST_NUMBER, codes_of_numbers};
#[doc(hidden)]
pub use backend::Backend;
pub(crate) use backend::Job;
pub use cell_set::CellSet;

use crate::board::Board;
use crate::rules::{COLUMNS, Cell, Color, DEATH, Move, MoveSet, Pair, ROWS, Scoring, Size, Spot};
use kernel::Planes;
use lanes::{Baseline, Portable};
pub(crate) use scored::FireOn;

/// The cell for each code. Bit 0 without bit 2 marks nuisance, and clearing bit 1 softens a hard
/// puyo.
pub(crate) const CODES: [Cell; 8] = [
    Cell::Empty,
    Cell::Nuisance,
    Cell::Color(Color::Red),
    Cell::Hard,
    Cell::Color(Color::Green),
    Cell::Color(Color::Blue),
    Cell::Color(Color::Yellow),
    Cell::Color(Color::Purple),
];

/// The bits of a plane that one column takes.
pub(crate) const LANE: usize = 16;

pub(crate) const NUISANCE_CODE: usize = 1;

/// The code of a puyo of this colour.
#[inline(always)]
pub(crate) const fn color_code(color: Color) -> usize {
    color as usize + if matches!(color, Color::Red) { 2 } else { 3 }
}

/// The bit of a plane that stands for `spot`.
#[inline(always)]
pub(crate) const fn bit(spot: Spot) -> u128 {
    1 << (LANE * spot.column + spot.row)
}

/// The bits of a plane that stand for the lowest `count` rows.
pub(crate) const fn lowest_rows(count: usize) -> u128 {
    const FLOOR: u128 = 0x0001_0001_0001_0001_0001_0001;
    FLOOR * ((1 << count) - 1)
}

/// A standard board of coloured, nuisance and hard puyos, in 48 bytes. Nothing here allocates.
///
/// ```
/// use puyochain::Bitboard;
///
/// let mut board: Bitboard = "..B...\n..BBYB\nRRRRBB".parse()?;
/// assert_eq!(board.chain_len(), 2);
/// assert_eq!(board.fire_scored().score, 700);
/// assert_eq!(board, "....Y.".parse()?);
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard {
    pub(crate) planes: [u128; 3],
}

/// The length and score of a chain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The number of rounds.
    pub chain: usize,
    /// The points scored by all of them.
    pub score: u32,
}

/// One round of a chain on the bitboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RoundOutcome {
    /// The points that it scored.
    pub score: u32,
    /// The most rows that any one puyo fell after it.
    pub fall: u32,
}

/// Why a [`Bitboard`] cannot hold something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BitboardError {
    /// The board is not 6 x 12 under one hidden row.
    #[error("the bitboard engine holds 6x12 boards, and this one is {0}")]
    Size(Size),
    /// Iron, wall, point and sun cells have no code.
    #[error("the bitboard engine holds no {} cells, and there is one at {}", .0.name(), .1)]
    Cell(Cell, Spot),
    /// The place is not on a standard board.
    #[error("the place is off the board")]
    OffBoard,
    /// Groups are to pop from another size than four.
    #[error("the bitboard engine pops groups of four, and these pop from {0}")]
    Pop(usize),
    /// An array has too many rows.
    #[error("a board has at most 13 rows, and this array has {0}")]
    Rows(usize),
    /// A number in an array stands for no cell.
    #[error("a cell is a number from 0 to 7, and there is {0} at {1}")]
    Number(u8, Spot),
}

/// Why a pair cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// A full column is in the pair's way.
    #[error("{0} is unreachable: a full column is in the way")]
    Unreachable(Move),
    /// The board is dead.
    #[error("column 3 is full, so the game is over")]
    Dead,
}

impl Bitboard {
    /// The empty board.
    pub const EMPTY: Bitboard = Bitboard { planes: [0; 3] };

    /// The number of rounds in the board's chain.
    #[inline]
    pub fn chain_len(&self) -> usize {
        Backend::best().run(backend::ChainLen(self))
    }

    /// Runs the chain, leaves what remains, and returns the number of rounds.
    ///
    /// Floating puyos fall only after a pop, as in [`Board::chain`].
    #[inline]
    pub fn fire(&mut self) -> usize {
        Backend::best().fire(self)
    }

    /// The same as [`fire`](Bitboard::fire), with the score.
    #[inline]
    pub fn fire_scored(&mut self) -> Outcome {
        Backend::best().fire_scored(self)
    }

    /// The same as [`fire_scored`](Bitboard::fire_scored), by another scoring than Tsu's.
    ///
    /// ```
    /// use puyochain::{Bitboard, Scoring};
    ///
    /// let mut board: Bitboard = "RRRR..".parse()?;
    /// assert_eq!(board.fire_with(&Scoring::preset("fever-arle").unwrap()).score, 160);
    /// # Ok::<(), puyochain::notation::ReadError>(())
    /// ```
    #[inline]
    pub fn fire_with(&mut self, scoring: &Scoring) -> Outcome {
        Backend::best().run(FireOn { board: self, so_far: Outcome::default(), scoring })
    }

    /// Lets every puyo fall as far as it can.
    pub fn settle(&mut self) {
        *self = Planes::<Portable>::load(self).settled().store();
    }

    /// The cell at `spot`, or `None` off the board.
    pub fn get(&self, spot: Spot) -> Option<Cell> {
        let code = || {
            self.planes
                .iter()
                .rev()
                .fold(0, |code, plane| 2 * code + usize::from(plane & bit(spot) != 0))
        };
        (spot.column < COLUMNS && spot.row < ROWS).then(|| CODES[code()])
    }

    /// Puts `cell` at `spot`.
    pub fn set(&mut self, spot: Spot, cell: Cell) -> Result<(), BitboardError> {
        self.get(spot).ok_or(BitboardError::OffBoard)?;
        let code =
            CODES.iter().position(|&known| known == cell).ok_or(BitboardError::Cell(cell, spot))?;
        self.write(spot, code);
        Ok(())
    }

    /// The row in which a puyo dropped into each column comes to rest.
    #[inline]
    pub fn heights(&self) -> [usize; COLUMNS] {
        std::array::from_fn(|column| self.height(column))
    }

    #[inline]
    pub(crate) fn height(&self, column: usize) -> usize {
        LANE - ((self.occupied() >> (LANE * column)) as u16).leading_zeros() as usize
    }

    /// The same for a board on which nothing floats, without the slow search from the top.
    #[inline(always)]
    pub(crate) fn settled_height(&self, column: usize) -> usize {
        let bytes = self.occupied().to_le_bytes();
        let (columns, _) = bytes.as_chunks::<2>();
        u32::from(u16::from_le_bytes(columns[column % 8])).trailing_ones() as usize
    }

    /// The moves that the next pair can reach. There are none on a dead board.
    #[inline]
    pub fn moves(&self) -> MoveSet {
        Planes::<Baseline>::load(self).reachable()
    }

    /// Drops `pair` if it can reach the move, without firing.
    ///
    /// ```
    /// use puyochain::Bitboard;
    /// use puyochain::bitboard::PlaceError;
    ///
    /// let (mut board, pair, upright) = (Bitboard::EMPTY, "RB".parse()?, "3U".parse()?);
    /// for _ in 0..6 {
    ///     board.try_place(pair, upright)?;
    /// }
    /// assert_eq!(board.try_place(pair, upright), Err(PlaceError::Dead));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn try_place(&mut self, pair: Pair, placement: Move) -> Result<(), PlaceError> {
        if self.is_dead() {
            return Err(PlaceError::Dead);
        }
        if !self.moves().contains(placement) {
            return Err(PlaceError::Unreachable(placement));
        }
        self.place(pair, placement);
        Ok(())
    }

    /// Drops `pair` without asking whether the move is reachable, and without firing.
    /// A puyo above the hidden row vanishes.
    #[inline]
    pub fn place(&mut self, pair: Pair, placement: Move) {
        for (column, color) in placement.halves(pair) {
            self.drop_color(column, color);
        }
    }

    /// Whether column 3, row 12 is filled, which ends a game.
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.occupied() & bit(DEATH) != 0
    }

    #[inline]
    pub(crate) fn occupied(&self) -> u128 {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    /// Whether no puyo floats.
    ///
    /// ```
    /// let mut board: puyochain::Bitboard = "RR....\nG.....".parse()?;
    /// assert!(!board.is_settled());
    /// board.settle();
    /// assert!(board.is_settled());
    /// # Ok::<(), puyochain::notation::ReadError>(())
    /// ```
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.floating() == 0
    }

    /// Whether no puyo floats on any of `boards`.
    #[inline]
    pub(crate) fn are_settled(boards: &[Bitboard]) -> bool {
        boards.iter().fold(0, |floating, board| floating | board.floating()) == 0
    }

    /// The puyos that have an empty cell right under them.
    #[inline]
    pub(crate) fn floating(&self) -> u128 {
        // No column crosses the middle, and two halves vectorise where 128 bits do not.
        let [occupied, floor] =
            [self.occupied(), lowest_rows(1)].map(bytemuck::cast::<u128, [u64; 2]>);
        bytemuck::cast([0, 1].map(|half| occupied[half] & !(occupied[half] << 1 | floor[half])))
    }

    /// Drops one puyo on top of `column`. Above the hidden row it vanishes.
    #[inline]
    fn drop_color(&mut self, column: usize, color: Color) {
        let row = self.height(column);
        if row < ROWS {
            self.write(Spot::new(column, row), color_code(color));
        }
    }

    #[inline]
    fn write(&mut self, spot: Spot, code: usize) {
        for (index, plane) in self.planes.iter_mut().enumerate() {
            *plane = *plane & !bit(spot) | (bit(spot) * (code >> index & 1) as u128);
        }
    }
}

impl TryFrom<&Board> for Bitboard {
    type Error = BitboardError;

    fn try_from(board: &Board) -> Result<Bitboard, BitboardError> {
        if board.size() != Size::STANDARD {
            return Err(BitboardError::Size(board.size()));
        }
        let mut bitboard = Bitboard::EMPTY;
        Size::STANDARD.spots().try_for_each(|spot| bitboard.set(spot, board[spot]))?;
        Ok(bitboard)
    }
}

impl From<Bitboard> for Board {
    fn from(bitboard: Bitboard) -> Board {
        let mut board = Board::default();
        for spot in Size::STANDARD.spots() {
            board[spot] = bitboard.get(spot).unwrap_or_default();
        }
        board
    }
}

/// The same text as [`Board`] writes.
impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Board::from(*self).fmt(f)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitboard\n{self}")
    }
}
