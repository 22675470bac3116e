//! From lines to the reader's items: each line goes to what it is part of.

use unicode_width::UnicodeWidthChar;

use super::boards::Boards;
use super::classify::{Line, classify, opening};
use super::doubt::{self, Doubt};
use super::marks::Source;
use crate::Position;
use crate::notation::json::Objects;
use crate::notation::link::Linked;
use crate::notation::signs::is_space;
use crate::notation::{Item, Location, Note, ReadError, ReadOptions, Settle, clean, faults};

/// An input that goes on for so long without a board is something else, and may never end.
const MOST_MIB_WITHOUT_A_BOARD: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct Assembler {
    options: ReadOptions,
    /// Whether a whole board's blank line ends it at once, since its writer may be waiting.
    is_dialogue: bool,
    /// The number of the line last read.
    line: u64,
    boards: Boards,
    json: Objects,
    /// The last line that was not blank, if it held a link: the next may be the rest of it.
    link: Option<HeldLink>,
    /// Addresses that hold no board, each as an error and as a title, until the input shows which.
    addresses: Vec<(ReadError, Note)>,
    /// Whether the last position was written as rows, and not as a link or JSON.
    follows_rows: bool,
    items: Vec<Item>,
    bytes_without_a_board: usize,
    pub has_given_up: bool,
    has_found_any: bool,
    has_noted_floating: bool,
}

#[derive(Debug)]
struct HeldLink {
    text: String,
    line: u64,
    linked: Result<Linked, ReadError>,
}

impl Assembler {
    pub(crate) fn new(options: ReadOptions, is_dialogue: bool) -> Assembler {
        Assembler {
            options,
            is_dialogue,
            boards: Boards::new(options.size),
            ..Assembler::default()
        }
    }

    pub(crate) fn take_items(&mut self) -> Vec<Item> {
        std::mem::take(&mut self.items)
    }

    /// Refuses all the rest of the input.
    pub(crate) fn give_up(&mut self, error: ReadError) {
        if !std::mem::replace(&mut self.has_given_up, true) {
            self.end();
            self.items.push(Item::Error(error));
        }
    }

    /// Counts bytes that went into lines.
    pub(crate) fn count_bytes(&mut self, bytes: usize) {
        self.bytes_without_a_board += bytes;
        if self.bytes_without_a_board > MOST_MIB_WITHOUT_A_BOARD << 20 {
            let error = faults::NOTHING_TO_READ.with(&[&MOST_MIB_WITHOUT_A_BOARD]);
            self.give_up(error.at(Location::line(self.line.max(1))));
        }
    }

    pub(crate) fn line(&mut self, text: &str) {
        let (letters, columns) = (self.options.letters, self.boards.columns());
        let source = Source { text, number: self.line + 1, columns, letters: &letters };
        if self.json.takes(text, || matches!(classify(&source), Line::Rows(..))) {
            self.line += 1;
            return self.json_line(text);
        }
        self.end_json();
        let line = classify(&source);
        let is_rest_of_link = self.end_link(&source, &line);
        self.line += 1;
        match line {
            _ if is_rest_of_link => {}
            Line::Comment => {}
            Line::Blank => self.boards.blank(),
            Line::BlankFields => self.boards.blank_fields(),
            Line::Rows(rows, label) => {
                self.follows_rows = true;
                self.items.extend(self.addresses.drain(..).map(|(_, title)| Item::Note(title)));
                self.boards.rows(rows, label, self.line);
            }
            Line::Key(key) => self.boards.key(key),
            Line::Doubtful(doubt) => self.boards.doubt(doubt, self.line),
            Line::Prose => self.prose(&source),
            Line::Address(_) if self.follows_rows => self.prose(&source),
            Line::Address(error) => self.addresses.push((error, skipped(&source))),
            Line::Link(linked) => {
                self.end();
                self.link = Some(HeldLink { text: text.to_owned(), line: self.line, linked });
            }
            Line::Json => {
                self.end();
                self.json_line(opening(text));
            }
        }
        if self.is_dialogue {
            self.boards.stop_waiting();
        }
        self.emit_boards();
    }

    /// Refuses the next line unread, and with it whatever it may be part of.
    pub(crate) fn refuse_line(&mut self, error: ReadError) {
        self.emit_link();
        self.line += 1;
        self.json = Objects::default();
        self.boards.abandon(error.at(Location::line(self.line)));
        self.emit_boards();
    }

    /// Gives up waiting for lines that could still change a whole board or a link.
    pub(crate) fn pause(&mut self) {
        self.emit_link();
        if self.has_found_any {
            self.refuse_addresses();
        }
        self.boards.stop_waiting();
        self.emit_boards();
    }

    pub(crate) fn finish(&mut self) {
        self.end();
        if !self.has_found_any {
            self.items.push(Item::Error(faults::NO_BOARD.with(&[])));
        }
    }

