//! puyop.com: `/s/<board>_<steps>-<goal>`.

use super::field::{self, BadStep, Digits, Queue, Signs};
use super::url::{Url, without_added_keys};
use crate::notation::{Format, LeftOut, ReadError, WriteError, Written, faults};
use crate::{
    Color, Comparison, Goal, Measure, Move, Pair, Position, Selector, Side, Size, Step, Target,
};

const PAGE: &str = "https://www.puyop.com/s/";
const EXAMPLE: &str = "https://www.puyop.com/s/980";
pub(super) const DIGITS: Digits = Digits(['[', ']']);
/// The form that starts with `=`.
const LONG_FORM: Signs = Signs { theirs: "0123456789", ours: ".RGBYPOHIW" };
/// What the site writes for an empty queue.
const NO_STEPS: &str = "0";
/// A drop's second value is this plus its full rows. Its first has a bit for each column that gets
/// one puyo more.
const DROP: usize = 56;
const MOST_IN_A_DROP: usize = 5;
/// The length of the site's queue.
const MOST_STEPS: usize = 100;

const SELECTORS: [Selector; 8] = [
    Selector::Color(Color::Red),
    Selector::Color(Color::Green),
    Selector::Color(Color::Blue),
    Selector::Color(Color::Yellow),
    Selector::Color(Color::Purple),
    Selector::Colored,
    Selector::Nuisance,
    Selector::All,
];

pub(super) fn read(url: &Url) -> Result<Position, ReadError> {
    let data = data(url)?;
    let (cells, queue) = data.split_at(data.find(['_', '-']).unwrap_or(data.len()));
    let board = match cells.strip_prefix('=') {
        Some(cells) => LONG_FORM.read(cells, Size::STANDARD)?,
        None => field::read_packed(cells, DIGITS)?,
    };
    field::position(board, read_queue(queue.strip_prefix('_').unwrap_or(queue))?)
}

pub(super) fn read_queue(text: &str) -> Result<Queue, ReadError> {
    let (steps, goal) = text.split_once('-').unwrap_or((text, ""));
    let steps = if steps == NO_STEPS { Vec::new() } else { DIGITS.read_steps(steps, step)? };
    Ok((steps, read_goal(goal)?))
}

/// What follows `/s/`, or `/s/?_=`.
fn data<'a>(url: &Url<'a>) -> Result<&'a str, ReadError> {
    let path = without_added_keys(url.path).trim_end_matches('/');
    // Sharing adds keys such as `?s=20`. Anything else there may be a part of the board.
    if !url.query.is_empty() && !url.query.contains('=') {
        return Err(faults::LINK_LEFT_OVER.with(&[&url.query]));
    }
    let data = if path == "/s" { url.value("_") } else { path.strip_prefix("/s/") };
    data.filter(|data| !data.is_empty()).ok_or_else(|| faults::LINK_NO_BOARD.with(&[&EXAMPLE]))
}

pub(crate) fn write(position: &Position) -> Result<Written, WriteError> {
    let board = field::standard_board(position, Format::Puyop)?;
    let mut data = match field::write_packed(board, DIGITS) {
        Some(packed) => packed,
        None => format!("={}", LONG_FORM.write(board, Format::Puyop)?.trim_start_matches('0')),
    };
    let (steps, lost_drops) = DIGITS.write_steps(position, values);
    let goal = position.goal().map(write_goal);
    if !steps.is_empty() {
        data += &format!("_{steps}");
    } else if data.is_empty() {
        data += &format!("_{NO_STEPS}");
    }
    if let Some(Some(goal)) = &goal {
        data += &format!("-{goal}");
    }
    let lost_goal = matches!(goal, Some(None)).then_some(LeftOut::Goal);
    let lost_steps = (steps.len() / 2 > MOST_STEPS).then_some(LeftOut::LateSteps);
    let left_out = [lost_drops, lost_goal, lost_steps].into_iter().flatten().collect();
    Ok(Written { text: format!("{PAGE}{data}"), left_out })
}

