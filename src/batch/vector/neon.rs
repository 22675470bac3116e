//! 64-bit Arm.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::Vector;
use crate::bitboard::lanes::Baseline;

#[derive(Clone, Copy)]
pub(in crate::batch) struct Neon(uint8x16_t);

impl Vector for Neon {
    type Lanes = [u128; 1];
    type Abreast = Baseline;

    inlined! {
        fn from_lanes(lane: impl Fn(usize) -> u128) -> Self = Neon(cast(lane(0)));
        fn lanes(self) -> Self::Lanes = cast(self.0);
    }

    // SAFETY: NEON is part of every aarch64 target that has the standard library.
    intrinsics! {
        fn splat(byte: u8) -> Self = Neon(vdupq_n_u8(byte));
        fn and(self, other: Self) -> Self = Neon(vandq_u8(self.0, other.0));
        fn or(self, other: Self) -> Self = Neon(vorrq_u8(self.0, other.0));
        fn xor(self, other: Self) -> Self = Neon(veorq_u8(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Neon(vbicq_u8(self.0, other.0));
        fn shift_left(self, bits: u32) -> Self = Neon(vshlq_u8(self.0, vdupq_n_s8(bits as i8)));
        fn shift_right(self, bits: u32) -> Self = Neon(vshlq_u8(self.0, vdupq_n_s8(-(bits as i8))));
        fn mix_bytes(self, other: Self, _: usize) -> [Self; 2] =
            [Neon(vzip1q_u8(self.0, other.0)), Neon(vzip2q_u8(self.0, other.0))];
    }
}
