//! x86-64: SSE2, AVX2 and AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Vector;
use crate::batch::Backend;
use crate::bitboard::lanes::{Baseline, wide};

/// The engine for AVX-512, if the processor has it. The compiler fuses its logic into `vpternlog`.
pub(in crate::batch) fn avx512() -> Option<Backend> {
    let is_supported = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("popcnt");
    is_supported.then_some(Backend::of::<Avx512>("avx512"))
}

/// The engine for AVX2, if the processor has it.
pub(in crate::batch) fn avx2() -> Option<Backend> {
    let is_supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    is_supported.then_some(Backend::of::<Avx2>("avx2"))
}

#[derive(Clone, Copy)]
pub(in crate::batch) struct Sse2(__m128i);

impl Vector for Sse2 {
    type Lanes = [u128; 1];
    type Abreast = Baseline;

    inlined! {
        fn from_lanes(lane: impl Fn(usize) -> u128) -> Self = Sse2(cast(lane(0)));
        fn lanes(self) -> Self::Lanes = cast(self.0);
        fn prefetch(place: *const u8) -> () = prefetch(place);
    }

    // SAFETY: SSE2 is part of x86-64.
    intrinsics! {
        fn splat(byte: u8) -> Self = Sse2(_mm_set1_epi8(byte as i8));
        fn and(self, other: Self) -> Self = Sse2(_mm_and_si128(self.0, other.0));
        fn or(self, other: Self) -> Self = Sse2(_mm_or_si128(self.0, other.0));
        fn xor(self, other: Self) -> Self = Sse2(_mm_xor_si128(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Sse2(_mm_andnot_si128(other.0, self.0));
        fn shift_left(self, bits: u32) -> Self = Sse2(_mm_sll_epi64(self.0, count(bits)));
        fn shift_right(self, bits: u32) -> Self = Sse2(_mm_srl_epi64(self.0, count(bits)));
        fn mix_bytes(self, other: Self, _: usize) -> [Self; 2] =
            [Sse2(_mm_unpacklo_epi8(self.0, other.0)), Sse2(_mm_unpackhi_epi8(self.0, other.0))];
    }
}

#[inline(always)]
fn prefetch(place: *const u8) {
    // SAFETY: SSE is part of x86-64, and a prefetch takes any address.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(place.cast()) }
}

/// A shift's count, as the instructions take it.
#[inline(always)]
fn count(bits: u32) -> __m128i {
    cast(u128::from(bits))
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    type Lanes = [u128; 2];
    type Abreast = wide::Two;

    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,popcnt")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: this type is private, and is used only by what `avx2` hands out.
        unsafe { call(work) }
    }

    inlined! {
        fn lanes(self) -> Self::Lanes = cast(self.0);
        fn prefetch(place: *const u8) -> () = prefetch(place);
    }

    // SAFETY: this type is private, and is used only by what `avx2` hands out.
    intrinsics! {
        fn splat(byte: u8) -> Self = Avx2(_mm256_set1_epi8(byte as i8));
        fn from_lanes(lane: impl Fn(usize) -> u128) -> Self =
            Avx2(_mm256_set_m128i(cast(lane(1)), cast(lane(0))));
        fn and(self, other: Self) -> Self = Avx2(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Avx2(_mm256_or_si256(self.0, other.0));
        fn xor(self, other: Self) -> Self = Avx2(_mm256_xor_si256(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Avx2(_mm256_andnot_si256(other.0, self.0));
        fn shift_left(self, bits: u32) -> Self = Avx2(_mm256_sll_epi64(self.0, count(bits)));
        fn shift_right(self, bits: u32) -> Self = Avx2(_mm256_srl_epi64(self.0, count(bits)));
        fn mix_bytes(self, other: Self, _: usize) -> [Self; 2] = [
            Avx2(_mm256_unpacklo_epi8(self.0, other.0)),
            Avx2(_mm256_unpackhi_epi8(self.0, other.0)),
        ];
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    type Lanes = [u128; 4];
    type Abreast = wide::Four;

    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,popcnt")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: this type is private, and is used only by what `avx512` hands out.
        unsafe { call(work) }
    }

    inlined! {
        fn lanes(self) -> Self::Lanes = cast(self.0);
        fn prefetch(place: *const u8) -> () = prefetch(place);
    }

    // SAFETY: this type is private, and is used only by what `avx512` hands out.
    intrinsics! {
        fn splat(byte: u8) -> Self = Avx512(_mm512_set1_epi8(byte as i8));
        fn from_lanes(lane: impl Fn(usize) -> u128) -> Self = {
            let low = _mm256_set_m128i(cast(lane(1)), cast(lane(0)));
            let high = _mm256_set_m128i(cast(lane(3)), cast(lane(2)));
            Avx512(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high))
        };
        fn and(self, other: Self) -> Self = Avx512(_mm512_and_si512(self.0, other.0));
        fn or(self, other: Self) -> Self = Avx512(_mm512_or_si512(self.0, other.0));
        fn xor(self, other: Self) -> Self = Avx512(_mm512_xor_si512(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Avx512(_mm512_andnot_si512(other.0, self.0));
        fn shift_left(self, bits: u32) -> Self = Avx512(_mm512_sll_epi64(self.0, count(bits)));
        fn shift_right(self, bits: u32) -> Self = Avx512(_mm512_srl_epi64(self.0, count(bits)));
        fn mix_bytes(self, other: Self, _: usize) -> [Self; 2] = [
            Avx512(_mm512_unpacklo_epi8(self.0, other.0)),
            Avx512(_mm512_unpackhi_epi8(self.0, other.0)),
        ];
    }
}
