//! All moves of one pair, with the work that they share done once.

use std::ops::Deref;

use super::fast::Summary;
use super::turn::{Field, Node};
use super::{Game, Setup};
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{Backend, Bitboard, Job, Outcome};
use crate::rules::{Move, MoveSet, Pair};

impl<S: Deref<Target = Setup> + Clone> Game<Bitboard, S> {
    /// Calls `visit` with each legal move, the game after it, and its chain.
    ///
    /// This is the same as playing each move on a copy, but faster: one look at the board tells
    /// which moves can pop anything. The order of the moves is its own, and never varies.
    ///
    /// ```
    /// use puyochain::{Game, Pair};
    ///
    /// let game = Game::new("RRR...".parse()?, ["RB".parse::<Pair>()?]);
    /// let mut firing = Vec::new();
    /// game.for_each_child(|placement, child, outcome| {
    ///     if outcome.chain > 0 {
    ///         firing.push((placement, child.clone()));
    ///     }
    /// });
    /// assert!(firing.iter().all(|(_, child)| child.score() == 40));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn for_each_child(&self, visit: impl FnMut(Move, &Self, Outcome)) {
        if let Some(pair) = self.pair() {
            Backend::best().run(Children { parent: self, pair, visit });
        }
    }
}

struct Children<'a, S, V> {
    parent: &'a Game<Bitboard, S>,
    pair: Pair,
    visit: V,
}

impl<S, V> Job for Children<'_, S, V>
where
    S: Deref<Target = Setup> + Clone,
    V: FnMut(Move, &Game<Bitboard, S>, Outcome),
{
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Children { parent, pair, mut visit } = self;
        let (setup, start): (&Setup, Node<Planes<L>>) = (&parent.setup, parent.node.load());
        let eventful = match parent.state.only_lands(setup) {
            true => start.field.popping_moves(pair),
            false => MoveSet::ALL,
        };

        // Where the pair only lands, the children differ in nothing but their boards.
        let mut child = parent.clone();
        child.state.use_pair(setup);
        for placement in parent.state.reachable - eventful {
            let landed = start.field.placing(pair, placement);
            child.node.field = landed.store();
            child.state.reachable = Field::reachable(&landed);
            visit(placement, &child, Outcome::default());
        }

        for placement in parent.state.reachable & eventful {
            let (mut node, mut summary) = (start, Summary::new(|_| {}));
            child.state = parent.state;
            child.state.place(&mut node, setup, (pair, placement), &mut summary);
            child.node = node.store();
            visit(placement, &child, summary.outcome);
        }
    }
}
