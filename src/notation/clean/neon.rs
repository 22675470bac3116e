//! The fast parser's 64-bit Arm back end.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::vector::Bytes;

#[derive(Clone, Copy)]
pub(super) struct Neon(uint8x16_t, uint8x16_t);

impl Bytes for Neon {
    inlined! {
        fn new(upper: [u8; 16], lower: [u8; 16]) -> Self = Neon(bytemuck::cast(upper), bytemuck::cast(lower));
    }

    // SAFETY: NEON is part of every aarch64 target that has the standard library.
    intrinsics! {
        fn or(self, other: Self) -> Self = Neon(vorrq_u8(self.0, other.0), vorrq_u8(self.1, other.1));
        fn xor(self, other: Self) -> Self = Neon(veorq_u8(self.0, other.0), veorq_u8(self.1, other.1));
        fn shuffle(self, indices: Self) -> Self = Neon(vqtbl1q_u8(self.0, indices.0), vqtbl1q_u8(self.1, indices.1));
        fn is_zero(self) -> bool = vmaxvq_u8(vorrq_u8(self.0, self.1)) == 0;
        fn nibble_sums(self) -> Self = {
            let sums = |half| vandq_u8(vsraq_n_u8::<4>(half, half), vdupq_n_u8(0x0f));
            Neon(sums(self.0), sums(self.1))
        };
        fn fold(self) -> u128 = {
            let sums = |half| vpaddlq_u8(vmulq_u8(half, vreinterpretq_u8_u16(vdupq_n_u16(0x0102))));
            bytemuck::cast(vsliq_n_u16::<6>(sums(self.1), sums(self.0)))
        };
    }
}
