//! From lines to positions: where one board ends and the next begins.

use super::block::Block;
use super::classify::{Line, classify, is_only_cells, is_space};
use super::encoding::{decode, without_colors};
use super::keys::{KeyLine, Value};
use super::lines::{MAX_LINE, RawLine};
use crate::notation::{
    Item, Location, Note, NoteKind, ReadError, ReadErrorKind, ReadOptions, Settle, clean, json, printable,
};
use crate::{Position, Size};

/// Enough for the largest position, however it is indented.
const MAX_JSON: usize = 16 * MAX_LINE;

#[derive(Debug)]
pub(crate) struct Assembler {
    options: ReadOptions,
    /// The number of the line last read.
    line: u64,
    block: Block,
    /// The closed blocks of an input that may still be a single board. `None` once it is known to be longer.
    opening: Option<Vec<Block>>,
    /// A JSON object that has not closed yet, and its first line.
    json: Option<(String, u64)>,
    items: Vec<Item>,
    has_found_any: bool,
    has_noted_floating: bool,
}

impl Assembler {
    pub(crate) fn new(options: ReadOptions) -> Assembler {
        Assembler {
            options,
            line: 0,
            block: Block::new(options.size),
            opening: Some(Vec::new()),
            json: None,
            items: Vec::new(),
            has_found_any: false,
            has_noted_floating: false,
        }
    }

    pub(crate) fn take_items(&mut self) -> Vec<Item> {
        std::mem::take(&mut self.items)
    }

    pub(crate) fn line(&mut self, raw: RawLine<'_>) {
        self.line += 1;
        let RawLine::Whole(bytes) = raw else { return self.refuse_long_line() };
        let text = without_colors(decode(bytes, is_only_cells));
        if self.json.is_some() {
            return self.continue_json(&text);
        }
        match classify(&text, self.line, self.block.size.columns()) {
            Line::Comment => {}
            Line::Blank => self.close_block(),
            Line::Rows(cells) => {
                for row in cells.chunks(self.block.size.columns()) {
                    self.block.push_row(row, self.line);
                    self.after_row();
                }
            }
            Line::Broken(error, rows) => (0..rows).for_each(|_| self.broken_row(error.clone())),
            Line::Title(Some(error)) if (1..self.block.size.visible_rows()).contains(&self.block.rows()) => {
                self.broken_row(error);
            }
            Line::Title(as_row) => self.title(&text, as_row),
            Line::Key(key, offset) => self.key(KeyLine::parse(key, &text, offset, self.line)),
            Line::Link(mut position) => {
                self.end_text();
                if let (Ok(position), Settle::Links) = (&mut position, self.options.settle) {
                    position.settle();
                }
                self.emit(position, &[self.line]);
            }
            Line::Json => {
                self.end_text();
                self.json = Some((String::new(), self.line));
                self.continue_json(text.trim_start_matches(|letter| letter == '>' || is_space(letter)));
            }
        }
    }

    pub(crate) fn pause(&mut self) {
        if self.starts_with_whole_board() && self.block.is_empty() {
            self.end_opening_as_one_board();
            self.opening = None;
        }
    }

    pub(crate) fn finish(&mut self) {
        self.end_json();
        self.end_text();
        if !self.has_found_any {
            self.items.push(Item::Error(ReadError::no_board()));
        }
    }

    /// How the fast parser may go on from here, if nothing is half read.
    pub(crate) fn clean_start(&self) -> Option<clean::Start> {
        let is_idle = self.opening.is_none() && self.json.is_none() && self.block.is_empty();
        let is_standard = self.options.size == Size::STANDARD && self.block.size == Size::STANDARD;
        (is_idle && is_standard && self.block.doubtful_title.is_none()).then(|| clean::Start {
            unbroken_rows: self.block.spent_rows,
            stop_at_floating: self.is_watching_for_floating(),
        })
    }

    pub(crate) fn clean_run(&mut self, mut run: clean::Run) {
        self.line += run.lines;
        self.block.spent_rows = run.unbroken_rows;
        if self.options.settle == Settle::Always {
            run.boards.iter_mut().filter(|board| !board.is_settled()).for_each(|board| board.settle());
        }
        if !run.boards.is_empty() {
            self.has_found_any = true;
            self.items.push(Item::Boards(run.boards));
        }
    }

    fn broken_row(&mut self, error: ReadError) {
        self.block.push_broken_row(error, self.line);
        self.after_row();
    }

    fn after_row(&mut self) {
        let held = self.opening.iter().flatten().map(Block::rows).sum::<usize>();
        if self.starts_with_whole_board() || held + self.block.rows() > self.block.size.rows() {
            self.end_opening_as_blocks();
        }
        while let Some(board) = self.block.split_off_board() {
            self.emit_block(&board, false);
        }
    }

    fn title(&mut self, text: &str, as_row: Option<ReadError>) {
        const QUOTED: usize = 40;
        self.close_block();
        (self.block.doubtful_title, self.block.title_line) = (as_row, Some(self.line));
        let mut quote: String = text.trim_matches(is_space).chars().take(QUOTED + 1).collect();
        if quote.chars().count() > QUOTED {
            quote.pop();
            quote.push('…');
        }
        let message = format!("skipped \"{}\", which is not a row", printable(&quote));
        self.items.push(Item::Note(Note { kind: NoteKind::Skipped, line: self.line, message }));
    }

