//! The fastest engine: hundreds of bitboards at once.
//!
//! Boards are bit-sliced: one vector holds one bit of one cell of 128 to 512 boards, so a round is
//! the same few thousand logic operations for all of them.
//!
//! | Function | Gives for each board |
//! |---|---|
//! | [`chain_lens`], [`chain_lens_into`] | the length of its chain |
//! | [`fire`], [`fire_with`] | the length, the score and the board that is left |
//! | [`play`], [`play_with`] | the same, after a move |
//!
//! All run on the calling thread, and only `chain_lens` allocates. They take any number of boards,
//! and are at their fastest from a few thousand.
//!
//! ```
//! use puyochain::{Bitboard, batch};
//!
//! let boards: Vec<Bitboard> = vec!["RRRR..".parse()?, "RRGG..".parse()?];
//! assert_eq!(batch::chain_lens(&boards), [1, 0]);
//! # Ok::<(), puyochain::notation::ReadError>(())
//! ```

mod backend;
mod counting;
mod firing;
mod kernel;
mod numbers;
mod observe;
mod picker;
mod prefetch;
mod schedule;
mod score;
mod source;
mod transpose;
mod vector;

#[doc(hidden)]
pub use {backend::Backend, picker::Report};

use crate::bitboard::BitboardError;
use crate::rules::COLUMNS;
use crate::{Bitboard, Move, Outcome, Pair, Scoring};

/// In an outcome, the bit that says that coloured puyos are left. Below it is the chain's length.
pub(crate) const COLORS_LEFT: u8 = 0x80;

/// Each board's outcome. [`COLORS_LEFT`] can be trusted only for boards that were settled.
pub(crate) fn outcomes(boards: &[Bitboard]) -> Vec<u8> {
    let mut outcomes = vec![0; boards.len()];
    schedule::count_bitboards(Backend::best(), boards, &mut outcomes);
    outcomes
}

/// The number of rounds in each board's chain: [`Bitboard::chain_len`] for each board.
#[inline]
pub fn chain_lens(boards: &[Bitboard]) -> Vec<u8> {
    let mut lens = vec![0; boards.len()];
    chain_lens_into(boards, &mut lens);
    lens
}

/// The same as [`chain_lens`], into the caller's buffer.
///
/// ```
/// use puyochain::{Bitboard, batch};
///
/// let boards: [Bitboard; 2] = ["RRRR..".parse()?, "RRGG..".parse()?];
/// let mut lens = [0; 2];
/// batch::chain_lens_into(&boards, &mut lens);
/// assert_eq!(lens, [1, 0]);
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
///
/// # Panics
///
/// If the slices differ in length.
#[inline]
pub fn chain_lens_into(boards: &[Bitboard], lens: &mut [u8]) {
    if boards.len() > schedule::BLOCK_ROUND {
        return Backend::best().chain_lens_into(boards, lens);
    }
    // No block can pay, and even choosing a back end would show.
    assert_eq!(lens.len(), boards.len(), "each board needs one length");
    for (board, len) in boards.iter().zip(lens) {
        *len = board.chain_len() as u8;
    }
}

/// The same for boards one after another in `rows`, each as [`Bitboard::from_array`] takes it.
///
/// # Panics
///
/// Unless there are 12 or 13 rows for each length.
#[doc(hidden)]
pub fn array_chain_lens_into(rows: &[[u8; COLUMNS]], lens: &mut [u8]) -> Result<(), BitboardError> {
    Backend::best().array_chain_lens_into(rows, lens)
}

/// Runs each board's chain, leaves what remains in its place, and writes its length and score.
///
/// It is [`Bitboard::fire_scored`] for each board: floating puyos fall only after a pop.
///
/// ```
/// use puyochain::{Bitboard, Outcome, batch};
///
/// let mut boards: [Bitboard; 2] = ["..B...\n..BBYB\nRRRRBB".parse()?, "RRGG..".parse()?];
/// let mut outcomes = [Outcome::default(); 2];
/// batch::fire(&mut boards, &mut outcomes);
/// assert_eq!(outcomes.map(|outcome| (outcome.chain, outcome.score)), [(2, 700), (0, 0)]);
/// assert_eq!(boards, ["....Y.".parse()?, "RRGG..".parse()?]);
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
///
/// # Panics
///
/// If the slices differ in length.
pub fn fire(boards: &mut [Bitboard], outcomes: &mut [Outcome]) {
    Backend::best().fire(boards, outcomes);
}

/// The same as [`fire`], with another game's scoring.
///
/// ```
/// use puyochain::{Bitboard, Outcome, Scoring, batch};
///
/// let mut boards: [Bitboard; 1] = ["RRRR..".parse()?];
/// let mut outcomes = [Outcome::default()];
/// batch::fire_with(&mut boards, &mut outcomes, &Scoring::preset("fever-amitie").unwrap());
/// assert_eq!(outcomes[0].score, 160);
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
pub fn fire_with(boards: &mut [Bitboard], outcomes: &mut [Outcome], scoring: &Scoring) {
    Backend::best().fire_with(boards, outcomes, scoring);
}

/// Plays one move on each board: settles it, drops its pair, and then does what [`fire`] does.
///
/// A move that the pair cannot reach, which on a dead board is any move, gives `None` and leaves
/// its board as it was.
///
/// To see all the children of a board, play [`Move::ALL`] on 22 copies of it:
///
/// ```
/// use puyochain::{Bitboard, Move, Pair, batch};
///
/// let board: Bitboard = "R.....\nRR....".parse()?;
/// let pair: Pair = "RY".parse()?;
/// let (mut children, mut outcomes) = ([board; 22], [None; 22]);
/// batch::play(&mut children, &[pair; 22], &Move::ALL, &mut outcomes);
///
/// assert_eq!(Move::ALL[0].to_string(), "1U");
/// assert_eq!(outcomes[0].map(|outcome| outcome.score), Some(40));
/// assert_eq!(children[0], "Y.....".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// If the slices differ in length.
pub fn play(
    boards: &mut [Bitboard],
    pairs: &[Pair],
    moves: &[Move],
    outcomes: &mut [Option<Outcome>],
) {
    Backend::best().play(boards, pairs, moves, outcomes);
}

/// The same as [`play`], with another game's scoring.
///
/// ```
/// use puyochain::{Bitboard, Scoring, batch};
///
/// let (mut boards, mut outcomes) = (["RR....".parse::<Bitboard>()?], [None]);
/// let scoring = Scoring::preset("fever-amitie").unwrap();
/// batch::play_with(&mut boards, &["RR".parse()?], &["3U".parse()?], &mut outcomes, &scoring);
/// assert_eq!(outcomes[0].map(|outcome| outcome.score), Some(160));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play_with(
    boards: &mut [Bitboard],
    pairs: &[Pair],
    moves: &[Move],
    outcomes: &mut [Option<Outcome>],
    scoring: &Scoring,
) {
    Backend::best().play_with(boards, pairs, moves, outcomes, scoring);
}
