//! Bitboards as arrays of numbers, and their stable hash.
//!
//! An array has a byte for each cell, and a plane has a bit. For one column, going between them is
//! transposing a small matrix of bits. All columns go at once, in one vector.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use bytemuck::cast;

use super::kernel::Planes;
use super::lanes::{Baseline, Cells, Lanes};
use super::{Bitboard, BitboardError, LANE, lowest_rows};
use crate::rules::{COLUMNS, ROWS, Spot, VISIBLE_ROWS};

pub(crate) const HIGHEST_NUMBER: u8 = 7;
const LANES: usize = 8;

/// A byte for each column and two spare ones, twice: for the lowest eight rows, and for the others.
type Words = Cells<Baseline>;

impl Bitboard {
    /// The 13 rows, top first: 0 is empty, 1 to 5 are `R G B Y P`, 6 is nuisance and 7 hard.
    ///
    /// ```
    /// let board: puyochain::Bitboard = "RGBYPO".parse()?;
    /// assert_eq!(board.to_array()[12], [1, 2, 3, 4, 5, 6]);
    /// # Ok::<(), puyochain::notation::ReadError>(())
    /// ```
    #[inline(always)]
    pub fn to_array(&self) -> [[u8; COLUMNS]; ROWS] {
        let mut arrays = [[[0; COLUMNS]; ROWS]];
        Planes::<Baseline>::load(self).write_arrays(&mut arrays);
        arrays[0]
    }

    /// The board whose lowest rows are `rows`, in the form of [`to_array`](Bitboard::to_array).
    ///
    /// ```
    /// use puyochain::Bitboard;
    ///
    /// let board = Bitboard::from_array(&[[1, 0, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0]])?;
    /// assert_eq!(board.chain_len(), 1);
    /// assert!(Bitboard::from_array(&[[9; 6]]).is_err());
    /// # Ok::<(), puyochain::bitboard::BitboardError>(())
    /// ```
    #[inline]
    pub fn from_array(rows: &[[u8; COLUMNS]]) -> Result<Bitboard, BitboardError> {
        // Each usual height gets code of its own.
        let board = match rows.len() {
            ROWS => from_rows::<ROWS>(rows),
            VISIBLE_ROWS => from_rows::<VISIBLE_ROWS>(rows),
            ..VISIBLE_ROWS => from_few_rows(rows),
            too_many => return Err(BitboardError::Rows(too_many)),
        };
        board.ok_or_else(|| wrong_number(rows))
    }

    /// A hash of the cells that is the same on every machine and in every release, for tables
    /// that are saved or shared. Like any hash, it may be the same for two boards.
    ///
    /// ```
    /// let board: puyochain::Bitboard = "RRB...".parse()?;
    /// assert_eq!(board.stable_hash(), 6_736_412_432_399_120_403);
    /// # Ok::<(), puyochain::notation::ReadError>(())
    /// ```
    #[inline]
    pub fn stable_hash(&self) -> u64 {
        // The multipliers are SplitMix64's. Folding a full product mixes its high bits down.
        let mix = |state: u64, word: u64| {
            let product = u128::from(state ^ word) * 0xbf58_476d_1ce4_e5b9;
            (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x94d0_49bb_1331_11eb)
        };
        // Six lanes fill a plane's low word and half of its high one.
        let [a, b, c] = self.planes;
        let high = |plane: u128| (plane >> (4 * LANE)) as u64;
        let words = [a as u64, b as u64, c as u64, high(a) << 32 | high(b), high(c)];
        let hash = words.into_iter().fold(0x9e37_79b9_7f4a_7c15, mix);
        hash ^ hash >> 32
    }
}

impl<L: Lanes> Planes<L> {
    /// Gives each board's array its lowest `HEIGHT` rows, as in [`Bitboard::to_array`].
    #[inline(always)]
    pub(crate) fn write_arrays<const HEIGHT: usize>(self, arrays: &mut [[[u8; COLUMNS]; HEIGHT]]) {
        let [ones, twos, fours] = numbers_of_codes(self.0);
        let [ones, twos, fours] = [ones.unzip_halves(), twos.unzip_halves(), fours.unzip_halves()];
        let nibbles = transpose([ones, twos, fours, Cells::new(0)]);
        unrolled!(board in 0..L::ABREAST => {
            let numbers = arrays[board].as_flattened_mut();
            // Eight numbers are stored at once. The two spare ones give way to the next row's.
            unrolled!(from_top in 0..HEIGHT => {
                let row = HEIGHT - 1 - from_top;
                let halves = nibbles[row % 4].lowered(row & 4) & every_byte(0xf);
                let wide = cast::<_, [[u8; LANES]; 2]>(halves.bits_of(board))[row / 8];
                let len = if row == 0 { COLUMNS } else { LANES };
                numbers[from_top * COLUMNS..][..len].copy_from_slice(&wide[..len]);
            });
        });
    }
}

