//! Which character stands for which cell.

use std::str::FromStr;

use super::signs::{is_invisible, narrow};
use super::{ReadError, faults};
use crate::{Cell, Color};

/// Signs that mean one cell wherever they are used. The cells' own letters come on top.
const SIGNS: [(Cell, &str); 10] = [
    (Cell::Empty, "＿・･·□空⬛⬜◼◻◾◽▪▫"),
    (Cell::Color(Color::Red), "赤🔴🟥❤"),
    (Cell::Color(Color::Green), "緑🟢🟩💚"),
    (Cell::Color(Color::Blue), "青🔵🟦💙"),
    (Cell::Color(Color::Yellow), "黄🟡🟨💛"),
    (Cell::Color(Color::Purple), "紫🟣🟪💜"),
    (Cell::Nuisance, "@＠邪⚪"),
    (Cell::Hard, "固"),
    (Cell::Iron, "鉄"),
    (Cell::Wall, "壁"),
];

const MOST: usize = 32;

/// The characters that an input uses for cells, beside the usual ones.
///
/// ```
/// use puyochain::notation::{ReadOptions, read_one};
///
/// let mut options = ReadOptions::default();
/// options.letters = "#=O,0=.,4=R".parse()?;
/// assert_eq!(read_one(b"#44400", options)?.0, "ORRR..".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Letters([Option<(char, Cell)>; MOST]);

impl Letters {
    /// The cell that `sign` stands for. A letter that was given stands for it in either case.
    pub(super) fn cell(&self, sign: char) -> Option<Cell> {
        let plain = narrow(sign);
        let given = || self.0.iter().map_while(|&entry| entry);
        let exact = given().find(|&(known, _)| known == plain);
        let told = exact.or_else(|| given().find(|(known, _)| known.eq_ignore_ascii_case(&plain)));
        let listed = || SIGNS.iter().find(|(_, signs)| signs.contains(sign));
        told.map(|(_, cell)| cell).or(Cell::from_letter(plain)).or_else(|| Some(listed()?.0))
    }

    /// `text` with each sign for a colour in that colour's own letter.
    pub(super) fn respell_colors(&self, text: &str) -> String {
        let letter = |sign| self.cell(sign).and_then(Cell::color).map(Color::letter);
        text.chars().map(|sign| letter(sign).unwrap_or(sign)).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0[0].is_none()
    }
}

impl FromStr for Letters {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Letters, ReadError> {
        let fault = |why: String| faults::BAD_LETTERS.with(&[&why]);
        let mut letters = Letters::default();
        for (index, entry) in text.split(',').filter(|entry| !entry.trim().is_empty()).enumerate() {
            let signs: Vec<char> = entry
                .chars()
                .filter(|&sign| !sign.is_whitespace() && !is_invisible(sign))
                .collect();
            let meaning = match signs[..] {
                [sign, '=', letter] => Cell::from_letter(letter).map(|cell| (narrow(sign), cell)),
                _ => None,
            };
            let (sign, cell) = meaning.ok_or_else(|| {
                let cells = ". R G B Y P O H I W $ S";
                fault(format!(
                    "{entry:?} is not a character, = and one of {cells}, as in '#=O,0=.'"
                ))
            })?;
            if letters.0.iter().flatten().any(|&(known, meant)| known == sign && meant != cell) {
                return Err(fault(format!("{sign:?} is given two meanings")));
            }
            let too_many = || fault(format!("at most {MOST} characters can be given"));
            *letters.0.get_mut(index).ok_or_else(too_many)? = Some((sign, cell));
        }
        Ok(letters)
    }
}

/// The error for a `sign` that stands in a cell's place and is none.
pub(super) fn unknown_cell(sign: char) -> ReadError {
    let fault =
        if sign.is_ascii_graphic() { faults::UNKNOWN_CELL } else { faults::UNREADABLE_CELL };
    let likely_meaning = if "0_-".contains(sign) { '.' } else { 'O' };
    fault.with(&[&sign, &format!("{sign}={likely_meaning}")])
}
