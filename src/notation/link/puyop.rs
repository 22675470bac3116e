//! puyop.com: `/s/<board>_<steps>`.

use super::field::{self, Digits, Signs};
use super::{LinkError, Url};
use crate::notation::{Format, LeftOut, WriteError, Written};
use crate::{Color, Move, Pair, Position, Side, Size, Step};

const PAGE: &str = "https://www.puyop.com/s/";
const DIGITS: Digits = Digits(['[', ']']);
/// The form that starts with `=`.
const LONG_FORM: Signs = Signs { theirs: "0123456789", ours: ".RGBYPOHIW" };
/// The second value of a step whose first has a bit for each column that gets one nuisance puyo.
const DROP: usize = 56;

pub(super) fn read(url: &Url) -> Result<Position, LinkError> {
    let data = url.path.strip_prefix("/s/").ok_or(LinkError::NoBoard(PAGE))?.trim_end_matches('/');
    // Sharing adds keys such as `?s=20`. Anything else there may be a part of the board.
    if !url.query.is_empty() && !url.query.contains('=') {
        return Err(LinkError::LeftOver(url.query.clone()));
    }
    let (cells, steps) = data.split_once('_').unwrap_or((data, ""));
    let board = match cells.strip_prefix('=') {
        Some(cells) => LONG_FORM.read(cells, Size::STANDARD)?,
        None => field::read_packed(cells, DIGITS)?,
    };
    Ok(Position::new(board, DIGITS.read_steps(steps, step)?, None)?)
}

pub(crate) fn write(position: &Position) -> Result<Written, WriteError> {
    let board = field::standard_board(position, Format::Puyop)?;
    let cells = match field::write_packed(board, DIGITS) {
        Some(packed) => packed,
        None => format!("={}", LONG_FORM.write(board, Format::Puyop)?.trim_start_matches('0')),
    };
    let (steps, lost_drops) = DIGITS.write_steps(position, values);
    let separator = if steps.is_empty() { "" } else { "_" };
    let left_out = lost_drops.into_iter().chain(position.goal().map(|_| LeftOut::Goal)).collect();
    Ok(Written { text: format!("{PAGE}{cells}{separator}{steps}"), left_out })
}

fn step(first: usize, second: usize) -> Option<Step> {
    if second == DROP {
        return Some(Step::Drop(std::array::from_fn(|column| (first >> column & 1) as u8)));
    }
    let pair = Pair::new(*Color::ALL.get(first / 5)?, Color::ALL[first % 5]);
    let placement = match second {
        0 => None,
        _ if second % 2 == 1 => return None,
        _ => Some(Move::new((second / 8).checked_sub(1)?, Side::ALL[second % 8 / 2])?),
    };
    Some(Step::Pair(pair, placement))
}

fn values(step: Step) -> Option<[usize; 2]> {
    match step {
        Step::Pair(pair, placement) => Some([
            5 * pair.axis as usize + pair.child as usize,
            placement.map_or(0, |placement| 8 * (placement.column() + 1) + 2 * placement.side() as usize),
        ]),
        Step::Drop(counts) => {
            let mask = counts.iter().rev().fold(0, |mask, &count| 2 * mask + usize::from(count));
            counts.iter().all(|&count| count <= 1).then_some([mask, DROP])
        }
    }
}
