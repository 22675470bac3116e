//! The few operations that each instruction set supplies, and the set of boards built on them.

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(super) mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(super) mod simd128;
#[cfg(target_arch = "x86_64")]
pub(super) mod x86;

use bytemuck::Pod;

/// A register of 64-bit words.
pub(super) trait Vector: Copy {
    type Words: Pod + AsRef<[u64]>;

    const WORDS: usize = size_of::<Self::Words>() / 8;
    /// The boards in a block: one for each bit.
    const BOARDS: usize = 64 * Self::WORDS;

    fn splat(word: u64) -> Self;
    fn words(self) -> Self::Words;
    /// The low halves and the high halves of one value for each word.
    fn halves(value: impl Fn(usize) -> u128) -> [Self; 2];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`
    fn and_not(self, other: Self) -> Self;
    /// Word by word. Once inlined, `bits` is a constant.
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
}

impl Vector for u64 {
    type Words = [u64; 1];

    inlined! {
        fn splat(word: u64) -> Self = word;
        fn words(self) -> Self::Words = [self];
        fn halves(value: impl Fn(usize) -> u128) -> [Self; 2] = [value(0) as u64, (value(0) >> 64) as u64];
        fn and(self, other: Self) -> Self = self & other;
        fn or(self, other: Self) -> Self = self | other;
        fn xor(self, other: Self) -> Self = self ^ other;
        fn and_not(self, other: Self) -> Self = self & !other;
        fn shift_left(self, bits: u32) -> Self = self << bits;
        fn shift_right(self, bits: u32) -> Self = self >> bits;
    }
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
        Boards(V::splat(u64::MAX))
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0.words().as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }
}

set_operators!(Boards<V: Vector>);