    /// How the fast parser may go on from here with rows or with records, if nothing is half read.
    pub(crate) fn clean_start(&mut self, is_record: bool) -> Option<clean::Start> {
        if is_record {
            self.emit_link();
        }
        let is_idle = self.boards.is_idle()
            && !self.json.is_open()
            && self.link.is_none()
            && self.addresses.is_empty();
        let is_clean = self.options.letters.is_empty() && (is_record || self.boards.is_long());
        (is_idle && is_clean).then(|| clean::Start {
            unbroken_rows: self.boards.unbroken_rows(),
            stop_at_floating: self.is_watching_for_floating(),
        })
    }

    pub(crate) fn clean_run(&mut self, run: clean::Run) {
        let clean::Run { boards, queues, lines, unbroken_rows, .. } = run;
        if !boards.is_empty() {
            let line = self.line + 1;
            self.follows_rows = lines > boards.len() as u64;
            self.items.push(if queues.is_empty() {
                Item::Boards(boards)
            } else {
                Item::Games { boards, queues, line }
            });
            self.boards.set_unbroken_rows(unbroken_rows);
            self.line += lines;
            (self.has_found_any, self.bytes_without_a_board) = (true, 0);
        }
    }

    /// Lets go of all that is held: the input ends, or a link or JSON starts.
    fn end(&mut self) {
        self.emit_link();
        self.end_json();
        self.boards.end();
        self.emit_boards();
        self.refuse_addresses();
        self.follows_rows = false;
    }

    fn refuse_addresses(&mut self) {
        for (error, _) in std::mem::take(&mut self.addresses) {
            self.emit(Err(error), &[]);
        }
    }

    fn prose(&mut self, source: &Source<'_>) {
        let above = self.boards.last_key().filter(|key| key.location.line + 1 == self.line);
        if let Some(error) = above.and_then(|key| doubt::as_rest_of_key(source, key)) {
            return self.boards.doubt(Doubt { error, rows: 0 }, self.line);
        }
        self.boards.title(self.line);
        self.emit_boards();
        self.items.push(Item::Note(skipped(source)));
    }

    /// Lets go of the link above `line`, and tells whether `line` may be the rest of it.
    fn end_link(&mut self, source: &Source<'_>, line: &Line) -> bool {
        let held = self.link.as_mut().filter(|_| !source.text.trim().is_empty());
        let Some(HeldLink { text: above, linked, .. }) = held else { return false };
        let position = linked.as_ref().ok().map(|linked| &linked.position);
        let error = match line {
            Line::Prose | Line::Doubtful(_) | Line::Blank => {
                doubt::as_rest_of_link(source, above, position)
            }
            _ => None,
        };
        let is_wrapped = error.map(|error| *linked = Err(error)).is_some();
        self.emit_link();
        is_wrapped
    }

    fn emit_link(&mut self) {
        let Some(HeldLink { mut linked, line, .. }) = self.link.take() else { return };
        if let Ok(Linked { position, falls, note }) = &mut linked {
            if *falls && self.options.settle == Settle::Links {
                position.settle();
            }
            self.items.extend(note.take().map(|note| Item::Note(Note { line, ..note })));
        }
        self.emit(linked.map(|linked| linked.position), &[line]);
    }

    fn json_line(&mut self, text: &str) {
        for (position, line) in self.json.line(text, self.line, &self.options) {
            self.emit(position, &[line]);
        }
    }

    fn end_json(&mut self) {
        if let Some((position, line)) = self.json.end(&self.options) {
            self.emit(position, &[line]);
        }
    }

    fn emit_boards(&mut self) {
        for (position, row_lines) in std::mem::take(&mut self.boards.found) {
            self.emit(position, &row_lines);
        }
    }

    /// `row_lines` holds the line of each row, top first, or only the first line.
    fn emit(&mut self, position: Result<Position, ReadError>, row_lines: &[u64]) {
        self.has_found_any = true;
        let mut position = match position {
            Ok(position) => position,
            Err(error) => return self.items.push(Item::Error(error)),
        };
        self.bytes_without_a_board = 0;
        if self.options.settle == Settle::Always {
            position.settle();
        } else if self.is_watching_for_floating()
            && !position.has_move_to_play()
            && let Some(spot) = position.board().floating()
        {
            self.has_noted_floating = true;
            let line = row_lines[row_lines.len().saturating_sub(spot.row + 1)];
            let (cell, column, row) = (position.board()[spot], spot.column + 1, spot.row + 1);
            self.items.push(Item::Note(faults::FLOATING.on(line, &[&cell, &column, &row])));
        }
        self.items.push(Item::Position { position, line: row_lines[0] });
    }

    fn is_watching_for_floating(&self) -> bool {
        self.options.settle == Settle::Links && !self.has_noted_floating
    }
}

fn skipped(source: &Source<'_>) -> Note {
    faults::SKIPPED.on(source.number, &[&excerpt(source.text)])
}

/// As much of a line as a note can quote, and stay on one line of a terminal.
fn excerpt(line: &str) -> String {
    const WIDTH: usize = 40;
    let line = line.trim_matches(is_space);
    let mut width = 0;
    let cut = line.find(|sign: char| {
        width += sign.width().unwrap_or(1).max(1);
        width > WIDTH
    });
    cut.map_or_else(|| line.to_owned(), |cut| format!("{}…", &line[..cut]))
}
