//! What `cargo xtask tune` needs of the bot. It is no part of the library's interface.

pub use super::duel::{Inputs, LEVELS as VERSUS_LEVELS, Sparrer, chance_of};
pub use super::network::{HIDDEN, Network, OUTPUT_BITS, ROW_BITS, Row, UNIT};
pub use super::terms::{LEVELS, Terms};

use super::appraise::Worth;
use super::beam::{Beam, Stepper};
use super::solo::{Solo, Spills, Wish};
use crate::bitboard::Backend;
use crate::{Bitboard, Pair};

/// Plain points, times a discount.
#[derive(Clone, Copy)]
struct Points {
    discount: f32,
    /// A chain of this many points ends the game. Smaller ones only make room.
    ending: u32,
}

impl Wish for Points {
    inlined! {
        fn fired(&self, score: u32) -> i32 = (score as f32 * self.discount) as i32;
        fn held(&self, _board: &Bitboard, worth: Worth) -> i32 =
            (worth.value as f32 * self.discount) as i32;
        fn is_enough(&self, score: u32) -> bool = score >= self.ending;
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

/// Searches from each board through its pair in each of `deals`. A move keeps `patience` of a
/// value, and a chain of `ending` points ends a line.
pub fn look_ahead(
    network: &Network,
    boards: &[Bitboard],
    deals: &[Vec<Pair>],
    (width, patience, ending): (usize, f32, u32),
) -> Vec<Outlook> {
    let mut stepper = Stepper::new(network, Backend::best());
    stepper.appraiser.appraise(boards);
    let terms = stepper.appraiser.terms.clone();
    let mut beams: Vec<_> =
        boards.iter().map(|&board| Beam::new(board, Spills::default())).collect();
    let mut wish = Points { discount: 1.0, ending };
    for pairs in deals {
        wish.discount *= patience;
        let aims: Vec<_> = pairs.iter().map(|&pair| Solo { ply: pair.into(), wish }).collect();
        stepper.step(&mut beams, &aims, width);
    }
    let outlook = |(beam, terms): (Beam<Spills>, Terms)| {
        let fired = beam.fired.into_iter().flatten().max().unwrap_or_default().value as f32;
        let held = beam.nodes.first().and_then(|&(board, mut line)| {
            Some((board, beam.held[line.firsts.next()?.index()]?.value as f32))
        });
        Outlook { terms, fired, held }
    };
    beams.into_iter().zip(terms).map(outlook).collect()
}
