//! x86-64: SSE2, AVX2 and AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Vector;
use crate::batch::Backend;
use crate::bitboard::lanes::Baseline;
use crate::bitboard::lanes::wide::{Four, Two};

/// The engine for AVX-512, if the processor has it. The compiler fuses its logic into `vpternlog`.
pub(in crate::batch) fn avx512() -> Option<Backend> {
    let is_supported = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("popcnt");
    is_supported.then_some(Backend::of::<Four>("avx512"))
}

/// The engine for AVX2, if the processor has it.
pub(in crate::batch) fn avx2() -> Option<Backend> {
    let is_supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    is_supported.then_some(Backend::of::<Two>("avx2"))
}

impl Vector for Baseline {
    type Words = [u128; 1];

    inlined! {
        fn lanes(self) -> Self::Words = cast(self.0);
        fn prefetch_far(place: *const u8) -> () = prefetch(place);
    }

    // SAFETY: SSE2 is part of x86-64.
    intrinsics! {
        fn splat(byte: u8) -> Self = Self(_mm_set1_epi8(byte as i8));
        fn shift_left(self, bits: u32) -> Self = Self(_mm_sll_epi64(self.0, count(bits)));
        fn shift_right(self, bits: u32) -> Self = Self(_mm_srl_epi64(self.0, count(bits)));
        fn mix_bytes(self, other: Self, _: usize) -> [Self; 2] =
            [Self(_mm_unpacklo_epi8(self.0, other.0)), Self(_mm_unpackhi_epi8(self.0, other.0))];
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

impl Vector for Two {
    type Words = [u128; 2];

    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,popcnt")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: this type is used only by what `avx2` hands out.
        unsafe { call(work) }
    }

    inlined! {
        fn lanes(self) -> Self::Words = cast(self.0);
        fn prefetch_far(place: *const u8) -> () = prefetch(place);
    }

    // SAFETY: this type is used only by what `avx2` hands out.
    intrinsics! {
        fn splat(byte: u8) -> Self = Two(_mm256_set1_epi8(byte as i8));
        fn shift_left(self, bits: u32) -> Self = Two(_mm256_sll_epi64(self.0, count(bits)));
        fn shift_right(self, bits: u32) -> Self = Two(_mm256_srl_epi64(self.0, count(bits)));
        fn mix_bytes(self, other: Self, _: usize) -> [Self; 2] = [
            Two(_mm256_unpacklo_epi8(self.0, other.0)),
            Two(_mm256_unpackhi_epi8(self.0, other.0)),
        ];
    }
}

impl Vector for Four {
    type Words = [u128; 4];

    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,popcnt")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: this type is used only by what `avx512` hands out.
        unsafe { call(work) }
    }

    inlined! {
        fn lanes(self) -> Self::Words = cast(self.0);
        fn prefetch_far(place: *const u8) -> () = prefetch(place);
    }

    // SAFETY: this type is used only by what `avx512` hands out.
    intrinsics! {
        fn splat(byte: u8) -> Self = Four(_mm512_set1_epi8(byte as i8));
        fn shift_left(self, bits: u32) -> Self = Four(_mm512_sll_epi64(self.0, count(bits)));
        fn shift_right(self, bits: u32) -> Self = Four(_mm512_srl_epi64(self.0, count(bits)));
        fn mix_bytes(self, other: Self, _: usize) -> [Self; 2] = [
            Four(_mm512_unpacklo_epi8(self.0, other.0)),
            Four(_mm512_unpackhi_epi8(self.0, other.0)),
        ];
    }
}
