//! Choosing a vector width at run time.

use super::{schedule, vector};
use crate::Bitboard;

/// An instruction set for batches that this processor has.
///
/// [`chain_lens`](super::chain_lens) uses the best one; naming one is for tests and benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    name: &'static str,
    chain_lens: fn(&[Bitboard]) -> Vec<u8>,
}

impl Backend {
    const PORTABLE: Backend = Backend { name: "u64", chain_lens: schedule::chain_lens::<u64> };

    /// The fastest back end.
    pub fn best() -> Backend {
        Backend::available().next().unwrap_or(Backend::PORTABLE)
    }

    /// Every back end that runs here, from the widest to the portable one.
    pub fn available() -> impl Iterator<Item = Backend> {
        let backends = [
            #[cfg(target_arch = "x86_64")]
            vector::x86::avx512().map(|chain_lens| Backend { name: "avx512", chain_lens }),
            #[cfg(target_arch = "x86_64")]
            vector::x86::avx2().map(|chain_lens| Backend { name: "avx2", chain_lens }),
            #[cfg(target_arch = "x86_64")]
            Some(Backend { name: "sse2", chain_lens: schedule::chain_lens::<vector::x86::Sse2> }),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Some(Backend { name: "neon", chain_lens: schedule::chain_lens::<vector::neon::Neon> }),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Backend { name: "simd128", chain_lens: schedule::chain_lens::<vector::simd128::Simd128> }),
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
        (self.chain_lens)(boards)
    }
}
