//! 64-bit Arm.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::Vector;

#[derive(Clone, Copy)]
pub(in crate::batch) struct Neon(uint64x2_t);

impl Vector for Neon {
    type Words = [u64; 2];

    inlined! {
        fn words(self) -> Self::Words = cast(self.0);
    }

    // SAFETY: NEON is part of every aarch64 target that has the standard library.
    intrinsics! {
        fn splat(word: u64) -> Self = Neon(vdupq_n_u64(word));
        fn halves(value: impl Fn(usize) -> u128) -> [Self; 2] = {
            let (even, odd) = (cast(value(0)), cast(value(1)));
            [Neon(vzip1q_u64(even, odd)), Neon(vzip2q_u64(even, odd))]
        };
        fn and(self, other: Self) -> Self = Neon(vandq_u64(self.0, other.0));
        fn or(self, other: Self) -> Self = Neon(vorrq_u64(self.0, other.0));
        fn xor(self, other: Self) -> Self = Neon(veorq_u64(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Neon(vbicq_u64(self.0, other.0));
        fn shift_left(self, bits: u32) -> Self = Neon(vshlq_u64(self.0, vdupq_n_s64(bits.into())));
        fn shift_right(self, bits: u32) -> Self = Neon(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))));
    }
}
