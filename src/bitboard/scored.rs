//! What a bitboard's round removed, and its score by any game's tables.

use super::kernel::{Planes, Pop};
use super::lanes::{Baseline, Cells, Lanes};
use super::{Bitboard, Job, LANE, Outcome, RoundOutcome};
use crate::rules::score::{Scored, Tally};
use crate::rules::{COLUMNS, Color, POP, Removed, Scoring, Selector};

impl<L: Lanes> Planes<L> {
    #[inline(always)]
    pub(crate) fn fire_scored(&mut self) -> Outcome {
        self.fire_on(Outcome::default(), &Scoring::TSU)
    }

    /// Plays the rest of a chain that has come as far as `outcome`.
    #[inline(always)]
    pub(crate) fn fire_on(&mut self, mut outcome: Outcome, scoring: &Scoring) -> Outcome {
        while let Some(pop) = self.pop() {
            outcome.add(&pop, scoring);
        }
        outcome
    }
}

impl Bitboard {
    /// Plays one round, as round `number` (from one) of a chain in Tsu, if anything pops.
    pub(crate) fn pop_round(&mut self, number: usize) -> Option<RoundOutcome> {
        let mut planes = Planes::<Baseline>::load(self);
        let pop = planes.pop()?;
        *self = planes.store();
        let score = pop.tally_by(POP, &Scoring::TSU).score_by(&Scoring::TSU, number);
        Some(RoundOutcome { score, fall: pop.longest_fall() })
    }
}

impl Outcome {
    /// Counts one more round.
    #[inline(always)]
    pub(crate) fn add<L: Lanes>(&mut self, pop: &Pop<L>, scoring: &Scoring) {
        self.chain += 1;
        self.score += pop.tally_by(POP, scoring).score_by(scoring, self.chain);
    }
}

impl<L: Lanes> Scored for Pop<L> {
    #[inline(always)]
    fn tally_by(&self, _: usize, scoring: &Scoring) -> Tally {
        let popped = self.popped.len();
        let mut tally = Tally { popped: popped as u32, ..Tally::default() };
        if popped < 2 * POP {
            return Tally { colors: 1, group_bonus: scoring.group_bonus(popped, POP), ..tally };
        }
        // Fewer than eight of a colour are one group, or none.
        let mut crowded = Cells::new(0);
        for color in Color::ALL {
            let cells = self.popped & self.before.of_color(color);
            let (count, is_crowded) = (cells.len(), cells.len() >= 2 * POP);
            tally.colors += usize::from(count > 0);
            let is_one_group = (POP..2 * POP).contains(&count);
            tally.group_bonus += scoring.group_bonus(count.max(POP), POP) * u32::from(is_one_group);
            crowded = crowded | (cells & Cells::all_if(is_crowded));
        }
        let mut left = crowded.len();
        while left > 0 {
            let size = if left < 2 * POP { left } else { self.take_group(&mut crowded) };
            tally.group_bonus += scoring.group_bonus(size, POP);
            left -= size;
        }
        tally
    }

    inlined! { fn suns(&self) -> u32 = 0; }
}

impl<L: Lanes> Pop<L> {
    /// The most rows that one puyo fell: in some column, the gaps under the highest that stayed.
    #[inline(always)]
    pub(crate) fn longest_fall(&self) -> u32 {
        let stayed = (self.before.occupied() - self.popped - self.cleared).bits();
        let mut longest = 0;
        unrolled!(column in 0..COLUMNS => {
            let cells = (stayed >> (LANE * column)) as u16;
            longest = longest.max(cells.count_zeros() - cells.leading_zeros());
        });
        longest
    }

    /// Takes one group out of `cells` and returns its size.
    #[inline(always)]
    fn take_group(&self, cells: &mut Cells<L>) -> usize {
        let mut group = self.joins.grow(self.joins.grow(cells.first()));
        loop {
            let grown = self.joins.grow(self.joins.grow(group));
            if (grown - group).is_empty() {
                *cells = *cells - group;
                return group.len();
            }
            group = grown;
        }
    }
}

impl<L: Lanes> Removed for Pop<L> {
    #[inline(always)]
    fn count(&self, of: Selector) -> usize {
        ((self.popped | self.cleared) & self.before.selected(of)).len()
    }

    #[inline(always)]
    fn group_sizes(&self, of: Selector, mut visit: impl FnMut(usize)) {
        let mut cells = self.popped & self.before.selected(of);
        while !cells.is_empty() {
            visit(self.take_group(&mut cells));
        }
    }
}

/// [`Planes::fire_on`] for a board in memory.
pub(crate) struct FireOn<'a> {
    pub board: &'a mut Bitboard,
    pub so_far: Outcome,
    pub scoring: &'a Scoring,
}

impl Job for FireOn<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Outcome {
        let mut planes = Planes::<L>::load(self.board);
        let outcome = planes.fire_on(self.so_far, self.scoring);
        *self.board = planes.store();
        outcome
    }
}
