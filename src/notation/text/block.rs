//! The rows and key lines between two blank lines, and the board that they make.

use super::keys::{self, KeyLine};
use crate::notation::{Location, ReadError, ReadErrorKind};
use crate::{Board, Cell, Position, Size};

#[derive(Debug)]
pub(super) struct Block {
    pub size: Size,
    /// Row by row, top first. A broken row is held as empty cells.
    cells: Vec<Cell>,
    /// The line of each row.
    pub row_lines: Vec<u64>,
    pub keys: Vec<KeyLine>,
    /// The first thing that is wrong.
    pub fault: Option<ReadError>,
    /// A fault in the rows that a second board would start with.
    later_fault: Option<ReadError>,
    /// The title just above, if it is shaped like a row: it is one if the block is short.
    pub doubtful_title: Option<ReadError>,
    /// The line of a title between this block and the rows before it.
    pub title_line: Option<u64>,
    /// The rows already read as boards.
    pub spent_rows: u64,
}

impl Block {
    pub(super) fn new(size: Size) -> Block {
        Block {
            size,
            cells: Vec::new(),
            row_lines: Vec::new(),
            keys: Vec::new(),
            fault: None,
            later_fault: None,
            doubtful_title: None,
            title_line: None,
            spent_rows: 0,
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.row_lines.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.row_lines.is_empty() && self.keys.is_empty() && self.fault.is_none()
    }

    /// Whether its rows are one board, with or without hidden rows.
    pub(super) fn is_whole_board(&self) -> bool {
        self.spent_rows == 0 && (self.size.visible_rows()..=self.size.rows()).contains(&self.rows())
    }

    pub(super) fn push_row(&mut self, cells: &[Cell], line: u64) {
        self.cells.extend_from_slice(cells);
        self.row_lines.push(line);
    }

    pub(super) fn push_broken_row(&mut self, error: ReadError, line: u64) {
        let slot = if self.rows() < self.size.visible_rows() { &mut self.fault } else { &mut self.later_fault };
        slot.get_or_insert(error);
        self.push_row(&vec![Cell::Empty; self.size.columns()], line);
    }

    pub(super) fn push_key(&mut self, line: KeyLine) {
        if self.keys.iter().any(|earlier| earlier.key == line.key) {
            self.fault.get_or_insert(line.error("this board already has such a line"));
        } else {
            self.keys.push(line);
        }
    }

    /// Adds a block that a blank line cut off from this one.
    pub(super) fn append(&mut self, other: Block) {
        if let Some(line) = other.title_line.filter(|_| self.rows() > 0 && other.rows() > 0) {
            let message = "this line stands between the rows of a board, and is not a row";
            self.fault.get_or_insert(ReadError::new(ReadErrorKind::RowCount, message).at(Location::line(line)));
        }
        if self.rows() == 0 {
            (self.size, self.doubtful_title) = (other.size, other.doubtful_title);
        }
        self.fault = self.fault.take().or(other.fault).or(other.later_fault);
        self.cells.extend(other.cells);
        self.row_lines.extend(other.row_lines);
        other.keys.into_iter().for_each(|line| self.push_key(line));
    }

    /// Takes off the first board, once it is clear that the block is several boards back to back.
    pub(super) fn split_off_board(&mut self) -> Option<Block> {
        let visible = self.size.visible_rows();
        let needed = if self.spent_rows == 0 { (2 * visible).max(self.size.rows() + 1) } else { visible };
        if self.rows() < needed {
            return None;
        }
        let mut first = Block::new(self.size);
        first.cells = self.cells.drain(..visible * self.size.columns()).collect();
        first.row_lines = self.row_lines.drain(..visible).collect();
        first.fault = std::mem::replace(&mut self.fault, self.later_fault.take());
        if let Some(line) = self.keys.iter().find(|line| line.key != keys::Key::Size) {
            first.fault.get_or_insert(stray_key(line));
        }
        self.keys.clear();
        self.spent_rows += visible as u64;
        Some(first)
    }

    /// The position, if the rows are a whole board or `may_be_short`.
    pub(super) fn position(&self, may_be_short: bool) -> Result<Position, ReadError> {
        let is_short = self.spent_rows == 0 && self.rows() < self.size.visible_rows();
        let title_fault = self.doubtful_title.as_ref().filter(|_| is_short && self.rows() > 0);
        if let Some(fault) = title_fault.or(self.fault.as_ref()).or(self.later_fault.as_ref()) {
            return Err(fault.clone());
        }
        let Some(&first_line) = self.row_lines.first() else {
            return Err(self.keys.first().map_or_else(ReadError::no_board, stray_key));
        };
        match Board::from_bottom_cells(self.size, &self.cells) {
            Some(board) if self.is_whole_board() || may_be_short => keys::position(board, &self.keys),
            _ => Err(ReadError::new(ReadErrorKind::RowCount, self.miscount()).at(Location::line(first_line))),
        }
    }

    fn miscount(&self) -> String {
        let (rows, visible, all) = (self.rows(), self.size.visible_rows(), self.size.rows());
        let rule = format!("a board has {visible} rows, or {all} with the hidden one");
        match (self.spent_rows, rows) {
            (0, 1) => format!("this row stands alone: {rule}"),
            (0, _) => format!("these {rows} rows are not a board: {rule}"),
            (spent, _) => format!(
                "{} unbroken rows are not whole boards, and the last {rows} are left over: {rule}, \
                 which needs a blank line after it",
                spent + rows as u64
            ),
        }
    }
}

fn stray_key(line: &KeyLine) -> ReadError {
    line.error("this line belongs to no single board: put it right under the rows, with a blank line between boards")
}
