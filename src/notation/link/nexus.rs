//! Puyo Nexus: `/chainsim/?w=6&h=12&hr=1&chain=<cells>`, the older `/chainsim/??(6,12)<cells>`,
//! and the tags of its wiki and forum.

use std::ops::RangeInclusive;

use super::field::Signs;
use super::url::Url;
use crate::notation::{Format, LeftOut, ReadError, WriteError, Written, faults};
use crate::{Position, Size};

const PAGE: &str = "https://puyonexus.com/chainsim/";
const EXAMPLE: &str = "https://puyonexus.com/chainsim/?chain=444000";
const SIGNS: Signs = Signs { theirs: "0475681A32BC", ours: ".RGBYPOHIW$S" };

/// The keys of the columns, the visible rows and the hidden rows.
const KEYS: [&str; 3] = ["w", "h", "hr"];
const RANGES: [RangeInclusive<usize>; 3] = [3..=16, 6..=26, 1..=2];

/// The numbers of a size as they are written, in the order of [`KEYS`].
type Numbers<'a> = [Option<&'a str>; 3];

pub(super) fn read(url: &Url) -> Result<Position, ReadError> {
    let no_board = || faults::LINK_NO_BOARD.with(&[&EXAMPLE]);
    let page = url.path.strip_prefix("/chainsim").ok_or_else(no_board)?.trim_matches('/');
    let names_a_row = url.value("id").is_some() && url.value("chain").is_none();
    if page.starts_with("chain/") || page.starts_with("image/") || names_a_row {
        return Err(faults::LINK_DATABASE_ROW.with(&[]));
    } else if !["", "index.php", "chainimage.php"].contains(&page) {
        return Err(no_board());
    }
    let old_spelling = url.bare_query().strip_prefix('?').filter(|chain| !chain.is_empty());
    let chain = old_spelling.or(url.value("chain")).ok_or_else(no_board)?;
    read_chain(chain, KEYS.map(|key| url.value(key)))
}

/// The position in a `<puyochain w=6 h=12>` or `[puyochain]` tag; `None` if `text` has neither.
pub(super) fn read_tag(text: &str) -> Option<Result<Position, ReadError>> {
    const TAGS: [(&str, char, &str); 2] =
        [("<puyochain", '>', "</puyochain>"), ("[puyochain]", ']', "[/puyochain]")];
    let lower = text.to_ascii_lowercase();
    let (start, (opener, bracket, closer)) =
        TAGS.into_iter().find_map(|tag| Some((lower.find(tag.0)?, tag)))?;
    let element = lower[start..].find(closer).map(|length| &text[start..][..length]);
    let Some((attributes, chain)) = element.and_then(|element| element.split_once(bracket)) else {
        // In prose, `[puyochain]` is only a name.
        let is_cut_short = lower[start..].split_once(bracket).is_some_and(|(_, rest)| {
            rest.is_empty() && bracket == '>' || rest.starts_with(char::is_numeric)
        });
        return is_cut_short.then(|| Err(faults::LINK_UNCLOSED.with(&[&closer])));
    };
    if lower.matches(opener).count() > 1 {
        return Some(Err(faults::LINK_SEVERAL.with(&[])));
    }
    let is_separator = |letter: char| letter.is_whitespace() || "=\"'".contains(letter);
    let words: Vec<_> = attributes.split(is_separator).filter(|word| !word.is_empty()).collect();
    let value = |key| words.iter().skip_while(|word| !word.eq_ignore_ascii_case(key)).nth(1);
    Some(read_chain(chain.trim(), KEYS.map(|key| value(key).copied())))
}

/// Cells, after a size such as `(6,12)` if there is one. That wins over `numbers`.
fn read_chain(chain: &str, numbers: Numbers) -> Result<Position, ReadError> {
    let Some(rest) = chain.strip_prefix('(') else {
        return Ok(SIGNS.read(chain, size(numbers))?.into());
    };
    let (bracketed, cells) =
        rest.split_once(')').ok_or_else(|| faults::LINK_UNCLOSED.with(&[&")"]))?;
    let mut bracketed = bracketed.splitn(3, ',');
    Ok(SIGNS.read(cells, size(numbers.map(|number| bracketed.next().or(number))))?.into())
}

/// As on the site, a number that is missing or out of range takes its default.
fn size(numbers: Numbers) -> Size {
    let [columns, visible_rows, hidden_rows] = std::array::from_fn(|index| {
        let number = numbers[index].and_then(|digits| digits.parse().ok());
        number
            .filter(|number| RANGES[index].contains(number))
            .unwrap_or(dimensions(Size::STANDARD)[index])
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
        left_out: parts
            .into_iter()
            .filter_map(|(part, is_there)| is_there.then_some(part))
            .collect(),
    })
}
