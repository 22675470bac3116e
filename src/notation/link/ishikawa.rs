//! ishikawapuyo.net and ips.karou.jp: `/simu/pn.html?<board>_<steps>__<goal>`.

use super::field::{self, BadStep, Digits, Queue, Signs};
use super::url::Url;
use crate::notation::{Format, LeftOut, ReadError, WriteError, Written, faults};
use crate::rules::COLUMNS;
use crate::{
    Board, Color, Comparison, Goal, Measure, Move, Pair, Position, Selector, Side, Size, Step,
    Target,
};

const FOLDER: &str = "https://ishikawapuyo.net/simu/";
const PAGES: [&str; 4] = ["/simu/pe.html", "/simu/ps.html", "/simu/pv.html", "/simu/pn.html"];
pub(super) const DIGITS: Digits = Digits(['.', '-']);
/// The form that starts with `~`. The letters are only read.
const LONG_FORM: Signs = Signs { theirs: "0123456789rgbypojwtik", ours: ".RGBYPOWIHRGBYPOOWIIH" };
/// What stands in the place of an axis's colour in a nuisance drop.
const DROP: usize = 5;
const MOST_FULL_ROWS: u8 = 4;

const SELECTORS: [Selector; 8] = [
    Selector::All,
    Selector::Color(Color::Red),
    Selector::Color(Color::Green),
    Selector::Color(Color::Blue),
    Selector::Color(Color::Yellow),
    Selector::Color(Color::Purple),
    Selector::Nuisance,
    Selector::Colored,
];

pub(super) fn read(url: &Url) -> Result<Position, ReadError> {
    if !PAGES.contains(&url.path) || url.bare_query().is_empty() {
        return Err(faults::LINK_NO_BOARD.with(&[&"https://ishikawapuyo.net/simu/pe.html?980"]));
    }
    let (cells, queue) = url.bare_query().split_once('_').unwrap_or((url.bare_query(), ""));
    let board = match cells.strip_prefix(['~', '‾', '～']) {
        Some(rows) => read_long_form(rows)?,
        None => field::read_packed(cells, DIGITS)?,
    };
    field::position(board, read_queue(queue)?)
}

pub(super) fn read_queue(text: &str) -> Result<Queue, ReadError> {
    let mut parts = text.splitn(4, '_');
    let steps = parts.next().unwrap_or_default();
    // The third part is unused, but some writers put the goal there.
    let (third, fourth) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let goal = [fourth, third].into_iter().find(|part| !part.is_empty());
    if let Some(rest) = parts.next().filter(|rest| !rest.is_empty()) {
        return Err(faults::LINK_LEFT_OVER.with(&[&rest]));
    }
    let goal = goal
        .map(|text| read_goal(text).ok_or_else(|| faults::LINK_GOAL.with(&[&text])))
        .transpose()?;
    let steps =
        DIGITS.read_steps(steps, |first, second| step(first, second).ok_or(BadStep::Unknown))?;
    Ok((steps, goal))
}

pub(crate) fn write(position: &Position) -> Result<Written, WriteError> {
    let board = field::standard_board(position, Format::Ishikawa)?;
    let cells = match field::write_packed(board, DIGITS) {
        Some(packed) => packed,
        // Whole rows with no dots are the one spelling on which all readers agree.
        None => {
            format!("~{}", LONG_FORM.write(board, Format::Ishikawa)?.trim_start_matches("000000"))
        }
    };
    let (steps, lost_drops) = DIGITS.write_steps(position, values);
    let goal = position.goal().map(write_goal);
    let text = match &goal {
        Some(Some(goal)) => format!("{FOLDER}pn.html?{cells}_{steps}__{goal}"),
        _ if steps.is_empty() && cells.is_empty() => format!("{FOLDER}pe.html?0"),
        _ if steps.is_empty() => format!("{FOLDER}pe.html?{cells}"),
        _ => format!("{FOLDER}ps.html?{cells}_{steps}"),
    };
    let lost_goal = matches!(goal, Some(None)).then_some(LeftOut::Goal);
    Ok(Written { text, left_out: lost_drops.into_iter().chain(lost_goal).collect() })
}

