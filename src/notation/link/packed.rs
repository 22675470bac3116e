//! The sites that pack two cells into a digit, as the fast parser needs them.

use super::field::{self, Digits, Queue};
use super::{ishikawa, puyop};
use crate::notation::ReadError;
use crate::{Cell, Step};

pub(crate) struct PackedSite {
    /// What stands before the board in the links that the site itself writes.
    pub pages: &'static [&'static str],
    digits: Digits,
    /// The step that two digits' values stand for.
    pub step: fn(usize, usize) -> Option<Step>,
    /// Reads what follows the `_` after the board.
    read_queue: fn(&str) -> Result<Queue, ReadError>,
}

pub(crate) const PACKED_SITES: [PackedSite; 2] = [
    PackedSite {
        pages: &["https://www.puyop.com/s/", "http://www.puyop.com/s/", "https://puyop.com/s/"],
        digits: puyop::DIGITS,
        step: |first, second| puyop::step(first, second).ok(),
        read_queue: puyop::read_queue,
    },
    PackedSite {
        pages: &[
            "https://ishikawapuyo.net/simu/pe.html?",
            "https://ishikawapuyo.net/simu/ps.html?",
            "https://ishikawapuyo.net/simu/pn.html?",
        ],
        digits: ishikawa::DIGITS,
        step: ishikawa::step,
        read_queue: ishikawa::read_queue,
    },
];

impl PackedSite {
    pub(crate) fn cells(&self, digit: char) -> Option<[Cell; 2]> {
        field::unpack(digit, self.digits)
    }

    pub(crate) fn value(&self, digit: char) -> Option<u8> {
        self.digits.value(digit).map(|value| value as u8)
    }

    /// The steps after the board's `_`, if all that follows it is sound and needs no cleaning.
    pub(crate) fn steps(&self, text: &str) -> Option<Vec<Step>> {
        let is_plain = |sign| matches!(sign, '_' | '-') || self.digits.value(sign).is_some();
        text.chars().all(is_plain).then(|| Some((self.read_queue)(text).ok()?.0))?
    }
}
