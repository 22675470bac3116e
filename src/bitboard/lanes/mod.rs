//! The few operations that each instruction set supplies, and the set of cells built on them.

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
pub(crate) mod wide;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(crate) use neon::Neon;
pub(crate) use portable::Portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) use simd128::Simd128;
#[cfg(target_arch = "x86_64")]
pub(super) use x86::{Sse2, has_avx2, has_avx512, has_fast_pext, run_avx2, run_avx512};

use std::array::from_fn;

use super::{LANE, lowest_rows};

/// The lanes that every processor of the target has, for work too short to pay for a dispatch.
#[cfg(target_arch = "x86_64")]
pub(crate) type Baseline = Sse2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(crate) type Baseline = Neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) type Baseline = Simd128;
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
pub(crate) type Baseline = Portable;

/// Eight 16-bit lanes for a board: one for each column and two to spare.
pub(crate) trait Lanes: Copy {
    /// How many boards lie side by side. No operation carries a bit from one to another.
    const ABREAST: usize = 1;

    /// The same for every board.
    fn from_bits(bits: u128) -> Self;
    fn bits_of(self, board: usize) -> u128;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`
    fn and_not(self, other: Self) -> Self;
    /// Lane by lane. No sum may overflow its lane.
    fn add(self, other: Self) -> Self;
    /// Each bit one row down; the floor's are dropped.
    fn down(self) -> Self;
    /// Each lane one column to the left.
    fn left(self) -> Self;
    /// Each lane one column to the right.
    fn right(self) -> Self;
    fn is_zero(self) -> bool;

    #[inline(always)]
    fn from_each(bits: impl Fn(usize) -> u128) -> Self {
        Self::from_bits(bits(0))
    }

    #[inline(always)]
    fn to_bits(self) -> u128 {
        const { assert!(Self::ABREAST == 1, "this is for one board") };
        self.bits_of(0)
    }

    /// A bit for each board that has any set.
    #[inline(always)]
    fn nonzero_boards(self) -> u8 {
        (!self.is_zero()).into()
    }

    #[inline(always)]
    fn count_ones(self) -> u32 {
        self.to_bits().count_ones()
    }

    /// Lane by lane. No product may overflow its lane.
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let [own, other]: [[u16; 8]; 2] = bytemuck::cast([self.to_bits(), other.to_bits()]);
        Self::from_bits(bytemuck::cast(from_fn::<_, 8, _>(|lane| own[lane] * other[lane])))
    }

    /// The top bit of each byte, side by side: 16 for each board.
    #[inline(always)]
    fn byte_tops(self) -> u64 {
        // The product holds eight shifted copies, which meet in the top byte and nowhere overlap.
        let tops =
            |half: u64| (half & 0x8080_8080_8080_8080).wrapping_mul(0x2_0408_1020_4081) >> 56;
        tops(self.to_bits() as u64) | tops((self.to_bits() >> 64) as u64) << 8
    }

    /// Makes each lane of a byte of the low half and the same byte of the high half.
    #[inline(always)]
    fn zip_halves(self) -> Self {
        let bytes = self.to_bits().to_le_bytes();
        Self::from_bits(u128::from_le_bytes(from_fn(|byte| bytes[byte / 2 + byte % 2 * 8])))
    }

    /// The way back.
    #[inline(always)]
    fn unzip_halves(self) -> Self {
        let bytes = self.to_bits().to_le_bytes();
        Self::from_bits(u128::from_le_bytes(from_fn(|byte| bytes[byte % 8 * 2 + byte / 8])))
    }

    /// Starts to load `place` into the cache, where the instruction set can.
    #[inline(always)]
    fn prefetch(_place: &u64) {}

    /// Gravity: in each lane, packs the bits that `keep` marks towards the floor.
    #[inline(always)]
    fn compact(planes: [Cells<Self>; 3], keep: Cells<Self>) -> [Cells<Self>; 3] {
        close_holes(planes, keep)
    }
}

/// Gravity by shifts and masks: each pass closes the lowest hole of every column.
#[inline(always)]
fn close_holes<L: Lanes>(planes: [Cells<L>; 3], mut keep: Cells<L>) -> [Cells<L>; 3] {
    /// Enough for most rounds. Testing after each pass costs more in wrong guesses than it saves.
    const PASSES: usize = 3;
    let mut planes = [planes[0] & keep, planes[1] & keep, planes[2] & keep];
    loop {
        for _ in 0..PASSES {
            let hanging = keep & keep.carry();
            for plane in &mut planes {
                *plane = (*plane - hanging) | (*plane & hanging).down();
            }
            keep = (keep - hanging) | hanging.down();
        }
        if (keep & keep.carry()).is_empty() {
            return planes;
        }
    }
}

/// A set of cells. `a - b` is the difference.
#[derive(Clone, Copy)]
pub(crate) struct Cells<L>(L);

impl<L: Lanes> Cells<L> {
    #[inline(always)]
    pub(crate) fn new(bits: u128) -> Self {
        Cells(L::from_bits(bits))
    }

    #[inline(always)]
    pub(crate) fn for_each_board(bits: impl Fn(usize) -> u128) -> Self {
        Cells(L::from_each(bits))
    }

    #[inline(always)]
    pub(crate) fn all_if(condition: bool) -> Self {
        const MASKS: [u128; 2] = [0, u128::MAX];
        Cells::new(MASKS[usize::from(condition)])
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u128 {
        self.0.to_bits()
    }

    #[inline(always)]
    pub(crate) fn bits_of(self, board: usize) -> u128 {
        self.0.bits_of(board)
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0.is_zero()
    }

    /// A bit for each board that has a cell.
    #[inline(always)]
    pub(crate) fn boards(self) -> u64 {
        self.0.nonzero_boards().into()
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The lowest cell of the leftmost column that has one.
    #[inline(always)]
    pub(crate) fn first(self) -> Self {
        Cells::new(self.bits() & self.bits().wrapping_neg())
    }

    /// Adds one to each column: the run of cells on the floor gives way to the one cell above it.
    #[inline(always)]
    pub(crate) fn carry(self) -> Self {
        Cells(self.0.add(L::from_bits(lowest_rows(1))))
    }

    /// Each column raised so far that its floor comes to the one cell that `bases` has there.
    #[inline(always)]
    pub(crate) fn standing_on(self, bases: Self) -> Self {
        Cells(self.0.mul(bases.0))
    }

    /// The top bit of each column that has a cell.
    #[inline(always)]
    pub(crate) fn column_flags(self) -> Self {
        Cells(self.0.add(L::from_bits(lowest_rows(LANE - 1)))) - Cells::new(lowest_rows(LANE - 1))
    }

    #[inline(always)]
    pub(crate) fn up(self) -> Self {
        Cells(self.0.add(self.0))
    }

    #[inline(always)]
    pub(crate) fn down(self) -> Self {
        Cells(self.0.down())
    }

    #[inline(always)]
    pub(crate) fn left(self) -> Self {
        Cells(self.0.left())
    }

    #[inline(always)]
    pub(crate) fn right(self) -> Self {
        Cells(self.0.right())
    }

    /// The same as so many times [`up`](Cells::up). The compiler makes one shift of it.
    #[inline(always)]
    pub(crate) fn raised(mut self, rows: usize) -> Self {
        for _ in 0..rows {
            self = self.up();
        }
        self
    }

    #[inline(always)]
    pub(crate) fn lowered(mut self, rows: usize) -> Self {
        for _ in 0..rows {
            self = self.down();
        }
        self
    }

    #[inline(always)]
    pub(crate) fn byte_tops(self, board: usize) -> u16 {
        (self.0.byte_tops() >> (16 * board)) as u16
    }

    #[inline(always)]
    pub(crate) fn zip_halves(self) -> Self {
        Cells(self.0.zip_halves())
    }

    #[inline(always)]
    pub(crate) fn unzip_halves(self) -> Self {
        Cells(self.0.unzip_halves())
    }
}

set_operators!(Cells<L: Lanes>);
