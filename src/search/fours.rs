//! Counting how many groups some piles of puyos could give.

use crate::rules::POP;

/// The most groups of four, each from one of `piles` or a new pile, once `spare` puyos are added.
#[inline]
pub(super) fn most_fours(piles: &[usize], mut spare: usize) -> usize {
    let mut fours: usize = piles.iter().map(|pile| pile / POP).sum();
    // A puyo does most for the pile that is nearest to its next four.
    for lack in 1..POP {
        let lacking = piles.iter().filter(|&pile| pile % POP == POP - lack).count();
        let completed = lacking.min(spare / lack);
        fours += completed;
        spare -= completed * lack;
    }
    fours + spare / POP
}
