//! WebAssembly with `simd128`, which is chosen when the module is built.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::Vector;

#[derive(Clone, Copy)]
pub(in crate::batch) struct Simd128(v128);

impl Vector for Simd128 {
    type Words = [u64; 2];

    inlined! {
        fn splat(word: u64) -> Self = Simd128(u64x2_splat(word));
        fn words(self) -> Self::Words = cast(self.0);
        fn halves(value: impl Fn(usize) -> u128) -> [Self; 2] = {
            let (even, odd) = (cast(value(0)), cast(value(1)));
            [Simd128(u64x2_shuffle::<0, 2>(even, odd)), Simd128(u64x2_shuffle::<1, 3>(even, odd))]
        };
        fn and(self, other: Self) -> Self = Simd128(v128_and(self.0, other.0));
        fn or(self, other: Self) -> Self = Simd128(v128_or(self.0, other.0));
        fn xor(self, other: Self) -> Self = Simd128(v128_xor(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Simd128(v128_andnot(self.0, other.0));
        fn shift_left(self, bits: u32) -> Self = Simd128(u64x2_shl(self.0, bits));
        fn shift_right(self, bits: u32) -> Self = Simd128(u64x2_shr(self.0, bits));
    }
}
