//! x86-64: the SSE2 that every processor has, and the same lanes with AVX2 and BMI2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Cells, Lanes, close_holes};
use crate::bitboard::Job;

/// With `AVX2` it may use AVX2, BMI2 and POPCNT. Only [`run_avx2`] names that type.
#[derive(Clone, Copy)]
pub(crate) struct X86<const AVX2: bool>(__m128i);

pub(crate) type Sse2 = X86<false>;

pub(crate) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

/// AMD and Hygon before Zen 3 run `pext` in microcode, far slower than shifts and masks.
#[allow(unused_unsafe, reason = "`__cpuid` is safe in newer versions of Rust")]
pub(crate) fn has_fast_pext() -> bool {
    const ZEN_3: u32 = 0x19;
    // SAFETY: every x86-64 processor has `cpuid`, with these two leaves.
    let (vendor, signature) = unsafe { (__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax) };
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    !matches!(&vendor, b"Auth" | b"Hygo") || family >= ZEN_3
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(crate) fn run_avx2<J: Job>(job: J) -> J::Output {
    job.run::<X86<true>>()
}

impl<const AVX2: bool> Lanes for X86<AVX2> {
    inlined! {
        fn from_bits(bits: u128) -> Self = X86(bytemuck::cast(bits));
        fn to_bits(self) -> u128 = bytemuck::cast(self.0);
    }

    // SAFETY: SSE2 is part of x86-64, and `AVX2` is set only under `run_avx2`.
    intrinsics! {
        fn and(self, other: Self) -> Self = X86(_mm_and_si128(self.0, other.0));
        fn or(self, other: Self) -> Self = X86(_mm_or_si128(self.0, other.0));
        fn xor(self, other: Self) -> Self = X86(_mm_xor_si128(self.0, other.0));
        fn and_not(self, other: Self) -> Self = X86(_mm_andnot_si128(other.0, self.0));
        fn add(self, other: Self) -> Self = X86(_mm_add_epi16(self.0, other.0));
        fn down(self) -> Self = X86(_mm_srli_epi16::<1>(self.0));
        fn left(self) -> Self = X86(_mm_srli_si128::<2>(self.0));
        fn right(self) -> Self = X86(_mm_slli_si128::<2>(self.0));
        fn is_zero(self) -> bool = if AVX2 {
            _mm_testz_si128(self.0, self.0) != 0
        } else {
            _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) == 0xffff
        };
        fn prefetch(place: &u64) -> () = _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
        fn compact(planes: [Cells<Self>; 3], keep: Cells<Self>) -> [Cells<Self>; 3] = if AVX2 {
            let moved = extract_and_deposit([planes[0].0.0, planes[1].0.0, planes[2].0.0], keep.0.0);
            [Cells(X86(moved[0])), Cells(X86(moved[1])), Cells(X86(moved[2]))]
        } else {
            close_holes(planes, keep)
        };
    }
}

/// Gravity without a loop: `pext` gathers the kept bits, and `pdep` deals them out to the foot of each lane.
#[inline]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn extract_and_deposit(planes: [__m128i; 3], keep: __m128i) -> [__m128i; 3] {
    let halves = |lanes: __m128i| bytemuck::cast::<_, [u64; 2]>(lanes);
    let keep = halves(keep);
    // As many low bits as a lane keeps, in that lane.
    let foot = |half: u64, lane: u32| {
        let kept = (half & 0xffff << (16 * lane)).count_ones();
        (1 << (16 * lane) << kept) - (1 << (16 * lane))
    };
    let packed: [u64; 2] = [
        (foot(keep[0], 0) + foot(keep[0], 1)) + (foot(keep[0], 2) + foot(keep[0], 3)),
        foot(keep[1], 0) + foot(keep[1], 1),
    ];
    let compact = |plane: __m128i| {
        let half = |index: usize| _pdep_u64(_pext_u64(halves(plane)[index], keep[index]), packed[index]) as i64;
        _mm_set_epi64x(half(1), half(0))
    };
    [compact(planes[0]), compact(planes[1]), compact(planes[2])]
}
