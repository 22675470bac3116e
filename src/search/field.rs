//! What searches need of a settled board, from the fast engine or, with iron and walls, the plain one.

use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{NUISANCE_CODE, color_code};
use crate::rules::{GoalProgress, MoveSet};
use crate::{Board, Cell, Color, Goal, Move, Pair, Selector};

/// A board, whole: equal keys mean equal boards. The last word's low half is free for the caller.
pub(super) type Key = [u64; 5];

pub(super) trait Field: Clone {
    fn place(&mut self, pair: Pair, placement: Move);
    fn drop_color(&mut self, column: usize, color: Color);
    fn drop_nuisance(&mut self, column: usize);
    /// Runs the chain and records it. Returns whether anything popped.
    fn fire_towards(&mut self, goal: Goal, progress: &mut GoalProgress) -> bool;
    fn count(&self, of: Selector) -> usize;
    fn holds(&self, of: Selector) -> bool;
    fn height(&self, column: usize) -> usize;
    fn reachable(&self) -> MoveSet;
    fn key(&self) -> Key;
}

impl<L: Lanes> Field for Planes<L> {
    inlined! {
        fn place(&mut self, pair: Pair, placement: Move) -> () = *self = self.placing(pair, placement);
        fn drop_color(&mut self, column: usize, color: Color) -> () = *self = self.dropping(column, color_code(color));
        fn drop_nuisance(&mut self, column: usize) -> () = *self = self.dropping(column, NUISANCE_CODE);
        fn count(&self, of: Selector) -> usize = self.selected(of).len();
        fn holds(&self, of: Selector) -> bool = !self.selected(of).is_empty();
        fn height(&self, column: usize) -> usize = Planes::height(*self, column);
        fn reachable(&self) -> MoveSet = Planes::reachable(*self);
    }

    #[inline(always)]
    fn fire_towards(&mut self, goal: Goal, progress: &mut GoalProgress) -> bool {
        let mut has_popped = false;
        while let Some(pop) = self.pop() {
            progress.record(goal, &pop);
            has_popped = true;
        }
        has_popped
    }

    #[inline(always)]
    fn key(&self) -> Key {
        // Six lanes fill a plane's low word and half of its high one.
        let [a, b, c] = self.store().planes;
        let high = |plane: u128| (plane >> 64) as u64;
        [a as u64, b as u64, c as u64, high(a) << 32 | high(b), high(c) << 32]
    }
}

impl Field for Board {
    inlined! {
        fn drop_color(&mut self, column: usize, color: Color) -> () = _ = self.drop_cell(column, color.into());
        fn drop_nuisance(&mut self, column: usize) -> () = _ = self.drop_cell(column, Cell::Nuisance);
        fn count(&self, of: Selector) -> usize = self.size().spots().filter(|&spot| of.matches(self[spot])).count();
        fn holds(&self, of: Selector) -> bool = Board::holds(self, of);
        fn height(&self, column: usize) -> usize = Board::height(self, column);
        fn reachable(&self) -> MoveSet = Board::reachable(self);
    }

    fn place(&mut self, pair: Pair, placement: Move) {
        placement.halves(pair).into_iter().for_each(|(column, color)| self.drop_color(column, color));
    }

    fn fire_towards(&mut self, goal: Goal, progress: &mut GoalProgress) -> bool {
        let chain = self.chain();
        chain.rounds().iter().for_each(|round| progress.record(goal, round));
        self.clone_from(chain.end());
        !chain.is_empty()
    }

    /// Twenty cells a word, in base 9. Walls never change, and to a goal point and sun puyos are nuisance.
    fn key(&self) -> Key {
        let mut key = Key::default();
        for (index, spot) in self.size().spots().enumerate() {
            let digit = match self[spot] {
                Cell::Empty | Cell::Wall => 0,
                Cell::Color(color) => 1 + color as u64,
                Cell::Nuisance | Cell::Point | Cell::Sun => 6,
                Cell::Hard => 7,
                Cell::Iron => 8,
            };
            key[index / 20] = 9 * key[index / 20] + digit;
        }
        key
    }
}
