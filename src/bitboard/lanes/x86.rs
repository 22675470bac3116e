//! x86-64: the SSE2 that every processor has, and the same lanes with AVX2 and BMI2, or
//! with AVX-512 too. They stay 128 bits wide: AVX-512 shortens a round with three-input logic.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Cells, Lanes, close_holes};
use crate::bitboard::Job;

/// It may use the instructions of its `LEVEL`. Only [`run_avx2`] and [`run_avx512`] name those two.
#[derive(Clone, Copy)]
pub(crate) struct X86<const LEVEL: u8>(pub __m128i);

const SSE2: u8 = 0;
const AVX2: u8 = 1;
const AVX512: u8 = 2;

pub(crate) type Sse2 = X86<SSE2>;

pub(crate) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

/// Ice Lake, Zen 4 and later.
pub(crate) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512bitalg")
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
    job.run::<X86<AVX2>>()
}

#[target_feature(enable = "avx512vl,avx512bitalg,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt")]
pub(crate) fn run_avx512<J: Job>(job: J) -> J::Output {
    job.run::<X86<AVX512>>()
}

impl<const LEVEL: u8> Lanes for X86<LEVEL> {
    inlined! {
        fn from_bits(bits: u128) -> Self = X86(cast(bits));
        fn bits_of(self, _board: usize) -> u128 = cast(self.0);
    }

    // SAFETY: SSE2 is part of x86-64, and a higher level is set only under its `run_` function.
    intrinsics! {
        fn and(self, other: Self) -> Self = X86(_mm_and_si128(self.0, other.0));
        fn or(self, other: Self) -> Self = X86(_mm_or_si128(self.0, other.0));
        fn xor(self, other: Self) -> Self = X86(_mm_xor_si128(self.0, other.0));
        fn and_not(self, other: Self) -> Self = X86(_mm_andnot_si128(other.0, self.0));
        fn add(self, other: Self) -> Self = X86(_mm_add_epi16(self.0, other.0));
        fn mul(self, other: Self) -> Self = X86(_mm_mullo_epi16(self.0, other.0));
        fn down(self) -> Self = X86(_mm_srli_epi16::<1>(self.0));
        fn left(self) -> Self = X86(_mm_srli_si128::<2>(self.0));
        fn right(self) -> Self = X86(_mm_slli_si128::<2>(self.0));
        fn is_zero(self) -> bool = if LEVEL >= AVX2 {
            _mm_testz_si128(self.0, self.0) != 0
        } else {
            _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) == 0xffff
        };
        fn byte_tops(self) -> u64 = (_mm_movemask_epi8(self.0) as u32).into();
        fn zip_halves(self) -> Self = X86(_mm_unpacklo_epi8(self.0, _mm_srli_si128::<8>(self.0)));
        fn unzip_halves(self) -> Self = {
            let low_bytes = _mm_and_si128(self.0, _mm_set1_epi16(0xff));
            X86(_mm_packus_epi16(low_bytes, _mm_srli_epi16::<8>(self.0)))
        };
        fn prefetch(place: &u64) -> () =
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
        fn compact(planes: [Cells<Self>; 3], keep: Cells<Self>) -> [Cells<Self>; 3] = {
            let feet = match LEVEL {
                SSE2 => return close_holes(planes, keep),
                AVX2 => feet_by_table(keep.0.0),
                _ => feet_by_shift(keep.0.0),
            };
            let registers = [planes[0].0.0, planes[1].0.0, planes[2].0.0];
            let moved = extract_and_deposit(registers, keep.0.0, feet);
            [Cells(X86(moved[0])), Cells(X86(moved[1])), Cells(X86(moved[2]))]
        };
    }
}

/// For each lane, as many low bits as it has set: so many ones are shifted into a zero.
#[inline]
#[target_feature(enable = "avx512vl,avx512bitalg,avx512vbmi2")]
fn feet_by_shift(lanes: __m128i) -> __m128i {
    _mm_shldv_epi16(_mm_setzero_si128(), _mm_set1_epi16(-1), _mm_popcnt_epi16(lanes))
}

/// The same without those instructions. A byte shuffle is 16 look-ups in a table at once.
#[inline]
#[target_feature(enable = "avx2")]
fn feet_by_table(lanes: __m128i) -> __m128i {
    const ONES_IN: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    const LOW_BITS: [u8; 16] =
        [0, 1, 3, 7, 15, 31, 63, 127, 255, 255, 255, 255, 255, 255, 255, 255];
    const OTHER_BYTE: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];
    let low_nibbles = |bytes| _mm_and_si128(bytes, _mm_set1_epi8(15));
    let ones_in = |bytes| _mm_shuffle_epi8(cast(ONES_IN), low_nibbles(bytes));
    let in_byte = _mm_add_epi8(ones_in(lanes), ones_in(_mm_srli_epi16::<4>(lanes)));
    let in_other_byte = _mm_shuffle_epi8(in_byte, cast(OTHER_BYTE));
    // A lane's high byte gets what is left after eight. A negative index looks up zero.
    let wanted = _mm_adds_epi8(_mm_sub_epi8(in_byte, _mm_set1_epi16(8 << 8)), in_other_byte);
    _mm_shuffle_epi8(cast(LOW_BITS), wanted)
}

/// Gravity without a loop: `pext` gathers the kept bits, and `pdep` deals them out to the foot
/// of each lane.
#[inline]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn extract_and_deposit(planes: [__m128i; 3], keep: __m128i, feet: __m128i) -> [__m128i; 3] {
    let halves = |lanes: __m128i| cast::<_, [u64; 2]>(lanes);
    let (keep, packed) = (halves(keep), halves(feet));
    let compact = |plane: __m128i| {
        let [low, high] = halves(plane);
        let low = _pdep_u64(_pext_u64(low, keep[0]), packed[0]);
        let high = _pdep_u64(_pext_u64(high, keep[1]), packed[1]);
        _mm_set_epi64x(high as i64, low as i64)
    };
    [compact(planes[0]), compact(planes[1]), compact(planes[2])]
}
