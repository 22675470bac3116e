//! Valuing many boards at once: their triggers, then all their chains as one batch, then the terms.

use super::network::Network;
use super::terms::{Prospect, Terms, heights};
use super::triggers::{self, Trigger};
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{Backend, Job};
use crate::{Bitboard, Outcome, batch};

/// What a board is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Worth {
    /// The network's value, in points.
    pub value: i32,
    /// The board's main chain.
    pub outcome: Outcome,
}

/// Room to work in, kept from call to call.
pub(crate) struct Appraiser<'a> {
    network: &'a Network,
    backend: Backend,
    triggers: Vec<Trigger>,
    /// For each trigger: the board once it is gone, and later what its chain leaves.
    fired: Vec<Bitboard>,
    outcomes: Vec<Outcome>,
    /// For each board, where its triggers end.
    ends: Vec<usize>,
    /// Those of the boards that were last appraised.
    pub terms: Vec<Terms>,
    pub worths: Vec<Worth>,
}

impl<'a> Appraiser<'a> {
    pub fn new(network: &'a Network, backend: Backend) -> Appraiser<'a> {
        Appraiser {
            network,
            backend,
            triggers: Vec::new(),
            fired: Vec::new(),
            outcomes: Vec::new(),
            ends: Vec::new(),
            terms: Vec::new(),
            worths: Vec::new(),
        }
    }

    /// The worth of each of `boards`, which are settled and quiet.
    pub fn appraise(&mut self, boards: &[Bitboard]) -> &[Worth] {
        let backend = self.backend;
        backend.run(FindTriggers(self, boards));
        self.outcomes.resize(self.fired.len(), Outcome::default());
        batch::fire(&mut self.fired, &mut self.outcomes);
        backend.run(FindTerms(self, boards));
        backend.run(Weigh(self));
        &self.worths
    }
}

struct FindTriggers<'a, 'b>(&'a mut Appraiser<'b>, &'a [Bitboard]);

impl Job for FindTriggers<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Appraiser { triggers, fired, ends, .. } = self.0;
        triggers.clear();
        fired.clear();
        ends.clear();
        for board in self.1 {
            triggers::find(Planes::<L>::load(board), triggers, fired);
            ends.push(triggers.len());
        }
    }
}

struct FindTerms<'a, 'b>(&'a mut Appraiser<'b>, &'a [Bitboard]);

impl Job for FindTerms<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Appraiser { triggers, fired, outcomes, ends, terms, .. } = self.0;
        terms.clear();
        let mut start = 0;
        for (board, &end) in self.1.iter().zip(&*ends) {
            let planes = Planes::<L>::load(board);
            let heights = heights(planes);
            let (mut main, mut spare) = (Prospect::default(), Prospect::default());
            let mut rest = board;
            for index in start..end {
                let (trigger, after) = (triggers[index], &fired[index]);
                let spot = trigger.spot();
                let popped = planes.occupied().len() - Planes::<L>::load(after).occupied().len();
                let prospect = Prospect {
                    trigger,
                    cost: trigger.missing() + spot.row - heights[spot.column],
                    outcome: one_round_later(outcomes[index], popped),
                };
                if rank(&prospect) > rank(&main) {
                    (spare, main, rest) = (main, prospect, after);
                } else if rank(&prospect) > rank(&spare) {
                    spare = prospect;
                }
            }
            terms.push(Terms::of(planes, &main, Planes::load(rest), &spare));
            start = end;
        }
    }
}

/// About what a chain of so many puyos comes to when a trigger's round goes before it.
#[inline(always)]
fn one_round_later(outcome: Outcome, popped: usize) -> Outcome {
    /// What one more round of chain power adds to each puyo.
    const POINTS_A_PUYO: u32 = 320;
    /// The trigger, and the first rounds, in which the power grows more slowly.
    const EARLY_PUYOS: usize = 10;
    let gain = POINTS_A_PUYO * popped.saturating_sub(EARLY_PUYOS) as u32;
    Outcome { chain: outcome.chain + 1, score: outcome.score + gain }
}

/// Orders a board's chains: a round is worth three more puyos to fire, and points break ties.
#[inline(always)]
fn rank(prospect: &Prospect) -> usize {
    let merit = (3 * prospect.outcome.chain).saturating_sub(prospect.cost);
    (merit << 20) + prospect.outcome.score as usize
}

struct Weigh<'a, 'b>(&'a mut Appraiser<'b>);

impl Job for Weigh<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Appraiser { network, terms, worths, .. } = self.0;
        worths.clear();
        for terms in &*terms {
            worths.push(Worth { value: terms.value(network), outcome: terms.outcome });
        }
    }
}
