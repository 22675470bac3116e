//! x86-64: SSE2, AVX2 and AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Vector;
use crate::Bitboard;
use crate::batch::Backend;
use crate::batch::blocks::{CountBlocks, count_blocks};

/// The engine for AVX-512, if the processor has it. The compiler fuses its logic into `vpternlog`.
pub(in crate::batch) fn avx512() -> Option<Backend> {
    #[target_feature(enable = "avx512f,popcnt")]
    fn run(boards: &[Bitboard], counts: &mut [u8], stragglers: usize) -> Vec<usize> {
        count_blocks::<Avx512>(boards, counts, stragglers)
    }
    let is_supported = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("popcnt");
    // SAFETY: the function is handed out only when the processor has the features.
    let checked: CountBlocks = |boards, counts, stragglers| unsafe { run(boards, counts, stragglers) };
    is_supported.then_some(Backend::compiled_as::<Avx512>("avx512", checked))
}

/// The engine for AVX2, if the processor has it.
pub(in crate::batch) fn avx2() -> Option<Backend> {
    #[target_feature(enable = "avx2,popcnt")]
    fn run(boards: &[Bitboard], counts: &mut [u8], stragglers: usize) -> Vec<usize> {
        count_blocks::<Avx2>(boards, counts, stragglers)
    }
    let is_supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    // SAFETY: the function is handed out only when the processor has the features.
    let checked: CountBlocks = |boards, counts, stragglers| unsafe { run(boards, counts, stragglers) };
    is_supported.then_some(Backend::compiled_as::<Avx2>("avx2", checked))
}

#[derive(Clone, Copy)]
pub(in crate::batch) struct Sse2(__m128i);

impl Vector for Sse2 {
    type Words = [u64; 2];

    inlined! {
        fn words(self) -> Self::Words = cast(self.0);
    }

    // SAFETY: SSE2 is part of x86-64.
    intrinsics! {
        fn splat(word: u64) -> Self = Sse2(_mm_set1_epi64x(word as i64));
        fn halves(value: impl Fn(usize) -> u128) -> [Self; 2] = {
            let (even, odd) = (cast(value(0)), cast(value(1)));
            [Sse2(_mm_unpacklo_epi64(even, odd)), Sse2(_mm_unpackhi_epi64(even, odd))]
        };
        fn and(self, other: Self) -> Self = Sse2(_mm_and_si128(self.0, other.0));
        fn or(self, other: Self) -> Self = Sse2(_mm_or_si128(self.0, other.0));
        fn xor(self, other: Self) -> Self = Sse2(_mm_xor_si128(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Sse2(_mm_andnot_si128(other.0, self.0));
        fn shift_left(self, bits: u32) -> Self = Sse2(_mm_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn shift_right(self, bits: u32) -> Self = Sse2(_mm_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)));
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    type Words = [u64; 4];

    inlined! {
        fn words(self) -> Self::Words = cast(self.0);
    }

    // SAFETY: this type is private, and is used only by what `avx2` hands out.
    intrinsics! {
        fn splat(word: u64) -> Self = Avx2(_mm256_set1_epi64x(word as i64));
        fn halves(value: impl Fn(usize) -> u128) -> [Self; 2] = {
            let even = _mm256_set_m128i(cast(value(2)), cast(value(0)));
            let odd = _mm256_set_m128i(cast(value(3)), cast(value(1)));
            [Avx2(_mm256_unpacklo_epi64(even, odd)), Avx2(_mm256_unpackhi_epi64(even, odd))]
        };
        fn and(self, other: Self) -> Self = Avx2(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Avx2(_mm256_or_si256(self.0, other.0));
        fn xor(self, other: Self) -> Self = Avx2(_mm256_xor_si256(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Avx2(_mm256_andnot_si256(other.0, self.0));
        fn shift_left(self, bits: u32) -> Self = Avx2(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn shift_right(self, bits: u32) -> Self = Avx2(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)));
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

#[inline]
#[target_feature(enable = "avx512f")]
fn quarters([a, b, c, d]: [__m128i; 4]) -> __m512i {
    _mm512_inserti64x4::<1>(_mm512_castsi256_si512(_mm256_set_m128i(b, a)), _mm256_set_m128i(d, c))
}

impl Vector for Avx512 {
    type Words = [u64; 8];

    inlined! {
        fn words(self) -> Self::Words = cast(self.0);
    }

    // SAFETY: this type is private, and is used only by what `avx512` hands out.
    intrinsics! {
        fn splat(word: u64) -> Self = Avx512(_mm512_set1_epi64(word as i64));
        fn halves(value: impl Fn(usize) -> u128) -> [Self; 2] = {
            let even = quarters([cast(value(0)), cast(value(2)), cast(value(4)), cast(value(6))]);
            let odd = quarters([cast(value(1)), cast(value(3)), cast(value(5)), cast(value(7))]);
            [Avx512(_mm512_unpacklo_epi64(even, odd)), Avx512(_mm512_unpackhi_epi64(even, odd))]
        };
        fn and(self, other: Self) -> Self = Avx512(_mm512_and_si512(self.0, other.0));
        fn or(self, other: Self) -> Self = Avx512(_mm512_or_si512(self.0, other.0));
        fn xor(self, other: Self) -> Self = Avx512(_mm512_xor_si512(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Avx512(_mm512_andnot_si512(other.0, self.0));
        fn shift_left(self, bits: u32) -> Self = Avx512(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn shift_right(self, bits: u32) -> Self = Avx512(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)));
    }
}