/// A dot ends a row early, so here the empty cells are left out on the right.
fn read_long_form(text: &str) -> Result<Board, ReadError> {
    let whole_rows = |piece: &str| {
        let length = piece.chars().count();
        piece.to_ascii_lowercase() + &"0".repeat(length.max(1).next_multiple_of(COLUMNS) - length)
    };
    LONG_FORM.read(&text.split('.').map(whole_rows).collect::<String>(), Size::STANDARD)
}

pub(super) fn step(first: usize, second: usize) -> Option<Step> {
    if first % 2 == 1 || first >= 60 {
        return None;
    }
    let (axis, child) = (first % 12 / 2, first / 12);
    if axis == DROP {
        return Some(Step::Drop(std::array::from_fn(|column| {
            (child + (second >> (COLUMNS - 1 - column) & 1)) as u8
        })));
    }
    let placement = match second {
        ..60 if second % 2 == 1 => None,
        _ => Some(Move::new(second % 12 / 2, *Side::ALL.get(second / 12)?)?),
    };
    Some(Step::Pair(Pair::new(Color::ALL[axis], Color::ALL[child]), placement))
}

fn values(step: Step) -> Option<[usize; 2]> {
    match step {
        Step::Pair(pair, placement) => Some([
            2 * pair.axis as usize + 12 * pair.child as usize,
            placement
                .map_or(1, |placement| 2 * placement.column() + 12 * placement.side() as usize),
        ]),
        Step::Drop(counts) => {
            let rows = counts.into_iter().max()?.saturating_sub(1);
            let mask = counts.iter().try_fold(0, |mask, count| {
                Some(2 * mask + usize::from(count.checked_sub(rows)?))
            })?;
            (rows <= MOST_FULL_ROWS).then_some([2 * DROP + 12 * usize::from(rows), mask])
        }
    }
}

/// The letters of the 17 kinds of goal. Where two go together, the second means "at least".
const KINDS: &str = "2uvwxEFGHIJQRabcd";

/// The goal of this kind. `of` is `None` for a digit that names no selector, which some kinds
/// ignore.
fn goal(kind: char, of: Option<Selector>, n: u16) -> Option<Goal> {
    let (measure, clear) = match kind {
        '2' => return Goal::new(None, Some(of?)),
        'u' | 'v' => (Measure::Chain, None),
        'w' | 'x' => (Measure::Chain, Some(of?)),
        'E' | 'F' => (Measure::Colors, None),
        'G' | 'H' => (Measure::Count(of?), None),
        'I' | 'J' => (Measure::Places(of?), None),
        'Q' | 'R' => (Measure::Connected(of?), None),
        'a' | 'b' => (Measure::TotalColors, None),
        'c' | 'd' => (Measure::TotalCount(of?), None),
        _ => return None,
    };
    let comparison =
        if KINDS.find(kind)? % 2 == 1 { Comparison::Exactly } else { Comparison::AtLeast };
    Goal::new(Some(Target::new(measure, comparison, n)), clear)
}

fn read_goal(text: &str) -> Option<Goal> {
    // A few published puzzles have a fourth digit, which means nothing.
    let ([kind, of, n] | [kind, of, n, _]) = text.chars().collect::<Vec<_>>()[..] else {
        return None;
    };
    goal(kind, SELECTORS.get(DIGITS.value(of)?).copied(), DIGITS.value(n)? as u16)
}

/// The first spelling that reads back as `wanted`, which has `0` in each unused place.
fn write_goal(wanted: Goal) -> Option<String> {
    let n = wanted.target().map_or(0, |target| target.n);
    let mut spellings =
        KINDS.chars().flat_map(|kind| (0..SELECTORS.len()).map(move |of| (kind, of)));
    let (kind, of) =
        spellings.find(|&(kind, of)| goal(kind, Some(SELECTORS[of]), n) == Some(wanted))?;
    Some(format!("{kind}{}", DIGITS.write([of, n.into()])?))
}
