//! Packed links straight to bitboards, when a line is just the link as its site writes it.
//!
//! What a digit or a queue means is asked of `link`, so the rule stays there.

use std::array::from_fn;
use std::sync::LazyLock;

use super::columns::{Columns, SPREAD, STRANGER};
use super::records::{Record, split_line};
use crate::Step;
use crate::notation::link::{PACKED_SITES, PackedSite};
use crate::position::MAX_PAIRS;
use crate::rules::{COLUMNS, ROWS};

/// A digit holds two cells.
const MOST_DIGITS: usize = ROWS * COLUMNS / 2;
const VALUES: usize = 64;

/// What the digits of one site mean.
struct Meanings {
    /// For each byte, the two cells that it stands for, spread.
    cells: [[u64; 2]; 256],
    values: [Option<u8>; 256],
    /// For the values of two digits.
    steps: Vec<[Option<Step>; VALUES]>,
}

static MEANINGS: LazyLock<[Meanings; PACKED_SITES.len()]> = LazyLock::new(|| {
    let spread = |site: &PackedSite, byte: usize| match site.cells(char::from(byte as u8)) {
        Some(cells) => cells.map(|cell| SPREAD[cell.letter() as usize]),
        None => [STRANGER; 2],
    };
    PACKED_SITES.each_ref().map(|site| Meanings {
        cells: from_fn(|byte| spread(site, byte)),
        values: from_fn(|byte| site.value(char::from(byte as u8))),
        steps: (0..VALUES).map(|first| from_fn(|second| (site.step)(first, second))).collect(),
    })
});

/// Reads one line after another.
#[derive(Default)]
pub(super) struct Lines {
    /// The last line's queue.
    steps: Vec<Step>,
}

impl Lines {
    #[inline]
    pub(super) fn read<'a>(&mut self, bytes: &'a [u8]) -> Option<Record<'a, '_>> {
        let (line, after) = split_line(bytes)?;
        let (site, meanings, data) =
            PACKED_SITES.iter().zip(&*MEANINGS).find_map(|(site, its)| {
                let data = site.pages.iter().find_map(|page| line.strip_prefix(page.as_bytes()))?;
                Some((site, its, data))
            })?;
        let (digits, queue) = data.split_at(memchr::memchr(b'_', data).unwrap_or(data.len()));
        if data.is_empty() || digits.len() > MOST_DIGITS {
            return None;
        }
        let twos = digits.iter().map(|&digit| meanings.cells[usize::from(digit)]);
        let board = Columns::of_twos(twos).board()?;
        self.steps.clear();
        if let [_, queue @ ..] = queue
            && self.read_bare_steps(meanings, queue).is_none()
        {
            self.steps = site.steps(str::from_utf8(queue).ok()?)?;
        }
        (self.steps.len() <= MAX_PAIRS).then_some(Record { board, steps: &self.steps, after })
    }

    /// `None` if `queue` is more than two digits for each step, as it is with a goal.
    #[inline]
    fn read_bare_steps(&mut self, meanings: &Meanings, queue: &[u8]) -> Option<()> {
        let (steps, []) = queue.as_chunks() else { return None };
        let value = |digit: u8| meanings.values[usize::from(digit)].map(usize::from);
        for &[first, second] in steps {
            self.steps.push(meanings.steps[value(first)?][value(second)?]?);
        }
        Some(())
    }
}
