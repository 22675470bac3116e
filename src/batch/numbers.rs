//! Arithmetic on bit slices: the adder and the comparator of a first course in logic.

use super::vector::{Boards, Vector};

/// A number for each board of a block: for each bit from the lowest, the boards that have it set.
/// No result may need more than `BITS`.
#[derive(Clone, Copy)]
pub(super) struct Numbers<V, const BITS: usize>(pub [Boards<V>; BITS]);

/// Up to the longest chain, 19.
pub(super) type Chains<V> = Numbers<V, 5>;

impl<V: Vector, const BITS: usize> Numbers<V, BITS> {
    #[inline(always)]
    pub(super) fn zero() -> Self {
        Numbers([Boards::none(); BITS])
    }

    /// Adds one on these boards.
    #[inline(always)]
    pub(super) fn increment(&mut self, boards: Boards<V>) {
        self.carry(0, boards);
    }

    /// Adds one for each of two sets that a board is in, for little more than the cost of one.
    #[inline(always)]
    pub(super) fn increment_twice(&mut self, first: Boards<V>, second: Boards<V>) {
        let carry = self.add_bit(0, first, second);
        self.carry(1, carry);
    }

    /// Adds `other << shift`.
    #[inline(always)]
    pub(super) fn add<const N: usize>(&mut self, other: Numbers<V, N>, shift: usize) {
        let mut carry = Boards::none();
        for bit in 0..N {
            carry = self.add_bit(shift + bit, other.0[bit], carry);
        }
        self.carry(shift + N, carry);
    }

    /// The same on these boards, and zero on the others.
    #[inline(always)]
    pub(super) fn only_on(mut self, boards: Boards<V>) -> Self {
        for bit in &mut self.0 {
            *bit = *bit & boards;
        }
        self
    }

    /// Flips the bits that are set in `value`, on these boards.
    #[inline(always)]
    pub(super) fn flip(&mut self, mut value: u32, boards: Boards<V>) {
        while value != 0 {
            let bit = &mut self.0[value.trailing_zeros() as usize];
            *bit = *bit ^ boards;
            value &= value - 1;
        }
    }

    /// The boards whose number is `least` or more.
    #[inline(always)]
    pub(super) fn at_least(&self, least: usize) -> Boards<V> {
        // The answer for the bits so far. A higher bit that differs overrules it.
        let mut boards = Boards::all();
        for bit in 0..BITS {
            let is_needed = least >> bit & 1 == 1;
            boards = if is_needed { boards & self.0[bit] } else { boards | self.0[bit] };
        }
        boards
    }

    /// A full adder. Returns the carry.
    #[inline(always)]
    fn add_bit(&mut self, bit: usize, first: Boards<V>, second: Boards<V>) -> Boards<V> {
        let (old, either) = (self.0[bit], first ^ second);
        self.0[bit] = old ^ either;
        (first & second) | (old & either)
    }

    #[inline(always)]
    fn carry(&mut self, from: usize, mut carry: Boards<V>) {
        for bit in &mut self.0[from..] {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
        }
    }
}

impl<V: Vector, const BITS: usize> std::ops::Sub for Numbers<V, BITS> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        let mut borrow = Boards::none();
        for (bit, taken) in self.0.iter_mut().zip(other.0) {
            let differs = *bit ^ taken;
            (*bit, borrow) = (differs ^ borrow, (taken - *bit) | (borrow - differs));
        }
        self
    }
}
