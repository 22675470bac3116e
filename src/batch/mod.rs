//! The fastest engine: hundreds of bitboards at once.
//!
//! Boards are bit-sliced: one vector holds one bit of one cell of 64 to 512 boards, so a round is
//! the same few thousand logic operations for all of them.
//!
//! ```
//! use puyochain::{Bitboard, batch};
//!
//! let boards: Vec<Bitboard> = vec!["RRRR..".parse()?, "RRGG..".parse()?];
//! assert_eq!(batch::chain_lens(&boards), [1, 0]);
//! # Ok::<(), puyochain::notation::ReadError>(())
//! ```

mod backend;
mod blocks;
mod kernel;
mod schedule;
mod transpose;
mod vector;

pub use backend::Backend;

use crate::Bitboard;

/// In an outcome, the bit that says that coloured puyos are left. The bits below it are the chain's length.
pub(crate) const COLORS_LEFT: u8 = 0x80;

/// Each board's outcome. [`COLORS_LEFT`] can be trusted only for boards that were settled.
pub(crate) fn outcomes(boards: &[Bitboard]) -> Vec<u8> {
    schedule::outcomes(Backend::best(), boards)
}

/// The number of rounds in each board's chain, on the calling thread.
///
/// It is [`Bitboard::chain_len`] for each board, and is at its fastest from a few thousand boards.
#[inline]
pub fn chain_lens(boards: &[Bitboard]) -> Vec<u8> {
    if boards.len() <= schedule::BLOCK_ROUND {
        // No block can pay, and even choosing a back end would show.
        return boards.iter().map(|board| board.chain_len() as u8).collect();
    }
    Backend::best().chain_lens(boards)
}
