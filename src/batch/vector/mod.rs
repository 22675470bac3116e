//! What each instruction set supplies beyond its `Lanes`, and the set of boards built on them.

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
pub(super) mod x86;

use crate::bitboard::lanes::{Lanes, Portable};

/// The boards in the widest back end's block.
pub(super) const WIDEST_BLOCK: usize = 512;

/// A register of 128-bit words. To the one-board kernel, each word is a board's plane.
pub(super) trait Vector: Lanes {
    type Words: AsRef<[u128]>;

    const BYTES: usize = size_of::<Self::Words>();
    /// The boards in a block: one for each bit.
    const BOARDS: usize = 8 * Self::BYTES;

    /// Calls `work` in a function that has this vector's instruction set. See `kernel!`.
    /// It is never inlined, so that each kernel is compiled once.
    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Asks for memory that will be read later to be brought into the second cache.
    #[inline(always)]
    fn prefetch_far(_place: *const u8) {}

    /// Made by `from_bits`, such a constant has its logic done word by word.
    fn splat(byte: u8) -> Self;
    fn lanes(self) -> Self::Words;
    /// Bits may or may not cross from byte to byte. Once inlined, `bits` is a constant.
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    /// One step in transposing a matrix of 16 x 16 bytes in each lane, for two rows that are
    /// `distance` apart: 8, then 4, 2 and 1. Interleaving their bytes will do at every distance.
    fn mix_bytes(self, other: Self, distance: usize) -> [Self; 2];
}

/// Plain Rust, which a 64-bit processor runs as two words.
impl Vector for Portable {
    type Words = [u128; 1];

    inlined! {
        fn splat(byte: u8) -> Self = Self(u128::from_le_bytes([byte; 16]));
        fn lanes(self) -> Self::Words = [self.0];
        fn shift_left(self, bits: u32) -> Self = Self(self.0 << bits);
        fn shift_right(self, bits: u32) -> Self = Self(self.0 >> bits);
        fn mix_bytes(self, other: Self, distance: usize) -> [Self; 2] = {
            let width = 8 * distance as u32;
            exchange([self, other], Self(u128::MAX / ((1 << width) + 1)), width)
        };
    }
}

/// Swaps the high blocks of one row with the low blocks of another. Each is `width` bits wide.
#[inline(always)]
pub(super) fn exchange<V: Vector>([first, second]: [V; 2], low_blocks: V, width: u32) -> [V; 2] {
    let difference = first.shift_right(width).xor(second).and(low_blocks);
    [first.xor(difference.shift_left(width)), second.xor(difference)]
}

/// One bit for each board of a block: a set of boards. `a - b` is the difference.
#[derive(Clone, Copy)]
pub(super) struct Boards<V>(pub V);

impl<V: Vector> Boards<V> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Boards(V::splat(0))
    }

    #[inline(always)]
    pub(super) fn all() -> Self {
        Boards(V::splat(u8::MAX))
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0.lanes().as_ref().iter().map(|lane| lane.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.lanes().as_ref().iter().fold(0, |any, lane| any | lane) == 0
    }
}

impl<V: Vector> std::ops::Not for Boards<V> {
    type Output = Self;

    inlined! { fn not(self) -> Self = Boards::all() - self; }
}

set_operators!(Boards<V: Vector>);
