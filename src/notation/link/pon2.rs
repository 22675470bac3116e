//! pon2: `/pon2/stable/studio/?mode=0&field=0_<cells>&steps=<steps>&goal=<goal>`.

use super::field::{self, Signs};
use super::url::Url;
use crate::notation::{Format, ReadError, WriteError, Written, faults};
use crate::{
    Board, Color, Comparison, Goal, Measure, Move, Position, Selector, Side, Size, Step, Target,
};

const PAGE: &str = "https://24ik.github.io/pon2/stable/studio/";
const EXAMPLE: &str = "https://24ik.github.io/pon2/stable/studio/?field=0_rrr...";
const SIGNS: Signs = Signs { theirs: ".rgbypoh", ours: ".RGBYPOH" };
const KEYS: [&str; 3] = ["field", "steps", "goal"];

const SELECTORS: [Selector; 8] = [
    Selector::All,
    Selector::Nuisance,
    Selector::Colored,
    Selector::Color(Color::Red),
    Selector::Color(Color::Green),
    Selector::Color(Color::Blue),
    Selector::Color(Color::Yellow),
    Selector::Color(Color::Purple),
];
const COMPARISONS: [Comparison; 2] = [Comparison::Exactly, Comparison::AtLeast];

/// The kinds of goal, in the order of their numbers.
fn measures(of: Selector) -> [Measure; 7] {
    use Measure::*;
    [Chain, Colors, Count(of), Places(of), Connected(of), TotalColors, TotalCount(of)]
}

/// Whether `text` is a query with no address before it, as pon2's collection keeps its puzzles.
pub(super) fn is_bare_query(text: &str) -> bool {
    let is_board = |field: &str| {
        let value = field.strip_prefix("field=").unwrap_or_default();
        matches!(value.as_bytes(), [b'0'..=b'3' | b't' | b'w', b'_' | b'-', ..])
    };
    text.strip_prefix('?').unwrap_or(text).split('&').any(is_board) && !text.contains('/')
}

pub(super) fn read(url: &Url) -> Result<Position, ReadError> {
    let mut seen = Vec::new();
    for (key, value) in url.fields() {
        let is_ours = KEYS.contains(&key);
        if key.starts_with("req-") {
            return Err(faults::LINK_OLD_PON2.with(&[]));
        } else if seen.contains(&key) || !is_ours && key != "mode" && value.is_none() {
            return Err(faults::LINK_LEFT_OVER.with(&[&key]));
        }
        seen.extend(is_ours.then_some(key));
    }
    if seen.is_empty() {
        return Err(faults::LINK_NO_BOARD.with(&[&EXAMPLE]));
    }
    let [cells, steps, goal] = KEYS.map(|key| url.value(key).unwrap_or_default());
    let (board, steps) = (read_board(cells)?, read_steps(steps)?);
    let goal = read_goal(goal).ok_or_else(|| faults::LINK_GOAL.with(&[&goal]))?;
    field::position(board, (steps, goal))
}

pub(crate) fn write(position: &Position) -> Result<Written, WriteError> {
    let cells = SIGNS.write(field::standard_board(position, Format::Pon2)?, Format::Pon2)?;
    let cells = cells.trim_start_matches('.');
    let steps: String = position.steps().iter().copied().map(write_step).collect();
    let equals = if steps.is_empty() { "" } else { "=" };
    let goal = write_goal(position.goal());
    let text = format!("{PAGE}?mode=0&field=0_{cells}&steps{equals}{steps}&goal={goal}");
    Ok(Written { text, left_out: Vec::new() })
}

/// The rule's number, `_` and the cells.
fn read_board(text: &str) -> Result<Board, ReadError> {
    let mut signs = text.chars();
    match (signs.next(), signs.next()) {
        (None, _) => Ok(Board::default()),
        (Some('0'), Some('_')) => SIGNS.read(signs.as_str(), Size::STANDARD),
        (Some('1' | '2'), Some('_')) => Err(faults::LINK_SPINNING_RULE.with(&[])),
        (Some('3'), Some('_')) => Err(faults::LINK_WATER_RULE.with(&[])),
        (Some('t' | 'w'), Some('_' | '-')) => Err(faults::LINK_OLD_PON2.with(&[])),
        (Some(sign), _) => Err(faults::LINK_CELL.with(&[&sign])),
    }
}

