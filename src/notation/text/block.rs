//! The rows and key lines between two blank lines, and the position that they make.

use super::marks::Gap;
use super::rows::Row;
use crate::notation::keys::{self, Key, KeyLine};
use crate::notation::{Location, ReadError, faults};
use crate::{Board, Cell, Position, Size};

#[derive(Debug, Default)]
pub(super) struct Block {
    pub size: Size,
    /// Top first.
    pub rows: Vec<Row>,
    pub keys: Vec<KeyLine>,
    /// The first thing that is wrong outside the rows.
    pub fault: Option<ReadError>,
    /// The line of any prose between this block and the rows before it.
    pub title_line: Option<u64>,
    /// The rows of blank fields above it, which may be its empty top rows.
    pub blank_rows: usize,
    /// The rows since the last blank line that have been taken off as boards.
    pub spent_rows: u64,
    /// Whether those boards had their hidden rows.
    pub has_hidden_rows: bool,
}

impl Block {
    pub(super) fn new(size: Size) -> Block {
        Block { size, ..Block::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.keys.is_empty() && self.fault.is_none()
    }

    /// Whether its rows are one board, with or without hidden rows.
    pub(super) fn is_whole_board(&self) -> bool {
        let (rows, visible) = (self.rows.len(), self.size.visible_rows());
        let is_padded = (visible..2 * visible).contains(&(rows + self.blank_rows));
        let is_enough = rows >= visible || rows > 0 && is_padded;
        self.spent_rows == 0 && is_enough && rows <= self.size.rows()
    }

    /// Whether it is a whole board with its key lines under it, so that a row starts the next.
    pub(super) fn is_closed_by_keys(&self) -> bool {
        let first_key = self.keys.iter().find(|line| line.key != Key::Size);
        let is_under = |(key, floor): (&KeyLine, &Row)| key.location.line > floor.line;
        self.is_whole_board() && first_key.zip(self.rows.last()).is_some_and(is_under)
    }

    pub(super) fn refuse(&mut self, error: ReadError) {
        self.fault.get_or_insert(error);
    }

    pub(super) fn push_key(&mut self, line: KeyLine) {
        if self.keys.iter().any(|earlier| earlier.key == line.key) {
            self.refuse(line.blame(faults::REPEATED_KEY.with(&[&line.key])));
        } else {
            self.keys.push(line);
        }
    }

    /// Adds a block that a blank line cut off from this one.
    pub(super) fn append(&mut self, other: Block) {
        match (other.rows.first(), other.title_line) {
            _ if self.rows.is_empty() => {
                (self.size, self.blank_rows) = (other.size, other.blank_rows)
            }
            (Some(_), Some(line)) => {
                self.refuse(faults::BETWEEN_ROWS.with(&[]).at(Location::line(line)))
            }
            (Some(top), None) if top.opens_group => {
                self.refuse(faults::GROUPED_ROWS.with(&[]).at(Location::line(top.line)))
            }
            (Some(_), None) if other.blank_rows > 0 => self.blank_rows = 0,
            _ => {}
        }
        self.fault = self.fault.take().or(other.fault);
        self.rows.extend(other.rows);
        other.keys.into_iter().for_each(|line| self.push_key(line));
    }

    /// Takes off the first board, once it is clear that the block is several boards back to back.
    pub(super) fn split_off_board(&mut self, has_ended: bool) -> Option<Block> {
        if self.spent_rows == 0 {
            self.has_hidden_rows = self.are_boards_with_hidden_rows(has_ended)?;
        }
        let height = if self.has_hidden_rows { self.size.rows() } else { self.size.visible_rows() };
        if self.rows.len() < height {
            return None;
        }
        let stray = self.keys.drain(..).find(|line| line.key != Key::Size);
        self.spent_rows += height as u64;
        Some(Block {
            rows: self.rows.drain(..height).collect(),
            fault: self.fault.take().or(stray.as_ref().map(stray_key)),
            spent_rows: self.spent_rows,
            ..Block::new(self.size)
        })
    }

    /// Cut in the wrong place, boards that stand back to back have a floor that hangs in the air.
    /// `None` until the rows show which cut that is.
    fn are_boards_with_hidden_rows(&self, has_ended: bool) -> Option<bool> {
        /// After so many boards that stand either way, the usual height is taken.
        const PATIENCE: usize = 13;
        let (rows, visible, all) = (self.rows.len(), self.size.visible_rows(), self.size.rows());
        let ends_a_board = has_ended || rows.is_multiple_of(visible) || rows.is_multiple_of(all);
        let stands = |height: usize| {
            let mut neighbors = self.rows.chunks(height).flat_map(|board| board.windows(2));
            !neighbors.any(|two| two[0].floats_over(&two[1]))
        };
        if rows < (2 * visible).max(all + 1) || !ends_a_board {
            None
        } else if !stands(all) {
            Some(false)
        } else if has_ended {
            Some(rows.is_multiple_of(all) && !rows.is_multiple_of(visible))
        } else if rows >= 2 * all && !stands(visible) {
            Some(true)
        } else {
            (rows >= PATIENCE * visible).then_some(false)
        }
    }

    /// The position, if the rows are a whole board, or the caller knows that it `is_board`.
    pub(super) fn position(&self, is_board: bool) -> Result<Position, ReadError> {
        let faults = self.rows.iter().filter_map(|row| row.cells.as_ref().err()).chain(&self.fault);
        if let Some(first) = faults.min_by_key(|fault| fault.location().map(|at| at.line)) {
            return Err(first.clone());
        }
        let (Some(top), Some(floor)) = (self.rows.first(), self.rows.last()) else {
            return Err(self.keys.first().map_or_else(|| faults::NO_BOARD.with(&[]), stray_key));
        };
        if let Some(line) =
            self.keys.iter().find(|key| (top.line..floor.line).contains(&key.location.line))
        {
            return Err(faults::BETWEEN_ROWS.with(&[]).at(Location::line(line.location.line)));
        }
        let doubt = self.as_side_by_side().or_else(|| self.as_stacked()).or_else(|| self.as_word());
        if let Some(error) = doubt {
            return Err(error);
        }
        let cells: Vec<Cell> = self.rows.iter().flat_map(Row::cells).copied().collect();
        match Board::from_bottom_cells(self.size, &cells) {
            Some(board) if self.is_whole_board() || is_board => keys::position(board, &self.keys),
            _ => Err(self.miscount().at(Location::line(top.line))),
        }
    }

    /// Several lines of several rows are a wrapped list, unless boards side by side are likelier.
    fn as_side_by_side(&self) -> Option<ReadError> {
        /// More boards than this hardly stand side by side.
        const FEW: usize = 4;
        let lines = || self.rows.chunk_by(|row, next| row.line == next.line);
        let across =
            lines().map(<[Row]>::len).max().filter(|&most| most > 1 && lines().count() > 1)?;
        let floats = |step: usize| {
            self.rows.iter().zip(&self.rows[step..]).any(|(row, lower)| row.floats_over(lower))
        };
        let is_alone = self.spent_rows == 0;
        let stands = is_alone && self.is_whole_board() && !floats(1);
        let are_twins = || lines().all(|line| line.iter().all(|row| row.cells == line[0].cells));
        let is_wrapped = match self.rows.iter().map(|row| row.joint).min()? {
            Gap::Quote | Gap::Bracket => across > FEW || is_alone && (!floats(1) || floats(across)),
            Gap::Space => stands && !are_twins(),
            Gap::None | Gap::Wide => stands && across >= FEW && !are_twins(),
        };
        let size = format!("{}x{}", across * self.size.columns(), self.size.visible_rows());
        let error =
            || faults::SIDE_BY_SIDE.with(&[&across, &size]).at(Location::line(self.rows[0].line));
        (!is_wrapped).then(error)
    }

    /// Short boards with a blank line or a comment between them can add up to a whole one, but
    /// then the upper board's floor hangs in the air.
    fn as_stacked(&self) -> Option<ReadError> {
        let is_apart = |row: &Row, next: &Row| next.line > row.line + 1;
        let seam = self.rows.windows(3).find(|three| {
            !is_apart(&three[0], &three[1])
                && is_apart(&three[1], &three[2])
                && three[1].floats_over(&three[2])
        })?;
        Some(self.split_rows(seam[2].line))
    }

    /// `Whoops` is six cells. At the top or the bottom, a row in small letters may be a word if it
    /// is unlike the other rows: in its case, in its cells, or in that they are a board without it.
    fn as_word(&self) -> Option<ReadError> {
        let is_spare = self.rows.len() > self.size.visible_rows();
        let may_be_word = |(row, others): &(&Row, &[Row])| {
            let others_have = |cell| others.iter().any(|other| other.cells().contains(&cell));
            let is_odd = |cell: &&Cell| "HIWS".contains(cell.letter()) && !others_have(**cell);
            let odd_cells = row.cells().iter().filter(is_odd).count();
            let are_capitals = others.iter().all(|other| !other.has_small_letters)
                && others.iter().flat_map(Row::cells).any(|cell| !cell.is_empty());
            let is_needed = self.rows.len() == self.size.visible_rows()
                || !is_spare && row.cells().contains(&Cell::Empty);
            if are_capitals { !is_needed || odd_cells > 0 } else { is_spare && odd_cells > 1 }
        };
        let ends = [self.rows.split_first()?, self.rows.split_last()?];
        let (row, _) =
            ends.into_iter().filter(|(row, _)| row.has_small_letters).find(may_be_word)?;
        Some(faults::WORD_OR_ROW.with(&[]).at(Location::line(row.line)))
    }

    pub(super) fn split_rows(&self, line: u64) -> ReadError {
        faults::SPLIT_ROWS.with(&[&self.size.visible_rows()]).at(Location::line(line))
    }

    fn miscount(&self) -> ReadError {
        let (rows, visible, all) = (self.rows.len(), self.size.visible_rows(), self.size.rows());
        match (self.spent_rows, rows) {
            (0, 1) => faults::LONE_ROW.with(&[&visible, &all]),
            (0, _) => faults::ROW_COUNT.with(&[&rows, &visible, &all]),
            (spent, _) => {
                faults::ROWS_LEFT_OVER.with(&[&(spent + rows as u64), &rows, &visible, &all])
            }
        }
    }
}

fn stray_key(line: &KeyLine) -> ReadError {
    line.blame(faults::STRAY_KEY.with(&[]))
}
