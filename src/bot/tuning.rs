//! What `cargo xtask tune` needs of the bot. It is no part of the library's interface.

pub use super::duel::{Inputs, LEVELS as VERSUS_LEVELS, Sparrer, chance_of};
pub use super::network::{HIDDEN, Network, OUTPUT_BITS, ROW_BITS, Row, UNIT};
pub use super::terms::{LEVELS, Terms};

use super::appraise::Worth;
use super::beam::{Aim, Beam, Stepper};
use super::solo::{Solo, Spills, Wish};
use crate::bitboard::Backend;
use crate::{Bitboard, Outcome, Pair};

/// A chain of this many points ends a game. Smaller ones only make room.
const ENDING: u32 = 2000;

/// Plain points, times a discount.
#[derive(Clone, Copy)]
struct Points(f32);

impl Wish for Points {
    inlined! {
        fn fired(&self, outcome: Outcome) -> i32 = (outcome.score as f32 * self.0) as i32;
        fn held(&self, _board: &Bitboard, worth: Worth) -> i32 = (worth.value as f32 * self.0) as i32;
        fn is_enough(&self, outcome: Outcome) -> bool = outcome.score >= ENDING;
    }
}

/// What a short search for points has found from one board.
pub struct Outlook {
    /// The board's own terms.
    pub terms: Terms,
    /// The most points that were fired, after their discount.
    pub fired: f32,
    /// The best board at the end, and its value after the discount.
    pub held: Option<(Bitboard, f32)>,
}

/// Searches for points from each board, through its pair in each of `deals`. A move keeps
/// `patience` of a value.
pub fn look_ahead(
    network: &Network,
    boards: &[Bitboard],
    deals: &[Vec<Pair>],
    width: usize,
    patience: f32,
) -> Vec<Outlook> {
    let aim = |depth: usize, pair: Pair| {
        let discount = (0..=depth).fold(1.0, |discount, _| discount * patience);
        Solo { ply: pair.into(), wish: Points(discount) }
    };
    search(network, boards, deals, width, Spills::default(), aim)
}

pub(crate) fn search<A: Aim>(
    network: &Network,
    boards: &[Bitboard],
    deals: &[Vec<Pair>],
    width: usize,
    start: A::Trail,
    aim: impl Fn(usize, Pair) -> A,
) -> Vec<Outlook> {
    let mut stepper = Stepper::new(network, Backend::best());
    stepper.appraiser.appraise(boards);
    let terms = stepper.appraiser.terms.clone();
    let mut beams: Vec<_> = boards.iter().map(|&board| Beam::new(board, start)).collect();
    for (depth, pairs) in deals.iter().enumerate() {
        let aims: Vec<_> = pairs.iter().map(|&pair| aim(depth, pair)).collect();
        stepper.step(&mut beams, &aims, width);
    }
    let outlook = |(beam, terms): (Beam<A::Trail>, Terms)| {
        let fired = beam.fired.into_iter().flatten().max().unwrap_or_default().value as f32;
        let held = beam.nodes.first().and_then(|&(board, mut line)| {
            Some((board, beam.held[line.firsts.next()?.index()]?.value as f32))
        });
        Outlook { terms, fired, held }
    };
    beams.into_iter().zip(terms).map(outlook).collect()
}
