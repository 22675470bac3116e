//! A tighter bound on a chain, from the columns that each colour is in.
//!
//! A puyo never leaves its column, so no group crosses a column that lacks its colour. Such columns
//! cut a colour into *runs*, and each run gives one round for every four puyos:
//!
//! ```text
//!   column   1 2 3 4 5 6
//!   reds     3 2 . 1 2 .      eight reds, but one round; a red in column 3, 4, 5 or 6 makes it two
//! ```
//!
//! That tells, before a pair is placed, in which columns each half would be wasted.

use super::bound::Supply;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::rules::{COLUMNS, MoveSet, POP};
use crate::search::fours::most_fours;
use crate::{Color, Move, Pair};

/// For each colour, its puyos in each column: a byte a column.
#[derive(Clone, Copy, Default)]
pub(super) struct Spread([u64; Color::ALL.len()]);

impl Spread {
    #[inline(always)]
    pub(super) fn of<L: Lanes>(field: &Planes<L>) -> Spread {
        let mut spread = Spread::default();
        for color in Color::ALL {
            let columns: [u16; 8] = bytemuck::cast(field.of_color(color).bits());
            let mut counts = [0; 8];
            for (count, column) in counts.iter_mut().zip(columns) {
                *count = column.count_ones() as u8;
            }
            spread.0[color as usize] = u64::from_le_bytes(counts);
        }
        spread
    }

    /// One colour's puyos, on the board and to come.
    #[inline(always)]
    pub(super) fn stock(&self, color: Color, coming: &Coming) -> Stock {
        Stock(self.0[color as usize] | coming.0[color as usize])
    }
}

/// A colour's part of a [`Spread`] and of a [`Coming`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stock(u64);

impl Stock {
    /// With one more puyo in `column`. One that vanishes still counts, which is only generous.
    #[inline(always)]
    pub(super) fn adding(self, column: usize) -> Stock {
        Stock(self.0 + (1 << (8 * column)))
    }
}

/// For each colour, the puyos that are still to come, in the bits above its [`Spread`].
#[derive(Clone, Copy, Default)]
pub(super) struct Coming([u64; Color::ALL.len()]);

impl Coming {
    /// The next pair's axis has this colour.
    const AXIS: u64 = 1 << 63;
    const CHILD: u64 = 1 << 62;
    const COUNT_SHIFT: usize = 8 * COLUMNS;

    /// `supply` includes `next`.
    pub(super) fn new(next: Pair, supply: &Supply) -> Coming {
        let mut coming = supply.colors.map(|count| (count as u64) << Coming::COUNT_SHIFT);
        coming[next.axis as usize] |= Coming::AXIS;
        coming[next.child as usize] |= Coming::CHILD;
        Coming(coming)
    }
}

/// The most rounds that some colours can give, and the moves of the next pair that keep them.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    rounds: usize,
    losing_none: MoveSet,
    /// The moves that lose a round in one colour at most.
    losing_one: MoveSet,
}

impl Outlook {
    /// That of no colour.
    pub(super) const BLANK: Outlook =
        Outlook { rounds: 0, losing_none: MoveSet::ALL, losing_one: MoveSet::ALL };

    /// The moves after which `rounds` may still be left.
    #[inline(always)]
    pub(super) fn moves_for(self, rounds: usize) -> MoveSet {
        // A table, because no processor could predict the branches.
        let by_rounds_to_spare = [MoveSet::NONE, self.losing_none, self.losing_one, MoveSet::ALL];
        by_rounds_to_spare[(self.rounds + 1).saturating_sub(rounds).min(3)]
    }
}

/// What one colour can give.
#[derive(Clone, Copy)]
struct Prospect {
    stock: Stock,
    rounds: u32,
    /// The moves that lose none of them.
    keeping: MoveSet,
}

/// A cache of prospects. A search meets few of them, millions of times.
pub(super) struct Runs(Box<[Prospect; Runs::SLOTS]>);

impl Runs {
    const SLOTS: usize = 4096;

    pub(super) fn new() -> Runs {
        Runs(Box::new([Prospect::of(Stock(0)); Runs::SLOTS]))
    }

