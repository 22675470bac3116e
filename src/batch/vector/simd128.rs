//! WebAssembly with `simd128`, which is chosen when the module is built.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::Vector;
use crate::bitboard::lanes::Simd128;

impl Vector for Simd128 {
    type Words = [u128; 1];

    inlined! {
        fn lanes(self) -> Self::Words = cast(self.0);
        fn splat(byte: u8) -> Self = Simd128(u8x16_splat(byte));
        fn shift_left(self, bits: u32) -> Self = Simd128(u64x2_shl(self.0, bits));
        fn shift_right(self, bits: u32) -> Self = Simd128(u64x2_shr(self.0, bits));
        fn mix_bytes(self, other: Self, _: usize) -> [Self; 2] = {
            let (a, b) = (self.0, other.0);
            let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
            let high =
                u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
            [Simd128(low(a, b)), Simd128(high(a, b))]
        };
    }
}
