//! x86-64: two and four boards side by side, for the batch engine's AVX2 and AVX-512 back ends.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Lanes;

/// The low byte of each lane, and then the high ones.
const UNZIPPED: u128 = u128::from_le_bytes([0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]);

/// From a bit for each half of a board to one for each board.
#[inline(always)]
fn either_half(halves: u8) -> u8 {
    const BOARDS: [u8; 256] = {
        let (mut boards, mut index) = ([0; 256], 0);
        while index < 8 * boards.len() {
            let (halves, half) = (index / 8, index % 8);
            boards[halves] |= (halves as u8 >> half & 1) << (half / 2);
            index += 1;
        }
        boards
    };
    BOARDS[usize::from(halves)]
}

#[derive(Clone, Copy)]
pub(crate) struct Two(pub __m256i);

impl Lanes for Two {
    const ABREAST: usize = 2;

    inlined! {
        fn from_bits(bits: u128) -> Self = Two(cast([bits; 2]));
        fn bits_of(self, board: usize) -> u128 = cast::<_, [u128; 2]>(self.0)[board];
    }

    // SAFETY: only the batch engine's AVX2 back end names this type.
    intrinsics! {
        fn from_each(bits: impl Fn(usize) -> u128) -> Self =
            Two(_mm256_set_m128i(cast(bits(1)), cast(bits(0))));
        fn and(self, other: Self) -> Self = Two(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Two(_mm256_or_si256(self.0, other.0));
        fn xor(self, other: Self) -> Self = Two(_mm256_xor_si256(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Two(_mm256_andnot_si256(other.0, self.0));
        fn add(self, other: Self) -> Self = Two(_mm256_add_epi16(self.0, other.0));
        fn mul(self, other: Self) -> Self = Two(_mm256_mullo_epi16(self.0, other.0));
        fn down(self) -> Self = Two(_mm256_srli_epi16::<1>(self.0));
        fn left(self) -> Self = Two(_mm256_bsrli_epi128::<2>(self.0));
        fn right(self) -> Self = Two(_mm256_bslli_epi128::<2>(self.0));
        fn is_zero(self) -> bool = _mm256_testz_si256(self.0, self.0) != 0;
        fn nonzero_boards(self) -> u8 = {
            let zeros = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            either_half(_mm256_movemask_pd(_mm256_castsi256_pd(zeros)) as u8 ^ 0xf)
        };
        fn byte_tops(self) -> u64 = (_mm256_movemask_epi8(self.0) as u32).into();
        fn unzip_halves(self) -> Self = Two(_mm256_shuffle_epi8(self.0, cast([UNZIPPED; 2])));
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Four(pub __m512i);

impl Lanes for Four {
    const ABREAST: usize = 4;

    inlined! {
        fn from_bits(bits: u128) -> Self = Four(cast([bits; 4]));
        fn bits_of(self, board: usize) -> u128 = cast::<_, [u128; 4]>(self.0)[board];
    }

    // SAFETY: only the batch engine's AVX-512 back end names this type.
    intrinsics! {
        fn from_each(bits: impl Fn(usize) -> u128) -> Self = {
            let (low, high) = (Two::from_each(&bits), Two::from_each(|board| bits(2 + board)));
            Four(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0))
        };
        fn and(self, other: Self) -> Self = Four(_mm512_and_si512(self.0, other.0));
        fn or(self, other: Self) -> Self = Four(_mm512_or_si512(self.0, other.0));
        fn xor(self, other: Self) -> Self = Four(_mm512_xor_si512(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Four(_mm512_andnot_si512(other.0, self.0));
        fn add(self, other: Self) -> Self = Four(_mm512_add_epi16(self.0, other.0));
        fn mul(self, other: Self) -> Self = Four(_mm512_mullo_epi16(self.0, other.0));
        fn down(self) -> Self = Four(_mm512_srli_epi16::<1>(self.0));
        fn left(self) -> Self = Four(_mm512_bsrli_epi128::<2>(self.0));
        fn right(self) -> Self = Four(_mm512_bslli_epi128::<2>(self.0));
        fn is_zero(self) -> bool = _mm512_test_epi64_mask(self.0, self.0) == 0;
        fn nonzero_boards(self) -> u8 = either_half(_mm512_test_epi64_mask(self.0, self.0));
        fn byte_tops(self) -> u64 = _mm512_movepi8_mask(self.0);
        fn unzip_halves(self) -> Self = Four(_mm512_shuffle_epi8(self.0, cast([UNZIPPED; 4])));
    }
}
