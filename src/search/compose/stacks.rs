//! The puyos that a queue piles on a board, and the queues that can pile them so.

use super::queues::Queues;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Baseline;
use crate::bitboard::{bit, color_code};
use crate::rules::{COLUMNS, Size};
use crate::{Bitboard, Cell, Color, Pair};

/// For each column, an octal digit for each puyo, the top one last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stacks([u64; COLUMNS]);

impl Stacks {
    fn with(mut self, column: usize, color: Color) -> Stacks {
        self.0[column] = 8 * self.0[column] + color as u64 + 1;
        self
    }

    fn pop(&mut self, column: usize) -> Option<Color> {
        let stack = self.0.get_mut(column)?;
        let top = (*stack % 8).checked_sub(1)?;
        *stack /= 8;
        Some(Color::ALL[top as usize])
    }

    /// All that fill the cells `added` as `known` has them. Where it has none, and with the rest
    /// of the pairs' puyos, any colour will do.
    pub(super) fn all_with(known: &Bitboard, added: u128, queues: &Queues) -> Vec<Stacks> {
        let mut all = vec![Stacks::default()];
        for spot in Size::STANDARD.spots().filter(|&spot| added & bit(spot) != 0) {
            let own = known.get(spot).and_then(Cell::color);
            let colors = if own.is_some() { own.as_slice() } else { queues.palette() };
            let longer =
                |stacks: Stacks| colors.iter().map(move |&it| stacks.with(spot.column, it));
            all = all.into_iter().flat_map(longer).collect();
        }
        // The rest go from left to right, so that no way comes twice.
        let mut all: Vec<_> = all.into_iter().map(|stacks| (stacks, 0)).collect();
        for _ in added.count_ones() as usize..2 * queues.length() {
            for (stacks, leftmost) in std::mem::take(&mut all) {
                for column in leftmost..COLUMNS {
                    all.extend(
                        queues.palette().iter().map(|&it| (stacks.with(column, it), column)),
                    );
                }
            }
        }
        all.into_iter().map(|(stacks, _)| stacks).collect()
    }

    /// The board with these puyos on it, before anything pops.
    pub(super) fn on(self, board: Bitboard) -> Bitboard {
        let mut planes = Planes::<Baseline>::load(&board);
        for (column, stack) in self.0.into_iter().enumerate() {
            for digit in (0..stack.checked_ilog(8).map_or(0, |highest| highest + 1)).rev() {
                let color = Color::ALL[(stack >> (3 * digit) & 7) as usize - 1];
                planes = planes.dropping(column, color_code(color));
            }
        }
        planes.store()
    }

    /// The numbers of the queues that pile them on `board` with no pop before the last pair.
    /// No move is tested for whether it can be reached.
    pub(super) fn queues(self, board: Bitboard, queues: &Queues) -> Vec<usize> {
        let mut lifted = vec![(self, 0)];
        for place in 0..queues.length() {
            let weight = queues.kinds().pow(place as u32);
            for (stacks, number) in std::mem::take(&mut lifted) {
                let numbered = |(rest, pair)| (rest, number + weight * queues.digit(pair));
                lifted.extend(stacks.without_a_pair().map(numbered));
            }
            if place == 0 {
                lifted.retain(|(rest, _)| rest.on(board).chain_len() == 0);
            }
            lifted.sort_unstable();
            lifted.dedup();
        }
        lifted.into_iter().map(|(_, number)| number).collect()
    }

    /// Each way to lift off a pair, upright or lying.
    fn without_a_pair(self) -> impl Iterator<Item = (Stacks, Pair)> {
        let places = (0..COLUMNS).flat_map(|column| [(column, column), (column, column + 1)]);
        places.filter_map(move |(one, other)| {
            let mut rest = self;
            let pair = Pair::new(rest.pop(one)?, rest.pop(other)?);
            Some((rest, pair))
        })
    }
}
