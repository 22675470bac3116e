//! Where one board ends and the next begins.
//!
//! An input with no more rows than one board is that board, whatever blank lines it has. A longer
//! one is blocks between blank lines. So the opening blocks are held until it is known which.

use super::block::Block;
use super::doubt::Doubt;
use super::rows::Row;
use crate::notation::keys::{Key, KeyLine};
use crate::notation::{ReadError, faults};
use crate::{Position, Size};

/// A board that has ended, and the line of each of its rows, top first.
pub(super) type Found = (Result<Position, ReadError>, Vec<u64>);

#[derive(Debug, Default)]
pub(super) struct Boards {
    /// The size of boards that state none.
    size: Size,
    block: Block,
    /// The closed blocks of an input that may still be one board. `None` once it is longer.
    opening: Option<Vec<Block>>,
    /// The code before the last rows that had any.
    label: String,
    /// The rows of blank fields since the last other row.
    blank_rows: usize,
    pub found: Vec<Found>,
}

impl Boards {
    pub(super) fn new(size: Size) -> Boards {
        Boards { size, block: Block::new(size), opening: Some(Vec::new()), ..Boards::default() }
    }

    /// The number of cells that the next row should have.
    pub(super) fn columns(&self) -> usize {
        self.block.size.columns()
    }

    pub(super) fn last_key(&self) -> Option<&KeyLine> {
        self.block.keys.last()
    }

    pub(super) fn rows(&mut self, rows: Vec<Row>, label: String, line: u64) {
        // Other code, such as `queue("RBYGGB")` under `field("...")`, holds something else.
        if !label.is_empty() && label != self.label && !self.block.rows.is_empty() {
            self.title(line);
        }
        if !label.is_empty() {
            self.label = label;
        }
        rows.into_iter().for_each(|row| self.push(row));
    }

    pub(super) fn blank_fields(&mut self) {
        self.blank();
        self.blank_rows += 1;
    }

    pub(super) fn doubt(&mut self, Doubt { error, rows }: Doubt, line: u64) {
        for _ in 0..rows {
            self.push(Row::unread(line, error.clone()));
        }
        if rows == 0 {
            self.block.refuse(error);
        }
    }

    pub(super) fn key(&mut self, line: KeyLine) {
        if let Some(size) = line.parts.size {
            if self.block.is_whole_board() && self.block.keys.iter().any(|it| it.key == Key::Size) {
                self.blank();
            }
            if self.block.rows.is_empty() && self.opens_with_whole_board() {
                self.end_opening_as_blocks();
            } else if self.held_rows() > 0 && size != self.block.size {
                return self.block.refuse(line.blame(faults::LATE_SIZE.with(&[])));
            }
            self.block.size = size;
        }
        self.block.push_key(line);
    }

    pub(super) fn title(&mut self, line: u64) {
        self.blank();
        self.block.title_line = Some(line);
    }

    pub(super) fn blank(&mut self) {
        self.split_off_boards(true);
        let is_opening = self.opening.is_some();
        if self.block.is_empty() && is_opening {
            return;
        }
        // While the input may be one board, a size that it has stated holds across blank lines.
        let size =
            if is_opening && !self.block.is_whole_board() { self.block.size } else { self.size };
        let block = std::mem::replace(&mut self.block, Block::new(size));
        match &mut self.opening {
            Some(opening) => match opening.last_mut() {
                Some(last) if last.rows.is_empty() && block.rows.is_empty() => last.append(block),
                _ => opening.push(block),
            },
            None if block.is_empty() => {}
            None => self.end_block(&block, false),
        }
    }

    /// Lets a whole first board go without waiting for key lines after its blank line.
    pub(super) fn stop_waiting(&mut self) {
        if self.opens_with_whole_board() && self.block.is_empty() {
            self.end_opening_as_one_board();
            self.opening = None;
        }
    }

    /// Ends the board with an error, without waiting for more of it.
    pub(super) fn abandon(&mut self, error: ReadError) {
        self.block.refuse(error);
        if self.opens_with_whole_board() {
            self.end_opening_as_blocks();
        }
        self.end();
    }

    /// The rows are over: the input ends, or a link or JSON follows.
    pub(super) fn end(&mut self) {
        self.blank();
        self.end_opening_as_one_board();
        (self.block, self.blank_rows) = (Block::new(self.size), 0);
    }

    /// Whether no part of a standard board is held.
    pub(super) fn is_idle(&self) -> bool {
        let is_standard = self.size == Size::STANDARD && self.block.size == Size::STANDARD;
        let is_empty = self.block.is_empty() && !self.block.has_hidden_rows;
        is_standard && is_empty && self.opening.as_ref().is_none_or(Vec::is_empty)
    }

    /// Whether the input is known to hold more rows than one board.
    pub(super) fn is_long(&self) -> bool {
        self.opening.is_none()
    }

    /// The rows read as boards since the last blank line.
    pub(super) fn unbroken_rows(&self) -> u64 {
        self.block.spent_rows
    }

    pub(super) fn set_unbroken_rows(&mut self, rows: u64) {
        (self.block.spent_rows, self.blank_rows) = (rows, 0);
    }

    fn push(&mut self, row: Row) {
        if row.opens_group && !self.block.rows.is_empty() || self.block.is_closed_by_keys() {
            self.blank();
        }
        self.block.blank_rows += std::mem::take(&mut self.blank_rows);
        self.block.rows.push(row);
        if self.opens_with_whole_board() || self.held_rows() > self.block.size.rows() {
            self.end_opening_as_blocks();
        }
        self.split_off_boards(false);
    }

    fn split_off_boards(&mut self, has_ended: bool) {
        while let Some(board) = self.block.split_off_board(has_ended) {
            self.end_block(&board, true);
        }
    }

    fn held_rows(&self) -> usize {
        self.opening.iter().flatten().chain([&self.block]).map(|block| block.rows.len()).sum()
    }

    fn opens_with_whole_board(&self) -> bool {
        self.opening
            .iter()
            .flatten()
            .find(|block| !block.rows.is_empty())
            .is_some_and(Block::is_whole_board)
    }

    fn end_opening_as_blocks(&mut self) {
        for block in self.opening.take().into_iter().flatten() {
            self.end_block(&block, false);
        }
    }

    fn end_opening_as_one_board(&mut self) {
        let blocks = self.opening.as_mut().map(std::mem::take).unwrap_or_default();
        let second_start = blocks.iter().filter_map(|block| Some(block.rows.first()?.line)).nth(1);
        let mut blocks = blocks.into_iter();
        let Some(mut whole) = blocks.next() else { return };
        blocks.for_each(|block| whole.append(block));
        if let Some(line) = second_start.filter(|_| !whole.is_whole_board()) {
            whole.refuse(whole.split_rows(line));
        }
        self.end_block(&whole, true);
    }

    fn end_block(&mut self, block: &Block, is_board: bool) {
        self.found
            .push((block.position(is_board), block.rows.iter().map(|row| row.line).collect()));
    }
}
