//! Choosing a vector width at run time.

use super::counting::count_blocks;
use super::firing::fire;
use super::observe::{write_arrays, write_moves};
use super::picker::{Picker, Report};
use super::source::Source;
use super::vector::Vector;
use super::{COLORS_LEFT, schedule};
use crate::bitboard::BitboardError;
use crate::bitboard::lanes;
use crate::rules::{COLUMNS, ROWS, VISIBLE_ROWS};
use crate::{Bitboard, Move, MoveSet, Outcome, Pair, Scoring};

type Row = [u8; COLUMNS];
type Writer<T> = fn(&[Bitboard], &mut [T]);

/// An instruction set for batches that this processor has.
///
/// The functions of [`batch`](super) use the best one; naming one is for tests and benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    name: &'static str,
    /// The boards in a block.
    pub(super) block: usize,
    pub(super) count_blocks: fn(Source, &mut [u8], bool),
    fire: fn(&mut Picker, &Scoring),
    /// For 12 rows, and for 13.
    write_arrays: [Writer<Row>; 2],
    write_moves: Writer<MoveSet>,
}

impl Backend {
    const PORTABLE: Backend = Backend::of::<lanes::Portable>("u64");

    pub(super) const fn of<V: Vector>(name: &'static str) -> Backend {
        Backend {
            name,
            block: V::BOARDS,
            count_blocks: count_blocks::<V>,
            fire: fire::<V>,
            write_arrays: [write_arrays::<V, VISIBLE_ROWS>, write_arrays::<V, ROWS>],
            write_moves: write_moves::<V>,
        }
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
            Some(Backend::of::<lanes::Baseline>("sse2")),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Some(Backend::of::<lanes::Neon>("neon")),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Backend::of::<lanes::Simd128>("simd128")),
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
        let mut lens = vec![0; boards.len()];
        self.chain_lens_into(boards, &mut lens);
        lens
    }

    /// [`chain_lens_into`](super::chain_lens_into) on this back end.
    pub fn chain_lens_into(self, boards: &[Bitboard], lens: &mut [u8]) {
        assert_eq!(lens.len(), boards.len(), "each board needs one length");
        schedule::count_bitboards(self, boards, lens);
        keep_lengths(lens);
    }

    /// [`array_chain_lens_into`](super::array_chain_lens_into) on this back end.
    pub fn array_chain_lens_into(self, rows: &[Row], lens: &mut [u8]) -> Result<(), BitboardError> {
        match height(rows, lens.len()) {
            ROWS => schedule::count(self, rows.as_chunks::<ROWS>().0, lens)?,
            _ => schedule::count(self, rows.as_chunks::<VISIBLE_ROWS>().0, lens)?,
        }
        keep_lengths(lens);
        Ok(())
    }

    /// [`fire`](super::fire) on this back end.
    pub fn fire(self, boards: &mut [Bitboard], outcomes: &mut [Outcome]) {
        self.fire_with(boards, outcomes, &Scoring::TSU);
    }

    /// [`fire_with`](super::fire_with) on this back end.
    pub fn fire_with(self, boards: &mut [Bitboard], outcomes: &mut [Outcome], scoring: &Scoring) {
        assert_eq!(outcomes.len(), boards.len(), "each board needs one outcome");
        outcomes.fill(Outcome::default());
        (self.fire)(&mut Picker::new(boards, None, &mut { outcomes }), scoring);
    }

    /// [`play`](super::play) on this back end.
    pub fn play(
        self,
        boards: &mut [Bitboard],
        pairs: &[Pair],
        moves: &[Move],
        outcomes: &mut [Option<Outcome>],
    ) {
        self.play_with(boards, pairs, moves, outcomes, &Scoring::TSU);
    }

    /// [`play_with`](super::play_with) on this back end.
    pub fn play_with(
        self,
        boards: &mut [Bitboard],
        pairs: &[Pair],
        moves: &[Move],
        outcomes: &mut [Option<Outcome>],
        scoring: &Scoring,
    ) {
        assert_eq!(outcomes.len(), boards.len(), "each board needs one outcome");
        outcomes.fill(Some(Outcome::default()));
        self.play_and_report(boards, pairs, moves, &mut { outcomes }, scoring);
    }

    /// The same as [`play_with`](Backend::play_with), for results in another form.
    pub fn play_and_report(
        self,
        boards: &mut [Bitboard],
        pairs: &[Pair],
        moves: &[Move],
        report: &mut dyn Report,
        scoring: &Scoring,
    ) {
        assert_eq!(pairs.len(), boards.len(), "each board needs one pair");
        assert_eq!(moves.len(), boards.len(), "each board needs one move");
        (self.fire)(&mut Picker::new(boards, Some((pairs, moves)), report), scoring);
    }

    /// Writes the lowest 12 or 13 rows of each board's [`to_array`](Bitboard::to_array).
    pub fn write_arrays(self, boards: &[Bitboard], rows: &mut [Row]) {
        self.write_arrays[height(rows, boards.len()) - VISIBLE_ROWS](boards, rows);
    }

    /// Writes each board's [`moves`](Bitboard::moves).
    pub fn write_moves(self, boards: &[Bitboard], sets: &mut [MoveSet]) {
        assert_eq!(sets.len(), boards.len(), "each board needs one set");
        (self.write_moves)(boards, sets);
    }
}

/// How many of `rows` each of so many boards has.
fn height(rows: &[Row], boards: usize) -> usize {
    let height = if rows.len() == ROWS * boards { ROWS } else { VISIBLE_ROWS };
    assert_eq!(height * boards, rows.len(), "each board needs 12 or 13 rows");
    height
}

fn keep_lengths(outcomes: &mut [u8]) {
    outcomes.iter_mut().for_each(|outcome| *outcome &= !COLORS_LEFT);
}
