//! WebAssembly with `simd128`, which is chosen when the module is built.

use std::arch::wasm32::*;

use super::Lanes;

#[derive(Clone, Copy)]
pub(crate) struct Simd128(pub v128);

impl Lanes for Simd128 {
    inlined! {
        fn from_bits(bits: u128) -> Self = Simd128(bytemuck::cast(bits));
        fn bits_of(self, _board: usize) -> u128 = bytemuck::cast(self.0);
        fn and(self, other: Self) -> Self = Simd128(v128_and(self.0, other.0));
        fn or(self, other: Self) -> Self = Simd128(v128_or(self.0, other.0));
        fn xor(self, other: Self) -> Self = Simd128(v128_xor(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Simd128(v128_andnot(self.0, other.0));
        fn add(self, other: Self) -> Self = Simd128(u16x8_add(self.0, other.0));
        fn mul(self, other: Self) -> Self = Simd128(u16x8_mul(self.0, other.0));
        fn down(self) -> Self = Simd128(u16x8_shr(self.0, 1));
        // The lanes of a shuffle must be eight in a row, or V8 makes ten instructions of it.
        fn left(self) -> Self =
            Simd128(u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(self.0, u16x8_splat(0)));
        fn right(self) -> Self =
            Simd128(u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(u16x8_splat(0), self.0));
        fn is_zero(self) -> bool = !v128_any_true(self.0);
    }
}
