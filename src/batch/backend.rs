//! Choosing a vector width at run time.

use super::blocks::{CountBlocks, count_blocks};
use super::vector::Vector;
use super::{COLORS_LEFT, schedule};
use crate::Bitboard;

/// An instruction set for batches that this processor has.
///
/// [`chain_lens`](super::chain_lens) uses the best one; naming one is for tests and benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    name: &'static str,
    /// The boards in a block.
    pub(super) block: usize,
    pub(super) count_blocks: CountBlocks,
}

impl Backend {
    const PORTABLE: Backend = Backend::of::<u64>("u64");

    const fn of<V: Vector>(name: &'static str) -> Backend {
        Backend::compiled_as::<V>(name, count_blocks::<V>)
    }

    /// For a vector whose `count_blocks` has to be compiled with more features than the crate is.
    pub(super) const fn compiled_as<V: Vector>(name: &'static str, count_blocks: CountBlocks) -> Backend {
        Backend { name, block: V::BOARDS, count_blocks }
    }

    /// The fastest back end.
    pub fn best() -> Backend {
        Backend::available().next().unwrap_or(Backend::PORTABLE)
    }

    /// Every back end that runs here, from the widest to the portable one.
    pub fn available() -> impl Iterator<Item = Backend> {
        let backends = [
            #[cfg(target_arch = "x86_64")]
            super::vector::x86::avx512(),
            #[cfg(target_arch = "x86_64")]
            super::vector::x86::avx2(),
            #[cfg(target_arch = "x86_64")]
            Some(Backend::of::<super::vector::x86::Sse2>("sse2")),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Some(Backend::of::<super::vector::neon::Neon>("neon")),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Backend::of::<super::vector::simd128::Simd128>("simd128")),
            Some(Backend::PORTABLE),
        ];
        backends.into_iter().flatten()
    }

    /// `avx512`, `avx2`, `sse2`, `neon`, `simd128` or `u64`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// [`chain_lens`](super::chain_lens) on this back end.
    pub fn chain_lens(self, boards: &[Bitboard]) -> Vec<u8> {
        schedule::outcomes(self, boards).into_iter().map(|outcome| outcome & !COLORS_LEFT).collect()
    }
}
