//! Boards that are picked out of a long list to fill a block of their own.

use super::source::Form;
use super::vector::WIDEST_BLOCK;

/// Up to [`WIDEST_BLOCK`] boards, and the index that each has in the list.
pub(super) struct Gathered<B> {
    pub boards: [B; WIDEST_BLOCK],
    pub indices: [usize; WIDEST_BLOCK],
    pub len: usize,
}

impl<B: Form> Gathered<B> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Gathered { boards: [B::EMPTY; WIDEST_BLOCK], indices: [0; WIDEST_BLOCK], len: 0 }
    }

    /// The board is written down either way, since no processor could predict the branch.
    #[inline(always)]
    pub(super) fn push_if(&mut self, is_wanted: bool, board: B, index: usize) {
        (self.boards[self.len], self.indices[self.len]) = (board, index);
        self.len += usize::from(is_wanted);
    }
}
