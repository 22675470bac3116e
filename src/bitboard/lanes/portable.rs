//! Plain Rust, for any processor.

use super::Lanes;
use crate::bitboard::LANE;

#[derive(Clone, Copy)]
pub(crate) struct Portable(pub u128);

const LANE_TOPS: u128 = 0x8000_8000_8000_8000_8000_8000_8000_8000;

impl Lanes for Portable {
    inlined! {
        fn from_bits(bits: u128) -> Self = Portable(bits);
        fn bits_of(self, _board: usize) -> u128 = self.0;
        fn and(self, other: Self) -> Self = Portable(self.0 & other.0);
        fn or(self, other: Self) -> Self = Portable(self.0 | other.0);
        fn xor(self, other: Self) -> Self = Portable(self.0 ^ other.0);
        fn and_not(self, other: Self) -> Self = Portable(self.0 & !other.0);
        fn add(self, other: Self) -> Self = Portable(self.0 + other.0);
        fn down(self) -> Self = Portable(self.0 >> 1 & !LANE_TOPS);
        fn left(self) -> Self = Portable(self.0 >> LANE);
        fn right(self) -> Self = Portable(self.0 << LANE);
        fn is_zero(self) -> bool = self.0 == 0;
    }
}
