//! The fast parser's x86-64 back end.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::vector::Bytes;
use super::{Run, Start, scan_with};

/// `None` if the processor has no AVX2.
pub(super) fn scan(bytes: &[u8], start: Start) -> Option<Run> {
    #[target_feature(enable = "avx2")]
    fn scan_avx2(bytes: &[u8], start: Start) -> Run {
        scan_with::<Avx2>(bytes, start)
    }
    // SAFETY: the feature has just been detected.
    is_x86_feature_detected!("avx2").then(|| unsafe { scan_avx2(bytes, start) })
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Bytes for Avx2 {
    // SAFETY: this type is private, and is used only under `scan_avx2`.
    intrinsics! {
        fn new(upper: [u8; 16], lower: [u8; 16]) -> Self = Avx2(_mm256_set_m128i(bytemuck::cast(lower), bytemuck::cast(upper)));
        fn or(self, other: Self) -> Self = Avx2(_mm256_or_si256(self.0, other.0));
        fn xor(self, other: Self) -> Self = Avx2(_mm256_xor_si256(self.0, other.0));
        fn shuffle(self, indices: Self) -> Self = Avx2(_mm256_shuffle_epi8(self.0, indices.0));
        fn is_zero(self) -> bool = _mm256_testz_si256(self.0, self.0) != 0;
        fn nibble_sums(self) -> Self = {
            let sums = _mm256_add_epi8(self.0, _mm256_srli_epi16::<4>(self.0));
            Avx2(_mm256_and_si256(sums, _mm256_set1_epi8(0x0f)))
        };
        fn fold(self) -> u128 = {
            let halves = _mm256_maddubs_epi16(self.0, _mm256_set1_epi16(0x0102));
            let upper = _mm_slli_epi16::<6>(_mm256_castsi256_si128(halves));
            bytemuck::cast(_mm_or_si128(upper, _mm256_extracti128_si256::<1>(halves)))
        };
    }
}
