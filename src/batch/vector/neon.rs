//! 64-bit Arm.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::Vector;
use crate::bitboard::lanes::Neon;

impl Vector for Neon {
    type Words = [u128; 1];

    inlined! {
        fn lanes(self) -> Self::Words = cast(self.0);
    }

    // SAFETY: NEON is part of every aarch64 target that has the standard library.
    intrinsics! {
        fn splat(byte: u8) -> Self = Neon(cast(vdupq_n_u8(byte)));
        fn shift_left(self, bits: u32) -> Self = Neon(vshlq_u16(self.0, vdupq_n_s16(bits as i16)));
        fn shift_right(self, bits: u32) -> Self =
            Neon(vshlq_u16(self.0, vdupq_n_s16(-(bits as i16))));
        fn mix_bytes(self, other: Self, _: usize) -> [Self; 2] = {
            let (a, b) = (cast(self.0), cast(other.0));
            [Neon(cast(vzip1q_u8(a, b))), Neon(cast(vzip2q_u8(a, b)))]
        };
    }
}
