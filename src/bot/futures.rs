//! The pairs that a bot imagines beyond those that it sees.

use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use crate::{Bitboard, Color, Pair};

/// The colours of a usual game.
const COLORS: usize = 4;

/// The colours in sight, and as many others as it takes to make four.
pub(super) fn colors(boards: &[Bitboard], pairs: impl Iterator<Item = Pair> + Clone) -> Vec<Color> {
    let is_seen = |&color: &Color| {
        boards.iter().any(|board| !board.cells(color).is_empty())
            || pairs.clone().any(|pair| pair.axis == color || pair.child == color)
    };
    let (mut colors, others): (Vec<_>, Vec<_>) = Color::ALL.into_iter().partition(is_seen);
    let missing = COLORS.saturating_sub(colors.len());
    colors.extend(&others[..missing]);
    colors
}

/// For each of `depth` moves, a pair for each of `count` futures.
///
/// Each move's pairs are dealt from a shuffled deck of all pairs, so that the futures as a
/// whole have their fair share of each, while any one may have a run or a drought.
pub(super) fn deal(
    colors: &[Color],
    count: usize,
    depth: usize,
    random: &mut Pcg32,
) -> Vec<Vec<Pair>> {
    let with_axis = |&axis| colors.iter().map(move |&child| Pair::new(axis, child));
    let mut deck: Vec<Pair> = colors.iter().flat_map(with_axis).collect();
    let mut deal = || {
        let mut pairs = Vec::new();
        while pairs.len() < count {
            deck.shuffle(random);
            pairs.extend(&deck);
        }
        pairs
    };
    (0..depth).map(|_| deal()).collect()
}
