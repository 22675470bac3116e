//! 64-bit Arm.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::Lanes;

#[derive(Clone, Copy)]
pub(crate) struct Neon(pub uint16x8_t);

impl Lanes for Neon {
    inlined! {
        fn from_bits(bits: u128) -> Self = Neon(bytemuck::cast(bits));
        fn bits_of(self, _board: usize) -> u128 = bytemuck::cast(self.0);
    }

    // SAFETY: NEON is part of every aarch64 target that has the standard library.
    intrinsics! {
        fn and(self, other: Self) -> Self = Neon(vandq_u16(self.0, other.0));
        fn or(self, other: Self) -> Self = Neon(vorrq_u16(self.0, other.0));
        fn xor(self, other: Self) -> Self = Neon(veorq_u16(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Neon(vbicq_u16(self.0, other.0));
        fn add(self, other: Self) -> Self = Neon(vaddq_u16(self.0, other.0));
        fn mul(self, other: Self) -> Self = Neon(vmulq_u16(self.0, other.0));
        fn down(self) -> Self = Neon(vshrq_n_u16::<1>(self.0));
        fn left(self) -> Self = Neon(vextq_u16::<1>(self.0, vdupq_n_u16(0)));
        fn right(self) -> Self = Neon(vextq_u16::<7>(vdupq_n_u16(0), self.0));
        fn is_zero(self) -> bool = vmaxvq_u32(vreinterpretq_u32_u16(self.0)) == 0;
        fn zip_halves(self) -> Self = {
            let bytes = vreinterpretq_u8_u16(self.0);
            Neon(vreinterpretq_u16_u8(vzip1q_u8(bytes, vextq_u8::<8>(bytes, bytes))))
        };
        fn unzip_halves(self) -> Self =
            Neon(vreinterpretq_u16_u8(vcombine_u8(vmovn_u16(self.0), vshrn_n_u16::<8>(self.0))));
        fn count_ones(self) -> u32 = vaddvq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0))).into();
    }
}