fn read_steps(mut text: &str) -> Result<Vec<Step>, ReadError> {
    let mut steps = Vec::new();
    while let Some(first) = text.chars().next() {
        let number = steps.len() + 1;
        let read = match first {
            'R' | 'C' => return Err(faults::LINK_SPINNING_RULE.with(&[])),
            'h' => return Err(faults::LINK_HARD_DROP.with(&[&number])),
            'o' => split_drop(text),
            _ => split_pair(text),
        };
        let (step, rest) = read.ok_or_else(|| {
            faults::LINK_STEP.with(&[&number, &String::from_iter(text.chars().take(4))])
        })?;
        steps.push(step);
        text = rest;
    }
    Ok(steps)
}

/// The drop that `text` starts with, such as `o0_1_0_0_0_1o`, and the rest.
fn split_drop(text: &str) -> Option<(Step, &str)> {
    let (counts, rest) = text.strip_prefix('o')?.split_once('o')?;
    let counts: Option<Vec<u8>> = counts.split('_').map(|count| count.parse().ok()).collect();
    Some((Step::Drop(counts?.try_into().ok()?), rest))
}

/// The pair that `text` starts with, such as `rg` or `rg34`, and the rest.
fn split_pair(text: &str) -> Option<(Step, &str)> {
    let (pair, rest) = text.split_at_checked(2)?;
    let pair = pair.parse().ok()?;
    if !rest.starts_with(|sign: char| sign.is_ascii_digit()) {
        return Some((Step::Pair(pair, None), rest));
    }
    let (written, rest) = rest.split_at_checked(2)?;
    let placement = Move::ALL.into_iter().find(|&placement| write_move(placement) == written)?;
    Some((Step::Pair(pair, Some(placement)), rest))
}

fn write_step(step: Step) -> String {
    match step {
        Step::Pair(pair, placement) => {
            pair.to_string().to_lowercase() + &placement.map(write_move).unwrap_or_default()
        }
        Step::Drop(counts) => format!("o{}o", counts.map(|count| count.to_string()).join("_")),
    }
}

/// The axis's column, then `N` for up, `S` for down, or the child's column.
fn write_move(placement: Move) -> String {
    let column = placement.column() + 1;
    match placement.side() {
        Side::Up => format!("{column}N"),
        Side::Down => format!("{column}S"),
        Side::Left | Side::Right => format!("{column}{}", placement.child_column() + 1),
    }
}

/// `<kind>_<selector>_<n>_<comparison>`, `_` and the selector to clear. Either side may be empty.
/// The outer `None` is a fault, and the inner one is no goal.
fn read_goal(text: &str) -> Option<Option<Goal>> {
    if text.is_empty() {
        return Some(None);
    }
    let (target, clear) = text.rsplit_once('_')?;
    let target = if target.is_empty() { None } else { Some(read_target(target)?) };
    let clear = if clear.is_empty() { None } else { Some(numbered(&SELECTORS, clear)?) };
    Some(Goal::new(target, clear))
}

fn read_target(text: &str) -> Option<Target> {
    let [kind, of, n, comparison] = text.split('_').collect::<Vec<_>>()[..] else { return None };
    let measure = numbered(&measures(numbered(&SELECTORS, of)?), kind)?;
    Some(Target::new(measure, numbered(&COMPARISONS, comparison)?, n.parse().ok()?))
}

fn write_goal(goal: Option<Goal>) -> String {
    let write_target = |target: Target| {
        let of = target.measure.selector().unwrap_or(Selector::All);
        let kind = number_of(&measures(of), target.measure);
        let comparison = number_of(&COMPARISONS, target.comparison);
        format!("{kind}_{}_{}_{comparison}", number_of(&SELECTORS, of), target.n)
    };
    let target = goal.and_then(Goal::target).map(write_target);
    let clear = goal.and_then(Goal::clear).map(|of| number_of(&SELECTORS, of).to_string());
    format!("{}_{}", target.unwrap_or_default(), clear.unwrap_or_default())
}

fn numbered<T: Copy>(table: &[T], number: &str) -> Option<T> {
    table.get(number.parse::<usize>().ok()?).copied()
}

fn number_of<T: PartialEq>(table: &[T], item: T) -> usize {
    table.iter().position(|known| *known == item).expect("the tables hold every value")
}
