//! Puyo Nexus: `/chainsim/?w=6&h=12&hr=1&chain=<cells>`, and the older `/chainsim/??(6,12)<cells>`.

use std::ops::RangeInclusive;

use super::field::Signs;
use super::{LinkError, Url};
use crate::notation::{Format, LeftOut, WriteError, Written};
use crate::{Position, Size};

const PAGE: &str = "https://puyonexus.com/chainsim/";
const NO_BOARD: LinkError = LinkError::NoBoard("https://puyonexus.com/chainsim/?chain=...");
const SIGNS: Signs = Signs { theirs: "0475681A32BC", ours: ".RGBYPOHIW$S" };

/// The keys of the columns, the visible rows and the hidden rows.
const KEYS: [&str; 3] = ["w", "h", "hr"];
const RANGES: [RangeInclusive<usize>; 3] = [3..=16, 6..=26, 1..=2];

pub(super) fn read(url: &Url) -> Result<Position, LinkError> {
    let page = url.path.strip_prefix("/chainsim").ok_or(NO_BOARD)?.trim_matches('/');
    let fields = || url.query.split('&').filter(|field| !field.is_empty());
    let value = |key: &str| fields().filter_map(|field| field.strip_prefix(key)?.strip_prefix('=')).next_back();
    if page.starts_with("chain/") || page.starts_with("image/") || value("id").is_some() && value("chain").is_none() {
        return Err(LinkError::DatabaseRow);
    } else if !["", "index.php", "chainimage.php"].contains(&page) {
        return Err(NO_BOARD);
    }
    let (numbers, cells) = match url.bare_query().strip_prefix('?') {
        Some(old) => old_spelling(old),
        None => {
            let states_only_a_size = fields().count() == KEYS.into_iter().filter_map(value).count();
            (KEYS.map(value), value("chain").or(states_only_a_size.then_some("")).ok_or(NO_BOARD)?)
        }
    };
    Ok(SIGNS.read(cells, size(numbers))?.into())
}

fn old_spelling(text: &str) -> ([Option<&str>; 3], &str) {
    let Some(text) = text.strip_prefix('(') else { return ([None; 3], text) };
    // With no cells after it, the closing bracket has been taken for punctuation.
    let (numbers, cells) = text.split_once(')').unwrap_or((text, ""));
    let mut numbers = numbers.splitn(3, ',');
    (std::array::from_fn(|_| numbers.next()), cells)
}

/// As on the site, a number that is missing or out of range takes its default.
fn size(numbers: [Option<&str>; 3]) -> Size {
    let [columns, visible_rows, hidden_rows] = std::array::from_fn(|index| {
        let number = numbers[index].and_then(|digits| digits.parse().ok());
        number.filter(|number| RANGES[index].contains(number)).unwrap_or(dimensions(Size::STANDARD)[index])
    });
    Size::new(columns, visible_rows, hidden_rows).unwrap_or_default()
}

fn dimensions(size: Size) -> [usize; 3] {
    [size.columns(), size.visible_rows(), size.hidden_rows()]
}

pub(crate) fn write(position: &Position) -> Result<Written, WriteError> {
    let size = position.board().size();
    let numbers @ [w, h, hr] = dimensions(size);
    if !RANGES.iter().zip(numbers).all(|(range, number)| range.contains(&number)) {
        return Err(WriteError::Size(Format::Nexus, size));
    }
    let cells = SIGNS.write(position.board(), Format::Nexus)?;
    let parts = [
        (LeftOut::Pairs, position.pairs().next().is_some()),
        (LeftOut::Moves, position.pairs().any(|(_, placement)| placement.is_some())),
        (LeftOut::Drops, position.drops().next().is_some()),
        (LeftOut::Goal, position.goal().is_some()),
    ];
    Ok(Written {
        text: format!("{PAGE}?w={w}&h={h}&hr={hr}&chain={}", cells.trim_start_matches('0')),
        left_out: parts.into_iter().filter_map(|(part, is_there)| is_there.then_some(part)).collect(),
    })
}