    /// That of all colours.
    #[inline(always)]
    pub(super) fn outlook(&mut self, spread: &Spread, coming: &Coming) -> Outlook {
        let mut outlook = Outlook::BLANK;
        for color in Color::ALL {
            self.add(&mut outlook, spread.stock(color, coming));
        }
        outlook
    }

    /// Takes one more colour into `outlook`.
    #[inline(always)]
    pub(super) fn add(&mut self, outlook: &mut Outlook, stock: Stock) {
        let hash = stock.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - Runs::SLOTS.ilog2());
        let slot = hash as usize;
        if self.0[slot].stock != stock {
            self.fetch(slot, stock);
        }
        let prospect = &self.0[slot];
        outlook.rounds += prospect.rounds as usize;
        outlook.losing_one = (outlook.losing_one & prospect.keeping) | outlook.losing_none;
        outlook.losing_none = outlook.losing_none & prospect.keeping;
    }

    /// What the slot held moves next door, so that two stocks can take turns in one slot.
    #[cold]
    fn fetch(&mut self, slot: usize, stock: Stock) {
        self.0.swap(slot, slot ^ 1);
        if self.0[slot].stock != stock {
            self.0[slot] = Prospect::of(stock);
        }
    }
}

impl Prospect {
    fn of(stock @ Stock(key): Stock) -> Prospect {
        let counts: [usize; COLUMNS] =
            std::array::from_fn(|column| key.to_le_bytes()[column].into());
        let spare = ((key & !Coming::AXIS & !Coming::CHILD) >> Coming::COUNT_SHIFT) as usize;
        let rounds = most_rounds(counts, spare);
        let keeps = |columns: &[usize]| {
            let counts = columns.iter().copied().fold(counts, with_one_more);
            most_rounds(counts, spare - columns.len()) == rounds
        };
        let by_one_half = |column_of: fn(Move) -> usize| {
            let is_good: [bool; COLUMNS] = std::array::from_fn(|column| keeps(&[column]));
            MoveSet::ALL.filter(|&placement| is_good[column_of(placement)]).collect()
        };
        let by_both = |placement: &Move| keeps(&[placement.column(), placement.child_column()]);
        let keeping = match (key & Coming::AXIS != 0, key & Coming::CHILD != 0) {
            (false, false) => MoveSet::ALL,
            (true, false) => by_one_half(Move::column),
            (false, true) => by_one_half(Move::child_column),
            (true, true) => MoveSet::ALL.filter(by_both).collect(),
        };
        Prospect { stock, rounds: rounds as u32, keeping }
    }
}

/// The most groups of a colour with so many puyos in each column, and `spare` more anywhere.
fn most_rounds(counts: [usize; COLUMNS], spare: usize) -> usize {
    // Each run's total stands in its last column.
    let mut runs = counts;
    for column in 1..COLUMNS {
        let moved = if counts[column] > 0 { runs[column - 1] } else { 0 };
        runs[column - 1] -= moved;
        runs[column] += moved;
    }
    let apart = most_fours(&runs, spare);
    if apart == (counts.iter().sum::<usize>() + spare) / POP {
        return apart;
    }

    let rightmost = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
    let starts_gap = |&column: &usize| spare > 0 && counts[column] == 0 && counts[column - 1] > 0;
    let bridging = |column| most_rounds(with_one_more(counts, column), spare - 1);
    (1..rightmost).filter(starts_gap).map(bridging).fold(apart, usize::max)
}

fn with_one_more(mut counts: [usize; COLUMNS], column: usize) -> [usize; COLUMNS] {
    counts[column] += 1;
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_is_the_best_of_every_way_to_add_the_spare_puyos() {
        for number in 0..4_usize.pow(COLUMNS as u32) {
            let counts = std::array::from_fn(|column| number >> (2 * column) & 3);
            for spare in 1..=5 {
                let placed = |column| most_rounds(with_one_more(counts, column), spare - 1);
                assert_eq!(Some(most_rounds(counts, spare)), (0..COLUMNS).map(placed).max());
            }
        }
        assert_eq!([0, 1].map(|spare| most_rounds([3, 2, 0, 1, 2, 0], spare)), [1, 2]);
    }
}