pub(super) fn step(first: usize, second: usize) -> Result<Step, BadStep> {
    if let Some(rows @ ..=MOST_IN_A_DROP) = second.checked_sub(DROP) {
        let count = |column: usize| (rows + (first >> column & 1)).min(MOST_IN_A_DROP) as u8;
        return Ok(Step::Drop(std::array::from_fn(count)));
    } else if first >= 25 || second % 2 == 1 {
        return Err(BadStep::FeverPiece);
    }
    let pair = Pair::new(Color::ALL[first / 5], Color::ALL[first % 5]);
    if second == 0 {
        return Ok(Step::Pair(pair, None));
    }
    let column = (second / 8).checked_sub(1);
    let placement = column.and_then(|column| Move::new(column, Side::ALL[second % 8 / 2]));
    Ok(Step::Pair(pair, Some(placement.ok_or(BadStep::Unknown)?)))
}

fn values(step: Step) -> Option<[usize; 2]> {
    match step {
        Step::Pair(pair, placement) => {
            let second = |at: Move| 8 * (at.column() + 1) + 2 * at.side() as usize;
            Some([5 * pair.axis as usize + pair.child as usize, placement.map_or(0, second)])
        }
        Step::Drop(counts) => {
            let counts = counts.map(usize::from);
            let (rows, most) = (counts.into_iter().min()?, counts.into_iter().max()?);
            let mask = counts.iter().rev().fold(0, |mask, count| 2 * mask + (count - rows));
            (most <= MOST_IN_A_DROP.min(rows + 1)).then_some([mask, DROP + rows])
        }
    }
}

/// The goal of one of the 16 kinds. Kind 0 is none; from 2 on, an odd kind means "at least".
fn goal(kind: usize, of: Selector, n: u16) -> Option<Goal> {
    let (measure, clear) = match kind {
        1 => return Goal::new(None, Some(of)),
        2 | 3 => (Measure::TotalColors, None),
        4 | 5 => (Measure::TotalCount(of), None),
        6 | 7 => (Measure::Chain, None),
        8 | 9 => (Measure::Chain, Some(of)),
        10 | 11 => (Measure::Colors, None),
        12 | 13 => (Measure::Count(of), None),
        14 | 15 => (Measure::Places(of), None),
        _ => return None,
    };
    let comparison = [Comparison::Exactly, Comparison::AtLeast][kind % 2];
    Goal::new(Some(Target::new(measure, comparison, n)), clear)
}

/// Up to three digits, lowest first, hold 4 bits of kind, 3 of selector and 7 of `n`.
fn read_goal(text: &str) -> Result<Option<Goal>, ReadError> {
    let digits: Option<Vec<usize>> = text.chars().map(|digit| DIGITS.value(digit)).collect();
    let digits = digits.filter(|digits| digits.len() <= 3);
    let digits = digits.ok_or_else(|| faults::LINK_GOAL.with(&[&text]))?;
    let bits = digits.iter().rev().fold(0, |bits, digit| 64 * bits + digit);
    Ok(goal(bits & 15, SELECTORS[bits >> 4 & 7], (bits >> 7 & 127) as u16))
}

/// The first spelling that reads back as `wanted`, which has 0 in each unused place.
fn write_goal(wanted: Goal) -> Option<String> {
    let n = wanted.target().map_or(0, |target| target.n);
    let mut spellings = (0..16).flat_map(|kind| (0..SELECTORS.len()).map(move |of| (kind, of)));
    let (kind, of) = spellings.find(|&(kind, of)| goal(kind, SELECTORS[of], n) == Some(wanted))?;
    let bits = kind | of << 4 | usize::from(n) << 7;
    DIGITS.write([bits % 64, bits / 64 % 64, bits / 4096]).filter(|_| n <= 127)
}
