//! A learned value: one hidden layer, in integers, so that every machine agrees.
//!
//! Each term's level picks a row of weights, and the rows add up to the hidden layer. Two sums
//! are read from its absolute values: the share of some points that can be counted on, and the
//! points still to come. With absolute values, no unit can go dead in tuning.

use std::sync::LazyLock;

/// The units of the hidden layer.
pub const HIDDEN: usize = 64;
/// The fraction bits of a row's weights.
pub const ROW_BITS: u32 = 10;
/// The fraction bits of the two outputs' weights.
pub const OUTPUT_BITS: u32 = 13;
/// The points that an output of one stands for.
pub const UNIT: i64 = 100_000;

/// A weight for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i16; HIDDEN]);

impl Row {
    pub(super) const ZERO: Row = Row([0; HIDDEN]);
}

/// A row for each level, then one for the share and one for the growth.
#[derive(Clone)]
pub struct Network(pub Vec<Row>);

impl Network {
    /// Values a board as the points that its big chain should score, less a little for each move
    /// until then.
    pub fn solo() -> &'static Network {
        static SOLO: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));
        &SOLO
    }

    /// Values both sides of a match as the odds of winning.
    pub fn versus() -> &'static Network {
        static VERSUS: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("duel/weights.bin")));
        &VERSUS
    }

    /// From the rows in order, each weight as two bytes, the low one first.
    pub fn from_bytes(bytes: &[u8]) -> Network {
        let (weights, _) = bytes.as_chunks::<2>();
        let (rows, _) = weights.as_chunks::<HIDDEN>();
        Network(rows.iter().map(|row| Row(row.map(i16::from_le_bytes))).collect())
    }

    /// The reverse of [`from_bytes`](Network::from_bytes).
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect()
    }

    /// The value of some terms, of which `points` get their share.
    #[inline(always)]
    pub fn value(&self, levels: &[u16], points: i32) -> i32 {
        self.read(&self.add(Row::ZERO, levels), points)
    }

    /// The hidden layer, with the rows of `levels` added.
    #[inline(always)]
    pub(super) fn add(&self, Row(mut hidden): Row, levels: &[u16]) -> Row {
        for &level in levels {
            let Row(weights) = &self.0[usize::from(level)];
            for (sum, &weight) in hidden.iter_mut().zip(weights) {
                *sum = sum.wrapping_add(weight);
            }
        }
        Row(hidden)
    }

    #[inline(always)]
    pub(super) fn read(&self, hidden: &Row, points: i32) -> i32 {
        let [.., share, growth] = &self.0[..] else { return 0 };
        let points = output(hidden, share) * i64::from(points) + output(hidden, growth) * UNIT;
        (points >> (ROW_BITS + OUTPUT_BITS)) as i32
    }
}

#[inline(always)]
fn output(Row(hidden): &Row, Row(weights): &Row) -> i64 {
    let mut sum = 0_i32;
    for (unit, &weight) in hidden.iter().zip(weights) {
        sum = sum.wrapping_add(i32::from(unit.wrapping_abs()) * i32::from(weight));
    }
    sum.into()
}

/// Numbers the levels of `N` terms in the order in which they are written.
pub(super) struct Writer<const N: usize> {
    levels: [u16; N],
    terms: usize,
    next_level: usize,
}

impl<const N: usize> Writer<N> {
    #[inline(always)]
    pub fn starting_at(level: usize) -> Self {
        Writer { levels: [0; N], terms: 0, next_level: level }
    }

    /// Writes a term that goes from 0 to `most`. Anything more counts as `most`.
    #[inline(always)]
    pub fn term(&mut self, value: usize, most: usize) {
        self.levels[self.terms] = (self.next_level + value.min(most)) as u16;
        self.terms += 1;
        self.next_level += most + 1;
    }

    /// The levels, which must have come to `end`.
    #[inline(always)]
    pub fn finish(self, end: usize) -> [u16; N] {
        assert_eq!((self.terms, self.next_level), (N, end));
        self.levels
    }
}