    fn key(&mut self, line: Result<KeyLine, ReadError>) {
        let has_rows = self.block.rows() > 0 || self.opening.iter().flatten().any(|block| block.rows() > 0);
        let line = line.and_then(|line| {
            if let Value::Size(size) = line.value {
                if self.block.rows() == 0 && self.starts_with_whole_board() {
                    self.end_opening_as_blocks();
                } else if has_rows && size != self.block.size {
                    return Err(line.error("`size:` must come before the rows"));
                }
                self.block.size = size;
            }
            Ok(line)
        });
        match line {
            Ok(line) => self.block.push_key(line),
            Err(error) => _ = self.block.fault.get_or_insert(error),
        }
    }

    /// An endless line must not be waited for, so its board ends here.
    fn refuse_long_line(&mut self) {
        let message = format!("this line is longer than {} KiB", MAX_LINE / 1024);
        let error = ReadError::new(ReadErrorKind::LineTooLong, message).at(Location::line(self.line));
        self.json = None;
        self.block.fault.get_or_insert(error);
        if self.starts_with_whole_board() {
            self.end_opening_as_blocks();
        }
        self.end_text();
    }

    fn continue_json(&mut self, line: &str) {
        let Some((text, _)) = &mut self.json else { return };
        text.push_str(line);
        text.push('\n');
        // Only a line with a closing brace can end the object, which keeps this from being quadratic in lines.
        if text.len() > MAX_JSON || line.contains('}') && json::is_closed(text) {
            self.end_json();
        }
    }

    fn end_json(&mut self) {
        if let Some((text, first_line)) = self.json.take() {
            self.emit(json::read(&text, first_line, self.options.size), &[first_line]);
        }
    }

    fn close_block(&mut self) {
        let is_opening = self.opening.is_some();
        if self.block.is_empty() && is_opening {
            self.block.doubtful_title = None;
            return;
        }
        // While the input may be one board, a size that it has stated holds across blank lines.
        let size = if is_opening && !self.block.is_whole_board() { self.block.size } else { self.options.size };
        let block = std::mem::replace(&mut self.block, Block::new(size));
        match &mut self.opening {
            Some(opening) => match opening.last_mut() {
                Some(last) if last.rows() == 0 && block.rows() == 0 => last.append(block),
                _ => opening.push(block),
            },
            None if block.is_empty() => {}
            None => self.emit_block(&block, false),
        }
    }

    /// The rows are over: the input ends, or a link or JSON follows.
    fn end_text(&mut self) {
        self.close_block();
        self.end_opening_as_one_board();
        self.block = Block::new(self.options.size);
    }

    fn starts_with_whole_board(&self) -> bool {
        self.opening.iter().flatten().find(|block| block.rows() > 0).is_some_and(Block::is_whole_board)
    }

    fn end_opening_as_blocks(&mut self) {
        for block in self.opening.take().into_iter().flatten() {
            self.emit_block(&block, false);
        }
    }

    fn end_opening_as_one_board(&mut self) {
        let blocks = self.opening.as_mut().map(std::mem::take).unwrap_or_default();
        let second_start = blocks.iter().filter_map(|block| block.row_lines.first().copied()).nth(1);
        let Some(mut whole) = blocks.into_iter().reduce(|mut whole, block| {
            whole.append(block);
            whole
        }) else {
            return;
        };
        if let Some(line) = second_start.filter(|_| !whole.is_whole_board()) {
            let message = format!(
                "these rows could be a new board or more of the one above: \
                 remove the blank line, or write all {} rows of each board",
                whole.size.visible_rows()
            );
            whole.fault.get_or_insert(ReadError::new(ReadErrorKind::RowCount, message).at(Location::line(line)));
        }
        self.emit_block(&whole, true);
    }

    fn emit_block(&mut self, block: &Block, may_be_short: bool) {
        self.emit(block.position(may_be_short), &block.row_lines);
    }

    /// `row_lines` holds the line of each row, top first, or only the first line.
    fn emit(&mut self, position: Result<Position, ReadError>, row_lines: &[u64]) {
        self.has_found_any = true;
        let mut position = match position {
            Ok(position) => position,
            Err(error) => return self.items.push(Item::Error(error)),
        };
        if self.options.settle == Settle::Always {
            position.settle();
        } else if self.is_watching_for_floating()
            && !position.has_move_to_play()
            && let Some(spot) = position.board().floating()
        {
            self.has_noted_floating = true;
            let line = row_lines[row_lines.len().saturating_sub(spot.row + 1)];
            let message = format!("the {} at {spot} floats, and will fall only after a pop", position.board()[spot]);
            self.items.push(Item::Note(Note { kind: NoteKind::Floating, line, message }));
        }
        self.items.push(Item::Position { position, line: row_lines[0] });
    }

    fn is_watching_for_floating(&self) -> bool {
        self.options.settle == Settle::Links && !self.has_noted_floating
    }
}
