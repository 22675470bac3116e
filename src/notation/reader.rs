//! The streaming reader: the fast parser where the input is clean, and the tolerant one elsewhere.

use super::text::{Assembler, Lines, Transcoder};
use super::{Note, ReadError, clean};
use crate::{Bitboard, Position, Size};

/// Whose floating puyos fall as they are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Settle {
    /// Those of links, as on their sites. Text and JSON stay as written, with one note if a puyo floats.
    #[default]
    Links,
    /// Everyone's.
    Always,
    /// Nobody's, and there is no note.
    Never,
}

/// How to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size of boards that do not state their own.
    pub size: Size,
    /// Whose floating puyos fall.
    pub settle: Settle,
}

/// What a [`Reader`] found, in the order of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A run of bare boards from the fast parser. The same boards may come as positions instead.
    Boards(Vec<Bitboard>),
    /// One position.
    Position {
        /// The position.
        position: Position,
        /// The line on which it starts, from one.
        line: u64,
    },
    /// A remark. It stands for no board.
    Note(Note),
    /// One board that could not be read. Reading goes on after it.
    Error(ReadError),
}

/// Reads any number of boards in constant memory, from bytes that may be cut anywhere.
///
/// ```
/// use puyochain::notation::{Item, ReadOptions, Reader};
///
/// let mut reader = Reader::new(ReadOptions::default());
/// let mut items = reader.feed(b"RRR");
/// items.extend(reader.feed(b"R..\n"));
/// items.extend(reader.finish());
/// assert!(matches!(&items[..], [Item::Position { position, line: 1 }] if position.board().chain().len() == 1));
/// ```
#[derive(Debug)]
pub struct Reader {
    transcoder: Transcoder,
    lines: Lines,
    assembler: Assembler,
}

impl Reader {
    /// A reader at the start of an input.
    pub fn new(options: ReadOptions) -> Reader {
        Reader { transcoder: Transcoder::default(), lines: Lines::default(), assembler: Assembler::new(options) }
    }

    /// Takes the next bytes of the input, and returns what they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Item> {
        let bytes = self.transcoder.transcode(bytes, false);
        self.read(&bytes);
        self.assembler.take_items()
    }

    /// Tells the reader that no more input is ready, and its writer may be waiting for an answer.
    ///
    /// The first board is otherwise held back, in case `pairs:` or `goal:` follow its blank line.
    pub fn pause(&mut self) -> Vec<Item> {
        self.assembler.pause();
        self.assembler.take_items()
    }

    /// Ends the input, and returns what was left. An input with no board gives an error.
    pub fn finish(mut self) -> Vec<Item> {
        let bytes = self.transcoder.transcode(&[], true);
        self.read(&bytes);
        if let Some(line) = self.lines.finish() {
            self.assembler.line(line);
        }
        self.assembler.finish();
        self.assembler.take_items()
    }

    fn read(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            if self.lines.is_between_lines()
                && let Some(start) = self.assembler.clean_start()
            {
                let run = clean::scan(bytes, start);
                bytes = &bytes[run.bytes..];
                self.assembler.clean_run(run);
            }
            if let Some(line) = self.lines.next(&mut bytes) {
                self.assembler.line(line);
            }
        }
    }
}