/// `None` if a number stands for no cell.
#[inline(always)]
fn from_rows<const HEIGHT: usize>(rows: &[[u8; COLUMNS]]) -> Option<Bitboard> {
    // Eight numbers load at once, so the spare lanes get cells of the next row.
    let numbers = rows[..HEIGHT].as_flattened();
    let load = |start: usize| u64::from_le_bytes(numbers[start..].as_chunks().0[0]);
    let mut wide = [0; LANE];
    wide[0] = load(numbers.len() - LANES) >> 16;
    unrolled!(row in 1..HEIGHT => {
        wide[row] = load((HEIGHT - 1 - row) * COLUMNS);
    });
    let (mut nibbles, mut all) = ([Words::new(0); 4], Words::new(0));
    unrolled!(row in 0..4 => {
        let two_rows = |low: usize| Words::new(cast([wide[low], wide[low + 8]]));
        all = all | two_rows(row) | two_rows(row + 4);
        nibbles[row] = two_rows(row) | (two_rows(row + 4) & every_byte(0xf)).raised(4);
    });
    let [ones, twos, fours, _] = transpose(nibbles);
    let [a, b, c] = codes_of_numbers([ones, twos, fours]);
    let plane = |halves: Words| halves.zip_halves() & Words::new(lowest_rows(LANE));
    let is_valid = (all - every_byte(HIGHEST_NUMBER)).is_empty();
    is_valid.then_some(Planes([plane(a), plane(b), plane(c)]).store())
}

fn from_few_rows(rows: &[[u8; COLUMNS]]) -> Option<Bitboard> {
    let mut all = [[0; COLUMNS]; ROWS];
    all[ROWS - rows.len()..].copy_from_slice(rows);
    from_rows::<ROWS>(&all)
}

#[cold]
fn wrong_number(rows: &[[u8; COLUMNS]]) -> BitboardError {
    let mut numbers = rows.iter().rev().flatten().enumerate();
    let (index, &number) =
        numbers.find(|&(_, &number)| number > HIGHEST_NUMBER).expect("one was seen");
    BitboardError::Number(number, Spot::new(index % COLUMNS, index / COLUMNS))
}

/// Bit `i` of each nibble of word `j` becomes bit `j` of the same nibble of word `i`.
///
/// So the three bits of a column's numbers, a word each, become words whose nibbles are the numbers
/// of every fourth row, and the other way round.
#[inline(always)]
fn transpose<L: Lanes>([a, b, c, d]: [Cells<L>; 4]) -> [Cells<L>; 4] {
    let ([a, c], [b, d]) = (exchange([a, c], 2, 0x33), exchange([b, d], 2, 0x33));
    let ([a, b], [c, d]) = (exchange([a, b], 1, 0x55), exchange([c, d], 1, 0x55));
    [a, b, c, d]
}

#[inline(always)]
fn exchange<L: Lanes>([first, second]: [Cells<L>; 2], width: usize, mask: u8) -> [Cells<L>; 2] {
    let differing = (first.lowered(width) ^ second) & every_byte(mask);
    [first ^ differing.raised(width), second ^ differing]
}

#[inline(always)]
fn every_byte<L: Lanes>(byte: u8) -> Cells<L> {
    Cells::new(u128::from_le_bytes([byte; 16]))
}

/// From the bits of the numbers to those of the planes' codes, for all cells at once:
///
/// ```text
/// cell     .  R  G  B  Y  P  O  H
/// number   0  1  2  3  4  5  6  7
/// code     0  2  4  5  6  7  1  3
/// ```
#[inline(always)]
pub(crate) fn codes_of_numbers<T>([ones, twos, fours]: [T; 3]) -> [T; 3]
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Sub<Output = T>,
{
    let (both, either) = (ones & fours, ones | fours);
    [both | (either & twos), both | (either - twos), twos ^ fours]
}

/// The way back.
#[inline(always)]
fn numbers_of_codes<L: Lanes>([ones, twos, fours]: [Cells<L>; 3]) -> [Cells<L>; 3] {
    let nuisance = ones - fours;
    [(twos - fours) | (ones & fours), (fours - twos) | nuisance, (fours & twos) | nuisance]
}
