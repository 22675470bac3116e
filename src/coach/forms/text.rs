//! Reading a file of forms.

use std::collections::BTreeMap;

use super::{Form, Layout};
use crate::rules::{COLUMNS, VISIBLE_ROWS};
use crate::{Bitboard, CellSet, Color, Spot};

/// More could take long to colour.
const MOST_LETTERS: usize = 12;

/// Why a file of forms cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct FormError {
    line: usize,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("a form starts with its id, such as \"form: my-base\"")]
    NoId,
    #[error("an id is made of letters, digits and hyphens")]
    Id,
    #[error("{0:?} is no key of a form: those are form, name, name-ja, name-ko and stands")]
    Key(String),
    #[error("a form stands at the \"wall\" or \"anywhere\"")]
    Stands,
    #[error("a row is made of the letters a to z and dots, and this one has {0:?}")]
    Cell(char),
    #[error("this row has {0} cells, and the one above it has {1}")]
    Width(usize, usize),
    #[error("a second grid needs a \"form:\" line of its own")]
    SecondGrid,
    #[error("this form has no grid of letters")]
    NoGrid,
    #[error("a grid has at most {COLUMNS} columns, {VISIBLE_ROWS} rows and {MOST_LETTERS} letters")]
    Size,
    #[error("this form pops as it stands, whatever its colours: leave its trigger out")]
    Pops,
}

/// One `form:` line, and what follows it.
#[derive(Default)]
struct Block {
    line: usize,
    id: String,
    names: BTreeMap<String, String>,
    stands_anywhere: bool,
    rows: Vec<Vec<char>>,
    has_ended: bool,
}

/// A form for each grid, in the file's order.
pub(super) fn read(text: &str) -> Result<Vec<Form>, FormError> {
    let mut blocks = Vec::new();
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (line, content) in (1..).zip(text.split(['\n', '\r'])) {
        read_line(&mut blocks, line, content).map_err(|problem| FormError { line, problem })?;
    }
    if blocks.is_empty() {
        return Err(FormError { line: 1, problem: Problem::NoId });
    }
    let form = |block: Block| {
        let layouts = block.layouts().map_err(|problem| FormError { line: block.line, problem })?;
        Ok(Form { id: block.id, names: block.names, layouts })
    };
    blocks.into_iter().map(form).collect()
}

fn read_line(blocks: &mut Vec<Block>, line: usize, content: &str) -> Result<(), Problem> {
    let content = content.trim();
    let keyed = content.split_once([':', '：']);
    let keyed = keyed.map(|(key, value)| (key.trim().to_lowercase(), value.trim()));
    match (keyed, blocks.last_mut()) {
        _ if content.starts_with('#') => {}
        (Some((key, id)), _) if key == "form" => {
            let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
            if id.is_empty() || !id.chars().all(is_plain) {
                return Err(Problem::Id);
            }
            blocks.push(Block { line, id: id.to_lowercase(), ..Block::default() });
        }
        (_, Some(block)) if content.is_empty() => block.has_ended = !block.rows.is_empty(),
        (_, None) if content.is_empty() => {}
        (_, None) => return Err(Problem::NoId),
        (Some((key, value)), Some(block)) => block.set(key, value)?,
        (None, Some(block)) => block.add_row(content)?,
    }
    Ok(())
}

impl Block {
    fn set(&mut self, key: String, value: &str) -> Result<(), Problem> {
        match (key.as_str(), value.to_lowercase().as_str()) {
            ("name" | "name-ja" | "name-ko", _) => {
                let language = key.strip_prefix("name-").unwrap_or("en");
                self.names.insert(language.to_owned(), value.replace(char::is_control, ""));
            }
            ("stands", "wall") => self.stands_anywhere = false,
            ("stands", "anywhere") => self.stands_anywhere = true,
            ("stands", _) => return Err(Problem::Stands),
            _ => return Err(Problem::Key(key)),
        }
        Ok(())
    }

    fn add_row(&mut self, content: &str) -> Result<(), Problem> {
        let cells = content.chars().filter(|cell| !cell.is_whitespace());
        let row: Vec<char> = cells.map(|cell| cell.to_ascii_lowercase()).collect();
        if let Some(&other) = row.iter().find(|&&cell| cell != '.' && !cell.is_ascii_lowercase()) {
            return Err(Problem::Cell(other));
        }
        match self.rows.last() {
            _ if self.has_ended => return Err(Problem::SecondGrid),
            _ if row.len() > COLUMNS => return Err(Problem::Size),
            Some(above) if above.len() != row.len() => {
                return Err(Problem::Width(row.len(), above.len()));
            }
            _ => self.rows.push(row),
        }
        Ok(())
    }

    /// The grid at each place where it may stand, the left wall first.
    fn layouts(&self) -> Result<Vec<Layout>, Problem> {
        let mut letters = BTreeMap::<char, CellSet>::new();
        for (row, cells) in self.rows.iter().rev().enumerate() {
            for (column, &letter) in cells.iter().enumerate().filter(|&(_, &cell)| cell != '.') {
                let cells = letters.entry(letter).or_default();
                *cells = *cells | CellSet::only(Spot::new(column, row));
            }
        }
        if letters.is_empty() {
            return Err(Problem::NoGrid);
        }
        if letters.len() > MOST_LETTERS || self.rows.len() > VISIBLE_ROWS {
            return Err(Problem::Size);
        }
        let layout = Layout::new(letters.into_values().collect());
        layout.colored(&Bitboard::EMPTY, &Color::ALL).ok_or(Problem::Pops)?;

        let room = if self.stands_anywhere { COLUMNS - self.rows[0].len() } else { 0 };
        let places = (0..=room).map(|columns| layout.shifted(columns));
        Ok(places.flat_map(|layout| [layout.clone(), layout.mirrored()]).collect())
    }
}
